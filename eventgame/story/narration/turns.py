"""A turn as one viewer is told of it. With `view`, this is the only way from a story to a client.

Events hold no prose, so the rules are run once more to learn which of the author's texts the turn met.
"""

import functools
from collections.abc import Iterator

import attrs

from eventgame.data.vocabulary import Data
from eventgame.kind import Shown, Turn
from eventgame.story.narration import prose
from eventgame.story.narration.scene import is_closed, is_held, known_exits, scene, things_near
from eventgame.story.narration.view import verbs_of
from eventgame.story.rules.commands import (
    COMPASS,
    Action,
    Command,
    EnterCode,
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
from eventgame.story.rules.decide import Outcome, guarded, in_reach, is_dark, play_in_order
from eventgame.story.rules.events import (
    EVENTS,
    Acted,
    Closed,
    Ended,
    Event,
    Examined,
    HelpGiven,
    HintGiven,
    InventoryListed,
    LockOpened,
    Looked,
    Moved,
    Opened,
    Reason,
    Refused,
    Taken,
    Waited,
    Went,
)
from eventgame.story.rules.evolve import evolve
from eventgame.story.rules.model import NO_TEXT, Exit, Lock, Rule, Story
from eventgame.story.rules.state import State

StoryTurn = Turn[State, Command, Event]


def greet(story: Story, state: State, first: bool) -> str:
    intro = story.intro.shown(state) if first else ""
    carrying = prose.inventory(story, state) if any(is_held(state, t) for t in story.things.values()) else ""
    return prose.paragraphs(intro, prose.room(story, state), prose.ending(story, state) or carrying)


def show(story: Story, turn: StoryTurn, viewer: int | None) -> Shown:
    """Return what a viewer is told of a turn. Every dict and list in it is the caller's own, and may be changed."""
    is_author = viewer is not None and viewer == turn.player
    if isinstance(turn.command, Several):
        return _show_several(story, turn, turn.command, viewer)
    shared = _show(story, scene(story, turn.before), turn.command, turn.events, is_author)
    events = [event.copy() for event in shared.events]
    for event in events:
        if "choices" in event:
            event["choices"] = event["choices"].copy()
    return Shown(events, shared.text, shared.action)


def single_turns(story: Story, turn: StoryTurn) -> list[StoryTurn]:
    """A turn for each command of a line that was played."""
    if not isinstance(turn.command, Several):
        return [turn]
    played = play_in_order(story, turn.before, turn.command.commands)
    return [Turn(turn.player, before, command, outcome.events, outcome.after) for before, command, outcome in played]


def _show_several(story: Story, turn: StoryTurn, line: Several, viewer: int | None) -> Shown:
    turns = single_turns(story, turn)
    shown = [show(story, each, viewer) for each in turns]
    texts = [each.text for each in shown]
    if turns and isinstance(turns[-1].events[0], Refused):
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
    else:
        events, text = list(_successes(story, turn)), _narrate(story, turn, outcome)
    if is_author and isinstance(turn.command, EnterCode) and in_reach(story, turn.before, turn.command.thing):
        events[0]["code"] = turn.command.code
    return Shown(events, text, _action(story, turn))


def _action(story: Story, turn: StoryTurn) -> str:
    """The command, less any code, and less any word that its author had no way to know."""
    command, state = turn.command, turn.before
    if isinstance(command, Unclear) and command.trouble in (Trouble.NOT_HERE, Trouble.NO_EXIT):
        return _vague(story, command.verb)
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
    return event


def _refusal(story: Story, turn: StoryTurn, event: Refused, outcome: Outcome) -> tuple[Reason, str]:
    """The reason that players may know, and the words for it."""
    state, command, reason, text = turn.before, turn.command, event.reason, ""
    match outcome.stopped_by:
        case Rule() as rule:
            text = ((rule.refuse if rule.when.holds(state) else rule.otherwise) or NO_TEXT).shown(state)
        case Exit() as way:
            text = (way.otherwise or NO_TEXT).shown(state)
        case Lock() as lock:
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
        case _, Which() as asked:
            return prose.question(story, state, asked)
        case Reason.NOTHING_HAPPENS | Reason.LOCKED, _ if things and prose.code_advice(story, state, things[-1]):
            return f"{text} {prose.code_advice(story, state, things[-1])}"
        case Reason.NOTHING_HAPPENS, Use(on=None) if things and things[0].portable:
            return f"{text} Try using {first} on something."
    return text


def _successes(story: Story, turn: StoryTurn) -> Iterator[Data]:
    """The command's own event, and of the rest only what the players could watch happen."""
    before, after = turn.before, turn.after
    for index, event in enumerate(turn.events):
        match event:
            case HintGiven(hint, stage):
                stages = len(story.hints[hint].stages) if hint in story.hints else stage
                yield {"type": "hint_given", "stage": stage, "stages": stages}
            case Went() | Ended():
                yield EVENTS.dump(event)
            case _ if index == 0:
                yield EVENTS.dump(event)
            case Opened(name) | Closed(name) if in_reach(story, before, name) and in_reach(story, after, name):
                yield EVENTS.dump(event)
            case Moved(name) if is_held(before, story.things[name]) != is_held(after, story.things[name]):
                yield {"type": "gained" if is_held(after, story.things[name]) else "lost", "thing": name}


def _narrate(story: Story, turn: StoryTurn, outcome: Outcome) -> str:
    before, after, first = turn.before, turn.after, turn.events[0]
    match first:
        case Looked():
            return prose.paragraphs(prose.room(story, after), prose.ending(story, after))
        case InventoryListed():
            return prose.inventory(story, after)
        case HelpGiven():
            return prose.help_text(story)
        case HintGiven(hint, stage):
            stages = story.hints[hint].stages if hint in story.hints else ()
            if not 0 < stage <= len(stages):
                return "A hint is given."
            count = f" {stage} of {len(stages)}" if len(stages) > 1 else ""
            return f"Hint{count}: {stages[stage - 1].shown(before)}"

    said = [text.shown(state) for text, state in outcome.said]
    actor = next((part for part in outcome.fired[:1] if isinstance(part, Lock) or not part.after), None)
    if actor is None or (isinstance(actor, Lock) and not said[0]):
        said.insert(0, _stock_success(story, before, first))
    if isinstance(first, Went) and first.room == after.room:
        parts = [prose.room(story, after), *said]
    elif after.room != before.room or is_dark(story, before) != is_dark(story, after):
        parts = [*said, prose.room(story, after)]
    else:
        parts = [*said, _discoveries(story, turn) if after.ending is None and after is not before else ""]
    return prose.paragraphs(*parts, prose.ending(story, after)) or "Done."


def _stock_success(story: Story, state: State, event: Event) -> str:
    match event:
        case Examined(name):
            thing = story.things[name]
            text = thing.text.shown(state) or f"You see nothing special about {prose.the(thing)}."
            return prose.paragraphs(text, "" if is_closed(state, thing) else prose.contents(story, state, thing))
        case Taken(name):
            return f"You take {prose.the(story.things[name])}."
        case Opened(name):
            return f"You open {prose.the(story.things[name])}."
        case LockOpened(name):
            return f"You unlock {prose.the(story.things[name])}."
        case Waited():
            return "Time passes."
        case Acted():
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
    opened = story.things.get(next(iter(things_named(turn.command)[-1:]), ""))
    if found and opened and is_closed(before, opened) and all(after.places[t.slot] == opened.id for t in found):
        lines.append(f"Inside: {prose.listing(story, after, found, opened)}.")
    elif found:
        lines.append(f"You can now see: {prose.listing(story, after, found)}.")
    return "\n".join(lines)
