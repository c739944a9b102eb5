"""How the counter prunes by counting clues.

`domains` has the squares left to each person. Each function narrows them in place, and returns false if the count
can no longer come right. Like the rest of the counter's pruning, this only saves time.
"""

import functools
import itertools
import operator
from collections.abc import Mapping, Sequence

from eventgame.mystery.case.board import Board, Grid, bit_set
from eventgame.mystery.case.claims import BoardClue, BoardClueType
from eventgame.mystery.solver.matching import matchable, most_matched


def clues_agree(clues: Sequence[BoardClue]) -> bool:
    """Whether no two clues give counts of the same thing that exclude each other."""
    return not any(
        (one.number == other.number) == other.negated
        for one, other in itertools.permutations(clues, 2)
        if (one.kind, one.target) == (other.kind, other.target) and not one.negated
    )


def rooms_can_fill(domains: list[int], board: Board, sizes: Mapping[int, int], clues: Sequence[BoardClue]) -> bool:
    """Whether the people, and likewise the rows and the columns, can be shared out among the rooms.

    `sizes` has the number of people in each room for which that is known, by the room's squares.
    """
    anyone = functools.reduce(operator.or_, domains)
    counts = (clue.number for clue in clues if clue.kind is BoardClueType.EMPTY_ROOMS and not clue.negated)
    unsized = [room for room in board.drawn_rooms if room not in sizes]
    spare = len(unsized) + sum(not size for size in sizes.values()) - next(counts, len(board.drawn_rooms))
    seats = [room for room, size in sizes.items() for _ in range(size)]
    anywhere_else = sum(unsized)
    for heads in (domains, *([anyone & line for line in lines] for lines in (board.grid.rows, board.grid.columns))):
        # One seat in each room that has to be in use, or if it is open which those are, in any of the rooms.
        needed = seats + (unsized if spare == len(unsized) else [anywhere_else] * spare)
        if not matchable([bit_set(n for n, head in enumerate(heads) if head & seat) for seat in needed]):
            return False
        confined = [head for head in heads if not head & anywhere_else]
        if not matchable([bit_set(n for n, seat in enumerate(seats) if head & seat) for head in confined]):
            return False
    return True


def keep_clue(domains: list[int], board: Board, clue: BoardClue) -> bool:
    if clue.kind is BoardClueType.EMPTY_ROOMS:
        return _keep_rooms_in_use(domains, board, len(board.drawn_rooms) - clue.number, clue.negated)
    return keep_heads(domains, board.grid, clue.area(board), clue.number, clue.negated)


def keep_heads(domains: list[int], grid: Grid, area: int, heads: int, negated: bool) -> bool:
    """Exactly `heads` people are in the area or, if `negated`, any other number."""
    inside = sum(not domain & ~area for domain in domains)
    undecided = [who for who, domain in enumerate(domains) if domain & area and domain & ~area]
    possible = [total for total in range(inside, inside + len(undecided) + 1) if (total == heads) != negated]
    if not possible:
        return False
    if possible in ([inside], [inside + len(undecided)]):
        for who in undecided:
            domains[who] &= ~area if possible == [inside] else area
        return True
    anyone = functools.reduce(operator.or_, domains)
    most, least = _most_standing(grid, anyone & area), grid.size - _most_standing(grid, anyone & ~area)
    if not negated:
        for lines in (grid.rows, grid.columns):
            within = [line for line in lines if not anyone & line & ~area]
            reaching = [line for line in lines if anyone & line & area]
            lost = (
                area & ~sum(within) if len(within) == heads else sum(reaching) & ~area if len(reaching) == heads else 0
            )
            domains[:] = [domain & ~lost for domain in domains]
    return any(least <= total <= most for total in possible) and all(domains)


def _most_standing(grid: Grid, squares: int) -> int:
    """The most people that these squares can hold, with no two in line."""
    return most_matched([squares >> row * grid.size & grid.axes[0] for row in range(grid.size)])


def _keep_rooms_in_use(domains: list[int], board: Board, wanted: int, negated: bool) -> bool:
    rooms, anyone = board.drawn_rooms, functools.reduce(operator.or_, domains)

    def reached(places: list[int]) -> list[int]:
        return [sum(1 << number for number, room in enumerate(rooms) if room & squares) for squares in places]

    by_person, by_line = reached(domains), reached([anyone & line for line in board.grid.lines])
    in_use = sum({options for options in by_person + by_line if options.bit_count() == 1})
    # Whoever can reach none of the rooms that are counted so far adds one more.
    least, counted = in_use.bit_count(), in_use
    for options in sorted(by_person + by_line, key=int.bit_count):
        if not options & counted:
            least, counted = least + 1, counted | options
    # The victim is always with a suspect, and so adds no room.
    most = min(map(most_matched, (by_person[:-1], by_line[: board.size], by_line[board.size :])))
    if negated:
        return not least == most == wanted
    if least == wanted:
        allowed = sum(room for number, room in enumerate(rooms) if counted >> number & 1)
        domains[:] = [domain & allowed for domain in domains]
    return least <= wanted <= most and all(domains)
