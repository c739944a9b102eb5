"""A turn as one viewer is told of it. With `view`, this is the only way from a story to a client.

Events hold no prose, so the rules are run once more to learn which of the author's texts the turn met.
"""

import copy
import functools
import math
from collections.abc import Iterator

import attrs

from eventgame.data.vocabulary import Data
from eventgame.kind import Shown, Turn
from eventgame.story.narration import prose
from eventgame.story.narration.close_ups import changed_close_up, close_up, close_up_data
from eventgame.story.narration.offered_verbs import verbs_of
from eventgame.story.narration.scene import is_closed, is_held, known_exits, scene, things_near, topics_on_offer
from eventgame.story.rules.commands import (
    COMPASS,
    Action,
    Ask,
    AskHint,
    Command,
    EnterCode,
    ExamineScenery,
    Go,
    Several,
    Single,
    Trouble,
    Unclear,
    Use,
    Which,
    canonical,
    slots,
    things_named,
)
from eventgame.story.rules.decide import Outcome, guarded, guesses_at, hints_on_offer, in_reach, is_dark, play_in_order
from eventgame.story.rules.events import (
    EVENTS,
    Acted,
    Asked,
    Closed,
    Ended,
    Event,
    Examined,
    GuessCounted,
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
    Refused,
    Taken,
    Waited,
    Went,
    WrongAnswer,
)
from eventgame.story.rules.evolve import evolve
from eventgame.story.rules.locks import Lock
from eventgame.story.rules.media import NO_MEDIA, Media
from eventgame.story.rules.model import Exit, Rule, Story
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import NO_TEXT

StoryTurn = Turn[State, Command, Event]

# The fields of events that hold lists or maps.
_NESTED = frozenset(["choices", "topics", "close_up"])


def greet(story: Story, state: State, first: bool) -> str:
    intro = story.intro.shown(state) if first else ""
    carrying = prose.inventory(story, state) if any(is_held(state, t) for t in story.things.values()) else ""
    return prose.paragraphs(intro, prose.room(story, state), prose.ending(story, state) or carrying)


def show(story: Story, turn: StoryTurn, viewer: int | None) -> Shown:
    """Return what a viewer is told of a turn. Every dict and list in it is the caller's own, and may be changed."""
    is_author = viewer is not None and viewer == turn.player
    if isinstance(turn.command, Several):
        return _show_several(story, turn, turn.command, viewer)
    if turn.events[:1] == (Refused(Reason.COOLING),):
        return _show_cooling(story, turn, is_author)
    counted = [event for event in turn.events if type(event) is GuessCounted]
    happened = tuple(event for event in turn.events if event not in counted) if counted else turn.events
    shared = _show(story, scene(story, turn.before), turn.command, happened, is_author)
    events, text = [copy.deepcopy(e) if e.keys() & _NESTED else e.copy() for e in shared.events], shared.text
    has_acted = story.format > 1 and happened and not isinstance(happened[0], Refused | Examined)
    if has_acted and (page := changed_close_up(story, turn.command, turn.after)) is not None:
        events[0]["close_up"] = close_up_data(story, page._replace(sound=None))
    if counted and counted[0].until and turn.after.ending is None:
        thing, seconds = story.things[counted[0].thing], _seconds_left(turn, counted[0].until)
        events.append({"type": "lock_cooling", "thing": thing.id, "seconds": seconds})
        text = prose.paragraphs(text, prose.cooling(thing, seconds))
    return Shown(events, text, shared.action)


def _seconds_left(turn: StoryTurn, until: int) -> int:
    return max(1, math.ceil((until - turn.at) / 1000))


def _show_cooling(story: Story, turn: StoryTurn, is_author: bool) -> Shown:
    assert isinstance(turn.command, EnterCode)
    thing = story.things[turn.command.thing]
    seconds = _seconds_left(turn, guesses_at(turn.before, thing.id).until)
    event = _refused(story, turn, Reason.COOLING) | {"seconds": seconds}
    text = f"{prose.cooling(thing, seconds)} That one was not tried."
    return Shown([event | {"code": turn.command.code} if is_author else event], text, _action(story, turn))


