"""Where a story stands. The players of a match share one state."""

from typing import NamedTuple

PLAYER = "player"
HERE = "here"
NOWHERE = "nowhere"

# A room, a thing, PLAYER or NOWHERE; or the rooms that a fixed thing such as a door stands in.
Place = str | tuple[str, ...]
# Of a flag, a switch, a counter.
Value = bool | str | int


class State(NamedTuple):
    """A tuple, not an attrs class, because a proof builds and hashes millions of these."""

    room: str
    places: tuple[Place, ...]  # by each thing's `slot`
    values: tuple[Value, ...]  # by each variable's `slot`
    opened: frozenset[str]
    seen: frozenset[str]
    ending: str | None = None
    hints: tuple[tuple[str, int], ...] = ()  # the last stage given of each hint, in the order of their ids


def is_in(place: Place, holder: str) -> bool:
    return place == holder or (type(place) is tuple and holder in place)
