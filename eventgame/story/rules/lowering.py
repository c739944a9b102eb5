"""The rules of every story, written once: what each command does, as guards and effects.

`lower` turns a command into an ordered list of branches, with the author's rules and the built-ins merged. The first
branch whose guard holds is the one that is taken. Play evaluates the branches on one state (`decide`), and the prover
evaluates them on every state at once (`prover.bdd.cases`). Neither knows what a verb or a lock is, so what a built-in
or a lock does is written only here. docs/architecture.md lists the other modules that a new one touches.
"""

import functools
from collections.abc import Iterator, Sequence

import attrs

from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import Action, Ask, Do, EnterCode, slots, things_named
from eventgame.story.rules.conditions import (
    ALWAYS,
    NEVER,
    And,
    At,
    CompareSums,
    If,
    Inside,
    IsOpen,
    Not,
    Number,
    Or,
    Test,
    Total,
)
from eventgame.story.rules.effects import Effect, GoTo, MarkSeen, Move, SetOpen
from eventgame.story.rules.events import (
    Acted,
    Asked,
    Closed,
    Event,
    Examined,
    LockOpened,
    Opened,
    Put,
    Reason,
    Refused,
    Taken,
    Waited,
    Went,
    WrongAnswer,
)
from eventgame.story.rules.fields import read_by, written_by
from eventgame.story.rules.locks import Lock, Sort
from eventgame.story.rules.model import Actor, Exit, Memory, Rule, Story, Thing
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.state import PLAYER, Place

TRUE = ALWAYS.test
# Only for a story with a `memory`: the honest player is told every code.
BE_TOLD = Do("be told")


@attrs.frozen(slots=False)
class Step:
    """Effects that run if `when` holds in the state that the steps before have left."""

    effects: tuple[Effect, ...]
    part: Actor | None = None  # none for what a built-in does
    when: Test = TRUE


@attrs.define
class Branch:
    guard: Test
    event: Event  # the command's own. After `Refused` there are no steps
    steps: tuple[Step, ...] = ()
    part: Actor | Exit | None = None  # what the author wrote that acts or refuses here
    passed_over: tuple[Rule, ...] = ()  # earlier `on` rules, whose `when` failed with no `otherwise`
    room: str | None = None  # the only one in which the guard can hold, if there is such a room


@attrs.define
class Program:
    """What one command does. It is shared, so leave it as it is."""

    needs: tuple[str, ...]  # things that must be in reach, or else the command is refused as `not_here`
    branches: tuple[Branch, ...]  # the last one's guard always holds
    # An index of the branches, so that `go north` need not test the north exit of every room.
    in_room: dict[str, list[Branch]] = attrs.field(init=False, factory=dict)  # for the rooms that some branch is for
    anywhere: list[Branch] = attrs.field(init=False, factory=list)

    def __attrs_post_init__(self) -> None:
        for branch in self.branches:
            if branch.room is not None:
                self.in_room.setdefault(branch.room, [*self.anywhere]).append(branch)
            else:
                for branches in (self.anywhere, *self.in_room.values()):
                    branches.append(branch)


def access(story: Story, thing: Thing, place: Place) -> tuple[Test, str | None]:
    """When a thing in this place is in reach: a test, and the thing that holds it, which must be in reach too."""
    tests: list[Test] = [thing.visible.test]
    holder = story.things.get(place) if isinstance(place, str) else None
    if holder is not None:
        tests += [IsOpen(holder.id)] if holder.openable else []
    elif place != PLAYER:
        rooms = [story.rooms[room] for room in ([place] if isinstance(place, str) else place) if room in story.rooms]
        lit = [At(room.id) if room.dark is NEVER else And((At(room.id), Not(room.dark.test))) for room in rooms]
        tests.insert(0, lit[0] if len(lit) == 1 else Or(tuple(lit)))
    return _all(*tests), None if holder is None else holder.id


# Room for every command that makes sense in several large stories.
@functools.lru_cache(maxsize=4096)
def lower(story: Story, action: Action) -> Program:
    if story.memory is not None and action == BE_TOLD:
        return Program((), (_succeed(Waited(), story.memory.tell),))
    verb, first, second = slots(action)
    has_own_class = verb == "go" or (verb == "enter" and second is not None)
    if isinstance(action, Do) and (
        has_own_class or verb not in story.rules_by_verb or (second is not None and first is None)
    ):
        return Program((), (_refuse(Reason.NOT_UNDERSTOOD),))
    if verb == "go" and first not in story.directions:
        return Program((), (_refuse(Reason.NO_EXIT),))
    things = things_named(action)
    if not all(name in story.things for name in things):
        return Program((), (_refuse(Reason.NOT_HERE),))
    if len(things) == 2 and first == second:
        return Program(things, (_refuse(Reason.SAME_THING),))
    branches = []
    if len(things) == 2 and (tool := story.things[things[0]]).portable:
        branches.append(_refuse(Reason.NOT_HELD, Not(_held(tool))))
    branches += _with_rules(story, action)
    return Program(
        things, tuple(branches if story.memory is None else _honestly(story, story.memory, action, branches))
    )


