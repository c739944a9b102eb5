"""Draws a house, furnishes it, and puts a cast in it, all from a theme."""

import attrs

from eventgame.mystery.case.board import BARE, SIDES, Board, Furniture, Room, bit_set, grid_of, members
from eventgame.mystery.case.model import Case
from eventgame.mystery.generator.dice import Dice
from eventgame.mystery.themes.model import FurnitureEntry, RoomEntry, Theme

_SQUARES_PER_PIECE = 3


@attrs.frozen
class _Box:
    rows: range
    columns: range

    def squares(self, size: int) -> int:
        return bit_set(row * size + column for row in self.rows for column in self.columns)

    def split(self, dice: Dice, gap: int = 0) -> list["_Box"]:
        """Two boxes at least two squares wide, cut across the longer side; with a `gap`, a passage between them."""
        across = len(self.rows) > len(self.columns) or (len(self.rows) == len(self.columns) and dice.percent(50))
        span = self.rows if across else self.columns
        cut = 2 + dice.below(len(span) - 3 - gap)
        spans = [part for part in (span[:cut], span[cut + gap :], span[cut : cut + gap]) if part]
        return [_Box(part, self.columns) if across else _Box(self.rows, part) for part in spans]


def _floor_plan(size: int, dice: Dice) -> list[int]:
    """The squares of each room. The first is the hall."""
    boxes = _Box(range(size), range(size)).split(dice, gap=int(size > 6 and dice.percent(50)))
    passage = [boxes.pop().squares(size)] if len(boxes) == 3 else []
    while len(boxes) + len(passage) < size:
        divisible = [box for box in boxes if max(len(box.rows), len(box.columns)) >= 4]
        if not divisible:
            break
        box = max(divisible, key=lambda box: len(box.rows) * len(box.columns))
        boxes.remove(box)
        boxes += box.split(dice)
    rooms = dice.shuffled(box.squares(size) for box in boxes)
    grid = grid_of(size)

    def touching(room: int) -> list[int]:
        around = (grid.neighbour(square, side) for square in members(room) for side in SIDES)
        edge = bit_set(square for square in around if square is not None)
        return [other for other in rooms if other != room and other & edge]

    # Knocking the smallest room through gives most houses one that is not a plain rectangle.
    smallest = min(rooms, key=int.bit_count)
    if len(rooms) > 4 and (neighbours := touching(smallest)):
        other = min(neighbours, key=int.bit_count)
        rooms = [room for room in rooms if room not in (smallest, other)] + [smallest | other]
    hall = passage or [max(rooms, key=lambda room: len(touching(room)))]
    return hall + sorted((room for room in rooms if room not in hall), key=int.bit_count, reverse=True)


def _pieces_for(room: RoomEntry, theme: Theme, dice: Dice) -> list[FurnitureEntry]:
    """What a room would hold if it were large enough, the most wanted first."""
    by_id = {piece.id: piece for piece in theme.furniture}
    general = [piece for piece in theme.furniture if piece.anywhere]
    if not room.furniture:
        return dice.shuffled(general or theme.furniture)
    # Furniture that a teacher has added, and no room lists, would otherwise never be seen.
    unlisted = [
        piece for piece in general if all(other.furniture and piece.id not in other.furniture for other in theme.rooms)
    ]
    first, *rest = (by_id[piece] for piece in room.furniture)
    return [first, *dice.shuffled(unlisted)[:1], *rest]


def _furnish(bare: Board, theme: Theme, dice: Dice) -> Board:
    size, letters = bare.size, [BARE] * bare.size**2
    by_wall = bit_set(square for squares in bare.walls.values() for square in members(squares))
    entries = {room.id: room for room in theme.rooms}
    for room in bare.rooms:
        squares = bare.room_squares[room.id]
        narrow = any(not squares & ~line for line in bare.grid.lines)
        for piece in _pieces_for(entries[room.id], theme, dice)[: max(1, squares.bit_count() // _SQUARES_PER_PIECE)]:
            free = bit_set(square for square in members(squares) if letters[square] == BARE)
            fitting = free & (~by_wall if piece.freestanding else by_wall)
            if narrow and piece.blocks:  # only the ends of a passage are out of the way
                fitting = free & (1 << next(members(squares)) | 1 << squares.bit_length() - 1)
            letters[dice.pick(list(members(fitting or free)))] = piece.letter
    rows = tuple("".join(letters[row * size : (row + 1) * size]) for row in range(size))
    used = (Furniture(piece.letter, piece.id, piece.blocks) for piece in theme.furniture if piece.letter in letters)
    return attrs.evolve(bare, furniture=rows, objects=tuple(sorted(used, key=lambda thing: thing.letter)))


def build(size: int, theme: Theme, dice: Dice) -> Board:
    plan = _floor_plan(size, dice)
    hall, *choices = theme.rooms
    chosen = [hall, *sorted(dice.shuffled(choices)[: len(plan) - 1], key=choices.index)]
    letters = {square: entry.letter for entry, room in zip(chosen, plan, strict=True) for square in members(room)}
    rows = tuple("".join(letters[row * size + column] for column in range(size)) for row in range(size))
    rooms = sorted((Room(entry.letter, entry.id) for entry in chosen), key=lambda room: room.letter)
    return _furnish(Board(rows, (BARE * size,) * size, tuple(rooms), ()), theme, dice)


def silent_case(size: int, accomplice: bool, theme: Theme, dice: Dice) -> Case:
    """A house, a title and a cast who have said nothing yet. The theme must be large enough for the size."""
    suspects = sorted(dice.shuffled(theme.suspects)[: size - 1], key=lambda suspect: suspect.id)
    people = [*suspects, dice.pick(theme.victims)]
    title = " ".join(dice.pick(phrases) for phrases in theme.case_titles)
    board = build(size, theme, dice)
    ids = {*board.room_squares, *board.object_squares}
    things = [entry for entry in (*theme.rooms, *theme.furniture) if entry.id in ids]
    named = [*people, *(thing for thing in things if thing.name != thing.id.replace("-", " "))]
    return Case(
        title,
        board,
        tuple(person.id for person in people),
        accomplice,
        testimony=((),) * (size - 1),
        facts=((),) * size,
        names=tuple(sorted((entry.id, entry.name) for entry in named)),
        words=theme.words,
        pictures=tuple(sorted((entry.id, entry.picture) for entry in (*people, *things) if entry.picture)),
        cover=theme.cover,
    )


def place_cast(board: Board, dice: Dice) -> tuple[int, ...] | None:
    """A square for each suspect and, last, for the victim. None if the dice find no way."""
    size = board.size
    for _ in range(200):
        squares = [row * size + column for row, column in enumerate(dice.shuffled(range(size)))]
        taken = bit_set(squares)
        pairs = [square for square in squares if (board.room_around[square] & taken).bit_count() == 2]
        if pairs and not taken & ~board.open:
            victim = dice.pick(pairs)
            return (*dice.shuffled(square for square in squares if square != victim), victim)
    return None
