"""The fields of a state: the values that each can take, and the order in which decision diagrams test them.

The order decides whether a diagram has thousands of nodes or billions. Fields that one command touches belong close
together, which the FORCE heuristic (Aloul, Markov and Sakallah) finds by pulling each towards its neighbours.
"""

import collections
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from eventgame.story.prover.static_analysis import actors
from eventgame.story.rules.commands import Action, EnterCode, Examine, Go, Open, Take, things_named
from eventgame.story.rules.conditions import At, Compare, Condition, Inside, IsOpen, Seen, atoms
from eventgame.story.rules.effects import Add, Assign, Effect, GoTo, MarkSeen, Move, SetOpen
from eventgame.story.rules.fields import ROOM, Key
from eventgame.story.rules.lowering import matching
from eventgame.story.rules.model import Lock, Rule, Story, Thing
from eventgame.story.rules.state import HERE, PLAYER, Place

Domains = dict[Key, Sequence[Any]]

_FORCE_ROUNDS = 40
_FLAG = (False, True)


def domains(story: Story, watched: frozenset[str], places: Mapping[str, Iterable[Place]]) -> Domains:
    """Each thing gets only the places that it can be in: those given, and those that play or an upgrade can add."""
    possible = {name: dict.fromkeys([thing.place, *places.get(name, ())]) for name, thing in story.things.items()}
    deeds = [part.do for part in actors(story)] + [upgrade.do for upgrade in story.upgrades]
    for effect in itertools.chain(*deeds):
        if isinstance(effect, Move):
            possible[effect.thing] |= dict.fromkeys(story.rooms if effect.place == HERE else [effect.place])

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
    moving = [key for key, values in fields.items() if key != ROOM and len(values) > 1]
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
    return [ROOM, *(key for key in order if key in fields)]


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
        parts: list[Rule | Lock] = [rule for rule in matching(story, action) if rule.do]
        things = [story.things[name] for name in things_named(action)]
        if (len(things) == 2 or isinstance(action, EnterCode)) and things[-1].lock is not None:
            parts.append(things[-1].lock)
        keys = [key for part in parts for key in (*_read(part.when), *map(_written, part.do))]
        if isinstance(action, Go):
            for room in story.rooms.values():
                if way := room.exits.get(action.exit):
                    yield [("at", room.id), ("at", way.to), *_read(way.when), *keys]
        elif things and (parts or isinstance(action, Examine | Take | Open)):
            yield [*keys, ("place", things[0].id), *_reach(story, things[-1])]
        else:
            yield keys


def _reach(story: Story, thing: Thing) -> Iterator[Key]:
    yield from (("place", thing.id), ("open", thing.id), ("seen", thing.id), *_read(thing.visible))
    for place in [thing.place] if isinstance(thing.place, str) else thing.place:
        yield from _reach(story, story.things[place]) if place in story.things else [("at", place)]


def _read(condition: Condition) -> Iterator[Key]:
    for atom in atoms(condition.test):
        match atom:
            case Compare(variable):
                yield "value", variable
            case Inside(thing):
                yield "place", thing
            case IsOpen(thing):
                yield "open", thing
            case Seen(thing):
                yield "seen", thing
            case At(room):
                yield "at", room


def _written(effect: Effect) -> Key:
    match effect:
        case Assign(variable) | Add(variable):
            return "value", variable
        case Move(thing):
            return "place", thing
        case SetOpen(thing):
            return "open", thing
        case MarkSeen(thing):
            return "seen", thing
        case GoTo(room):
            return "at", room