def single_turns(story: Story, turn: StoryTurn) -> list[StoryTurn]:
    """A turn for each command of a line that was played."""
    if not isinstance(turn.command, Several):
        return [turn]
    played = play_in_order(story, turn.before, turn.command.commands, turn.at)
    return [Turn(turn.player, before, each, outcome.events, outcome.after, turn.at) for before, each, outcome in played]


def _show_several(story: Story, turn: StoryTurn, line: Several, viewer: int | None) -> Shown:
    turns = single_turns(story, turn)
    shown = [show(story, each, viewer) for each in turns]
    texts = [each.text for each in shown]
    if turns and turns[-1].events[0] == Refused(Reason.COOLING):
        # The rest was parsed only if the code was right, so nothing of it may be told.
        texts += ["The rest of the line was left undone."] if line.undone or len(line.commands) > len(turns) else []
    elif turns and isinstance(turns[-1].events[0], Refused | WrongAnswer):
        skipped = (attrs.evolve(turns[-1], command=command) for command in line.commands[len(turns) :])
        undone = [_action(story, each) for each in skipped if isinstance(each.command, Action)]
        undone += [line.undone] if line.undone and viewer is not None and viewer == turn.player else []
        texts += [f"Left undone: {'; '.join(undone).rstrip('.')}."] if undone else []
    actions = ", then ".join(each.action for each in shown)
    return Shown([event for each in shown for event in each.events], prose.paragraphs(*texts), actions)


# Players of one story make much the same moves in much the same scenes.
@functools.lru_cache(maxsize=4096)
def _show(story: Story, before: State, command: Single, happened: tuple[Event, ...], is_author: bool) -> Shown:
    if isinstance(command, Unclear) and not is_author:  # the typed words may hold a code
        command = Unclear(command.trouble, command.verb, command.thing)
    turn: StoryTurn = Turn(
        None, before, command, happened, functools.reduce(functools.partial(evolve, story), happened, before)
    )
    outcome = guarded(story, before, command)
    if outcome.events != turn.events:  # a later stage of a hint, or another edition's events: no rule has a say
        outcome = Outcome(turn.events, turn.after)
    if not turn.events:
        return Shown([], "", _action(story, turn))
    if isinstance(first := turn.events[0], Refused):
        reason, text = _refusal(story, turn, first, outcome)
        events = [_refused(story, turn, reason)]
        if isinstance(rule := outcome.stopped_by, Rule) and rule.when.holds(before):
            events += _media_events(rule.media, before)
            text = prose.paragraphs(text, prose.media(rule.media, before))
    else:
        events, text = list(_successes(story, turn, outcome)), _narrate(story, turn, outcome)
    if is_author and isinstance(turn.command, EnterCode) and in_reach(story, turn.before, turn.command.thing):
        events[0]["code"] = turn.command.code
    return Shown(events, text, _action(story, turn))


def _action(story: Story, turn: StoryTurn) -> str:
    """The command, less any code, and less any word that its author had no way to know."""
    command, state = turn.command, turn.before
    if isinstance(command, Unclear) and command.trouble in (Trouble.NOT_HERE, Trouble.NO_EXIT):
        return _vague(story, command.verb)
    if isinstance(command, AskHint) and not isinstance(next(iter(turn.events), None), HintGiven):
        return canonical(AskHint())
    if isinstance(command, ExamineScenery) and turn.events != (LookedAt(),):
        return _vague(story, "examine")
    if isinstance(command, Ask):
        if not in_reach(story, state, command.thing):
            return "ask about something"
        thing = story.things[command.thing]
        topics = (topic.name for topic in topics_on_offer(state, thing) if topic.id == command.topic)
        return f"ask {thing.name} about {next(topics, 'something')}"
    if not isinstance(command, Action):
        return canonical(command)
    verb = slots(command)[0]
    if isinstance(command, Go):
        known = command.exit in COMPASS or any(way.id == command.exit for way in known_exits(story, state))
        return f"go {command.exit.replace('_', ' ')}" if known else _vague(story, verb)
    named = things_named(command)
    if verb not in story.rules_by_verb or not all(in_reach(story, state, name) for name in named):
        return _vague(story, verb)
    names = " on ".join(story.things[name].name for name in named)
    return f"enter a code on {names}" if isinstance(command, EnterCode) else f"{verb} {names}".strip()


