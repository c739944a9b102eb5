"""Where a story stands. The players of a match share one state."""

from typing import NamedTuple

PLAYER = "player"
HERE = "here"
NOWHERE = "nowhere"

# A room, a thing, PLAYER or NOWHERE; or the rooms that a fixed thing such as a door stands in.
Place = str | tuple[str, ...]
# Of a flag, a switch, a counter.
Value = bool | str | int
# What a match drew for a secret: its digits, or the index of one of its entries.
Draw = str | int


class Guesses(NamedTuple):
    """The wrong codes at a lock that has a cooldown."""

    thing: str
    wrong: int  # since its last wait
    until: int  # when that wait ends, in milliseconds since 1970


class ShownPicture(NamedTuple):
    image: str  # <sha256>.<extension>
    alt: str


class ShownLayer(NamedTuple):
    image: str
    alt: str
    x: float
    y: float
    width: float


class ShownSound(NamedTuple):
    sound: str
    caption: str


class CloseUp(NamedTuple):
    """A thing as the players saw it at one moment."""

    thing: str
    text: str
    picture: ShownPicture | None
    layers: tuple[ShownLayer, ...]
    document: str
    sound: ShownSound | None


class State(NamedTuple):
    """A tuple, not an attrs class, because a proof builds and hashes millions of these."""

    room: str
    places: tuple[Place, ...]  # by each thing's `slot`
    values: tuple[Value, ...]  # by each variable's `slot`
    opened: frozenset[str]
    seen: frozenset[str]
    ending: str | None = None
    # No condition can read the fields below, so a proof leaves them empty.
    hints: tuple[tuple[str, int], ...] = ()  # the last stage given of each hint, in the order of their ids
    secrets: tuple[Draw, ...] = ()  # by each secret's `slot`
    seed: bytes = b""  # the match's, from which a later edition's secrets are drawn too
    guesses: tuple[Guesses, ...] = ()
    notebook: tuple[CloseUp, ...] = ()  # the oldest first

    def for_proof(self) -> "State":
        """The state with only the fields that a condition can read."""
        return State(*self[:6])


# For filling in a text that can hold only secrets, when none have been drawn.
UNDRAWN = State("", (), (), frozenset(), frozenset())


def is_in(place: Place, holder: str) -> bool:
    return place == holder or (type(place) is tuple and holder in place)