def taken_when(program: Program) -> Iterator[tuple[Branch, Test]]:
    """Each branch, with the whole test for its being the one that is taken."""
    earlier: list[Test] = []
    for branch in program.branches:
        yield branch, And((*earlier, branch.guard))
        earlier.append(Not(branch.guard))


def could_succeed(story: Story, action: Action) -> bool:
    """False for an action that is refused in every state."""
    return any(not isinstance(branch.event, Refused) for branch in lower(story, action).branches)


def matching(story: Story, action: Action) -> Sequence[Rule]:
    """The `on` and `after` rules with a pattern that fits, in the order of the file."""
    rules = story.rules if isinstance(action, Ask) else story.rules_by_verb.get(slots(action)[0], ())
    return [rule for rule in rules if fits(story, action, rule.patterns)]


def fits(story: Story, action: Action, patterns: Sequence[Pattern]) -> bool:
    if isinstance(action, Ask):
        return Pattern(ANY) in patterns
    verb, named, second = slots(action)
    first: str | Code | None = named
    exact = False
    if isinstance(action, EnterCode):
        first = action.tried
        exact = action.thing in story.things and story.things[action.thing].exact
    return any(pattern.matches(verb, first, second, exact) for pattern in patterns)


def _honestly(story: Story, memory: Memory, action: Action, branches: Sequence[Branch]) -> Iterator[Branch]:
    """The branches for a player who remembers each clue, and gives no right code before meeting its clues."""
    if isinstance(action, EnterCode) and (knows := memory.knows.get(action.thing)) is not None:
        lock = story.things[action.thing].lock
        if lock is not None and lock.accepts(action.tried):
            yield _refuse(Reason.NOT_UNDERSTOOD, Not(knows))
    steps = [(clue, Step((remember,), when=clue.when.test)) for clue, remember in memory.flags]
    first = [step for clue, step in steps if fits(story, action, clue.patterns)]
    for branch in branches:
        if not isinstance(branch.event, Refused):
            # A condition that this branch cannot change was remembered before, if it holds now.
            written = {written_by(effect) for step in branch.steps for effect in step.effects}
            last = [step for clue, step in steps if not clue.patterns and written.intersection(read_by(step.when))]
            branch.steps = (*first, *branch.steps, *last)
        yield branch


def _with_rules(story: Story, action: Action) -> Iterator[Branch]:
    """The `on` rules in order, then the built-in. Each success is followed by the `after` rules."""
    verb, first, second = slots(action)
    rules = matching(story, action)
    afterwards = tuple(Step(rule.do, rule, rule.when.test) for rule in rules if rule.after)
    passed_over: tuple[Rule, ...] = ()
    for rule in (rule for rule in rules if not rule.after):
        steps = (Step(rule.do, rule),)
        if rule.refuse is not None:
            yield Branch(rule.when.test, Refused(Reason.RULE), (), rule, passed_over)
        elif verb == "examine" and first is not None and second is None:
            # The thing is seen only once the rule has had its say.
            seen = Step((MarkSeen(first),))
            yield Branch(rule.when.test, Examined(first), (*steps, seen, *afterwards), rule, passed_over)
        else:
            yield Branch(rule.when.test, Acted(), (*steps, *afterwards), rule, passed_over)
        if rule.otherwise is not None:
            yield Branch(TRUE, Refused(Reason.RULE), (), rule, passed_over)
        passed_over += (rule,)
    for branch in _built_in(story, action):
        branch.passed_over = passed_over
        if not isinstance(branch.event, Refused):
            branch.steps += afterwards
        yield branch


