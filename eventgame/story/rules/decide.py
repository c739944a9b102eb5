"""Plays a command on one state, by the branches that `lowering` gives for it. Serves play, replay and narration.

`attempt` is the plain rules. `guarded` lays the refusal for an invariant over them, and `timed` the cooldowns of locks
over that, which is what players meet.
"""

import itertools
import operator
from collections.abc import Iterator, Sequence

import attrs

from eventgame.story.rules.all_actions import entering, known_codes
from eventgame.story.rules.commands import (
    Action,
    AskHint,
    Command,
    EnterCode,
    ExamineScenery,
    Help,
    Inventory,
    Look,
    Several,
    Single,
    TimeUp,
    Trouble,
    Unclear,
    Which,
)
from eventgame.story.rules.conditions import NEVER
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.events import (
    Ended,
    Event,
    GuessCounted,
    HelpGiven,
    HintGiven,
    InventoryListed,
    Looked,
    LookedAt,
    Reason,
    Refused,
    WrongAnswer,
)
from eventgame.story.rules.evolve import changes, evolve
from eventgame.story.rules.lowering import TRUE, access, lower
from eventgame.story.rules.model import OUT_OF_TIME, Actor, Ending, Exit, Hint, Rule, Story, Thing
from eventgame.story.rules.state import PLAYER, Guesses, State, is_in
from eventgame.story.rules.texts import Text

_REFUSALS: dict[Reason, tuple[Event, ...]] = {reason: (Refused(reason),) for reason in Reason}
_TROUBLES = {
    Trouble.NOT_HERE: Reason.NOT_HERE,
    Trouble.SCENERY: Reason.NOT_HERE,
    Trouble.NO_EXIT: Reason.NO_EXIT,
    Trouble.NO_KEYPAD: Reason.NO_KEYPAD,
}


@attrs.define
class Outcome:
    """A command's events and the state after them, with how they came about. Only the events are ever saved."""

    events: tuple[Event, ...]
    after: State
    stopped_by: Actor | Exit | None = None  # what refused, if it was something that the author wrote
    passed_over: tuple[Rule, ...] = ()  # `on` rules that matched, but whose `when` failed with no `otherwise`
    trail: tuple[tuple[Actor | None, State], ...] = ()  # whose effects ran, and the state after each one's

    @property
    def refused(self) -> bool:
        return type(self.events[0]) is Refused

    @property
    def failed(self) -> bool:
        """Whether it was refused, or was a wrong code or key."""
        return type(self.events[0]) in (Refused, WrongAnswer)

    @property
    def fired(self) -> list[Actor]:
        """The rules, locks and topics whose `do` ran, in order."""
        return [part for part, _ in self.trail if part is not None]

    @property
    def said(self) -> list[tuple[Text, State]]:
        """The `say` of each of those, and the state to read it in."""
        return [(part.say, state) for part, state in self.trail if part is not None]


def decide(story: Story, state: State, command: Command, at: int | None = None) -> tuple[Event, ...]:
    """`at` is the time in milliseconds since 1970. Without one, no lock has a cooldown."""
    if isinstance(command, Several):
        played = play_in_order(story, state, command.commands, at)
        return tuple(event for _, _, outcome in played for event in outcome.events)
    if isinstance(command, TimeUp):
        ends = state.ending is None and story.timing.out_of_time is not None
        return (Ended(OUT_OF_TIME, win=False),) if ends else ()
    return (timed(story, state, command, at) if type(command) is EnterCode else guarded(story, state, command)).events


def play_in_order(
    story: Story, state: State, commands: Sequence[Single], at: int | None = None
) -> Iterator[tuple[State, Single, Outcome]]:
    """The commands of one line, each with the state before it. They stop at a failure, or at the story's end."""
    guessed_at: set[str] = set()
    for command in commands:
        if not isinstance(command, EnterCode):
            outcome = guarded(story, state, command)
        elif command.thing in guessed_at:
            outcome = _refuse(state, Reason.SECOND_GUESS)
        else:
            guessed_at.add(command.thing)
            outcome = timed(story, state, command, at)
        yield state, command, outcome
        if outcome.failed or outcome.after.ending != state.ending:
            return
        state = outcome.after


