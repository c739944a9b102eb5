"""Techniques 1 to 4. Each yields the steps that it sees, and stays sound if they are applied as they come."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from eventgame.mystery.case.board import bit_set, members
from eventgame.mystery.solver.counting import blocking_squares, board_counts, line_counts, room_sizes
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.parts import Company, Others, Related, Within
from eventgame.mystery.solver.steps import Cuts, Step, Technique

Finder = Callable[[Knowledge], Iterator[Step]]


def _keep_out(known: Knowledge, squares: int, owners: Sequence[int] = ()) -> Cuts:
    return tuple([(who, own & ~squares) for who, own in enumerate(known.left) if own & squares and who not in owners])


def masks(known: Knowledge) -> Iterator[Step]:
    return known.steps_from(Within)


def placed(known: Knowledge) -> Iterator[Step]:
    for person, squares in enumerate(known.left):
        if squares.bit_count() == 1 and not known.placed >> person & 1:
            cross = known.grid.cross[squares.bit_length() - 1]
            yield Step(Technique.PLACED, _keep_out(known, cross, (person,)), (person,))


def _contested(reached: list[int]) -> int:
    """The lines that more than one person can be in."""
    once = twice = 0
    for lines in reached:
        twice |= once & lines
        once |= lines
    return twice


def confined(known: Knowledge) -> Iterator[Step]:
    grid = known.grid
    contested = _contested([*map(grid.lines_of, known.left)])
    for person, squares in enumerate(known.left):
        if known.placed >> person & 1:
            continue
        lines = grid.lines_of(squares)
        for axis in grid.axes:
            line = lines & axis
            if line.bit_count() != 1 or not line & contested:
                continue
            if cuts := _keep_out(known, grid.lines[line.bit_length() - 1], (person,)):
                yield Step(Technique.CONFINED, cuts, (person,), lines=line)


def only_filler(known: Knowledge) -> Iterator[Step]:
    grid = known.grid
    reached = [grid.lines_of(squares) for squares in known.left]
    contested = _contested(reached)
    for person, lines in enumerate(reached):
        if not known.placed >> person & 1 and lines & ~contested:
            for line in members(lines & ~contested):
                if (own := known.left[person]) & ~grid.lines[line]:
                    yield Step(Technique.ONLY_FILLER, ((person, own & grid.lines[line]),), lines=1 << line)


def lone_square(known: Knowledge) -> Iterator[Step]:
    grid, anyone = known.grid, 0
    for squares in known.left:
        anyone |= squares
    for number, line in enumerate(grid.lines):
        square = anyone & line
        crossing = square.bit_count() == 1 and anyone & grid.cross[square.bit_length() - 1] & ~square
        if crossing and (cuts := _keep_out(known, crossing)):
            yield Step(Technique.LONE_SQUARE, cuts, lines=1 << number, area=square)


def relations(known: Knowledge) -> Iterator[Step]:
    return known.steps_from(Related)


def room_counts(known: Knowledge) -> Iterator[Step]:
    yield from known.steps_from(Others)
    yield from known.steps_from(Company)


def _closed_groups(options: dict[int, int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each two or three keys whose sets have only that many members in all, with those members.

    These are sudoku's naked pairs and triples.
    """
    for size in (2, 3):
        narrow = [key for key, own in options.items() if 1 < own.bit_count() <= size]
        for group in itertools.combinations(narrow, size):
            together = options[group[0]] | options[group[1]] | options[group[-1]]
            if together.bit_count() == size:
                yield group, together


def owned_lines(known: Knowledge) -> Iterator[Step]:
    grid, left = known.grid, known.left
    for axis in grid.axes:
        reached = {person: grid.lines_of(squares) & axis for person, squares in enumerate(left)}
        for people, lines in _closed_groups(reached):
            if cuts := _keep_out(known, grid.squares_of(lines), people):
                yield Step(Technique.OWNED_LINES, cuts, people, lines=lines, why="people")
        fillers = {line: sum([1 << who for who, own in reached.items() if own >> line & 1]) for line in members(axis)}
        for group, owners in _closed_groups(fillers):
            squares = grid.squares_of(bit_set(group))
            if cuts := tuple((who, left[who] & squares) for who in members(owners) if left[who] & ~squares):
                yield Step(Technique.OWNED_LINES, cuts, tuple(members(owners)), lines=bit_set(group), why="lines")


# By level, from 1.
LEVELS: tuple[tuple[Finder, ...], ...] = (
    (placed, masks),
    (confined, only_filler, lone_square),
    (relations, board_counts, room_sizes, room_counts),
    (line_counts, owned_lines, blocking_squares),
)
