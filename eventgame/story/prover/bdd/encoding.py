"""A story's state as decision diagrams. Each sort of test and effect has its meaning here a second time."""

import functools
import itertools
from collections.abc import Iterable, Mapping
from typing import Any, assert_never

from eventgame.story.prover.bdd import arithmetic
from eventgame.story.prover.bdd.diagrams import Bits, Diagram, Field, Manager
from eventgame.story.prover.bdd.layout import Domains
from eventgame.story.prover.locks import wordings
from eventgame.story.rules.conditions import (
    And,
    At,
    Compare,
    CompareSums,
    Constant,
    Counter,
    Extreme,
    If,
    Inside,
    IsOpen,
    Not,
    Number,
    Or,
    Seen,
    Sum,
    Test,
    Total,
)
from eventgame.story.rules.decide import ending_reached
from eventgame.story.rules.effects import (
    Add,
    Assign,
    AssignSum,
    AssignTest,
    Cycle,
    Effect,
    GoTo,
    MarkSeen,
    Move,
    SetOpen,
)
from eventgame.story.rules.fields import ROOM, Key, state_from, value_of
from eventgame.story.rules.lowering import TRUE, Step, access
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import HERE, State, is_in
from eventgame.story.rules.texts import Text

# The fields that a command has written so far, each as a function of the state before the command.
Changes = Mapping[Key, Bits]
UNCHANGED: Changes = {}


