"""A state as clients see it: enough to draw the scene and offer the verbs, and nothing that would spoil it."""

import attrs

from eventgame.data.vocabulary import Data
from eventgame.story.narration.scene import keypad, known_exits, per_scene, per_story, room_text, things_near
from eventgame.story.rules.commands import BUILT_IN_VERBS, FREE_VERBS
from eventgame.story.rules.decide import is_dark
from eventgame.story.rules.model import ANY, Story, Thing
from eventgame.story.rules.state import PLAYER, State


@attrs.frozen
class Verbs:
    """A story's own verbs, by how many things its rules give them."""

    alone: tuple[str, ...]
    on_one: tuple[str, ...]
    on_two: tuple[str, ...]
    ruled: frozenset[tuple[str, object]]  # (verb, thing) wherever an `on` rule acts on just that

    def takes_nothing(self, verb: str) -> bool:
        return verb in self.alone and verb not in self.on_one and verb not in self.on_two


@per_story
def verbs_of(story: Story) -> Verbs:
    patterns = [pattern for rule in story.rules for pattern in rule.patterns]
    shapes = {(p.verb, (p.first is not None) + (p.second is not None)) for p in patterns}
    acting = [p for rule in story.rules if not rule.after and rule.refuse is None for p in rule.patterns]
    return Verbs(
        alone=tuple(verb for verb in story.own_verbs if (verb, 0) in shapes),
        on_one=tuple(verb for verb in story.own_verbs if (verb, 1) in shapes),
        on_two=tuple(verb for verb in ("examine", "take", "open", *story.own_verbs) if (verb, 2) in shapes),
        ruled=frozenset((p.verb, p.first) for p in acting if p.second is None and p.first != ANY),
    )


def view(story: Story, state: State) -> Data:
    """Return the view of a state. Every dict and list in it is the caller's own, and may be changed."""
    template = _template(story, state)
    # Copied field by field, because `copy.deepcopy` would take longer than all the rest of a command.
    return {
        **template,
        "room": template["room"].copy(),
        "exits": [way.copy() for way in template["exits"]],
        "things": _copy_things(template["things"]),
        "inventory": _copy_things(template["inventory"]),
        "verbs": template["verbs"].copy(),
        "bare_verbs": template["bare_verbs"].copy(),
        "pair_verbs": template["pair_verbs"].copy(),
        "ending": template["ending"] and template["ending"].copy(),
    }


def _copy_things(templates: list[Data]) -> list[Data]:
    things = [template.copy() for template in templates]
    for thing in things:
        thing["verbs"] = thing["verbs"].copy()
        if "spot" in thing:
            thing["spot"] = thing["spot"].copy()
        if "keypad" in thing:
            thing["keypad"] = thing["keypad"].copy()
    return things


@per_scene
def _template(story: Story, state: State) -> Data:
    """The view that all matches in this scene share. It never leaves this module: `view` hands out copies."""
    room, verbs, dark = story.rooms[state.room], verbs_of(story), is_dark(story, state)
    near = {thing.id: _thing(story, state, thing, verbs) for thing in things_near(story, state)}
    inventory = [
        near.pop(thing.id) if thing.id in near else {"id": thing.id, "name": thing.name, "verbs": []}
        for thing, place in zip(story.things.values(), state.places, strict=True)
        if place == PLAYER
    ]
    ending = story.endings[state.ending] if state.ending is not None else None
    return {
        "title": story.title,
        "room": {
            "id": room.id,
            "name": room.name,
            "text": room_text(story, state),
            "dark": dark,
            "image": None if dark else room.image,
        },
        "exits": [
            {"id": way.id, "name": way.id.replace("_", " "), "shut": not way.when.holds(state)}
            for way in known_exits(story, state)
        ],
        "things": list(near.values()),
        "inventory": inventory,
        "verbs": [*FREE_VERBS, *BUILT_IN_VERBS, *story.own_verbs],
        "bare_verbs": ["wait", *verbs.alone],
        "pair_verbs": ["use", *verbs.on_two],
        "hints": bool(story.hints),
        "ending": ending and {"id": ending.id, "win": ending.win, "text": ending.text.shown(state)},
    }


def _thing(story: Story, state: State, thing: Thing, verbs: Verbs) -> Data:
    place, is_open = state.places[thing.slot], thing.id in state.opened
    offered = ["examine"]
    if place != PLAYER and (thing.portable or ("take", thing.id) in verbs.ruled):
        offered.append("take")
    if not is_open and (thing.openable or ("open", thing.id) in verbs.ruled):
        offered.append("open")
    if ("enter", thing.id) in verbs.ruled:
        offered.append("enter")
    # Every thing gets these alike: to offer "pull" on the candlestick alone would give the secret door away.
    offered += ("use", *verbs.on_one)

    data: Data = {"id": thing.id, "name": thing.name, "verbs": offered}
    if thing.openable:
        data["open"] = is_open
        data["locked"] = thing.lock is not None and not is_open
    if place in story.things:
        data["in"] = place
    if kind := keypad(story, state, thing):
        data["keypad"] = {"kind": kind}
    if thing.spot is not None and place == thing.place != PLAYER:
        data["spot"] = {"x": thing.spot[0], "y": thing.spot[1]}
    return data