def _vague(story: Story, verb: str | None) -> str:
    if verb not in story.rules_by_verb:
        return canonical(Unclear())
    return {"go": "go somewhere", "enter": "enter a code on something"}.get(str(verb), f"{verb} something")


def _refused(story: Story, turn: StoryTurn, reason: Reason) -> Data:
    event: Data = {"type": "refused", "reason": reason.value}
    named = things_named(turn.command)
    if named and all(in_reach(story, turn.before, name) for name in named):
        event["thing"] = named[0]
        if len(named) > 1:
            event["on"] = named[1]
    if isinstance(asked := turn.command, Which) and asked.verb != "go":
        event["choices"] = [thing.id for thing in things_near(story, turn.before) if thing.id in asked.choices]
    if (
        isinstance(turn.command, AskHint)
        and reason is not Reason.FINISHED
        and (hints := hints_on_offer(story, turn.before))
    ):
        event["topics"] = [{"id": hint.topic, "name": hint.topic or prose.OTHER_TOPIC} for hint in hints]
    return event


def _refusal(story: Story, turn: StoryTurn, event: Refused, outcome: Outcome) -> tuple[Reason, str]:
    """The reason that players may know, and the words for it."""
    state, command, reason, text = turn.before, turn.command, event.reason, ""
    match outcome.stopped_by:
        case Rule() as rule:
            text = ((rule.refuse if rule.when.holds(state) else rule.otherwise) or NO_TEXT).shown(state)
        case Exit() as way:
            text = (way.otherwise or NO_TEXT).shown(state)
        case Lock() as lock if reason is not Reason.NOT_A_NUMBER:
            if not lock.when.holds(state) and (text := (lock.otherwise or NO_TEXT).shown(state)):
                return Reason.NOT_READY, text
            if isinstance(command, EnterCode):
                text = lock.reply(command.tried).shown(state)
            text = text or lock.wrong.shown(state)
    if reason is Reason.NOT_READY:
        reason = Reason.WRONG_CODE if isinstance(command, EnterCode) else Reason.WRONG_KEY
    elif reason is Reason.EXIT_SHUT and not text:
        reason = Reason.NO_EXIT
    return reason, text or _stock_refusal(story, state, command, reason, event.invariant)


def _stock_refusal(story: Story, state: State, command: Command, reason: Reason, invariant: str | None) -> str:
    things = [story.things[name] for name in things_named(command) if in_reach(story, state, name)]
    first, last = (prose.the(things[0]), prose.the(things[-1])) if things else ("that", "that")
    text = prose.REFUSALS[reason].format(first=first, last=last, invariant=invariant)
    match reason, command:
        case Reason.FINISHED, _:
            return text
        case Reason.NO_EXIT, _:
            return f"{text} {prose.exits(story, state)}".strip()
        case Reason.NOT_HERE, Unclear(Trouble.SCENERY) as unclear:
            return prose.unclear(story, state, unclear)
        case Reason.NOT_HERE, Unclear(verb=str(verb)) if verbs_of(story).takes_nothing(verb):
            return f'Try "{verb.replace("_", " ")}" on its own.'
        case Reason.NOT_HERE, _:
            return "It is too dark to find anything here." if is_dark(story, state) else text
        case _, Unclear() as unclear:
            return prose.unclear(story, state, unclear)
        case _, AskHint() as hint if hints_on_offer(story, state):
            return prose.hint_topics(story, state, hint)
        case Reason.NO_TOPIC, _ if things:
            return f"{text} {prose.topics(state, things[0])}".strip()
        case _, Which() as asked:
            return prose.question(story, state, asked)
        case Reason.NOTHING_HAPPENS | Reason.LOCKED, _ if things and prose.code_advice(story, state, things[-1]):
            return f"{text} {prose.code_advice(story, state, things[-1])}"
        case Reason.NOTHING_HAPPENS, Use(on=None) if things and things[0].portable:
            return f"{text} Try using {first} on something."
    return text


