"""Carrying a state from one edition of a story to another. What this yields is part of the log format."""

import graphlib

from eventgame.kind import Stranded
from eventgame.story.rules.decide import ending_reached
from eventgame.story.rules.model import Story, Thing, Variable
from eventgame.story.rules.state import NOWHERE, PLAYER, Place, State, Value


def carry(old: Story, new: Story, state: State) -> State:
    """The state under `new`, whether or not its invariants hold there. Raises `Stranded`."""
    if state.ending is not None:
        raise Stranded("the game is finished")
    state = _translate(old, new, state)
    for upgrade in new.upgrades:
        if old.revision < upgrade.revision and upgrade.when.holds(state):
            for effect in upgrade.do:
                state = effect.apply(state)
    try:
        holders = {thing: [place] for thing, place in zip(new.things, state.places, strict=True)}
        graphlib.TopologicalSorter[Place](holders).prepare()
    except graphlib.CycleError as error:
        raise Stranded(f'"{error.args[1][0]}" would be inside itself') from None
    ending = ending_reached(new, state)
    return state._replace(ending=ending.id) if ending else state


def former_ids(old: Story, new: Story) -> dict[str, str]:
    """For each thing and variable of `new` that `old` has too, its id in `old`."""
    former: dict[str, str] = {}
    for before, now in ((old.things, new.things), (old.variables, new.variables)):
        former |= {name: name for name in now if name in before}
        former |= {name: was for was, name in new.renamed.items() if was in before and name in now}
    return former


def dropped_ids(old: Story, new: Story) -> list[str]:
    """The rooms, things and variables of `old` that nothing in `new` takes over from."""
    kept = former_ids(old, new).values()
    rooms = [room for room in old.rooms if _renamed(new, room) not in new.rooms]
    return rooms + [name for name in (*old.things, *old.variables) if name not in kept]


def carried_room(new: Story, room: str) -> str:
    room = _renamed(new, room)
    return room if room in new.rooms else new.start_room


def carried_place(new: Story, was: Thing, now: Thing, place: Place) -> Place:
    if place == was.place or not isinstance(place, str):
        return now.place
    place = _renamed(new, place)
    return place if place in (PLAYER, NOWHERE) or place in new.rooms or place in new.things else now.place


def carried_open(was: Thing, now: Thing, is_open: bool) -> bool:
    return now.open if is_open == was.open else is_open and now.openable


def carried_value(new: Story, was: Variable, now: Variable, value: Value) -> Value:
    if value == was.start or type(value) is not type(now.start):
        return now.start
    if isinstance(value, str):
        return next((option for option in (value, new.renamed.get(value)) if option in now.options), None) or now.start
    return value if isinstance(value, bool) else min(value, now.max)


def _renamed(new: Story, name: str) -> str:
    """What a room or thing is now called. A hint or a switch's value may have had the same id."""
    now = new.renamed.get(name, name)
    return now if now in new.rooms or now in new.things else name


def _translate(old: Story, new: Story, state: State) -> State:
    former = former_ids(old, new)
    places, values = list(new.start.places), list(new.start.values)
    opened, seen = set(new.start.opened), set()
    for thing in new.things.values():
        if thing.id in former:
            was = old.things[former[thing.id]]
            places[thing.slot] = carried_place(new, was, thing, state.places[was.slot])
            opened.discard(thing.id)
            if carried_open(was, thing, was.id in state.opened):
                opened.add(thing.id)
            if was.id in state.seen:
                seen.add(thing.id)
    for variable in new.variables.values():
        if variable.id in former:
            before = old.variables[former[variable.id]]
            values[variable.slot] = carried_value(new, before, variable, state.values[before.slot])
    stages = {name if name in new.hints else new.renamed.get(name, name): stage for name, stage in state.hints}
    hints = tuple(sorted((name, stage) for name, stage in stages.items() if name in new.hints))
    room = carried_room(new, state.room)
    return State(room, tuple(places), tuple(values), frozenset(opened), frozenset(seen), None, hints)
