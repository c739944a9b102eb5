"""What a step of reasoning concludes about squares. A hint's words and its lights are both made from this.

A step either narrows some people's squares, one `Conclusion` for each of them, or reserves an area: nobody is there
but its owners, if it has any. A technique is of the first sort unless `reserved_area` says otherwise.
"""

import attrs

from eventgame.mystery.case.board import Grid, bit_set
from eventgame.mystery.case.claims import MASKS, Claim, ClaimType, mask
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.english import MOST_LISTED, english, listed
from eventgame.mystery.play.messages import Cited, Deduction, Verb, Whereabouts
from eventgame.mystery.solver.steps import Technique

# The hints that are no technique of the deducer's.
WRONG_MARK = "wrong-mark"
FINISH = "finish"
TOLD = "told"  # only in a case that fails the gate

# The forms of a technique that keep everybody but `Deduction.people` out of its `area` or its `lines`.
_RESERVING = ("people", "keep-out", "nobody-else")
# So few squares are clearer by their own names than as what is left of a line or a room.
_ALWAYS_LISTED = 3


@attrs.frozen
class Conclusion:
    text: str  # a clause, such as "the Engineer loses column 3"
    people: tuple[str, ...]  # whom it is about. With none, it is about everybody
    kept: int  # where they may still be
    lost: int  # where they could be before this step, and now cannot
    names_kept: bool = False  # whether the text goes by the kept squares. If not, it goes by the lost ones
    exclusive: bool = False  # the kept squares are for these people alone, and the lost ones for nobody

    @property
    def named(self) -> int:
        """The squares that the text speaks of."""
        if self.exclusive and not self.names_kept:
            return self.lost | (self.kept if self.people else 0)
        return self.kept if self.names_kept else self.lost


def cited_claim(case: Case, cited: Cited) -> Claim:
    """The claim of a person's that is cited. A clue about the whole board is not one."""
    return (case.facts if cited.fact else case.testimony)[case.numbers[cited.person]][cited.number]


def lines_of(grid: Grid, step: Deduction) -> int:
    return bit_set(number for number, name in enumerate(grid.line_names) if name in step.lines)


def squares_of_lines(grid: Grid, step: Deduction) -> int:
    return grid.squares_of(lines_of(grid, step))


def reserved_area(grid: Grid, step: Deduction) -> int:
    """The squares that a step denies to everybody but its `owners`, or 0 if it is not of that sort."""
    if step.emptied or (step.technique == Technique.BOARD_COUNT and step.why == "full"):
        return grid.set_of(step.emptied or step.area)
    if step.technique == Technique.LONE_SQUARE:
        return grid.cross[grid.numbers[step.area[0]]] & ~squares_of_lines(grid, step)
    if step.technique == Technique.CONFINED or (step.why in _RESERVING and step.people):
        return grid.set_of(step.area) or squares_of_lines(grid, step)
    return 0


def owners(step: Deduction) -> tuple[str, ...]:
    """Who may still be in the area that a step reserves."""
    return () if step.emptied else step.people


def conclusions(case: Case, step: Deduction) -> list[Conclusion]:
    """All that a step says of squares. It is empty for a step that only says who is honest."""
    grid, words = case.board.grid, english(case)
    who, area = words.people(step.people), grid.set_of(step.area)
    if step.technique == WRONG_MARK:
        return _wrong_mark(case, step)
    if step.technique == TOLD:
        return [Conclusion(f"{who} was on {listed(step.area)}", step.people, area, 0, names_kept=True)]
    if step.technique == Technique.PLACED and step.given:
        own = grid.set_of(step.given[0].left)
        text = f"{who} has only {listed(step.given[0].left)} left, and takes its row and its column"
        taken = grid.squares_of(grid.lines_of(own)) & case.board.open & ~own
        return [Conclusion(text, step.people, own, taken, names_kept=True, exclusive=True)]
    if reserved := reserved_area(grid, step):
        return [_reservation(case, step, reserved)]
    return [_narrowing(case, step, change) for change in step.changes]


