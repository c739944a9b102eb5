"""The rules of every story: the one copy, which serves play, replay, narration and proof.

`attempt` is the plain rules. `guarded` lays the refusal for an invariant over them, and is what players meet.
"""

import functools
from collections.abc import Sequence

import attrs

from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import (
    Action,
    AskHint,
    Command,
    Do,
    EnterCode,
    Help,
    Inventory,
    Look,
    Trouble,
    Unclear,
    Which,
    slots,
)
from eventgame.story.rules.conditions import ALWAYS, NEVER
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.events import (
    Acted,
    Ended,
    Event,
    Examined,
    HelpGiven,
    HintGiven,
    InventoryListed,
    LockOpened,
    Looked,
    Opened,
    Reason,
    Refused,
    Taken,
    Waited,
    Went,
)
from eventgame.story.rules.evolve import changes, evolve
from eventgame.story.rules.model import Ending, Exit, Hint, Lock, Rule, Story, Text, Thing
from eventgame.story.rules.state import PLAYER, State, is_in

_REFUSALS: dict[Reason, tuple[Event, ...]] = {reason: (Refused(reason),) for reason in Reason}
_TROUBLES = {Trouble.NOT_HERE: Reason.NOT_HERE, Trouble.NO_EXIT: Reason.NO_EXIT, Trouble.NO_KEYPAD: Reason.NO_KEYPAD}


@attrs.define
class Outcome:
    """A command's events and the state after them, with how they came about. Only the events are ever saved."""

    events: tuple[Event, ...]
    after: State
    stopped_by: Rule | Lock | Exit | None = None  # what refused, if it was something that the author wrote
    passed_over: tuple[Rule, ...] = ()  # `on` rules that matched, but whose `when` failed with no `otherwise`
    fired: tuple[Rule | Lock, ...] = ()  # whose `do` ran, in order
    said: tuple[tuple[Text, State], ...] = ()  # the `say` of each of those, and the state to read it in

    @property
    def refused(self) -> bool:
        return type(self.events[0]) is Refused


def decide(story: Story, state: State, command: Command) -> tuple[Event, ...]:
    return guarded(story, state, command).events


# A live command is decided, verified and then narrated to each viewer, so a short memory saves most of the work.
@functools.lru_cache(maxsize=256)
def guarded(story: Story, state: State, command: Command) -> Outcome:
    """The outcome in play. It may be shared with other callers, so leave it as it is."""
    outcome = attempt(story, state, command)
    if outcome.after is not state and type(command) is not AskHint:
        for name, invariant in story.invariants.items():
            if not invariant.holds(outcome.after):
                return Outcome((Refused(Reason.INVARIANT, name),), state)
    return outcome


def attempt(story: Story, state: State, command: Command, clocks: bool = True) -> Outcome:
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
        case AskHint():
            return _give_hint(story, state)
        case Unclear(trouble):
            return _refuse(state, _TROUBLES.get(trouble, Reason.NOT_UNDERSTOOD))
        case Which():
            return _refuse(state, Reason.AMBIGUOUS)


def is_dark(story: Story, state: State) -> bool:
    dark = story.rooms[state.room].dark
    return dark is not NEVER and dark.holds(state)


def in_reach(story: Story, state: State, name: str) -> bool:
    thing = story.things.get(name)
    # Bounded, because an old save under new rules could yet close a ring of things inside each other.
    steps = len(state.places)
    while thing is not None and steps and (thing.visible is ALWAYS or thing.visible.holds(state)):
        place = state.places[thing.slot]
        if place == PLAYER:
            return True
        if is_in(place, state.room):
            return not is_dark(story, state)
        thing = story.things.get(place) if isinstance(place, str) else None
        if thing is not None and thing.openable and thing.id not in state.opened:
            return False
        steps -= 1
    return False


def reach(story: Story, state: State) -> list[Thing]:
    """Everything in reach, in the order of the file."""
    rooms, room, is_lit = story.rooms, state.room, not is_dark(story, state)
    found = []
    for thing, place in zip(story.things.values(), state.places, strict=True):
        if place == room:  # the usual cases, without a call for each thing
            if is_lit and (thing.visible is ALWAYS or thing.visible.holds(state)):
                found.append(thing)
        elif place not in rooms and in_reach(story, state, thing.id):
            found.append(thing)
    return found


@functools.lru_cache(maxsize=4096)
def matching(story: Story, action: Action) -> Sequence[Rule]:
    """The `on` and `after` rules with a pattern that fits, in the order of the file."""
    verb, named, second = slots(action)
    if not (rules := story.rules_by_verb.get(verb)):
        return ()
    first: str | Code | None = named
    exact = False
    if isinstance(action, EnterCode):
        first = Code(action.code, action.folded)
        exact = action.thing in story.things and story.things[action.thing].exact
    found = []
    for rule in rules:
        for pattern in rule.patterns:
            if pattern.matches(verb, first, second, exact):
                found.append(rule)
                break
    return tuple(found)


def hint_on_offer(story: Story, state: State) -> Hint | None:
    return next((hint for hint in story.hints.values() if hint.when.holds(state)), None)


def ending_reached(story: Story, state: State) -> Ending | None:
    for ending in story.endings.values():
        if ending.when.holds(state):
            return ending
    return None


def broken_invariants(story: Story, state: State) -> list[str]:
    return [name for name, invariant in story.invariants.items() if not invariant.holds(state)]


def _refuse(state: State, reason: Reason) -> Outcome:
    return Outcome(_REFUSALS[reason], state)


