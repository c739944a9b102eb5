"""Conditions, compiled: small trees that test a state. A `slot` is an index into the state's places or values."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from eventgame.reducer import Where
from eventgame.story.state import HERE, State, Value, is_in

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