def _wrong_mark(case: Case, step: Deduction) -> list[Conclusion]:
    who, where = english(case).people(step.people), listed(step.area)
    area = case.board.grid.set_of(step.area)
    match step.why:
        case Verb.PLACE:
            return [Conclusion(f"{who} was not on {where}", step.people, 0, area)]
        case Verb.PENCIL:
            return [Conclusion(f"{who} was on none of the squares that you pencilled: {where}", step.people, 0, area)]
        case Verb.CROSS:
            text = f"nothing rules {where} out{f' for {who}' if who else ''}"
            return [Conclusion(text, step.people, area, 0, names_kept=True)]
    return []


def _reservation(case: Case, step: Deduction, reserved: int) -> Conclusion:
    grid, words, free = case.board.grid, english(case), reserved & case.board.open
    if step.technique == Technique.LONE_SQUARE:
        square = grid.set_of(step.area)
        crossing = words.lines(grid.lines_of(square) & ~lines_of(grid, step))
        return Conclusion(f"the rest of {crossing} is empty", (), square, free & ~square, exclusive=True)
    people = owners(step)
    kept = free & grid.set_of(square for entry in step.given if entry.person in people for square in entry.left)
    who, lines = words.people(people), words.lines(lines_of(grid, step))
    nobody = "nobody else" if people else "nobody"
    rooms = {room: squares for room, squares in case.board.room_squares.items() if squares & reserved}
    if step.technique == Technique.CONFINED:
        text = f"{who} must be in {lines}, so nobody else is"
    elif step.technique == Technique.OWNED_LINES:
        text = f"{who} can only be in {lines}, one in each, so nobody else is"
    elif reserved == sum(rooms.values()):
        text = f"{nobody} is in {listed(map(words.room, rooms), 'or')}"
    else:
        text = f"{nobody} is on {listed(grid.named(free), 'or')}"
    return Conclusion(text, people, kept, free & ~kept, exclusive=True)


def _narrowing(case: Case, step: Deduction, change: Whereabouts) -> Conclusion:
    """Says which squares are kept or which are lost, whichever is the easier to follow. It never just counts them."""
    grid, name = case.board.grid, english(case).person(change.person)
    kept, lost = grid.set_of(change.left), grid.set_of(change.lost)
    if not kept:
        return Conclusion(f"{name} has nowhere to stand", (change.person,), kept, lost)
    areas, rest = _whole_areas(case, lost, kept)
    keeping = f"{name} is on {listed(change.left, 'or')}"
    if len(change.left) <= min(len(change.lost), MOST_LISTED):
        return Conclusion(keeping, (change.person,), kept, lost, names_kept=True)
    if (rest or len(areas) > 1) and len(change.lost) > _ALWAYS_LISTED and (sort := _by_its_claim(case, step, lost)):
        return Conclusion(f"{name} loses every square that is {sort}", (change.person,), kept, lost)
    if rest.bit_count() > MOST_LISTED and len(change.left) <= rest.bit_count() + len(areas):
        return Conclusion(keeping, (change.person,), kept, lost, names_kept=True)
    parts = [*areas, *grid.named(rest)]
    # "Columns 1, 2 and 4 and r7c8" would run together.
    loss = f"{parts[0]}, and also {listed(parts[1:])}" if " and " in parts[0] and parts[1:] else listed(parts)
    return Conclusion(f"{name} loses {loss}", (change.person,), kept, lost)


def _whole_areas(case: Case, lost: int, kept: int) -> tuple[list[str], int]:
    """The names of the lines and rooms that are wholly lost, and the lost squares that are in none of them."""
    grid, words = case.board.grid, english(case)
    if lost.bit_count() <= _ALWAYS_LISTED:
        return [], lost
    lines = grid.lines_lost(lost, kept)
    names, rest = [words.lines(lines)] if lines else [], lost & ~grid.squares_of(lines)
    for room, area in case.board.room_squares.items():
        if (rest & area).bit_count() > 1 and not area & kept:
            names.append(words.room(room))
            rest &= ~area
    return names, rest


def _by_its_claim(case: Case, step: Deduction, lost: int) -> str:
    """What the squares lost to a claim about a place have in common, such as "not in a corner"; or ""."""
    if step.technique != Technique.MASK or not step.said:
        return ""
    claim = cited_claim(case, step.said[0])
    if claim.kind is ClaimType.ONLY_ON:
        claim = attrs.evolve(claim, kind=ClaimType.ON)
    if claim.kind not in MASKS or claim.kind is ClaimType.SQUARES:
        return ""
    return english(case).predicate(attrs.evolve(claim, negated=not lost & mask(claim, case.board)))
