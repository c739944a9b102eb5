"""Sets of states as decision diagrams, on oxidd: fields as bits, arithmetic on them, and steps between sets.

Every bit has a twin just below it, for its value after a step. To Python even an empty diagram is true: ask it whether
it is `satisfiable`.
"""

import functools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import attrs
from oxidd.bcdd import BCDDFunction as Diagram
from oxidd.bcdd import BCDDManager
from oxidd.util import BooleanOperator

__all__ = ["Bits", "Diagram", "DiagramSet", "Field", "Manager", "Step", "project"]

# A field's value, as a function of the state for each of its bits. The highest comes first.
Bits = tuple[Diagram, ...]

# A smaller cache makes the search many times slower.
_CACHE_ENTRIES = 2**20
# Collecting garbage empties the cache too, so it waits for this many nodes.
_GARBAGE_NODES = 1_500_000


@attrs.frozen
class DiagramSet:
    diagram: Diagram

    def __and__(self, other: "DiagramSet") -> "DiagramSet":
        return DiagramSet(self.diagram & other.diagram)

    def __or__(self, other: "DiagramSet") -> "DiagramSet":
        return DiagramSet(self.diagram | other.diagram)

    def __sub__(self, other: "DiagramSet") -> "DiagramSet":
        return DiagramSet(self.diagram & ~other.diagram)

    def __bool__(self) -> bool:
        return self.diagram.satisfiable()


def project(first: Diagram, second: Diagram, forgotten: Diagram) -> Diagram:
    """Both at once, with some bits left free."""
    return first.apply_exists(BooleanOperator.AND, second, forgotten)


class Manager:
    def __init__(self, capacity: int) -> None:
        self.oxidd = BCDDManager(capacity, _CACHE_ENTRIES, 1)
        self.true, self.false = self.oxidd.true(), self.oxidd.false()
        self._capacity = capacity
        self._collect_at = min(_GARBAGE_NODES, capacity // 2)

    def tidy(self) -> None:
        """Call this often: oxidd counts garbage against its capacity."""
        if self.oxidd.approx_num_inner_nodes() > self._collect_at:
            self.oxidd.gc()
            alive = self.oxidd.num_inner_nodes()
            self._collect_at = alive + min(max(alive, _GARBAGE_NODES), (self._capacity - alive) // 2)

    def new_bit(self) -> int:
        return self.oxidd.add_vars(2)[0]

    def all(self, parts: Iterable[Diagram]) -> Diagram:
        return functools.reduce(Diagram.__and__, parts, self.true)

    def any(self, parts: Iterable[Diagram]) -> Diagram:
        return functools.reduce(Diagram.__or__, parts, self.false)

    def variables(self, numbers: Iterable[int]) -> Diagram:
        return self.all(map(self.oxidd.var, sorted(numbers, reverse=True)))

    def constant(self, number: int, width: int) -> Bits:
        return tuple(self.true if number >> shift & 1 else self.false for shift in reversed(range(width)))

    def equal(self, first: Bits, second: Bits) -> Diagram:
        return self.all(a.equiv(b) for a, b in zip(reversed(first), reversed(second), strict=True))

    def below(self, bits: Bits, number: int) -> Diagram:
        if not 0 < number < 2 ** len(bits):
            return self.true if number > 0 else self.false
        less = self.false
        for shift, bit in enumerate(reversed(bits)):
            less = ~bit | less if number >> shift & 1 else ~bit & less
        return less

    def choose(self, condition: Diagram, then: Bits, otherwise: Bits) -> Bits:
        return tuple(condition.ite(a, b) for a, b in zip(then, otherwise, strict=True))

    def add(self, bits: Bits, amount: int, top: int) -> Bits:
        """Stops at 0 and at `top`."""
        total, carry = [], self.false
        for bit, other in zip(reversed(bits), reversed(self.constant(amount, len(bits))), strict=True):
            total.append(bit ^ other ^ carry)
            carry = carry.ite(bit | other, bit & other)
        wrapped = tuple(reversed(total))
        if amount < 0:
            return self.choose(self.below(bits, -amount), self.constant(0, len(bits)), wrapped)
        return self.choose(self.below(bits, top - amount), wrapped, self.constant(top, len(bits)))


class Field:
    """One part of the state. A value is written as its index in `values`."""

    def __init__(self, manager: Manager, values: Sequence[Any]) -> None:
        self.values = values
        self.width = (len(values) - 1).bit_length()
        self.numbers: list[int] = []
        self.bits: Bits = ()
        self._manager = manager

    def allot_bit(self) -> None:
        self.numbers.append(self._manager.new_bit())
        self.bits += (self._manager.oxidd.var(self.numbers[-1]),)

    def constant(self, value: Hashable) -> Bits:
        return self._manager.constant(self.values.index(value), self.width)

    def holds(self, bits: Bits, value: Hashable) -> Diagram:
        return self._manager.equal(bits, self.constant(value)) if value in self.values else self._manager.false


class Step:
    """Takes each state of `guard` to one state, in which some bits have the values of functions of the first."""

    def __init__(self, manager: Manager, guard: Diagram, writes: Mapping[int, Diagram]) -> None:
        self.guard = guard
        self.top = min(writes, default=0)  # the highest bit that it writes
        var = manager.oxidd.var
        fixed = {number: value for number, value in writes.items() if value in (manager.true, manager.false)}
        # Only these need their twins, which cost a second pass.
        computed = [number for number in writes if number not in fixed]
        self._is_plain = not computed
        self._written, self._fixed_bits = manager.variables(writes), manager.variables(fixed)
        self._computed_bits, self._twins = manager.variables(computed), manager.variables(n + 1 for n in computed)
        self._fixed = manager.all(var(number).equiv(value) for number, value in fixed.items())
        self._relation = guard & manager.all(var(number + 1).equiv(writes[number]) for number in computed)
        self._same = manager.all(var(number + 1).equiv(var(number)) for number in computed)
        self._landing = self.after(manager.true)

    def after(self, states: Diagram) -> Diagram:
        moved = project(states, self._relation, self._written)
        return (moved if self._is_plain else project(moved, self._same, self._twins)) & self._fixed

    def before(self, states: Diagram) -> Diagram:
        # Starting from where the step can land spares a pass through every other room.
        landed = project(states, self._landing, self._fixed_bits)
        if self._is_plain:
            return landed & self.guard
        return project(project(landed, self._same, self._computed_bits), self._relation, self._twins)