def _give_hint(story: Story, state: State) -> Outcome:
    if (hint := hint_on_offer(story, state)) is None:
        return _refuse(state, Reason.NO_HINT)
    event = HintGiven(hint.id, min(dict(state.hints).get(hint.id, 0) + 1, len(hint.stages)))
    return Outcome((event,), evolve(story, state, event))


def _act(story: Story, state: State, action: Action, clocks: bool) -> Outcome:
    verb, first, second = slots(action)
    if (reason := _unfit(story, state, action, verb, first, second)) is not None:
        return _refuse(state, reason)

    rules = matching(story, action) if story.rules_by_verb[verb] else ()
    passed_over: tuple[Rule, ...] = ()
    actor: Rule | Lock | None = None
    for rule in rules:
        if rule.after:
            continue
        holds = rule.when.holds(state)
        if (rule.refuse if holds else rule.otherwise) is not None:
            return Outcome(_REFUSALS[Reason.RULE], state, rule, passed_over)
        if holds:
            actor = rule
            break
        passed_over += (rule,)

    event: Event
    if actor is not None:
        event = Examined(first) if verb == "examine" and first is not None and second is None else Acted()
    else:
        result, part = _built_in(story, state, action, verb, first, second)
        if isinstance(result, Reason):
            return Outcome(_REFUSALS[result], state, part, passed_over)
        event, actor = result, part if isinstance(part, Lock) else None

    outcome = Outcome((event,), evolve(story, state, event), None, passed_over)
    if actor is not None or rules:
        _follow(story, state, outcome, actor, rules, clocks)
    if (ending := ending_reached(story, outcome.after)) is not None:
        outcome.events += (Ended(ending.id, ending.win),)
        outcome.after = evolve(story, outcome.after, outcome.events[-1])
    return outcome


def _unfit(
    story: Story, state: State, action: Action, verb: str, first: str | None, second: str | None
) -> Reason | None:
    """Why an action does not get as far as the rules, if it does not."""
    if isinstance(action, Do):
        has_own_class = verb == "go" or (verb == "enter" and second is not None)
        if has_own_class or verb not in story.rules_by_verb or (first is None and second is not None):
            return Reason.NOT_UNDERSTOOD
    if verb == "go":
        return None if first in story.directions else Reason.NO_EXIT
    if second is not None and not in_reach(story, state, second):
        return Reason.NOT_HERE
    if first is None or isinstance(action, EnterCode):
        return None
    if not in_reach(story, state, first):
        return Reason.NOT_HERE
    if second is None:
        return None
    if first == second:
        return Reason.SAME_THING
    thing = story.things[first]
    return Reason.NOT_HELD if thing.portable and state.places[thing.slot] != PLAYER else None


def _built_in(
    story: Story, state: State, action: Action, verb: str, first: str | None, second: str | None
) -> tuple[Event | Reason, Lock | Exit | None]:
    """The event or the refusal, and the lock or exit that had a say in it."""
    if first is None:
        return Waited() if verb == "wait" else Reason.NOTHING_HAPPENS, None
    if verb == "go":
        if (way := story.rooms[state.room].exits.get(first)) is None:
            return Reason.NO_EXIT, None
        return Went(way.to, way.id) if way.when.holds(state) else Reason.EXIT_SHUT, way
    if second is None:
        return _handle(state, verb, story.things[first]), None
    lock = story.things[second].lock
    if isinstance(action, EnterCode):
        if lock is None or not lock.codes:
            return Reason.NO_KEYPAD, None
        wrong = None if lock.accepts(Code(action.code, action.folded)) else Reason.WRONG_CODE
    elif verb == "use" and lock is not None and lock.key is not None:
        wrong = None if first == lock.key else Reason.WRONG_KEY
    else:
        return Reason.NOTHING_HAPPENS, None
    if second in state.opened:
        return Reason.ALREADY_OPEN, None
    return wrong or (LockOpened(second) if lock.when.holds(state) else Reason.NOT_READY), lock


def _handle(state: State, verb: str, thing: Thing) -> Event | Reason:
    match verb:
        case "examine":
            return Examined(thing.id)
        case "take" if state.places[thing.slot] == PLAYER:
            return Reason.ALREADY_HELD
        case "take":
            return Taken(thing.id) if thing.portable else Reason.FIXED
        case "open" if not thing.openable:
            return Reason.NOT_OPENABLE
        case "open" if thing.id in state.opened:
            return Reason.ALREADY_OPEN
        case "open":
            return Opened(thing.id) if thing.lock is None else Reason.LOCKED
    return Reason.NOTHING_HAPPENS


def _follow(
    story: Story, before: State, outcome: Outcome, actor: Rule | Lock | None, rules: Sequence[Rule], clocks: bool
) -> None:
    """Add to a success the `do` of the rule or lock that acted, and then the `after` rules."""
    base = state = outcome.after
    done: list[Effect] = []

    def fire(part: Rule | Lock, state: State) -> State:
        for effect in part.do:
            if clocks or not story.moves_clock(effect):
                state = effect.apply(state)
                done.append(effect)
        outcome.fired += (part,)
        outcome.said += ((part.say, state),)
        return state

    if isinstance(actor, Rule):
        # A thing examined is seen only once the rule has had its say.
        state = fire(actor, before)._replace(seen=base.seen)
    elif actor is not None:
        state = fire(actor, state)
    for rule in rules:
        if rule.after and rule.when.holds(state):
            state = fire(rule, state)
    if done:
        outcome.events += changes(base, state, done)
        outcome.after = state
