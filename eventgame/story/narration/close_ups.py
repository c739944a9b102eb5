"""What the players see of a thing when they examine it."""

from eventgame.data.vocabulary import Data
from eventgame.story.narration.scene import holder, per_story
from eventgame.story.rules.commands import Command, Examine, things_named
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.media import layers_shown
from eventgame.story.rules.model import Actor, Rule, Story, Thing, parts_of
from eventgame.story.rules.secrets import SecretPart
from eventgame.story.rules.state import CloseUp, State


def close_up(story: Story, state: State, thing: Thing) -> CloseUp | None:
    """What examining a thing in this state shows, or none if that is refused."""
    outcome = attempt(story, state, Examine(thing.id))
    if outcome.refused:
        return None
    text = thing.text
    part, then = outcome.trail[0]
    if part is not None:  # a rule speaks in place of the thing's own text, once its effects have run
        text, state = part.say, then
    return CloseUp(
        thing=thing.id,
        text=text.shown(state),
        picture=thing.picture.shown(state),
        layers=layers_shown(thing.layers, state),
        document=thing.document.shown(state),
        sound=thing.sound.shown(state) if thing.sound else None,
    )


def changed_close_up(story: Story, command: Command, after: State) -> CloseUp | None:
    """The close-up that a player may have open as they act: of a thing that they have examined, and acted on or in."""
    for name in things_named(command)[-1:]:
        thing = story.things[name]
        for each in filter(None, (holder(story, after, thing), thing)):
            if each.id in after.seen and each.id in noted_things(story) | {name}:
                # It must show nothing that only the effects of examining it would bring about.
                has_effects = any(
                    part.do for part in attempt(story, after, Examine(each.id)).fired[:1] if _is_on_rule(part)
                )
                return None if has_effects else close_up(story, after, each)
    return None


def _is_on_rule(part: Actor) -> bool:
    return isinstance(part, Rule) and not part.after


@per_story
def noted_things(story: Story) -> frozenset[str]:
    """The things that the notebook keeps: those with a picture, a document, a sound, or a secret in their text."""
    return frozenset(
        thing.id
        for thing in story.things.values()
        if thing.picture.variants or thing.document.variants or thing.sound or any(parts_of(thing.text, SecretPart))
    )


def close_up_data(story: Story, page: CloseUp) -> Data:
    data: Data = {"thing": page.thing, "name": story.things[page.thing].name, "text": page.text}
    parts = {
        "picture": page.picture and page.picture._asdict(),
        "layers": [layer._asdict() for layer in page.layers],
        "document": page.document,
        "sound": page.sound and page.sound._asdict(),
    }
    return data | {key: part for key, part in parts.items() if part}
