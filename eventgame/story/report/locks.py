"""Tells when a player did the right thing at a lock and got nowhere, by the edition and the state of that moment."""

from collections.abc import Container

import attrs

from eventgame.data.source import Where
from eventgame.kind import Turn
from eventgame.story.narration import turns
from eventgame.story.parser.code_entry import holds_right_code
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.puzzles import puzzles
from eventgame.story.rules import conditions, decide
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import Action, Command, EnterCode, slots
from eventgame.story.rules.events import Closed, CounterSet, Ended, Event, LockOpened, Reason, Refused, WrongAnswer
from eventgame.story.rules.lowering import matching
from eventgame.story.rules.model import Rule, Story, Thing
from eventgame.story.rules.state import PLAYER, State
from eventgame.story.rules.texts import NO_TEXT, no_reason

StoryTurn = Turn[State, Command, Event]


@attrs.frozen
class RefusedAtLock:
    lock: str
    lock_name: str
    code: str | None  # as it was entered
    key: str | None
    told: str
    reason_given: bool
    cause: str
    line: int  # of the cause, in the file that the log holds


@attrs.frozen
class _Cause:
    what: str
    where: Where
    reason: str = ""  # the author's words for it, if the player was given any


def closed_and_in_reach(story: Story, state: State, name: str | None) -> Thing | None:
    if name is None or name in state.opened or not decide.in_reach(story, state, name):
        return None
    return story.things[name]


def refused_at_lock(story: Story, turn: StoryTurn, done: Container[str]) -> RefusedAtLock | None:
    """How a right code or key was turned away, if this turn did that. `done` holds the steps reached before it."""
    action, state = turn.command, turn.before
    if not isinstance(action, Action) or (thing := closed_and_in_reach(story, state, slots(action)[2])) is None:
        return None
    if turn.events[0] == Refused(Reason.COOLING):  # it was never tried, and the player was told so
        return None
    rule = None
    is_misread = isinstance(action, EnterCode) and holds_right_code(Surroundings(story, state, ()), action)
    if is_misread or _fits(story, state, action, thing):
        if _got_through(turn, thing):
            return None
    elif (
        not isinstance(turn.events[0], Refused | WrongAnswer)
        or (rule := _rule_for_code(story, action, thing, done)) is None
    ):
        return None

    if is_misread and thing.lock is not None:
        cause = _Cause(
            "it was given in other words, or with filler that was taken for part of it", (*thing.lock.where, "code")
        )
    else:
        cause = _cause(story, turn, thing, rule)
    wrong = thing.lock.wrong.shown(state) if thing.lock else ""
    tried, is_code = slots(action)[1], isinstance(action, EnterCode)
    return RefusedAtLock(
        lock=thing.id,
        lock_name=thing.name,
        code=tried if is_code else None,
        key=None if is_code else tried,
        told=turns.show(story, turn, turn.player).text,
        reason_given=not no_reason(cause.reason, wrong),
        cause=cause.what,
        line=story.source.line(cause.where),
    )


def _fits(story: Story, state: State, action: Action, thing: Thing) -> bool:
    if thing.lock is None:
        return False
    if isinstance(action, EnterCode):
        return thing.lock.accepts(decide.as_written(story, state, action).tried)
    verb, first, _ = slots(action)
    if verb != "use" or first is None or first != thing.lock.key or not decide.in_reach(story, state, first):
        return False
    key = story.things[first]
    return not key.portable or state.places[key.slot] == PLAYER


def _got_through(turn: StoryTurn, thing: Thing) -> bool:
    last = turn.events[-1]
    if thing.id in turn.after.opened or (isinstance(last, Ended) and last.win):
        return True
    # A door may swing shut behind the player. A lock that only shuts again has given them nothing.
    gained = any(not isinstance(event, Closed | CounterSet | Ended) for event in turn.events[1:])
    return isinstance(turn.events[0], LockOpened) and gained


def _rule_for_code(story: Story, action: Action, thing: Thing, done: Container[str]) -> Rule | None:
    """A rule that stands in for a lock: it names this very code, does something, and has not done it yet."""
    if not isinstance(action, EnterCode):
        return None
    code, steps = action.tried, puzzles(story).of_part
    for rule in matching(story, action):
        named = (pattern for pattern in rule.patterns if isinstance(pattern.first, Code))
        is_its_code = any(pattern.matches("enter", code, thing.id, thing.exact) for pattern in named)
        if is_its_code and not rule.after and rule in steps and steps[rule] not in done:
            return rule
    return None


def _cause(story: Story, turn: StoryTurn, thing: Thing, wanted: Rule | None) -> _Cause:
    state, first = turn.before, turn.events[0]
    if isinstance(first, Refused) and first.invariant is not None:
        invariant = story.invariants[first.invariant]
        return _Cause(f'it would break the invariant "{first.invariant}": {invariant.text}', invariant.where)
    assert isinstance(turn.command, Action)
    outcome = decide.attempt(story, state, turn.command)
    if isinstance(rule := outcome.stopped_by, Rule):
        if rule.when.holds(state):
            when = "" if rule.when is conditions.ALWAYS else f" when {rule.when.text}"
            return _Cause(f"a rule refuses it{when}", rule.where, (rule.refuse or NO_TEXT).shown(state))
        return _wanting("a rule", rule.when, state, (rule.otherwise or NO_TEXT).shown(state))
    if wanted is not None:
        return _wanting("its rule", wanted.when, state, "")
    assert thing.lock is not None
    if outcome.refused:
        return _wanting("the lock", thing.lock.when, state, (thing.lock.otherwise or NO_TEXT).shown(state))
    if isinstance(first, LockOpened):
        text, then = outcome.said[-1]
        return _Cause("it opens, and is shut again at once", outcome.fired[-1].where, text.shown(then))
    text, then = outcome.said[0]
    return _Cause("a rule acts in the lock's place", outcome.fired[0].where, text.shown(then))


def _wanting(who: str, when: conditions.Condition, state: State, reason: str) -> _Cause:
    unmet = " and ".join(conditions.spelt(part) for part in conditions.demands(when.test) if not part.holds(state))
    return _Cause(f"{who} also wants {unmet}", when.where, reason)
