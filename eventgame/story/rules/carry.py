"""Carrying a state from one edition of a story to another. What this yields is part of the log format.

`sources` and `upgrades` say what is done. `carry` does it to one state, and the prover to every state at once.
"""

import graphlib
from collections.abc import Callable
from functools import partial
from typing import Any

from eventgame.kind import Stranded
from eventgame.story.rules.decide import ending_reached
from eventgame.story.rules.fields import ROOM, Key, state_from, value_of
from eventgame.story.rules.lowering import Step
from eventgame.story.rules.media import File
from eventgame.story.rules.model import Story, Thing, Variable, parts_of
from eventgame.story.rules.secrets import Secret, SecretPart
from eventgame.story.rules.state import NOWHERE, PLAYER, Draw, Place, State, Value
from eventgame.story.rules.texts import Text


def carry(old: Story, new: Story, state: State) -> State:
    """The state under `new`, whether or not its invariants hold there. Raises `Stranded`."""
    if state.ending is not None:
        raise Stranded("the game is finished")
    state = _translate(old, new, state)
    for step in upgrades(old, new):
        if step.when.holds(state):
            for effect in step.effects:
                state = effect.apply(state)
    try:
        holders = {thing: [place] for thing, place in zip(new.things, state.places, strict=True)}
        graphlib.TopologicalSorter[Place](holders).prepare()
    except graphlib.CycleError as error:
        raise Stranded(f'"{error.args[1][0]}" would be inside itself') from None
    ending = ending_reached(new, state)
    return state._replace(ending=ending.id) if ending else state


def sources(old: Story, new: Story) -> dict[Key, tuple[Key, Callable[[Any], Any]]]:
    """For each field that both editions have: the old field, and what becomes of its value. The rest start afresh."""
    found: dict[Key, tuple[Key, Callable[[Any], Any]]] = {ROOM: (ROOM, partial(_carried_room, new))}
    for name, was in former_ids(old, new).items():
        if name in new.things:
            found["place", name] = ("place", was), partial(_carried_place, new, old.things[was], new.things[name])
            found["open", name] = ("open", was), partial(_carried_open, old.things[was], new.things[name])
            found["seen", name] = ("seen", was), bool
        else:
            found["value", name] = ("value", was), partial(_carried_value, new, old.variables[was], new.variables[name])
    return found


def upgrades(old: Story, new: Story) -> list[Step]:
    return [Step(upgrade.do, when=upgrade.when.test) for upgrade in new.upgrades if old.revision < upgrade.revision]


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


def _carried_room(new: Story, room: str) -> str:
    room = _renamed(new, room)
    return room if room in new.rooms else new.start_room


def _carried_place(new: Story, was: Thing, now: Thing, place: Place) -> Place:
    if place == was.place or not isinstance(place, str):
        return now.place
    place = _renamed(new, place)
    return place if place in (PLAYER, NOWHERE) or place in new.rooms or place in new.things else now.place


def _carried_open(was: Thing, now: Thing, is_open: bool) -> bool:
    return now.open if is_open == was.open else is_open and now.openable


def _carried_value(new: Story, was: Variable, now: Variable, value: Value) -> Value:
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
    carried = {key: becomes(value_of(old, state, source)) for key, (source, becomes) in sources(old, new).items()}
    translated = state_from(new, lambda key: carried[key] if key in carried else value_of(new, new.start, key))
    stages = {name if name in new.hints else new.renamed.get(name, name): stage for name, stage in state.hints}
    hints = tuple(sorted((name, stage) for name, stage in stages.items() if name in new.hints))
    former = {name: was for was, name in new.renamed.items() if was in old.secrets}
    secrets = tuple(_carried_draw(old.secrets.get(former.get(s.id, s.id)), s, state) for s in new.secrets.values())
    heirs = {was: name for name, was in former_ids(old, new).items()}
    guesses = tuple(each._replace(thing=heirs[each.thing]) for each in state.guesses if each.thing in heirs)
    translated = translated._replace(hints=hints, secrets=secrets, seed=state.seed, guesses=guesses)
    # A page of the notebook is kept only if it is still true.
    pages = [(page, heirs[page.thing]) for page in state.notebook if page.thing in heirs]
    notebook = tuple(
        page._replace(thing=name)
        for page, name in pages
        if _looks(old.things[page.thing], state) == _looks(new.things[name], translated)
    )
    return translated._replace(notebook=notebook)


def _carried_draw(was: Secret | None, now: Secret, state: State) -> Draw:
    """An entry of a `one_of` still fits if it is there with the same value in each field that both editions have."""
    draw = state.secrets[was.slot] if was is not None and state.secrets else None
    if isinstance(draw, str) and len(draw) == now.digits:
        return draw
    if isinstance(draw, int) and was is not None:
        entry = was.entries[draw]
        for index, other in enumerate(now.entries):
            if (shared := entry.keys() & other.keys()) and all(entry[field] == other[field] for field in shared):
                return index
    return now.draw(state.seed)


def _looks(thing: Thing, state: State) -> list[str]:
    """All that a thing's close-up could hold in this match."""
    whole = (thing.text, thing.document, thing.picture, thing.layers, thing.sound)
    words = [words for text in parts_of(whole, Text) for _, words in text.variants]
    drawn = [part.shown(state) for part in parts_of(whole, SecretPart)]
    return [*words, *drawn, *(file.shown(state) for file in parts_of(whole, File))]
