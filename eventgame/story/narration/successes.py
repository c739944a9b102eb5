"""A command that succeeded, as players are told of it: its events and its narration."""

from collections.abc import Iterator

from eventgame.data.vocabulary import Data
from eventgame.kind import Turn
from eventgame.story.narration import prose
from eventgame.story.narration.close_ups import close_up, close_up_data
from eventgame.story.narration.refusals import stock_refusal
from eventgame.story.narration.scene import is_closed, is_held, things_near
from eventgame.story.narration.words import say
from eventgame.story.rules.commands import Command, EnterCode, ExamineScenery, things_named
from eventgame.story.rules.decide import Outcome, in_reach, is_dark
from eventgame.story.rules.events import (
    EVENTS,
    Acted,
    Asked,
    Closed,
    Ended,
    Event,
    Examined,
    HelpGiven,
    HintGiven,
    InventoryListed,
    LockOpened,
    Looked,
    LookedAt,
    Moved,
    Opened,
    Put,
    Reason,
    Taken,
    Waited,
    Went,
    WrongAnswer,
)
from eventgame.story.rules.media import NO_MEDIA, Media
from eventgame.story.rules.model import Hint, Rule, Story
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import NO_TEXT

StoryTurn = Turn[State, Command, Event]


def media_events(media: Media, state: State) -> Iterator[Data]:
    if (picture := media.picture.shown(state)) is not None:
        yield {"type": "picture", **picture._asdict()}
    if media.sound is not None:
        yield {"type": "sound", **media.sound.shown(state)._asdict()}


def success_events(story: Story, turn: StoryTurn, outcome: Outcome) -> Iterator[Data]:
    """The command's own event, and of the rest only what the players could watch happen."""
    before, after = turn.before, turn.after
    for index, event in enumerate(turn.events):
        match event:
            case HintGiven(hint, stage):
                stages = len(story.hints[hint].stages) if hint in story.hints else stage
                yield {"type": "hint_given", "stage": stage, "stages": stages} | _topic_of(story, hint)
            case Examined(name) if story.format > 1 and (page := close_up(story, before, story.things[name])):
                yield EVENTS.dump(event) | {"close_up": close_up_data(story, page)}
            case Ended():
                pass
            case Went():
                yield EVENTS.dump(event)
            case _ if index == 0:
                yield EVENTS.dump(event)
            case Opened(name) | Closed(name) if in_reach(story, before, name) and in_reach(story, after, name):
                yield EVENTS.dump(event)
            case Moved(name) if is_held(before, story.things[name]) != is_held(after, story.things[name]):
                yield {"type": "gained" if is_held(after, story.things[name]) else "lost", "thing": name}
    for part, state in outcome.trail:
        yield from () if part is None else media_events(part.media, state)
    if isinstance(last := turn.events[-1], Ended):
        yield from media_events(story.endings[last.ending].media, after) if last.ending in story.endings else ()
        yield EVENTS.dump(last)


def _topic_of(story: Story, hint: str) -> Data:
    has_topics = hint in story.hints and any(each.topic for each in story.hints.values())
    return {"topic": story.hints[hint].topic} if has_topics else {}


