"""Descriptions of the scene, made of the story's own texts and the catalogue's sentences."""

import collections
from collections.abc import Iterable

from eventgame.languages.sentences import Name
from eventgame.story.narration.scene import (
    holder,
    is_carried,
    is_held,
    keypad,
    known_exits,
    room_text,
    things_near,
    topics_on_offer,
)
from eventgame.story.narration.words import exit_name, say, verb_name
from eventgame.story.rules.decide import is_dark
from eventgame.story.rules.locks import Choice, Lock
from eventgame.story.rules.media import Media, layers_shown
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import CloseUp, ShownLayer, ShownPicture, ShownSound, State

_MOST_PARTS_LISTED = 2


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def place_in(holder: Thing) -> str:
    """Which of the catalogue's words for being inside a thing suits it."""
    return "on" if holder.surface else "in" if holder.openable or holder.holds else "with"


def listing(story: Story, state: State, things: Iterable[Thing], within: Thing | None = None) -> list[str]:
    def entry(thing: Thing) -> str:
        is_open, outer = thing.id in state.opened, holder(story, state, thing)
        if outer is None or outer is within:
            return say(story, "entry-open", name=Name(thing.name)) if is_open else thing.name
        message = "entry-open-inside" if is_open else "entry-inside"
        return say(story, message, name=Name(thing.name), place=place_in(outer), holder=outer)

    return [*map(entry, things)]


def exits(story: Story, state: State) -> str:
    ways = [
        exit_name(story, way) if way.when.holds(state) else say(story, "exit-shut", exit=exit_name(story, way))
        for way in known_exits(story, state)
    ]
    return say(story, "room-exits", exits=ways) if ways else ""


def room(story: Story, state: State) -> str:
    place = story.rooms[state.room]
    heading = "\n".join(filter(None, [place.name[0].upper() + place.name[1:], room_text(story, state)]))
    if state.ending is not None:
        return heading
    pictures = () if is_dark(story, state) else (place.picture.shown(state), *layers_shown(place.layers, state))
    here = listing(story, state, _things_to_list(story, state))
    return paragraphs(
        heading,
        described(pictures, place.ambience.shown(state) if place.ambience else None),
        "\n".join(filter(None, [say(story, "room-things", things=here) if here else "", exits(story, state)])),
    )


def _things_to_list(story: Story, state: State) -> list[Thing]:
    """In format 2, the many parts of one thing, such as a panel's switches, are left for examining it to list."""
    things = [thing for thing in things_near(story, state) if not is_carried(story, state, thing)]
    holders = [holder(story, state, thing) for thing in things]
    parts = collections.Counter(outer.id for outer in holders if outer and place_in(outer) == "with")
    return [
        thing for thing in things if story.format == 1 or parts[str(state.places[thing.slot])] <= _MOST_PARTS_LISTED
    ]


def inventory(story: Story, state: State) -> str:
    held = [thing for thing in story.things.values() if is_held(state, thing)]
    packed = [
        thing for thing in things_near(story, state) if not is_held(state, thing) and is_carried(story, state, thing)
    ]
    return (
        say(story, "carrying", things=listing(story, state, held + packed)) if held else say(story, "carrying-nothing")
    )


def contents(story: Story, state: State, thing: Thing) -> str:
    inner = [other for other in things_near(story, state) if state.places[other.slot] == thing.id]
    if not inner:
        return ""
    return say(story, "contents", place=place_in(thing), holder=thing, things=listing(story, state, inner, thing))


def ending(story: Story, state: State) -> str:
    if state.ending is None:
        return ""
    reached = story.ending(state.ending)
    verdict = say(story, "ending-won" if reached.win else "ending-lost")
    return paragraphs(reached.text.shown(state), media(reached.media, state), verdict)


def help_text(story: Story) -> str:
    things = story.things.values()
    wanted = {
        "help-commands": True,
        "help-putting": any(thing.holds for thing in things),
        "help-talking": any(thing.topics for thing in things),
        "help-verbs": story.own_verbs,
        "help-hints": story.hints,
    }
    verbs = [verb_name(story, verb) for verb in story.own_verbs]
    return "\n".join(say(story, message, verbs=verbs) for message, is_wanted in wanted.items() if is_wanted)


def described(pictures: Iterable[ShownPicture | ShownLayer | None], sound: ShownSound | None = None) -> str:
    """Pictures and a sound, for those who have only the words. Each is a paragraph in square brackets."""
    alt = " ".join(" ".join(each.alt for each in pictures if each is not None).split())
    return paragraphs(alt and f"[{alt}]", f"[♪ {' '.join(sound.caption.split())}]" if sound else "")


def media(shown: Media, state: State) -> str:
    return described([shown.picture.shown(state)], shown.sound.shown(state) if shown.sound else None)


def close_up(story: Story, state: State, page: CloseUp) -> str:
    """All of a close-up but its text, and what a page would offer in it."""
    thing = story.things[page.thing]
    pictures = [page.picture or thing.sprite.shown(state), *page.layers]
    controls = _controls(story, state, thing.lock) if thing.lock and keypad(story, state, thing) else ""
    heard, offered = described((), page.sound), topics(story, state, thing)
    return paragraphs(described(pictures), page.document, heard, controls and f"[{controls}]", offered)


def _controls(story: Story, state: State, lock: Lock) -> str:
    def name(choice: Choice) -> str:
        picture, sound = choice.picture.shown(state), choice.sound.shown(state) if choice.sound else None
        notes = [note for note in (picture and picture.alt, sound and f"♪ {sound.caption}") if note]
        return choice.name + (f" ({'; '.join(notes)})" if notes else "")

    dials = [[*map(name, dial)] for dial in lock.dials]
    if dials and all(dial == dials[0] for dial in dials):
        return say(story, "lock-dials-alike", count=len(dials), choices=dials[0])
    if lock.buttons:
        return say(story, "lock-buttons", choices=[*map(name, lock.buttons)])
    return sentences(*(say(story, "lock-dial", number=n, choices=dial) for n, dial in enumerate(dials, 1)))


def topics(story: Story, state: State, thing: Thing) -> str:
    listed = [Name(topic.name) for topic in topics_on_offer(state, thing) if topic.listed]
    return say(story, "topics", topics=listed) if listed else ""


def code_advice(story: Story, state: State, things: Iterable[Thing]) -> str:
    """For the first of the things that is waiting for a code."""
    waiting = (thing for thing in things if keypad(story, state, thing))
    return next((say(story, "advice-code", name=Name(thing.name)) for thing in waiting), "")
