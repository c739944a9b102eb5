"""A state as clients see it: enough to draw the scene and offer the verbs, and nothing that would spoil it."""

import marshal
from collections.abc import Sequence

from eventgame.data.vocabulary import Data
from eventgame.languages import ENGLISH
from eventgame.story.narration.close_ups import close_up_data
from eventgame.story.narration.offered_verbs import pair_verbs_on, verbs_of, verbs_on
from eventgame.story.narration.scene import (
    code_characters,
    keypad,
    known_exits,
    per_scene,
    room_text,
    things_near,
    topics_on_offer,
)
from eventgame.story.narration.words import exit_name, verb_name
from eventgame.story.rules.answers import decimal_mark
from eventgame.story.rules.commands import FREE_VERBS
from eventgame.story.rules.decide import is_dark
from eventgame.story.rules.locks import Choice
from eventgame.story.rules.media import Picture, Sound, Spot, layers_shown
from eventgame.story.rules.model import Ending, Story, Thing
from eventgame.story.rules.state import PLAYER, State


def view(story: Story, state: State) -> Data:
    """Return the view of a state. Every dict and list in it is the caller's own, and may be changed."""
    data: Data = marshal.loads(_packed(story, state))
    if story.format > 1:
        data["notebook"] = [close_up_data(story, page) for page in state.notebook]
    return data


@per_scene
def _packed(story: Story, state: State) -> bytes:
    """The part that all matches in this scene share. Unpacking it is far quicker than `copy.deepcopy` would be."""
    return marshal.dumps(_shared(story, state))


def _shared(story: Story, state: State) -> Data:
    verbs, dark = verbs_of(story), is_dark(story, state)
    near = {thing.id: _thing(story, state, thing) for thing in things_near(story, state)}
    inventory = [
        near.pop(thing.id) if thing.id in near else {"id": thing.id, "name": thing.name, "verbs": []}
        for thing, place in zip(story.things.values(), state.places, strict=True)
        if place == PLAYER
    ]
    can_ask = "ask" not in story.own_verbs and any(thing.topics for thing in story.things.values())
    every_verb = [*FREE_VERBS, *story.built_in_verbs, *story.own_verbs, *["ask"] * can_ask]
    return {
        "title": story.title,
        **_present(format=story.format > 1 and story.format),
        "room": _room(story, state, dark),
        "exits": [
            {"id": way.id, "name": exit_name(story, way), "shut": not way.when.holds(state)}
            | _present(spot=not dark and _spot(way.spot))
            for way in known_exits(story, state)
        ],
        "things": list(near.values()),
        "inventory": inventory,
        "verbs": every_verb,
        **_present(
            verb_names=story.language != ENGLISH and {v: verb_name(story, v) for v in (*every_verb, "again", "help")}
        ),
        "bare_verbs": ["wait", *verbs.alone],
        "pair_verbs": ["use", *verbs.on_two],
        "hints": bool(story.hints),
        "ending": None if state.ending is None else _ending(story.ending(state.ending), state),
    }


def _present(**fields: object) -> Data:
    """The fields that have something in them."""
    return {name: value for name, value in fields.items() if value}


def _room(story: Story, state: State, dark: bool) -> Data:
    room = story.rooms[state.room]
    picture = None if dark else room.picture.shown(state)
    return {
        "id": room.id,
        "name": room.name,
        "text": room_text(story, state),
        "dark": dark,
        "image": picture and picture.image,
    } | _present(
        alt=picture and picture.alt,
        layers=not dark and [layer._asdict() for layer in layers_shown(room.layers, state)],
        ambience=_sound(room.ambience, state),
    )


def _ending(ending: Ending, state: State) -> Data:
    media = _present(picture=_picture(ending.media.picture, state), sound=_sound(ending.media.sound, state))
    return {"id": ending.id, "win": ending.win, "text": ending.text.shown(state), **media}


def _thing(story: Story, state: State, thing: Thing) -> Data:
    place, is_open = state.places[thing.slot], thing.id in state.opened
    data: Data = {"id": thing.id, "name": thing.name, "verbs": verbs_on(story, state, thing)}
    if thing.openable:
        data["open"] = is_open
        data["locked"] = thing.lock is not None and not is_open
    if place in story.things:
        data["in"] = place
    if story.format > 1:
        data["pair_verbs"] = pair_verbs_on(story, state, thing)
    if thing.topics:
        data["topics"] = [{"id": each.id, "name": each.name} for each in topics_on_offer(state, thing) if each.listed]
    return data | _present(
        keypad=_keypad(story, state, thing),
        spot=place == thing.place != PLAYER and _spot(thing.spot),
        sprite=_picture(thing.sprite, state),
        holder=thing.holds and ("on" if thing.surface else "in"),
    )


def _keypad(story: Story, state: State, thing: Thing) -> Data | None:
    def choices(each: Sequence[Choice]) -> list[Data]:
        return [_choice(choice, state) for choice in each]

    if (kind := keypad(story, state, thing)) is None:
        return None
    return {"kind": kind} | _present(
        marks=kind == "digits" and not code_characters(story, thing).isdisjoint("#*"),
        decimal_mark=kind == "number" and decimal_mark(story.language) == "," and ",",
        any_order=thing.lock and thing.lock.any_order,
        buttons=thing.lock and choices(thing.lock.buttons),
        dials=thing.lock and [choices(dial) for dial in thing.lock.dials],
    )


def _choice(choice: Choice, state: State) -> Data:
    picture = choice.picture.shown(state)
    media = _present(image=picture and picture.image, alt=picture and picture.alt, sound=_sound(choice.sound, state))
    return {"id": choice.id, "name": choice.name, **media}


def _spot(spot: Spot | None) -> Data | None:
    return {"x": spot.x, "y": spot.y, **_present(width=spot.width, height=spot.height)} if spot else None


def _picture(picture: Picture, state: State) -> Data | None:
    return shown._asdict() if (shown := picture.shown(state)) else None


def _sound(sound: Sound | None, state: State) -> Data | None:
    return sound.shown(state)._asdict() if sound else None
