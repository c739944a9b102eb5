"""What a claim means. This is all that the counter and the deducer have in common."""

import enum
import functools
from collections.abc import Iterable, Mapping

import attrs

from eventgame.mystery.case.board import OPPOSITE, Board, Grid, bit_set, grid_of


class ClaimType(enum.StrEnum):
    IN = "in"
    ROW = "row"
    COLUMN = "column"
    HALF = "half"
    WALL = "wall"
    CORNER = "corner"
    ON = "on"
    BESIDE = "beside"
    SQUARES = "squares"
    DIRECTION = "direction"
    OFFSET = "offset"
    WITH = "with"
    ALONE_WITH = "alone with"
    ALONE = "alone"
    ONLY_ON = "only on"
    WITH_OTHERS = "with others"


class BoardClueType(enum.StrEnum):
    ON = "on"
    IN = "in"
    EMPTY_ROOMS = "empty rooms"


RELATIONAL = frozenset({ClaimType.DIRECTION, ClaimType.OFFSET, ClaimType.WITH, ClaimType.ALONE_WITH})
OCCUPANCY = frozenset({ClaimType.ALONE, ClaimType.ONLY_ON, ClaimType.WITH_OTHERS})
MASKS = frozenset(ClaimType) - RELATIONAL - OCCUPANCY


@attrs.frozen(cache_hash=True)
class Claim:
    kind: ClaimType
    target: str = ""  # the id of a room, an object or a person
    side: str = ""
    number: int = 0
    squares: tuple[str, ...] = ()
    negated: bool = False

    def __str__(self) -> str:
        """As a case file spells it."""
        match self.kind:
            case ClaimType.DIRECTION | ClaimType.OFFSET:
                words = [self.number, self.side, "of", self.target]
            case ClaimType.WITH_OTHERS:
                words = [f"with {self.number} others"]
            case _:
                words = [self.kind, self.number, self.side, self.target, *self.squares]
        return "not " * self.negated + " ".join(str(word) for word in words if word)

    @property
    def other(self) -> str | None:
        """The person that it names."""
        return self.target if self.kind in RELATIONAL else None

    def opposite(self) -> "Claim":
        return attrs.evolve(self, negated=not self.negated)

    def converse(self, speaker: str) -> "Claim":
        """The same relation, as the person that it names would put it."""
        return attrs.evolve(self, target=speaker, side=OPPOSITE.get(self.side, ""))


Sentence = tuple[Claim, ...]


@attrs.frozen(cache_hash=True)
class BoardClue:
    """A count over the whole board, the victim included. Nobody says it, and it is always true."""

    kind: BoardClueType
    number: int
    target: str = ""  # the id of an object or a room
    negated: bool = False

    def __str__(self) -> str:
        """As a case file spells it."""
        return "not " * self.negated + f"{self.number} {self.kind} {self.target}".rstrip()

    def area(self, board: Board) -> int:
        """The squares on which people are counted. A count of empty rooms has none."""
        if self.kind is BoardClueType.EMPTY_ROOMS:
            return 0
        return (board.object_squares if self.kind is BoardClueType.ON else board.room_squares)[self.target]

    def found(self, board: Board, squares: Iterable[int]) -> int:
        """What the count comes to when the people stand on these squares."""
        taken = bit_set(squares)
        if self.kind is BoardClueType.EMPTY_ROOMS:
            return sum(not room & taken for room in board.drawn_rooms)
        return (self.area(board) & taken).bit_count()

    def holds(self, board: Board, squares: Iterable[int]) -> bool:
        return (self.found(board, squares) == self.number) != self.negated


def mask(claim: Claim, board: Board) -> int:
    """The squares that a mask claim names, or the first part of `only on`. Any `not` is left to the caller."""
    grid, walls = board.grid, board.walls
    match claim.kind:
        case ClaimType.IN:
            return board.room_squares[claim.target]
        case ClaimType.ROW:
            return grid.rows[claim.number - 1]
        case ClaimType.COLUMN:
            return grid.columns[claim.number - 1]
        case ClaimType.HALF:
            return sum(_lines_from(claim.side, grid)[: board.size // 2])
        case ClaimType.WALL if claim.side:
            return walls[claim.side]
        case ClaimType.WALL:
            return walls["north"] | walls["south"] | walls["east"] | walls["west"]
        case ClaimType.CORNER:
            return (walls["north"] | walls["south"]) & (walls["east"] | walls["west"])
        case ClaimType.ON | ClaimType.ONLY_ON:
            return board.object_squares[claim.target]
        case ClaimType.BESIDE:
            return board.beside(claim.target)
        case ClaimType.SQUARES:
            return grid.set_of(claim.squares)
    raise ValueError(f'"{claim}" names no squares')


def partners(claim: Claim, board: Board, square: int) -> int:
    """Where a relation puts the other person if its speaker is on `square`. Any `not` is left to the caller."""
    if claim.kind in (ClaimType.WITH, ClaimType.ALONE_WITH):
        return board.room_around[square]
    size = board.size
    return _behind(
        size, claim.side, claim.number, square // size if claim.side in ("north", "south") else square % size
    )


@functools.cache
def _behind(size: int, side: str, distance: int, line: int) -> int:
    """The squares that a row or column is on that side of: at that distance, or at any if it is 0."""
    lines = _lines_from(side, grid_of(size))
    behind = lines[line + 1 :] if side in ("north", "west") else lines[size - line :]
    return sum(behind[distance - 1 : distance] if distance else behind)


def parts_hold(claim: Claim, speaker: str, board: Board, placement: Mapping[str, int]) -> tuple[bool, ...]:
    """Whether each part of a claim is true. A `not` makes one part of whatever it denies."""
    own = placement[speaker]

    def people_on(squares: int) -> int:
        return sum(squares >> square & 1 for square in placement.values())

    parts: list[int]
    if claim.kind in RELATIONAL:
        parts = [partners(claim, board, own) >> placement[claim.target] & 1]
        if claim.kind is ClaimType.ALONE_WITH:
            parts.append(people_on(board.room_around[own]) == 2)
    elif claim.kind in (ClaimType.ALONE, ClaimType.WITH_OTHERS):
        parts = [people_on(board.room_around[own]) == 1 + claim.number]
    else:
        squares = mask(claim, board)
        parts = [squares >> own & 1]
        if claim.kind is ClaimType.ONLY_ON:
            parts.append(people_on(squares & ~(1 << own)) == 0)
    return (not all(parts),) if claim.negated else tuple(map(bool, parts))


def holds(claim: Claim, speaker: str, board: Board, placement: Mapping[str, int]) -> bool:
    return all(parts_hold(claim, speaker, board, placement))


def _lines_from(side: str, grid: Grid) -> tuple[int, ...]:
    """The rows or columns, beginning with the one on that side."""
    lines = grid.rows if side in ("north", "south") else grid.columns
    return lines if side in ("north", "west") else lines[::-1]
