"""What the players can make out in a state. The parser, the narration and the view all look through this."""

import functools
import weakref
from collections.abc import Callable
from typing import TypeVar

from eventgame.story.codes import Code
from eventgame.story.conditions import ALWAYS, atoms
from eventgame.story.model import ANY, Exit, Story, Thing
from eventgame.story.repertoire import known_codes
from eventgame.story.rules import is_dark, reach
from eventgame.story.state import PLAYER, State

T = TypeVar("T")

DARKNESS = "It is too dark to see."


def per_story(work: Callable[[Story], T]) -> Callable[[Story], T]:
    """Remember a function's result for as long as its story lives."""
    results: weakref.WeakKeyDictionary[Story, T] = weakref.WeakKeyDictionary()

    @functools.wraps(work)
    def remembered(story: Story) -> T:
        try:
            return results[story]
        except KeyError:
            return results.setdefault(story, work(story))

    return remembered


@functools.lru_cache(maxsize=64)
def things_near(story: Story, state: State) -> tuple[Thing, ...]:
    """Everything in reach. Remembered, as the narration, the view and the next command's parser all ask."""
    return tuple(reach(story, state))


def is_held(state: State, thing: Thing) -> bool:
    return state.places[thing.slot] == PLAYER


def can_take(state: State, thing: Thing) -> bool:
    return thing.portable and not is_held(state, thing)


def is_closed(state: State, thing: Thing) -> bool:
    return thing.openable and thing.id not in state.opened


def holder(story: Story, state: State, thing: Thing) -> Thing | None:
    place = state.places[thing.slot]
    return story.things.get(place) if isinstance(place, str) else None


def known_exits(story: Story, state: State) -> list[Exit]:
    """The exits that are open, or that say why they are not."""
    exits = story.rooms[state.room].exits.values()
    return [way for way in exits if way.when.holds(state) or (way.otherwise and way.otherwise.shown(state))]


def room_text(story: Story, state: State) -> str:
    room = story.rooms[state.room]
    if not is_dark(story, state):
        return room.text.shown(state)
    # Only a variant that asks about the same things as `dark` can have been written for the dark.
    causes = set(atoms(room.dark.test)) - {ALWAYS.test}
    for when, text in room.text.variants:
        if when.holds(state):
            return text if causes.intersection(atoms(when.test)) else DARKNESS
    return DARKNESS


@per_story
def _keypads(story: Story) -> dict[str, tuple[str, bool]]:
    """For each thing that takes codes: "digits" or "text", and whether a rule takes them even once it is open."""
    ruled = {
        pattern.second
        for rule in story.rules_by_verb["enter"]
        for pattern in rule.patterns
        if pattern.verb == "enter" and pattern.second != ANY and not rule.after and rule.refuse is None
    }
    return {
        thing.id: ("digits" if _all_digits(known_codes(story, thing), thing.exact) else "text", thing.id in ruled)
        for thing in story.things.values()
        if thing.id in ruled or (thing.lock and thing.lock.codes)
    }


def _all_digits(codes: list[Code], exact: bool) -> bool:
    return bool(codes) and all(code.form(exact).isascii() and code.form(exact).isdigit() for code in codes)


def takes_codes(story: Story, thing: Thing) -> bool:
    return thing.id in _keypads(story)


def keypad(story: Story, state: State, thing: Thing) -> str | None:
    """The sort of code that a thing is waiting for, if it is."""
    if (entry := _keypads(story).get(thing.id)) is None:
        return None
    kind, is_ruled = entry
    return kind if is_ruled or thing.id not in state.opened else None
