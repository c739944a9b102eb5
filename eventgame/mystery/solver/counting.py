"""The techniques for counting clues.

A quota says how many people some squares may hold. It comes from a clue about the board, from the count of somebody's
company once their room is known, or from a count of empty rooms. Heads can be counted against it in three ways, as
each person, each row and each column stands for exactly one head. Counting by people is level 3, and by lines level 4.

Sets of numbers are an integer's bits, so "any number but two" is `~(1 << 2)`.

Only a case with a counting clue uses these techniques, so any other keeps its steps and its grade.
"""

import functools
import operator
from collections.abc import Iterable, Iterator

import attrs

from eventgame.mystery.case.board import bit_set, members
from eventgame.mystery.case.claims import BoardClueType
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.parts import Company, changes
from eventgame.mystery.solver.steps import BOARD, Said, Step, Technique


@attrs.frozen
class _Quota:
    totals: int  # the set of numbers of people that the area may hold
    premises: Step  # a step with the area and no conclusion yet


@attrs.frozen
class _Heads:
    """The squares left to each head, by the number of a person or of a line."""

    known: Knowledge
    places: dict[int, int]
    by_lines: bool

    def within(self, area: int) -> list[int]:
        return [head for head, squares in self.places.items() if not squares & ~area]

    def reaching(self, area: int) -> list[int]:
        return [head for head, squares in self.places.items() if squares & area]

    def totals(self, area: int) -> int:
        """The set of numbers of people that an area may still hold."""
        return bit_set(range(len(self.within(area)), len(self.reaching(area)) + 1))

    def argue(self, premises: Step, why: str, counted: Iterable[int]) -> Step:
        """A step that counts some of the heads, with no conclusion yet."""
        if self.by_lines:
            return attrs.evolve(premises, technique=Technique.LINE_COUNT, why=why, lines=bit_set(counted))
        return attrs.evolve(premises, why=why, people=tuple(counted))

    def keep(self, step: Step, heads: Iterable[int], area: int) -> Iterator[Step]:
        """Yield the step, concluding that some heads are in an area, unless that is known already."""
        left = self.known.left
        if self.by_lines:
            yield from _empty(self.known, step, sum(self.places[line] for line in heads) & ~area)
        elif cuts := changes(left, [(who, left[who] & area) for who in heads]):
            yield attrs.evolve(step, cuts=cuts)

    def refute(self, premises: Step, why: str, counted: Iterable[int]) -> Step:
        """A step which shows that a count cannot come right, and so leaves nobody a square."""
        return attrs.evolve(self.argue(premises, why, counted), cuts=tuple((who, 0) for who in range(len(self.places))))


def board_counts(known: Knowledge) -> Iterator[Step]:
    """Counts people against the clues about the board."""
    if known.case.board_clues:
        yield from _against_the_board(_Heads(known, dict(enumerate(known.left)), by_lines=False))


def room_sizes(known: Knowledge) -> Iterator[Step]:
    """Keeps somebody whose company is counted out of a room that is known to hold some other number."""
    if not known.counting:
        return
    quotas = [quota for quota in _board_quotas(known) if quota.premises.area in known.case.board.drawn_rooms]
    quotas += [quota for part in known.companies for quota in _company_quota(known, part)]

    def misfits(part: Company) -> Iterator[Step]:
        for quota in quotas:
            other, own = quota.premises, known.left[part.person]
            if own & other.area and not quota.totals & part.totals and not part.barred:
                cuts, said = ((part.person, own & ~other.area),), (*part.said, *other.said)
                yield Step(Technique.ROOM_SIZE, cuts, (part.person, *other.people), said, area=other.area)

    yield from known.steps_from(Company, misfits)


def line_counts(known: Knowledge) -> Iterator[Step]:
    """Counts rows, and then columns, against every count that is believed."""
    if not known.counting:
        return
    for axis in known.grid.axes:
        anyone = functools.reduce(operator.or_, known.left)
        heads = _Heads(known, {line: anyone & known.grid.lines[line] for line in members(axis)}, by_lines=True)
        yield from _against_the_board(heads)
        yield from known.steps_from(Company, functools.partial(_against_company, heads))


def blocking_squares(known: Knowledge) -> Iterator[Step]:
    """Rules out each square from which anybody would leave somebody else no square, or a quota too few."""
    if not known.counting:
        return
    left = known.left
    for person, own in enumerate(left):
        others = {who: squares for who, squares in enumerate(left) if who != person}
        if own and (area := known.grid.in_line_with_all(own) & functools.reduce(operator.or_, others.values())):
            cuts = changes(left, [(who, squares & ~area) for who, squares in others.items()])
            yield Step(Technique.BLOCKING, cuts, (person,), area=area, why="people")
    for quota in _board_quotas(known):
        yield from _blocking(known, quota)
    yield from known.steps_from(
        Company, lambda part: (step for quota in _company_quota(known, part) for step in _blocking(known, quota))
    )


def _empty(known: Knowledge, step: Step, squares: int) -> Iterator[Step]:
    """Yield the step, concluding that nobody is on these squares, unless that is known already."""
    if cuts := changes(known.left, [(who, own & ~squares) for who, own in enumerate(known.left)]):
        yield attrs.evolve(step, cuts=cuts, emptied=squares)


def _board_quotas(known: Knowledge) -> Iterator[_Quota]:
    for number, clue in enumerate(known.case.board_clues):
        if clue.kind is not BoardClueType.EMPTY_ROOMS:
            premises = Step(
                Technique.BOARD_COUNT, said=(Said(BOARD, number, fact=True),), area=clue.area(known.case.board)
            )
            yield _Quota(~(1 << clue.number) if clue.negated else 1 << clue.number, premises)


