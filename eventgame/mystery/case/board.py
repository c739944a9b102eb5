"""The floor plan. A square is the number `row * size + column`, from 0; a set of squares is an integer's bits."""

import functools
from collections.abc import Iterable, Iterator

import attrs

MIN_SIZE, MAX_SIZE = 4, 12

# The change of row and of column in one step towards each side.
SIDES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
BARE = "."

# The solvers ask about the same few thousand sets over and over. This many cost about 3 MiB.
_REMEMBERED_SETS = 1 << 13


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bit_set(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


class Grid:
    """What all boards of one size share. Lines are numbered too: the rows first, then the columns."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.all = (1 << size * size) - 1
        self.rows = tuple(bit_set(range(row * size, (row + 1) * size)) for row in range(size))
        self.columns = tuple(bit_set(range(column, size * size, size)) for column in range(size))
        self.lines = self.rows + self.columns
        self.axes = ((1 << size) - 1, ((1 << size) - 1) << size)  # the set of all rows, and that of all columns
        self.cross = tuple(row | column for row in self.rows for column in self.columns)
        self.names = tuple(f"r{row + 1}c{column + 1}" for row in range(size) for column in range(size))
        self.line_names = tuple(f"{axis}{line + 1}" for axis in "rc" for line in range(size))
        self.numbers = {name: square for square, name in enumerate(self.names)}
        self.lines_of = functools.lru_cache(_REMEMBERED_SETS)(self._lines_of)
        self.in_line_with_all = functools.lru_cache(_REMEMBERED_SETS)(self._in_line_with_all)

    def named(self, squares: int) -> tuple[str, ...]:
        return tuple([self.names[square] for square in members(squares)])

    def set_of(self, names: Iterable[str]) -> int:
        return bit_set(self.numbers[name] for name in names)

    def squares_of(self, lines: int) -> int:
        squares = 0
        for line in members(lines):
            squares |= self.lines[line]
        return squares

    def lines_lost(self, lost: int, kept: int) -> int:
        """The lines that hold some of `lost` and none of `kept`: only rows or only columns, if those cover `lost`."""
        lines = self.lines_of(lost) & ~self.lines_of(kept)
        covering = [lines & axis for axis in self.axes if not lost & ~self.squares_of(lines & axis)]
        return min(covering, key=int.bit_count, default=lines)

    def neighbour(self, square: int, side: str) -> int | None:
        row, column = square // self.size + SIDES[side][0], square % self.size + SIDES[side][1]
        return row * self.size + column if 0 <= row < self.size and 0 <= column < self.size else None

    def _lines_of(self, squares: int) -> int:
        return sum([1 << number for number, line in enumerate(self.lines) if line & squares])

    def _in_line_with_all(self, squares: int) -> int:
        """The squares that share a row or a column with every one of `squares`."""
        taken = self.all
        for square in members(squares):
            if not (taken := taken & self.cross[square]):
                break
        return taken


@functools.cache
def grid_of(size: int) -> Grid:
    return Grid(size)


@attrs.frozen
class Room:
    letter: str
    id: str


@attrs.frozen
class Furniture:
    letter: str
    id: str
    blocks: bool = False


@attrs.frozen(slots=False)
class Board:
    map: tuple[str, ...]
    furniture: tuple[str, ...]
    rooms: tuple[Room, ...]
    objects: tuple[Furniture, ...]

    @property
    def size(self) -> int:
        return len(self.map)

    @property
    def grid(self) -> Grid:
        return grid_of(len(self.map))

    @functools.cached_property
    def room_squares(self) -> dict[str, int]:
        return {room.id: _marked(self.map, room.letter) for room in self.rooms}

    @functools.cached_property
    def drawn_rooms(self) -> tuple[int, ...]:
        """The squares of each room on the map. A room that the legend names but no square has is not among them."""
        return tuple(squares for squares in self.room_squares.values() if squares)

    @functools.cached_property
    def object_squares(self) -> dict[str, int]:
        return {thing.id: _marked(self.furniture, thing.letter) for thing in self.objects}

    @functools.cached_property
    def open(self) -> int:
        return self.grid.all & ~sum(self.object_squares[thing.id] for thing in self.objects if thing.blocks)

    @functools.cached_property
    def room_ids(self) -> tuple[str, ...]:
        """The id of each square's room."""
        ids = {room.letter: room.id for room in self.rooms}
        return tuple(ids[letter] for letter in "".join(self.map))

    @functools.cached_property
    def room_around(self) -> tuple[int, ...]:
        """All the squares of each square's room."""
        return tuple(self.room_squares[room] for room in self.room_ids)

    @functools.cached_property
    def walls(self) -> dict[str, int]:
        """For each side, the squares that have a wall there."""
        return {side: bit_set(s for s in range(self.size**2) if self.through(s, side) is None) for side in SIDES}

    def through(self, square: int, side: str) -> int | None:
        """The next square towards a side, unless a wall is in the way."""
        other = self.grid.neighbour(square, side)
        return other if other is not None and self.room_ids[other] == self.room_ids[square] else None

    def beside(self, thing: str) -> int:
        squares = self.object_squares[thing]
        around = (self.through(square, side) for square in members(squares) for side in SIDES)
        return bit_set(square for square in around if square is not None) & ~squares


def _marked(rows: tuple[str, ...], letter: str) -> int:
    return bit_set(square for square, found in enumerate("".join(rows)) if found == letter)
