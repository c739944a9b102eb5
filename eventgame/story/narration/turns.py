"""A turn as one viewer is told of it. With `view`, this is the only way from a story to a client.

Events hold no prose, so the rules are run once more to learn which of the author's texts the turn met.
"""

import functools
import marshal
import math

import attrs

from eventgame.kind import Shown, Turn
from eventgame.story.narration import prose
from eventgame.story.narration.actions import action
from eventgame.story.narration.close_ups import changed_close_up, close_up_data
from eventgame.story.narration.refusals import refusal, refused_event
from eventgame.story.narration.scene import is_held, scene
from eventgame.story.narration.successes import StoryTurn, media_events, narrate, success_events
from eventgame.story.narration.words import say
from eventgame.story.rules.commands import (
    Action,
    EnterCode,
    Several,
    Single,
    TimeUp,
    Unclear,
)
from eventgame.story.rules.decide import Outcome, guarded, guesses_at, in_reach, play_in_order
from eventgame.story.rules.events import (
    EVENTS,
    Event,
    Examined,
    GuessCounted,
    Reason,
    Refused,
    WrongAnswer,
)
from eventgame.story.rules.evolve import evolve
from eventgame.story.rules.model import Rule, Story
from eventgame.story.rules.state import State

_COOLING = (Refused(Reason.COOLING),)


def greet(story: Story, state: State, first: bool) -> str:
    intro = story.intro.shown(state) if first else ""
    carrying = prose.inventory(story, state) if any(is_held(state, t) for t in story.things.values()) else ""
    return prose.paragraphs(intro, prose.room(story, state), prose.ending(story, state) or carrying)


def show(story: Story, turn: StoryTurn, viewer: int | None) -> Shown:
    """Return what a viewer is told of a turn. Every dict and list in it is the caller's own, and may be changed."""
    is_author = viewer is not None and viewer == turn.player
    if isinstance(turn.command, Several):
        return _show_several(story, turn, turn.command, viewer)
    if isinstance(turn.command, TimeUp):
        return Shown([EVENTS.dump(event) for event in turn.events], prose.ending(story, turn.after))
    shown = _show_single(story, turn, turn.command, is_author)
    tried = turn.command if viewer is not None and shown.events else None
    if isinstance(tried, EnterCode) and in_reach(story, turn.before, tried.thing):
        shown.events[0]["code" if is_author else "tried"] = tried.code
    return shown


def _show_single(story: Story, turn: StoryTurn, command: Single, is_author: bool) -> Shown:
    happened, counted = turn.events, []
    if type(command) is EnterCode:
        if happened == _COOLING:
            return _show_cooling(story, turn)
        counted = [event for event in happened if type(event) is GuessCounted]
        happened = tuple(event for event in happened if event not in counted)
    packed, text, what_was_done = _show(story, scene(story, turn.before), command, happened, is_author)
    events = marshal.loads(packed)
    has_acted = story.format > 1 and happened and not isinstance(happened[0], (Refused, Examined))
    if has_acted and (page := changed_close_up(story, turn.command, turn.after)) is not None:
        events[0]["close_up"] = close_up_data(story, page._replace(sound=None))
    if counted and counted[0].until and turn.after.ending is None:
        thing, seconds = story.things[counted[0].thing], _seconds_left(turn, counted[0].until)
        events.append({"type": "lock_cooling", "thing": thing.id, "seconds": seconds})
        text = prose.paragraphs(text, say(story, "lock-cooling", thing=thing, seconds=seconds))
    return Shown(events, text, what_was_done)


def _seconds_left(turn: StoryTurn, until: int) -> int:
    return max(1, math.ceil((until - turn.at) / 1000))


def _show_cooling(story: Story, turn: StoryTurn) -> Shown:
    assert isinstance(turn.command, EnterCode)
    thing = story.things[turn.command.thing]
    seconds = _seconds_left(turn, guesses_at(turn.before, thing.id).until)
    event = refused_event(story, turn.before, turn.command, Reason.COOLING) | {"seconds": seconds}
    text = prose.sentences(say(story, "lock-cooling", thing=thing, seconds=seconds), say(story, "refused-cooling"))
    return Shown([event], text, _action(story, turn))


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
    if turns and turns[-1].events == _COOLING:
        # The rest was parsed only if the code was right, so nothing of it may be told.
        texts += [say(story, "left-undone-rest")] if line.undone or len(line.commands) > len(turns) else []
    elif turns and isinstance(turns[-1].events[0], Refused | WrongAnswer):
        skipped = (attrs.evolve(turns[-1], command=command) for command in line.commands[len(turns) :])
        undone = [_action(story, each) for each in skipped if isinstance(each.command, Action)]
        undone += [line.undone] if line.undone and viewer is not None and viewer == turn.player else []
        texts += [say(story, "left-undone", commands="; ".join(undone).rstrip("."))] if undone else []
    actions = say(story, "action-then").join(each.action for each in shown)
    return Shown([event for each in shown for event in each.events], prose.paragraphs(*texts), actions)


# Players of one story make much the same moves in much the same scenes.
@functools.lru_cache(maxsize=4096)
def _show(
    story: Story, before: State, command: Single, happened: tuple[Event, ...], is_author: bool
) -> tuple[bytes, str, str]:
    """The fields of a `Shown`. Its events are packed, so that no caller can change another's."""
    if isinstance(command, Unclear) and not is_author:  # the typed words may hold a code
        command = Unclear(command.trouble, command.verb, command.thing)
    turn: StoryTurn = Turn(
        None, before, command, happened, functools.reduce(functools.partial(evolve, story), happened, before)
    )
    outcome = guarded(story, before, command)
    if outcome.events != turn.events:  # a later stage of a hint, or another edition's events: no rule has a say
        outcome = Outcome(turn.events, turn.after)
    if not turn.events:
        return marshal.dumps([]), "", _action(story, turn)
    if isinstance(first := turn.events[0], Refused):
        reason, text = refusal(story, before, command, first, outcome)
        events = [refused_event(story, before, command, reason)]
        if isinstance(rule := outcome.stopped_by, Rule) and rule.when.holds(before):
            events += media_events(rule.media, before)
            text = prose.paragraphs(text, prose.media(rule.media, before))
    else:
        events, text = list(success_events(story, turn, outcome)), narrate(story, turn, outcome)
    return marshal.dumps(events), text, _action(story, turn)


def _action(story: Story, turn: StoryTurn) -> str:
    return action(story, turn.before, turn.command, next(iter(turn.events), None))
