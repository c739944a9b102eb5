"""Draws a house, furnishes it, and puts a cast in it."""

import attrs

from eventgame.mystery.case.board import BARE, SIDES, Board, Furniture, Room, bit_set, grid_of, members
from eventgame.mystery.case.model import Case
from eventgame.mystery.generator.dice import Dice

# Each has an initial of its own, which stands for them on a board. V is the victim's.
_SUSPECTS = (
    "actress", "banker", "colonel", "doctor", "engineer", "florist", "governess", "heiress", "judge", "lawyer",
    "maid", "novelist", "organist", "pilot", "rector", "singer", "tutor", "widow",
)  # fmt: skip
_VICTIMS = ("Vera Marsh", "Victor Lane", "Viola Thorne", "Vincent Hale", "Violet Crane", "Vernon Pike")
_OCCASIONS = ("Death at", "Murder at", "A Body at", "Last Night at", "The Affair at", "No Alibi at", "Foul Play at")
_PLACES = (
    "Ashgrove",
    "Blackmere",
    "Coldwater",
    "Elmstead",
    "Foxhollow",
    "Greywell",
    "Harrowby",
    "Larkspur",
    "Wrenfield",
)
_HOUSES = ("Hall", "House", "Lodge", "Manor", "Grange", "Court")

_OBJECTS = {
    thing.id: thing
    for thing in (
        Furniture("c", "chair"),
        Furniture("r", "rug"),
        Furniture("s", "sofa"),
        Furniture("b", "bed"),
        Furniture("n", "bench"),
        Furniture("T", "table", blocks=True),
        Furniture("K", "shelf", blocks=True),
        Furniture("P", "piano", blocks=True),
        Furniture("S", "stove", blocks=True),
        Furniture("L", "plant", blocks=True),
        Furniture("D", "desk", blocks=True),
        Furniture("C", "clock", blocks=True),
        Furniture("B", "barrel", blocks=True),
        Furniture("W", "trunk", blocks=True),
        Furniture("U", "statue", blocks=True),
    )
}
_FREESTANDING = ("table", "rug", "chair", "piano")  # all else goes against a wall

# Each room's letter and furniture, the piece that marks it out first; roughly from the largest room to the smallest.
_ROOMS = {
    "ballroom": ("B", ("piano", "chair", "statue", "rug", "plant")),
    "gallery": ("G", ("statue", "bench", "statue", "rug", "plant")),
    "dining-room": ("D", ("table", "chair", "table", "chair", "clock")),
    "library": ("L", ("shelf", "chair", "shelf", "rug", "desk")),
    "lounge": ("O", ("sofa", "table", "rug", "clock", "plant")),
    "conservatory": ("C", ("plant", "bench", "plant", "chair", "statue")),
    "kitchen": ("K", ("stove", "table", "chair", "barrel")),
    "bedroom": ("E", ("bed", "trunk", "rug", "chair")),
    "parlour": ("P", ("sofa", "piano", "plant", "rug")),
    "study": ("S", ("desk", "chair", "shelf", "rug")),
    "pantry": ("Y", ("barrel", "table", "barrel")),
    "porch": ("R", ("bench", "plant", "plant")),
    "hall": ("H", ("clock", "rug", "plant", "bench")),
}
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


def _furnish(bare: Board, dice: Dice) -> Board:
    size, letters = bare.size, [BARE] * bare.size**2
    by_wall = bit_set(square for squares in bare.walls.values() for square in members(squares))
    for room in bare.rooms:
        squares, pieces = bare.room_squares[room.id], _ROOMS[room.id][1]
        narrow = any(not squares & ~line for line in bare.grid.lines)
        for piece in pieces[: max(1, squares.bit_count() // _SQUARES_PER_PIECE)]:
            free = bit_set(square for square in members(squares) if letters[square] == BARE)
            fitting = free & (~by_wall if piece in _FREESTANDING else by_wall)
            if narrow and _OBJECTS[piece].blocks:  # only the ends of a passage are out of the way
                fitting = free & (1 << next(members(squares)) | 1 << squares.bit_length() - 1)
            letters[dice.pick(list(members(fitting or free)))] = _OBJECTS[piece].letter
    rows = tuple("".join(letters[row * size : (row + 1) * size]) for row in range(size))
    used = sorted((thing for thing in _OBJECTS.values() if thing.letter in letters), key=lambda thing: thing.letter)
    return attrs.evolve(bare, furniture=rows, objects=tuple(used))


def build(size: int, dice: Dice) -> Board:
    plan = _floor_plan(size, dice)
    choices = [room for room in _ROOMS if room != "hall"]
    chosen = ["hall", *sorted(dice.shuffled(choices)[: len(plan) - 1], key=choices.index)]
    letters = {square: _ROOMS[name][0] for name, room in zip(chosen, plan, strict=True) for square in members(room)}
    rows = tuple("".join(letters[row * size + column] for column in range(size)) for row in range(size))
    rooms = sorted((Room(_ROOMS[name][0], name) for name in chosen), key=lambda room: room.letter)
    return _furnish(Board(rows, (BARE * size,) * size, tuple(rooms), ()), dice)


def silent_case(size: int, accomplice: bool, dice: Dice) -> Case:
    """A house, a title and a cast who have said nothing yet."""
    suspects, victim = sorted(dice.shuffled(_SUSPECTS)[: size - 1]), dice.pick(_VICTIMS)
    names = {suspect: f"the {suspect.title()}" for suspect in suspects} | {victim.split()[0].lower(): victim}
    title = " ".join(dice.pick(words) for words in (_OCCASIONS, _PLACES, _HOUSES))
    board = build(size, dice)
    return Case(title, board, tuple(names), accomplice, ((),) * (size - 1), ((),) * size, tuple(sorted(names.items())))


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