def _media_events(media: Media, state: State) -> Iterator[Data]:
    if (picture := media.picture.shown(state)) is not None:
        yield {"type": "picture", **picture._asdict()}
    if media.sound is not None:
        yield {"type": "sound", **media.sound.shown(state)._asdict()}


def _successes(story: Story, turn: StoryTurn, outcome: Outcome) -> Iterator[Data]:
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
        yield from () if part is None else _media_events(part.media, state)
    if isinstance(last := turn.events[-1], Ended):
        yield from _media_events(story.endings[last.ending].media, after) if last.ending in story.endings else ()
        yield EVENTS.dump(last)


def _topic_of(story: Story, hint: str) -> Data:
    has_topics = hint in story.hints and any(each.topic for each in story.hints.values())
    return {"topic": story.hints[hint].topic} if has_topics else {}


def _narrate(story: Story, turn: StoryTurn, outcome: Outcome) -> str:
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
            return text.shown(before) or "You see nothing special."
        case HintGiven(hint, stage):
            stages = story.hints[hint].stages if hint in story.hints else ()
            if not 0 < stage <= len(stages):
                return "A hint is given."
            count = f" {stage} of {len(stages)}" if len(stages) > 1 else ""
            topic = f" ({story.hints[hint].topic})" if story.hints[hint].topic else ""
            return f"Hint{count}{topic}: {stages[stage - 1].shown(before)}"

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
    return prose.paragraphs(*parts, prose.ending(story, after)) or "Done."


def _stock_success(story: Story, state: State, command: Command, event: Event) -> str:
    match event:
        case Examined(name):
            thing = story.things[name]
            has_more = thing.document.shown(state) or thing.picture.shown(state) or thing.sound
            text = thing.text.shown(state) or ("" if has_more else f"You see nothing special about {prose.the(thing)}.")
            return prose.paragraphs(text, "" if is_closed(state, thing) else prose.contents(story, state, thing))
        case Taken(name):
            return f"You take {prose.the(story.things[name])}."
        case Opened(name):
            return f"You open {prose.the(story.things[name])}."
        case LockOpened(name):
            return f"You unlock {prose.the(story.things[name])}."
        case Closed(name):
            return f"You close {prose.the(story.things[name])}."
        case Put(name, holder):
            return prose.put(story.things[name], story.things[holder])
        case WrongAnswer():
            reason = Reason.WRONG_CODE if isinstance(command, EnterCode) else Reason.WRONG_KEY
            return _stock_refusal(story, state, command, reason, None)
        case Waited():
            return "Time passes."
        case Acted() | Asked():
            return "Done."
    return ""


def _discoveries(story: Story, turn: StoryTurn) -> str:
    """What has come into the players' hands or reach without their asking for it."""
    before, after = turn.before, turn.after
    known = {thing.id for thing in things_near(story, before)}
    near = things_near(story, after)
    found = [thing for thing in near if thing.id not in known and not is_held(after, thing)]
    moved = {event.thing for event in turn.events if isinstance(event, Moved)}
    gained = [thing for thing in near if thing.id in moved and is_held(after, thing)]
    lines = [f"You now have: {prose.listing(story, after, gained)}."] if gained else []
    if isinstance(asked := turn.events[0], Asked) and in_reach(story, after, asked.thing):
        now, then = (prose.topics(state, story.things[asked.thing]) for state in (after, before))
        lines += [now] if now and now != then else []
    opened = story.things.get(next(iter(things_named(turn.command)[-1:]), ""))
    if found and opened and is_closed(before, opened) and all(after.places[t.slot] == opened.id for t in found):
        lines.append(f"Inside: {prose.listing(story, after, found, opened)}.")
    elif found:
        lines.append(f"You can now see: {prose.listing(story, after, found)}.")
    return "\n".join(lines)