def timed(story: Story, state: State, command: EnterCode, at: int | None) -> Outcome:
    """Like `guarded`, but a lock with a cooldown counts wrong codes, and after too many holds off every code."""
    outcome = guarded(story, state, command)
    lock = thing.lock if (thing := story.things.get(command.thing)) else None
    if at is None or lock is None or lock.cooldown is None or state.ending is not None:
        return outcome
    if command.thing in state.opened or not in_reach(story, state, command.thing):
        return outcome
    so_far = guesses_at(state, command.thing)
    if at < so_far.until:
        return _refuse(state, Reason.COOLING)
    is_wrong = outcome.events[0] in (Refused(Reason.WRONG_CODE), WrongAnswer(command.thing))
    if not is_wrong or lock.is_decoy(command.tried):
        return outcome
    counted = GuessCounted(command.thing, so_far.wrong + 1)
    if counted.wrong >= lock.cooldown.after:
        counted = GuessCounted(command.thing, 0, at + 1000 * lock.cooldown.seconds)
    own, *rest = outcome.events
    return attrs.evolve(outcome, events=(own, counted, *rest), after=evolve(story, outcome.after, counted))


def guesses_at(state: State, thing: str) -> Guesses:
    return next((each for each in state.guesses if each.thing == thing), Guesses(thing, 0, 0))


def as_written(story: Story, state: State, command: EnterCode) -> EnterCode:
    """A right code as the story has it: the stand-in for a secret, or the very number for one that is near enough."""
    thing = story.things.get(command.thing)
    if thing is None or (lock := thing.lock) is None or not (lock.secret_codes or lock.within):
        return command
    code = lock.as_written(command.tried, state)
    if lock.accepts(code) and all(code.folded != known.folded for known in known_codes(story, thing)):
        code = lock.codes[0]
    return command if code == command.tried else entering(code, thing.id)


# A live command is decided, and then at once verified and narrated. An `lru_cache` would hash every replayed state.
_latest: tuple[Story, State, Single, Outcome] | None = None


def guarded(story: Story, state: State, command: Single) -> Outcome:
    """Like `attempt`, but refuses a command that would break an invariant. Other callers may share the outcome."""
    global _latest
    if (latest := _latest) is not None and latest[1] is state and latest[0] is story and latest[2] == command:
        return latest[3]
    outcome = attempt(story, state, command)
    if outcome.after is not state and type(command) is not AskHint:
        for name, invariant in story.invariants.items():
            if not invariant.holds(outcome.after):
                return Outcome((Refused(Reason.INVARIANT, name),), state)
    _latest = story, state, command, outcome
    return outcome


def attempt(story: Story, state: State, command: Single, clocks: bool = True) -> Outcome:
    """What a settled command does, invariants aside. Without `clocks`, no effect moves a clock."""
    if isinstance(command, Action):
        return _act(story, state, command, clocks) if state.ending is None else _refuse(state, Reason.FINISHED)
    match command:
        case Look():
            return Outcome((Looked(),), state)
        case Inventory():
            return Outcome((InventoryListed(),), state)
        case Help():
            return Outcome((HelpGiven(),), state)
        case _ if state.ending is not None:
            return _refuse(state, Reason.FINISHED)
        case ExamineScenery(noun):
            is_here = noun in story.rooms[state.room].scenery and not is_dark(story, state)
            return Outcome((LookedAt(),), state) if is_here else _refuse(state, Reason.NOT_HERE)
        case AskHint(topic):
            return _give_hint(story, state, topic)
        case Unclear(trouble):
            return _refuse(state, _TROUBLES.get(trouble, Reason.NOT_UNDERSTOOD))
        case Which():
            return _refuse(state, Reason.AMBIGUOUS)