def _built_in(story: Story, action: Action) -> Sequence[Branch]:
    verb, first, second = slots(action)
    if first is None:
        return [Branch(TRUE, Waited()) if verb == "wait" else _refuse(Reason.NOTHING_HAPPENS)]
    if verb == "go":
        return [*_go(story, first), _refuse(Reason.NO_EXIT)]
    if second is not None:
        target = story.things[second]
        is_for_it = verb == "use" and first in target.holds
        return [*(_put(story, story.things[first], target) if is_for_it else ()), *_unlock(story, action, target)]
    thing = story.things[first]
    if isinstance(action, Ask):
        topics = [topic for topic in thing.topics if topic.id == action.topic]
        asked = Asked(first, action.topic)
        return [*(Branch(t.when.test, asked, (Step(t.do, t),), t) for t in topics), _refuse(Reason.NO_TOPIC)]
    match verb:
        case "examine":
            return [_succeed(Examined(first), MarkSeen(first))]
        case "take":
            take = _succeed(Taken(first), Move(first, thing.slot, PLAYER))
            return [_refuse(Reason.ALREADY_HELD, _held(thing)), take if thing.portable else _refuse(Reason.FIXED)]
        case "open" if thing.openable:
            opens = _succeed(Opened(first), SetOpen(first, True))
            return [_refuse(Reason.ALREADY_OPEN, IsOpen(first)), _refuse(Reason.LOCKED) if thing.lock else opens]
        case "open":
            return [_refuse(Reason.NOT_OPENABLE)]
        case "close" if "close" in story.built_in_verbs and thing.openable:
            closes = _refuse(Reason.NOT_CLOSABLE) if thing.lock else _succeed(Closed(first), SetOpen(first, False))
            return [_refuse(Reason.ALREADY_CLOSED, Not(IsOpen(first))), closes]
        case "close" if "close" in story.built_in_verbs:
            return [_refuse(Reason.NOT_CLOSABLE)]
    return [_refuse(Reason.NOTHING_HAPPENS)]


def _go(story: Story, direction: str) -> Iterator[Branch]:
    for room in story.rooms.values():
        if (way := room.exits.get(direction)) is not None:
            here, steps = At(room.id), (Step((GoTo(way.to),)),)
            yield Branch(_all(here, way.when.test), Went(way.to, way.id), steps, way, room=room.id)
            if way.when is not ALWAYS:
                yield Branch(here, Refused(Reason.EXIT_SHUT), (), way, room=room.id)


def _put(story: Story, thing: Thing, holder: Thing) -> Iterator[Branch]:
    """At a closed thing that takes a key, no branch of these is taken, and the thing is tried as its key."""
    is_open = IsOpen(holder.id) if holder.openable else TRUE
    if holder.capacity is not None:
        inside = (If(Inside(each.id, each.slot, holder.id), Number(1), Number(0)) for each in story.things.values())
        yield _refuse(Reason.FULL, _all(is_open, CompareSums(Total(tuple(inside)), ">=", Number(holder.capacity))))
    yield Branch(is_open, Put(thing.id, holder.id), (Step((Move(thing.id, thing.slot, holder.id),)),))
    if holder.lock is None or holder.lock.key is None:
        yield _refuse(Reason.CLOSED)


def _unlock(story: Story, action: Action, thing: Thing) -> Sequence[Branch]:
    """A lock checks the code or the key, and then its own `when`."""
    lock = thing.lock
    verb, first, _ = slots(action)
    if isinstance(action, EnterCode):
        if lock is None or not lock.codes:
            return [_refuse(Reason.NO_KEYPAD)]
        wrong = None if lock.accepts(action.tried) else Reason.WRONG_CODE
        has_a_cost = not lock.is_decoy(action.tried)
        if wrong and has_a_cost and lock.sort is Sort.NUMBER and action.tried.number is None:
            wrong, has_a_cost = Reason.NOT_A_NUMBER, False
    elif verb == "use" and lock is not None and lock.key is not None:
        wrong = None if first == lock.key else Reason.WRONG_KEY
        has_a_cost = story.things[str(first)].portable
    else:
        return [_refuse(Reason.NOTHING_HAPPENS)]
    branches = [_refuse(Reason.ALREADY_OPEN, IsOpen(thing.id))]
    if wrong is None:
        steps = (Step((SetOpen(thing.id, True),)), Step(lock.do, lock))
        branches.append(Branch(lock.when.test, LockOpened(thing.id), steps, lock))
    elif has_a_cost and (cost := lock.wrong_try) is not None:
        branches.append(Branch(lock.when.test, WrongAnswer(thing.id), (Step(cost.do, cost),), lock))
    return [*branches, _refuse(wrong or Reason.NOT_READY, TRUE, lock)]


def _succeed(event: Event, effect: Effect) -> Branch:
    return Branch(TRUE, event, (Step((effect,)),))


def _refuse(reason: Reason, guard: Test = TRUE, part: Lock | Exit | None = None) -> Branch:
    return Branch(guard, Refused(reason), (), part)


def _held(thing: Thing) -> Test:
    return Inside(thing.id, thing.slot, PLAYER)


def _all(*tests: Test) -> Test:
    needed = tuple(test for test in tests if test is not TRUE)
    return And(needed) if len(needed) > 1 else needed[0] if needed else TRUE
