"""What the players can make out in a state. The parser, the narration and the view all look through this."""

import functools
import weakref
from collections.abc import Callable
from typing import TypeVar

from eventgame.story.narration.words import say
from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.conditions import ALWAYS, Seen, atoms
from eventgame.story.rules.decide import is_dark, reach
from eventgame.story.rules.locks import Sort
from eventgame.story.rules.model import Exit, Story, Thing, Topic, parts_of
from eventgame.story.rules.patterns import ANY
from eventgame.story.rules.secrets import BRACES
from eventgame.story.rules.state import PLAYER, State

T = TypeVar("T")

_RECENT_SCENES = 512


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


@per_story
def watched_things(story: Story) -> frozenset[str]:
    """The things whose `seen` some condition reads. Whether any other has been seen makes no difference."""
    return frozenset(atom.thing for atom in parts_of(story, Seen))


@functools.lru_cache(maxsize=_RECENT_SCENES)
def scene(story: Story, state: State) -> State:
    """The state less what no condition or text reads, so that many matches can share what is worked out from it."""
    room, places, values, opened, seen, ending, _, secrets, _, _, _ = state
    return State(room, places, values, opened, seen & watched_things(story), ending, (), secrets)


def per_scene(work: Callable[[Story, State], T]) -> Callable[[Story, State], T]:
    """Remember a function's recent results. They are shared, so leave them as they are."""
    recent = functools.lru_cache(maxsize=_RECENT_SCENES)(work)

    @functools.wraps(work)
    def remembered(story: Story, state: State) -> T:
        return recent(story, scene(story, state))

    return remembered


@per_scene
def things_near(story: Story, state: State) -> tuple[Thing, ...]:
    """Everything in reach."""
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


def is_carried(story: Story, state: State, thing: Thing) -> bool:
    """Whether a thing in reach is held, or is at any depth inside one that is."""
    while (outer := holder(story, state, thing)) is not None:
        thing = outer
    return is_held(state, thing)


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
    held = [(when, text) for when, text in room.text.variants if when.holds(state)]
    for_the_dark = [
        text for when, text in held[: None if room.text.separator else 1] if causes.intersection(atoms(when.test))
    ]
    return room.text.filled(" ".join(map(str.strip, for_the_dark)), state) if for_the_dark else say(story, "room-dark")


def topics_on_offer(state: State, thing: Thing) -> list[Topic]:
    """Of each id, the first topic whose `when` holds. Those that are not listed are among them."""
    offered: dict[str, Topic] = {}
    for topic in thing.topics:
        if topic.id not in offered and topic.when.holds(state):
            offered[topic.id] = topic
    return list(offered.values())


@per_story
def _keypads(story: Story) -> dict[str, tuple[str, bool]]:
    """For each thing that takes codes: its sort of keypad, and whether a rule takes codes even once it is open."""
    ruled = {
        pattern.second
        for rule in story.rules_by_verb["enter"]
        for pattern in rule.patterns
        if pattern.verb == "enter" and pattern.second != ANY and not rule.after and rule.refuse is None
    }
    return {
        thing.id: (_sort_of_keypad(story, thing), thing.id in ruled)
        for thing in story.things.values()
        if thing.id in ruled or (thing.lock and thing.lock.codes)
    }


def _sort_of_keypad(story: Story, thing: Thing) -> str:
    lock = thing.lock
    if lock is not None and lock.sort is Sort.NUMBER:
        return "number"
    if lock is not None and lock.sort is Sort.SEQUENCE:
        return "buttons" if lock.buttons else "dials" if lock.dials else "text"
    keys = "0123456789" if story.format == 1 else "0123456789#*"
    characters = code_characters(story, thing)
    return "digits" if characters and characters <= set(keys) else "text"


def code_characters(story: Story, thing: Thing) -> set[str]:
    """Those of every code that means something at a thing, whatever is drawn."""
    forms = [code.form(thing.exact) for code in known_codes(story, thing) if not code.is_stand_in]
    for code in thing.lock.secret_codes if thing.lock else ():
        for template in [code.text] if thing.exact else code.steps:
            forms += [BRACES.sub("0", template.text), *(word for part in template.secret_parts for word in part.words)]
    return set("".join(forms))


def takes_codes(story: Story, thing: Thing) -> bool:
    return thing.id in _keypads(story)


def keypad(story: Story, state: State, thing: Thing) -> str | None:
    """The sort of code that a thing is waiting for, if it is."""
    if (entry := _keypads(story).get(thing.id)) is None:
        return None
    kind, is_ruled = entry
    return kind if is_ruled or thing.id not in state.opened else None