def _company_quota(known: Knowledge, part: Company) -> Iterator[_Quota]:
    """Yield the quota of the person's room, if it is known which that is."""
    own = known.left[part.person]
    if own and not part.barred and not own & ~(room := known.case.board.room_around[own.bit_length() - 1]):
        yield _Quota(part.totals, Step(part.technique, people=(part.person,), said=part.said, area=room))


def _against_the_board(heads: _Heads) -> Iterator[Step]:
    case = heads.known.case
    for quota in _board_quotas(heads.known):
        yield from _meet(heads, quota)
    rooms = len(case.board.drawn_rooms)
    for number, clue in enumerate(case.board_clues):
        if clue.kind is BoardClueType.EMPTY_ROOMS:
            totals = bit_set(used for used in range(rooms + 1) if (rooms - used == clue.number) != clue.negated)
            yield from _rooms_in_use(heads, totals, Step(Technique.EMPTY_ROOMS, said=(Said(BOARD, number, fact=True),)))


def _against_company(heads: _Heads, part: Company) -> Iterator[Step]:
    if part.barred:  # which lines hold a room's people does not depend on who those are
        return
    for room in part.rooms:
        if (own := heads.known.left[part.person]) & room and not part.totals & heads.totals(room):
            premises = Step(part.technique, ((part.person, own & ~room),), (part.person,), part.said, area=room)
            if len(able := heads.reaching(room)) <= part.others:
                yield heads.argue(premises, "too-small", able)
            else:
                yield heads.argue(premises, "too-large", heads.within(room))
    for quota in _company_quota(heads.known, part):
        yield from _meet(heads, quota)


def _meet(heads: _Heads, quota: _Quota) -> Iterator[Step]:
    """What follows if the heads that must be in an area fill its quota, or if it needs all that can be."""
    premises, area = quota.premises, quota.premises.area
    sure, able = heads.within(area), heads.reaching(area)
    unsure = [head for head in able if head not in sure]
    totals = quota.totals & heads.totals(area)
    if not totals and quota.totals >> len(able) > 0:
        yield heads.refute(premises, "too-few", able)
    elif not totals:
        yield heads.refute(premises, "too-many", sure)
    elif unsure and totals == 1 << len(sure):
        yield from heads.keep(heads.argue(premises, "full", sure), unsure, ~area)
    elif unsure and totals == 1 << len(able):
        yield from heads.keep(heads.argue(premises, "all-needed", able), unsure, area)


def _blocking(known: Knowledge, quota: _Quota) -> Iterator[Step]:
    grid, anyone = known.grid, functools.reduce(operator.or_, known.left)
    least, places = next(members(quota.totals)), anyone & quota.premises.area

    def most_with_somebody_on(square: int) -> int:
        lines = grid.lines_of(places & ~grid.cross[square])
        return (places >> square & 1) + min((lines & axis).bit_count() for axis in grid.axes)

    if least:
        blocking = bit_set(square for square in members(anyone) if most_with_somebody_on(square) < least)
        if blocking:
            yield from _empty(known, attrs.evolve(quota.premises, technique=Technique.BLOCKING, why="count"), blocking)


def _rooms_in_use(heads: _Heads, totals: int, premises: Step) -> Iterator[Step]:
    """What follows from a count of empty rooms. `totals` is the set of numbers of rooms that may hold somebody."""
    known = heads.known
    used = [room for room in known.case.board.drawn_rooms if heads.within(room)]
    reached = [room for room in known.case.board.drawn_rooms if heads.reaching(room)]
    undecided = [room for room in reached if room not in used]
    in_use, unreached = (
        attrs.evolve(premises, rooms=sum(used)),
        attrs.evolve(premises, rooms=known.grid.all - sum(reached)),
    )
    settled = [head for room in used for head in heads.within(room)]
    if not (fitting := totals & bit_set(range(len(used), len(reached) + 1))):
        is_short = totals >> len(reached)
        yield heads.refute(*((unreached, "too-many-empty", ()) if is_short else (in_use, "too-few-empty", settled)))
        return
    least, most = next(members(fitting)), fitting.bit_length() - 1
    if most == len(used):
        yield from _empty(known, heads.argue(in_use, "rest-empty", settled), sum(undecided))
    if most == len(used) + 1:
        for head in heads.within(sum(undecided)):
            choice = sum(room for room in undecided if room & heads.places[head])
            step = heads.argue(attrs.evolve(in_use, area=choice), "last-room", [head])
            yield from _empty(known, step, sum(undecided) - choice)
    if least == len(reached):
        for room in undecided:
            yield from _needs_somebody(heads, attrs.evolve(unreached, area=room))
    if not heads.by_lines:
        yield from _one_to_a_room(heads, least, premises)


def _needs_somebody(heads: _Heads, premises: Step) -> Iterator[Step]:
    if len(able := heads.reaching(premises.area)) == 1:
        yield from heads.keep(heads.argue(premises, "needs-somebody", able), able, premises.area)
    elif heads.by_lines:
        yield from _blocking(heads.known, _Quota(~1, premises))


def _one_to_a_room(heads: _Heads, least: int, premises: Step) -> Iterator[Step]:
    """Whether the suspects are only just enough for the rooms still to be filled. The victim is with one of them."""
    case = heads.known.case
    used = [room for room in case.board.drawn_rooms if set(heads.within(room)) - {case.victim}]
    free = [who for who in heads.reaching(~sum(used)) if who != case.victim]
    premises = attrs.evolve(premises, rooms=sum(used))
    if len(used) + len(free) < least:
        yield heads.refute(premises, "too-few-suspects", free)
    elif len(used) + len(free) == least:
        yield from heads.keep(heads.argue(premises, "one-each", free), free, ~sum(used))
