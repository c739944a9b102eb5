"""Effects, compiled: what a rule, a lock or an upgrade does to a state."""

from typing import TypeVar

import attrs

from eventgame.story.rules.conditions import Sum, Test
from eventgame.story.rules.state import HERE, State, Value

T = TypeVar("T")


def replaced(items: tuple[T, ...], slot: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[slot] = item
    return tuple(changed)


def _with_value(state: State, slot: int, value: Value) -> State:
    return State(state.room, state.places, replaced(state.values, slot, value), *state[3:])  # `_replace` is slower


@attrs.frozen
class Assign:
    variable: str
    slot: int
    value: Value

    def apply(self, state: State) -> State:
        return _with_value(state, self.slot, self.value)


@attrs.frozen
class Add:
    """Raises or lowers a counter, stopping at 0 and at `max`."""

    variable: str
    slot: int
    amount: int
    max: int

    def apply(self, state: State) -> State:
        value = int(state.values[self.slot]) + self.amount
        return _with_value(state, self.slot, 0 if value < 0 else self.max if value > self.max else value)


@attrs.frozen
class AssignSum:
    """Sets a counter to a sum, stopping at 0 and at `max`."""

    variable: str
    slot: int
    sum: Sum
    max: int

    def apply(self, state: State) -> State:
        return _with_value(state, self.slot, max(0, min(self.max, self.sum.value(state))))


@attrs.frozen
class AssignTest:
    variable: str
    slot: int
    test: Test

    def apply(self, state: State) -> State:
        return _with_value(state, self.slot, self.test.holds(state))


@attrs.frozen
class Cycle:
    """A switch takes its next value, and after the last one the first."""

    variable: str
    slot: int
    options: tuple[str, ...]

    def apply(self, state: State) -> State:
        place = self.options.index(str(state.values[self.slot]))
        return _with_value(state, self.slot, self.options[(place + 1) % len(self.options)])


@attrs.frozen
class Move:
    """To a room, a thing, PLAYER, HERE or NOWHERE. `remove thing` is a move to NOWHERE."""

    thing: str
    slot: int
    place: str

    def apply(self, state: State) -> State:
        place = state.room if self.place == HERE else self.place
        return state._replace(places=replaced(state.places, self.slot, place))


@attrs.frozen
class SetOpen:
    thing: str
    open: bool

    def apply(self, state: State) -> State:
        return state._replace(opened=state.opened | {self.thing} if self.open else state.opened - {self.thing})


@attrs.frozen
class GoTo:
    room: str

    def apply(self, state: State) -> State:
        return State(self.room, *state[1:])


@attrs.frozen
class MarkSeen:
    """What examining does. An author cannot write it."""

    thing: str

    def apply(self, state: State) -> State:
        return state if self.thing in state.seen else state._replace(seen=state.seen | {self.thing})


SetVariable = Assign | Add | AssignSum | AssignTest | Cycle
Effect = SetVariable | Move | SetOpen | GoTo | MarkSeen


def inputs(effect: Effect) -> list[Test | Sum]:
    """The test or the sum that an effect works out, if it has one."""
    return [effect.sum] if isinstance(effect, AssignSum) else [effect.test] if isinstance(effect, AssignTest) else []