class Encoding:
    """Its fields have no bits until `allot` has given them some."""

    def __init__(self, manager: Manager, story: Story, domains: Domains) -> None:
        self.manager, self.story = manager, story
        self.fields = {key: Field(manager, values) for key, values in domains.items()}
        self._reach: dict[str, Diagram] = {}

    def just(self, state: State) -> Diagram:
        lowest_first = sorted(self.fields.items(), key=lambda item: item[1].numbers, reverse=True)
        return self.manager.all(self.has(key, value_of(self.story, state, key)) for key, f in lowest_first if f.width)

    def pick(self, states: Diagram) -> State:
        cube = states.pick_cube()
        assert cube is not None
        found: dict[Key, Any] = {}
        for key, field in self.fields.items():
            index = sum(1 << shift for shift, number in enumerate(reversed(field.numbers)) if cube[number])
            found[key] = field.values[index]
        state = state_from(self.story, found.__getitem__)
        ending = ending_reached(self.story, state)
        return state._replace(ending=ending.id if ending else None)

    def count(self, states: Diagram) -> int:
        total = self.manager.oxidd.num_vars()
        return states.sat_count(total) >> (total - sum(field.width for field in self.fields.values()))

    def bits(self, key: Key, changes: Changes) -> Bits:
        return changes.get(key, self.fields[key].bits)

    def has(self, key: Key, value: Any, changes: Changes = UNCHANGED) -> Diagram:
        return self.fields[key].holds(self.bits(key, changes), value)

    def test(self, test: Test, changes: Changes = UNCHANGED) -> Diagram:
        manager = self.manager
        match test:
            case Constant(value):
                return manager.true if value else manager.false
            case Compare():
                return self._compare(test, changes)
            case CompareSums(left, sign, right):
                width = arithmetic.width_for(left, right)
                return arithmetic.compare(
                    manager, self._sum(left, width, changes), sign, self._sum(right, width, changes)
                )
            case Inside(thing, _, place):
                return self._inside(thing, place, changes)
            case At(room):
                return self.has(ROOM, room, changes)
            case IsOpen(thing):
                return self.has(("open", thing), True, changes)
            case Seen(thing):
                return self.has(("seen", thing), True, changes)
            case Not(part):
                return ~self.test(part, changes)
            case And(parts):
                return manager.all(self.test(part, changes) for part in parts)
            case Or(parts):
                return manager.any(self.test(part, changes) for part in parts)
        assert_never(test)

    def _compare(self, test: Compare, changes: Changes) -> Diagram:
        key = ("value", test.variable)
        if test.operator in ("==", "!="):
            equal = self.has(key, test.value, changes)
            return equal if test.operator == "==" else ~equal
        bound = int(test.value) + (test.operator in ("<=", ">"))
        below = self.manager.below(self.bits(key, changes), bound)
        return below if test.operator in ("<", "<=") else ~below

    def _sum(self, whole: Sum, width: int, changes: Changes) -> Bits:
        manager, parts = self.manager, functools.partial(self._sum, width=width, changes=changes)
        match whole:
            case Number(number):
                return manager.constant(number, width)
            case Counter(variable):
                bits = self.bits(("value", variable), changes)
                return manager.constant(0, width - len(bits)) + bits
            case Total(added, subtracted):
                return arithmetic.total(manager, width, map(parts, added), map(parts, subtracted))
            case Extreme(function, first, second):
                one, other = parts(first), parts(second)
                return manager.choose(
                    arithmetic.compare(manager, one, "<" if function == "min" else ">", other), one, other
                )
            case If(test, then, otherwise):
                return manager.choose(self.test(test, changes), parts(then), parts(otherwise))
        assert_never(whole)

    def _inside(self, thing: str, holder: str, changes: Changes) -> Diagram:
        key, ways = ("place", thing), []
        for place in self.fields[key].values:
            if holder == HERE:
                rooms = place if isinstance(place, tuple) else [place]
                here = self.manager.any(self.has(ROOM, room, changes) for room in rooms)
                ways.append(self.has(key, place, changes) & here)
            elif is_in(place, holder):
                ways.append(self.has(key, place, changes))
        return self.manager.any(ways)

    def assign(self, changes: Changes, key: Key, value: Any) -> Changes:
        return {**changes, key: self.fields[key].constant(value)}

    def apply(self, effect: Effect, changes: Changes) -> Changes:
        match effect:
            case Assign(variable, _, value):
                return self.assign(changes, ("value", variable), value)
            case Add(variable, _, amount, top):
                key = ("value", variable)
                return {**changes, key: self.manager.add(self.bits(key, changes), amount, top)}
            case AssignSum(variable, _, whole, top):
                exact = self._sum(whole, arithmetic.width_for(whole, Number(top)), changes)
                return {**changes, ("value", variable): arithmetic.clamp(self.manager, exact, top)}
            case AssignTest(variable, _, test):
                return {**changes, ("value", variable): (self.test(test, changes),)}
            case Cycle(variable, _, options):
                key = ("value", variable)
                bits = self.fields[key].constant(options[0])
                for option, following in itertools.pairwise(options):
                    bits = self.manager.choose(
                        self.has(key, option, changes), self.fields[key].constant(following), bits
                    )
                return {**changes, key: bits}
            case Move(thing, _, place) if place == HERE:
                field = self.fields["place", thing]
                bits = field.constant(self.story.start_room)
                for room in self.story.rooms:
                    bits = self.manager.choose(self.has(ROOM, room, changes), field.constant(room), bits)
                return {**changes, ("place", thing): bits}
            case Move(thing, _, place):
                return self.assign(changes, ("place", thing), place)
            case SetOpen(thing, is_open):
                return self.assign(changes, ("open", thing), is_open)
            case GoTo(room):
                return self.assign(changes, ROOM, room)
            case MarkSeen(thing):
                return self.assign(changes, ("seen", thing), True) if self.fields["seen", thing].width else changes
        assert_never(effect)

    def run(self, step: Step, changes: Changes, clocks: bool = True) -> tuple[Diagram, Changes, Changes]:
        """Where a step runs, the changes where it does, and the changes everywhere."""
        holds, done = self.test(step.when, changes), changes
        for effect in step.effects:
            if clocks or not self.story.moves_clock(effect):
                done = self.apply(effect, done)
        return holds, done, done if step.when is TRUE else self.merge(holds, done, changes)

    def merge(self, condition: Diagram, then: Changes, otherwise: Changes) -> Changes:
        """`then` must have grown out of `otherwise`."""
        return {key: self.manager.choose(condition, bits, self.bits(key, otherwise)) for key, bits in then.items()}

    def writes(self, guard: Diagram, changes: Changes) -> dict[int, Diagram]:
        """The bits that can change within `guard`. One that is always set or always cleared is given as a constant."""
        found = {}
        for key, bits in changes.items():
            field = self.fields[key]
            for number, was, now in zip(field.numbers, field.bits, bits, strict=True):
                if not (guard & (was ^ now)).satisfiable():
                    continue
                if not (guard & now).satisfiable():
                    found[number] = self.manager.false
                else:
                    found[number] = now if (guard & ~now).satisfiable() else self.manager.true
        return found

    def shown(self, text: Text, changes: Changes = UNCHANGED) -> list[tuple[str, Diagram]]:
        """Each thing that a text can say, and where it does."""
        found, rest = [], self.manager.true
        for test, words in wordings(text):
            holds = self.test(test, changes)
            found.append((words, rest & holds))
            rest &= ~holds
        return [*found, ("", rest)]

    def in_reach(self, name: str) -> Diagram:
        if name not in self._reach:
            self._reach[name] = self._reach_through(name, frozenset())
        return self._reach[name]

    def _reach_through(self, name: str, inner: frozenset[str]) -> Diagram:
        if name in inner:  # a ring, which only an old save can make
            return self.manager.false
        key, reach = ("place", name), self.manager.false
        for place in self.fields[key].values:
            test, holder = access(self.story, self.story.things[name], place)
            outer = self.manager.true if holder is None else self._reach_through(holder, inner | {name})
            reach |= self.has(key, place) & self.test(test) & outer
        return reach


def allot(groups: Iterable[Iterable[Field]]) -> None:
    """Give fields their bits, in order. Those of one group are interleaved, so that comparing them is cheap."""
    for group in groups:
        fields = list(group)
        for shift in reversed(range(max(field.width for field in fields))):
            for field in fields:
                if shift < field.width:
                    field.allot_bit()
