"""A step of reasoning as data, and the grade that a list of them earns."""

import enum
from collections.abc import Sequence

import attrs


class Technique(enum.StrEnum):
    """The values are saved with hints, so they never change."""

    MASK = "mask"
    PLACED = "placed"
    CONFINED = "confined"
    ONLY_FILLER = "only-filler"
    LONE_SQUARE = "lone-square"
    RELATION = "relation"
    ROOM_COUNT = "room-count"
    VICTIMS_ROOM = "victims-room"
    NOT_MURDERER = "not-murderer"
    BOARD_COUNT = "board-count"
    EMPTY_ROOMS = "empty-rooms"
    ROOM_SIZE = "room-size"
    LINE_COUNT = "line-count"
    BLOCKING = "blocking"
    OWNED_LINES = "owned-lines"
    CLEARED = "cleared"
    CAUGHT = "caught"
    CLASH = "clash"


# Each technique's level, and the effort of one step of it. Reading a relation costs what reading a mask does, so a
# case is not graded harder for being told in relations.
_SCALE = {
    Technique.MASK: (1, 1),
    Technique.PLACED: (1, 1),
    Technique.CONFINED: (2, 2),
    Technique.ONLY_FILLER: (2, 3),
    Technique.LONE_SQUARE: (2, 3),
    Technique.RELATION: (3, 1),
    Technique.ROOM_COUNT: (3, 3),
    Technique.VICTIMS_ROOM: (3, 3),
    Technique.NOT_MURDERER: (3, 3),
    Technique.BOARD_COUNT: (3, 3),
    Technique.EMPTY_ROOMS: (3, 4),
    Technique.ROOM_SIZE: (3, 3),
    Technique.LINE_COUNT: (4, 6),
    Technique.BLOCKING: (4, 6),
    Technique.OWNED_LINES: (4, 8),
    Technique.CLEARED: (5, 6),
    Technique.CAUGHT: (5, 8),
    Technique.CLASH: (5, 12),
}
TOP_LEVEL = 5
BOARD = -1  # in place of a person, as the source of a clue about the whole board

Cuts = tuple[tuple[int, int], ...]  # people, each with the squares that are left to them afterwards


@attrs.frozen(cache_hash=True)
class Said:
    """Points at one claim of a case, or at one of its clues about the board."""

    person: int
    number: int
    fact: bool = False
    lie: bool = False  # what is used is that it is false
    closed: bool = False  # what is used is that it cannot be what makes its sentence, or its `not`, false


@attrs.frozen
class Step:
    technique: Technique
    cuts: Cuts = ()
    people: tuple[int, ...] = ()  # whose squares are premises
    said: tuple[Said, ...] = ()
    also: tuple[int, ...] = ()  # whose squares show that a claim is `closed`; or who is known not to be the murderer
    lines: int = 0
    area: int = 0  # the room or the furniture that is counted
    why: str = ""  # which form of the technique
    liars: int | None = None  # who may still be lying afterwards, if that changes
    trail: tuple["Step", ...] = ()  # how sentences taken as true leave somebody nowhere to stand
    rooms: int = 0  # in a count of empty rooms, the squares of those that are known to be empty, or known not to be
    emptied: int = 0  # the squares that a count denies to everybody


def level(technique: Technique) -> int:
    return _SCALE[technique][0]


def grade(steps: Sequence[Step]) -> int:
    """The effort of all the steps, and of the steps within them."""
    return sum(_SCALE[step.technique][1] + len(step.trail) for step in steps)
