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


Atom = Constant | Compare | Inside | At | IsOpen | Seen
Test = Atom | Not | And | Or


def atoms(test: Test) -> Iterator[Atom]:
    match test:
        case Not(part):
            yield from atoms(part)
        case And(parts) | Or(parts):
            for part in parts:
                yield from atoms(part)
        case _:
            yield test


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