def narrate(story: Story, turn: StoryTurn, outcome: Outcome) -> str:
    before, after, first = turn.before, turn.after, turn.events[0]
    match first:
        case Looked():
            return prose.paragraphs(prose.room(story, after), prose.ending(story, after))
        case InventoryListed():
            return prose.inventory(story, after)
        case HelpGiven():
            return prose.help_text(story)
        case LookedAt() if isinstance(turn.command, ExamineScenery):
            text = story.rooms[before.room].scenery.get(turn.command.noun, NO_TEXT)
            return text.shown(before) or say(story, "nothing-special-in-scenery")
        case HintGiven(hint, stage):
            return _hint(story, before, story.hints.get(hint), stage)

    said = [
        (text.shown(state), part.media, state) for part, (text, state) in zip(outcome.fired, outcome.said, strict=True)
    ]
    actor = next((part for part in outcome.fired[:1] if not (isinstance(part, Rule) and part.after)), None)
    if actor is None or (not isinstance(actor, Rule) and not said[0][0]):
        said.insert(0, (_stock_success(story, before, turn.command, first), NO_MEDIA, before))
    told = [prose.paragraphs(text, prose.media(media, state)) for text, media, state in said]
    if (
        isinstance(first, Examined)
        and story.format > 1
        and (page := close_up(story, before, story.things[first.thing]))
    ):
        told.insert(1, prose.close_up(story, before, page))
    if isinstance(first, Went) and first.room == after.room:
        parts = [prose.room(story, after), *told]
    elif after.room != before.room or is_dark(story, before) != is_dark(story, after):
        parts = [*told, prose.room(story, after)]
    else:
        parts = [*told, _discoveries(story, turn) if after.ending is None and after is not before else ""]
    return prose.paragraphs(*parts, prose.ending(story, after)) or say(story, "done")


def _hint(story: Story, state: State, hint: Hint | None, stage: int) -> str:
    if hint is None or not 0 < stage <= len(hint.stages):
        return say(story, "hint-unknown")
    message = "hint" + "-stage" * (len(hint.stages) > 1) + "-on-topic" * bool(hint.topic)
    text = hint.stages[stage - 1].shown(state)
    return say(story, message, stage=stage, stages=len(hint.stages), topic=hint.topic, text=text)


def _stock_success(story: Story, state: State, command: Command, event: Event) -> str:
    match event:
        case Examined(name):
            thing = story.things[name]
            advice = prose.code_advice(story, state, [thing]) if story.format > 1 else ""
            has_more = thing.document.shown(state) or thing.picture.shown(state) or thing.sound
            text = thing.text.shown(state) or ("" if has_more else advice or say(story, "nothing-special", thing=thing))
            return prose.paragraphs(text, "" if is_closed(state, thing) else prose.contents(story, state, thing))
        case Taken(name):
            return say(story, "taken", thing=story.things[name])
        case Opened(name):
            return say(story, "opened", thing=story.things[name])
        case LockOpened(name):
            return say(story, "unlocked", thing=story.things[name])
        case Closed(name):
            return say(story, "closed", thing=story.things[name])
        case Put(name, holder):
            outer = story.things[holder]
            return say(story, "put", thing=story.things[name], holder=outer, place=prose.place_in(outer))
        case WrongAnswer():
            reason = Reason.WRONG_CODE if isinstance(command, EnterCode) else Reason.WRONG_KEY
            return stock_refusal(story, state, command, reason)
        case Waited():
            return say(story, "waited")
        case Acted() | Asked():
            return say(story, "done")
    return ""


def _discoveries(story: Story, turn: StoryTurn) -> str:
    """What has come into the players' hands or reach without their asking for it."""
    before, after = turn.before, turn.after
    known = {thing.id for thing in things_near(story, before)}
    near = things_near(story, after)
    found = [thing for thing in near if thing.id not in known and not is_held(after, thing)]
    moved = {event.thing for event in turn.events if isinstance(event, Moved)}
    gained = [thing for thing in near if thing.id in moved and is_held(after, thing)]
    lines = [say(story, "gained", things=prose.listing(story, after, gained))] if gained else []
    if isinstance(asked := turn.events[0], Asked) and in_reach(story, after, asked.thing):
        now, then = (prose.topics(story, state, story.things[asked.thing]) for state in (after, before))
        lines += [now] if now and now != then else []
    opened = story.things.get(next(iter(things_named(turn.command)[-1:]), ""))
    if found and opened and is_closed(before, opened) and all(after.places[t.slot] == opened.id for t in found):
        lines.append(say(story, "found-inside", things=prose.listing(story, after, found, opened)))
    elif found:
        lines.append(say(story, "found", things=prose.listing(story, after, found)))
    return "\n".join(lines)
