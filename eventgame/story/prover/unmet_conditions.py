"""Where to look in a story that cannot be won: what it asks of the player, and never lets them have."""

from collections.abc import Iterator

from eventgame.data.source import Where
from eventgame.story.prover.reachability import Reachability
from eventgame.story.prover.space import S
from eventgame.story.rules.conditions import At, Constant, Inside, Test, demands, spelt
from eventgame.story.rules.state import PLAYER

_MOST = 3


def unmet_conditions(graph: Reachability[S]) -> list[str]:
    """A sentence for each of a few, those that a player runs into first."""
    story, space, states = graph.story, graph.space, graph.fresh.states
    found: dict[Test, str] = {}
    for where, test in _gates(graph):
        for part in demands(test):
            if len(found) == _MOST or part in found or isinstance(part, Constant) or space.where(states, part):
                continue
            found[part] = f"Line {story.source.line(where)} wants {spelt(part)}, which is never so"
            if isinstance(part, Inside) and part.place == PLAYER and not story.things[part.thing].portable:
                found[part] += f': "{part.thing}" is not portable'
    return [f"{sentence}." for sentence in found.values()]


def _gates(graph: Reachability[S]) -> Iterator[tuple[Where, Test]]:
    story, space, states = graph.story, graph.space, graph.fresh.states
    for room in story.rooms.values():
        if space.where(states, At(room.id)):
            yield from ((way.when.where, way.when.test) for way in room.exits.values())
    for thing in story.things.values():
        if (lock := thing.lock) is not None and space.in_reach(states, thing.id):
            if lock.key is not None and (key := story.things[lock.key]).portable:
                yield (*lock.where, "key"), Inside(key.id, key.slot, PLAYER)
            yield lock.when.where, lock.when.test
    yield from ((ending.when.where, ending.when.test) for ending in story.endings.values() if ending.win)
    yield from ((rule.when.where, rule.when.test) for rule in story.rules if rule.do)
