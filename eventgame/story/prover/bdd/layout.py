"""The fields of a state: the values that each can take, and the order in which decision diagrams test them.

The order decides whether a diagram has thousands of nodes or billions. Fields that one command touches belong close
together, which the FORCE heuristic (Aloul, Markov and Sakallah) finds by pulling each towards its neighbours.
"""

import collections
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from eventgame.story.rules.commands import Action, Ask, EnterCode, Examine, Go, Open, Take, things_named
from eventgame.story.rules.conditions import (
    At,
    CompareSums,
    Sum,
    Test,
    atoms,
    variables_in,
)
from eventgame.story.rules.effects import AssignSum, Effect, GoTo, Move, inputs
from eventgame.story.rules.fields import ROOM, Key, read_by, written_by
from eventgame.story.rules.lowering import fits, matching
from eventgame.story.rules.model import Actor, Story, Thing, parts_of
from eventgame.story.rules.state import HERE, PLAYER, Place

Domains = dict[Key, Sequence[Any]]

_FORCE_ROUNDS = 40
_NARROW_COUNTER = 15
_FLAG = (False, True)


def domains(story: Story, watched: frozenset[str], places: Mapping[str, Iterable[Place]]) -> Domains:
    """Each thing gets only the places that it can be in: those given, and those that play or an upgrade can add."""
    possible = {name: dict.fromkeys([thing.place, *places.get(name, ())]) for name, thing in story.things.items()}
    deeds = [part.do for part in story.actors] + [upgrade.do for upgrade in story.upgrades]
    for effect in itertools.chain(*deeds):
        if isinstance(effect, Move):
            possible[effect.thing] |= dict.fromkeys(story.rooms if effect.place == HERE else [effect.place])

    for thing in story.things.values():
        for held in thing.holds:
            possible[held][thing.id] = None

    found: Domains = {ROOM: _rooms_by_walking(story)}
    for name, thing in story.things.items():
        found["place", name] = list(possible[name] | ({PLAYER: None} if thing.portable else {}))
        found["open", name] = _FLAG if thing.openable else (False,)
        found["seen", name] = _FLAG if name in watched else (False,)
    for name, variable in story.variables.items():
        found["value", name] = range(variable.max + 1) if variable.max else list(variable.domain)
    return found


def _rooms_by_walking(story: Story) -> list[str]:
    """Depth first from the start, so that a wing of the map stays together whatever the order of the file."""
    found: dict[str, None] = {}
    waiting = [*reversed(list(story.rooms)), story.start_room]
    while waiting:
        if (room := waiting.pop()) not in found:
            found[room] = None
            waiting += sorted({way.to for way in story.rooms[room].exits.values()}, reverse=True)
    return list(found)


def ordered(story: Story, fields: Domains, actions: Sequence[Action]) -> list[Key]:
    """The room first, since nearly every command tests it, and then the rest by FORCE."""
    # Each room is a point too, which draws together whatever is done there.
    rooms = [("at", str(room)) for room in fields[ROOM]]
    first = [ROOM, written_by(story.memory.tell)] if story.memory else [ROOM]
    moving = [key for key, values in fields.items() if key not in first and len(values) > 1]
    points = {*rooms, *moving}
    groups = {tuple(sorted(points.intersection(keys))) for keys in _touched_together(story, actions)}

    rank = {room: index for index, (_, room) in enumerate(rooms)}

    def home(key: Key) -> tuple[int, Key]:
        name = key[1]
        while name in story.things:
            place = story.things[name].place
            name = place if isinstance(place, str) else place[0]
        return rank.get(name, len(rank) // 2), key

    order = _force(sorted(points, key=home), sorted(group for group in groups if len(group) > 1))
    return [*first, *(key for key in order if key in fields)]


def interleaved(story: Story, order: Sequence[Key]) -> list[list[Key]]:
    """Group the fields whose bits are to alternate. Apart, two wide counters in a sum take a node for each value."""
    group_of = {key: [key] for key in order}
    together = [variables_in(test) for test in parts_of(story, CompareSums)]
    together += [[effect.variable, *variables_in(effect.sum)] for effect in parts_of(story, AssignSum)]
    for names in together:
        wide = [("value", name) for name in names if story.variables[name].max > _NARROW_COUNTER]
        merged = [*dict.fromkeys(key for each in wide for key in group_of[each])]
        group_of |= dict.fromkeys(merged, merged)
    return [group_of[key] for key in order if key == group_of[key][0]]


def _force(order: list[Key], groups: Sequence[tuple[Key, ...]]) -> list[Key]:
    best, best_span = order, float("inf")
    for _ in range(_FORCE_ROUNDS):
        position = {key: index for index, key in enumerate(order)}
        pulls = collections.defaultdict(list)
        span = 0
        for group in groups:
            places = [position[key] for key in group]
            span += max(places) - min(places)
            for key in group:
                pulls[key].append(sum(places) / len(places))
        if span < best_span:
            best, best_span = order, span
        centre = {key: sum(pulls[key]) / len(pulls[key]) if pulls[key] else position[key] for key in order}
        order = sorted(order, key=centre.__getitem__)
    return best


def _touched_together(story: Story, actions: Sequence[Action]) -> Iterator[list[Key]]:
    """For each command that can change something, roughly what it reads and writes. Only speed rests on this."""
    for action in actions:
        parts: list[Actor] = [rule for rule in matching(story, action) if rule.do]
        things = [story.things[name] for name in things_named(action)]
        if (len(things) == 2 or isinstance(action, EnterCode)) and things[-1].lock is not None:
            parts += filter(None, (things[-1].lock, things[-1].lock.wrong_try))
        if isinstance(action, Ask):
            parts += [topic for topic in things[0].topics if topic.id == action.topic]
        keys = [key for part in parts for key in (*_read(part.when.test), *(k for e in part.do for k in _touched(e)))]
        if story.memory is not None:
            for clue, remember in story.memory.flags:
                keys += [written_by(remember), *_read(clue.when.test)] if fits(story, action, clue.patterns) else []
            if isinstance(action, EnterCode) and action.thing in story.memory.knows:
                keys += _read(story.memory.knows[action.thing])
        if isinstance(action, Go):
            for room in story.rooms.values():
                if way := room.exits.get(action.exit):
                    yield [("at", room.id), ("at", way.to), *_read(way.when.test), *keys]
        elif things and (parts or things[-1].holds or isinstance(action, Examine | Take | Open)):
            yield [*keys, ("place", things[0].id), *_reach(story, things[-1])]
        else:
            yield keys
    for clue, remember in story.memory.flags if story.memory else ():
        yield [written_by(remember), *_read(clue.when.test)]


def _reach(story: Story, thing: Thing) -> Iterator[Key]:
    yield from (("place", thing.id), ("open", thing.id), ("seen", thing.id), *_read(thing.visible.test))
    for place in [thing.place] if isinstance(thing.place, str) else thing.place:
        yield from _reach(story, story.things[place]) if place in story.things else [("at", place)]


def _read(whole: Test | Sum) -> list[Key]:
    """With a point for each room that it names, in place of the player's room."""
    return [*(("at", atom.room) for atom in atoms(whole) if isinstance(atom, At)), *read_by(whole)]


def _touched(effect: Effect) -> list[Key]:
    written = ("at", effect.room) if isinstance(effect, GoTo) else written_by(effect)
    return [written, *(key for each in inputs(effect) for key in _read(each))]
