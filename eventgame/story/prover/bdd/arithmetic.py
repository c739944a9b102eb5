"""Sums on every state at once. A number is its bits in two's complement, the sign first."""

from collections.abc import Iterable

from eventgame.story.prover.bdd.diagrams import Bits, Diagram, Manager
from eventgame.story.rules.conditions import Counter, Extreme, If, Number, Sum, Test, parts_within


def width_for(*sums: Sum) -> int:
    """Enough bits for each of these sums and their parts, and for the difference of any two."""
    return sum(map(_bound, sums)).bit_length() + 1


def _bound(whole: Test | Sum) -> int:
    match whole:
        case Number(number):
            return number
        case Counter():
            return 1 << whole.max.bit_length()
        case If(_, first, second) | Extreme(_, first, second):
            return _bound(first) + _bound(second)
    return sum(map(_bound, parts_within(whole)))


def total(manager: Manager, width: int, added: Iterable[Bits], subtracted: Iterable[Bits]) -> Bits:
    result = manager.constant(0, width)
    for bits in added:
        result = _add(result, bits, manager.false)
    for bits in subtracted:
        result = _add(result, tuple(~bit for bit in bits), manager.true)
    return result


def _add(first: Bits, second: Bits, carry: Diagram) -> Bits:
    result = []
    for one, other in zip(reversed(first), reversed(second), strict=True):
        result.append(one ^ other ^ carry)
        carry = carry.ite(one | other, one & other)
    return tuple(reversed(result))


def compare(manager: Manager, left: Bits, sign: str, right: Bits) -> Diagram:
    if sign in ("==", "!="):
        return manager.equal(left, right) if sign == "==" else ~manager.equal(left, right)
    smaller, larger = (left, right) if sign in ("<", ">=") else (right, left)
    is_less = total(manager, len(left), [smaller], [larger])[0]
    return is_less if sign in ("<", ">") else ~is_less


def clamp(manager: Manager, number: Bits, top: int) -> Bits:
    """The bits of a counter from 0 to `top`."""
    highest = manager.constant(top, len(number))
    capped = manager.choose(compare(manager, number, ">", highest), highest, number)
    return manager.choose(number[0], manager.constant(0, len(number)), capped)[-top.bit_length() :]