def is_dark(story: Story, state: State) -> bool:
    dark = story.rooms[state.room].dark
    return dark is not NEVER and dark.holds(state)


def in_reach(story: Story, state: State, name: str) -> bool:
    thing, known = story.things.get(name), story.access
    for _ in state.places:  # bounded, because an old save under new rules could close a ring of things in each other
        if thing is None:
            break
        place = state.places[thing.slot]
        test, holder = known.get((thing.id, place)) or known.setdefault((thing.id, place), access(story, thing, place))
        if test is not TRUE and not test.holds(state):
            return False
        if holder is None:
            return True
        thing = story.things[holder]
    return False


def reach(story: Story, state: State) -> list[Thing]:
    """Everything in reach, in the order of the file."""
    found: list[Thing] = []
    # Only what is here or held, and then what is inside those, is worth asking about.
    places = {place for place in set(state.places) if place == PLAYER or is_in(place, state.room)}
    while not places.isdisjoint(state.places):
        there = itertools.compress(story.things.values(), map(places.__contains__, state.places))
        reached = [thing for thing in there if in_reach(story, state, thing.id)]
        found += reached
        places = {thing.id for thing in reached}
    return sorted(found, key=operator.attrgetter("slot"))


def hints_on_offer(story: Story, state: State) -> list[Hint]:
    """Of each topic, the first hint whose `when` holds."""
    offered: dict[str, Hint] = {}
    for hint in story.hints.values():
        if hint.topic not in offered and hint.when.holds(state):
            offered[hint.topic] = hint
    return list(offered.values())


def ending_reached(story: Story, state: State) -> Ending | None:
    for ending in story.endings.values():
        if ending.when.holds(state):
            return ending
    return None


def broken_invariants(story: Story, state: State) -> list[str]:
    return [name for name, invariant in story.invariants.items() if not invariant.holds(state)]


def _refuse(state: State, reason: Reason) -> Outcome:
    return Outcome(_REFUSALS[reason], state)


def _give_hint(story: Story, state: State, topic: str | None) -> Outcome:
    offered = [hint for hint in hints_on_offer(story, state) if topic in (None, hint.topic)]
    if len(offered) != 1:
        return _refuse(state, Reason.AMBIGUOUS if offered else Reason.NO_HINT)
    (hint,) = offered
    event = HintGiven(hint.id, min(dict(state.hints).get(hint.id, 0) + 1, len(hint.stages)))
    return Outcome((event,), evolve(story, state, event))


def _act(story: Story, state: State, action: Action, clocks: bool) -> Outcome:
    program = lower(story, as_written(story, state, action) if type(action) is EnterCode else action)
    for name in program.needs:
        if not in_reach(story, state, name):
            return _refuse(state, Reason.NOT_HERE)
    for branch in program.in_room.get(state.room, program.anywhere):
        if branch.guard is TRUE or branch.guard.holds(state):
            break
    events: tuple[Event, ...] = (branch.event,)
    if type(branch.event) is Refused:
        return Outcome(events, state, branch.part, branch.passed_over)

    after, trail = state, []
    before_rules = state
    authored: tuple[Effect, ...] = ()  # what a built-in does is told by the command's own event
    for step in branch.steps:
        if step.when is TRUE or step.when.holds(after):
            effects = step.effects if clocks else _without_clocks(story, step.effects)
            for effect in effects:
                after = effect.apply(after)
            if step.part is not None:
                authored += effects
            elif not authored:
                before_rules = after
            trail.append((step.part, after))
    if authored:
        events += changes(before_rules, after, authored)
    if (ending := ending_reached(story, after)) is not None:
        events += (Ended(ending.id, ending.win),)
        after = evolve(story, after, events[-1])
    return Outcome(events, after, None, branch.passed_over, tuple(trail))


def _without_clocks(story: Story, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple(effect for effect in effects if not story.moves_clock(effect))
