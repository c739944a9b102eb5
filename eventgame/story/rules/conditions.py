"""Conditions, compiled: small trees that test a state. A `slot` is an index into the state's places or values."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from eventgame.data.source import Where
from eventgame.story.rules.state import HERE, PLAYER, State, Value, is_in

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@attrs.frozen
class Constant:
    value: bool

    def holds(self, state: State) -> bool:
        return self.value


@attrs.frozen
class Compare:
    """A variable against a value. A flag on its own is `flag == true`."""

    variable: str
    slot: int
    operator: str
    value: Value

    def holds(self, state: State) -> bool:
        return COMPARISONS[self.operator](state.values[self.slot], self.value)


@attrs.frozen
class Inside:
    """Directly in a room, a thing, PLAYER, HERE or NOWHERE. `has(thing)` is `inside(thing, player)`."""

    thing: str
    slot: int
    place: str

    def holds(self, state: State) -> bool:
        return is_in(state.places[self.slot], state.room if self.place == HERE else self.place)


@attrs.frozen
class At:
    room: str

    def holds(self, state: State) -> bool:
        return state.room == self.room


@attrs.frozen
class IsOpen:
    thing: str

    def holds(self, state: State) -> bool:
        return self.thing in state.opened


@attrs.frozen
class Seen:
    thing: str

    def holds(self, state: State) -> bool:
        return self.thing in state.seen


@attrs.frozen
class Not:
    part: "Test"

    def holds(self, state: State) -> bool:
        return not self.part.holds(state)


@attrs.frozen
class And:
    parts: tuple["Test", ...]

    def holds(self, state: State) -> bool:
        for part in self.parts:  # noqa: SIM110 (all() over a generator takes three times as long)
            if not part.holds(state):
                return False
        return True


@attrs.frozen
class Or:
    parts: tuple["Test", ...]

    def holds(self, state: State) -> bool:
        for part in self.parts:  # noqa: SIM110
            if part.holds(state):
                return True
        return False


@attrs.frozen
class Number:
    number: int

    def value(self, state: State) -> int:
        return self.number


@attrs.frozen
class Counter:
    variable: str
    slot: int
    max: int

    def value(self, state: State) -> int:
        return int(state.values[self.slot])


@attrs.frozen
class Total:
    added: tuple["Sum", ...]
    subtracted: tuple["Sum", ...] = ()

    def value(self, state: State) -> int:
        return sum(part.value(state) for part in self.added) - sum(part.value(state) for part in self.subtracted)


@attrs.frozen
class Extreme:
    function: str  # "min" or "max"
    first: "Sum"
    second: "Sum"

    def value(self, state: State) -> int:
        return (min if self.function == "min" else max)(self.first.value(state), self.second.value(state))


@attrs.frozen
class If:
    test: "Test"
    then: "Sum"
    otherwise: "Sum"

    def value(self, state: State) -> int:
        return (self.then if self.test.holds(state) else self.otherwise).value(state)


Sum = Number | Counter | Total | Extreme | If


@attrs.frozen
class CompareSums:
    left: Sum
    operator: str
    right: Sum

    def holds(self, state: State) -> bool:
        return COMPARISONS[self.operator](self.left.value(state), self.right.value(state))


Atom = Constant | Compare | CompareSums | Counter | Inside | At | IsOpen | Seen
Test = Constant | Compare | CompareSums | Inside | At | IsOpen | Seen | Not | And | Or


def parts_within(whole: Test | Sum) -> tuple[Test | Sum, ...]:
    match whole:
        case Not(part):
            return (part,)
        case And(parts) | Or(parts):
            return parts
        case Total(added, subtracted):
            return (*added, *subtracted)
        case Extreme(_, first, second) | CompareSums(first, _, second):
            return (first, second)
        case If(test, then, otherwise):
            return (test, then, otherwise)
    return ()


def atoms(whole: Test | Sum) -> Iterator[Atom]:
    """All that a test or a sum reads. A comparison of sums is given too, ahead of what it reads."""
    if isinstance(whole, Atom):
        yield whole
    for part in parts_within(whole):
        yield from atoms(part)


def variables_in(whole: Test | Sum) -> list[str]:
    return [atom.variable for atom in atoms(whole) if isinstance(atom, Compare | Counter)]


def demands(test: Test) -> Iterator[Test]:
    """The parts of a test that must each hold."""
    if isinstance(test, And):
        for part in test.parts:
            yield from demands(part)
    else:
        yield test


def spelt(test: Test) -> str:
    """A test as a story file would have it."""
    match test:
        case Constant(value):
            return str(value).lower()
        case Compare(variable, _, "==", True):
            return variable
        case Compare(variable, _, sign, value):
            return f"{variable} {sign} {str(value).lower()}"
        case CompareSums(left, sign, right):
            return f"{_spelt_sum(left)} {sign} {_spelt_sum(right)}"
        case Inside(thing, _, place):
            return f"has({thing})" if place == PLAYER else f"inside({thing}, {place})"
        case At(room):
            return f"at({room})"
        case IsOpen(thing):
            return f"open({thing})"
        case Seen(thing):
            return f"seen({thing})"
        case Not(part):
            return f"not {spelt(part)}"
        case And(parts):
            return f"({' and '.join(map(spelt, parts))})"
        case Or(parts):
            return f"({' or '.join(map(spelt, parts))})"


def _spelt_sum(whole: Sum, *, is_inner: bool = False) -> str:
    match whole:
        case Number(number):
            return str(number)
        case Counter(variable):
            return variable
        case Extreme(function, first, second):
            return f"{function}({_spelt_sum(first)}, {_spelt_sum(second)})"
        case If(test, then, otherwise):
            return f"if({spelt(test)}, {_spelt_sum(then)}, {_spelt_sum(otherwise)})"
        case Total(added, subtracted):
            plus, minus = ([_spelt_sum(part, is_inner=True) for part in parts] for parts in (added, subtracted))
            written = " - ".join([" + ".join(plus), *minus]).strip()
            return f"({written})" if is_inner else written


@attrs.frozen
class Condition:
    """A test, with the words and the place in the file that it came from."""

    test: Test
    text: str
    where: Where = ()
    holds: Callable[[State], bool] = attrs.field(
        init=False, eq=False, repr=False, default=attrs.Factory(lambda self: self.test.holds, takes_self=True)
    )


ALWAYS = Condition(Constant(True), "true")
NEVER = Condition(Constant(False), "false")
