"""The counter: an exhaustive search of every placement with every liar.

It takes nothing from the deducer, so that each checks the other. Its pruning only saves time: what it counts has
passed `Case.solved_by`.
"""

import functools
import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterator

import attrs

from eventgame.mystery.case.board import members
from eventgame.mystery.case.claims import MASKS, RELATIONAL, BoardClueType, Claim, ClaimType, holds, mask, partners
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.solver import bounds
from eventgame.mystery.solver.matching import matchable

# A generated expert case takes under a hundred nodes. This many take some seconds on the largest board.
DEFAULT_BUDGET_NODES = 50_000

_Told = list[tuple[int, Claim]]  # claims that are taken as true, each with its speaker


@attrs.frozen
class Count:
    solutions: tuple[Solution, ...]
    complete: bool  # false if the budget ran out before the search ended or reached its limit
    nodes: int


class _OutOfNodes(Exception):
    pass


def count(case: Case, limit: int = 2, budget: int = DEFAULT_BUDGET_NODES) -> Count:
    """The case's solutions, up to `limit` of them."""
    search = _Search(case, budget)
    found: list[Solution] = []
    try:
        for solution in search.solutions():
            found.append(solution)
            if len(found) == limit:
                break
    except _OutOfNodes:
        return Count(tuple(found), False, budget)
    return Count(tuple(found), True, search.nodes)


def _liar_hypotheses(case: Case) -> Iterator[tuple[int | None, _Told]]:
    """Each liar with each claim that could be the first false one.

    Yield each possible liar, with the claims that must then hold. No solution fits two of them.
    """
    facts = [(person, claim) for person, claims in enumerate(case.facts) for claim in claims]
    said = [(person, claim) for person, claims in enumerate(case.testimony) for claim in claims]
    if not case.accomplice:
        yield None, facts + said
        return
    for liar, sentence in enumerate(case.testimony):
        honest = [(person, claim) for person, claim in said if person != liar]
        not_murderer = Claim(ClaimType.WITH, case.people[case.victim], negated=True)
        for number, false in enumerate(sentence):
            lie = [*sentence[:number], false.opposite(), not_murderer]
            yield liar, facts + honest + [(liar, claim) for claim in lie]


class _Table:
    """One direction of a relation: where the other person may be, given where this one may be."""

    def __init__(self, case: Case, claim: Claim) -> None:
        board = case.board
        flip = board.grid.all if claim.negated else 0
        self._allowed = [(partners(claim, board, s) ^ flip) & ~cross for s, cross in enumerate(board.grid.cross)]
        self._known: dict[int, int] = {}

    def reach(self, squares: int) -> int:
        if (reach := self._known.get(squares)) is None:
            reach = 0
            for square in members(squares):
                reach |= self._allowed[square]
            self._known[squares] = reach
        return reach


class _Search:
    def __init__(self, case: Case, budget: int) -> None:
        self.nodes = 0
        self._case, self._board, self._grid, self._budget = case, case.board, case.board.grid, budget
        self._tables: dict[Claim, _Table] = {}
        # Whoever has run out of squares before is placed sooner, so that a local flaw is met once, at the top.
        self._trouble = [1] * len(case.people)
        self._counting = case.has_counting_clues
        self._arcs: list[tuple[int, int, _Table]] = []
        self._headcounts: list[tuple[int, int]] = []
        self._denials: _Told = []  # of claims that rest on where everybody is
        self._counts: _Told = []  # of how many others were in a room, denied or not

    def solutions(self) -> Iterator[Solution]:
        for liar, told in _liar_hypotheses(self._case):
            domains = self._begin(told)
            self._try_rooms(domains)
            for squares in self._extend(domains, list(range(len(self._case.people)))):
                solution = Solution(squares, liar)
                if self._fits(solution, told):
                    yield solution

    def _fits(self, solution: Solution, told: _Told) -> bool:
        case, placement = self._case, self._case.placement(solution)
        reading_holds = all(holds(claim, case.people[person], case.board, placement) for person, claim in told)
        return reading_holds and case.solved_by(solution)

    def _begin(self, told: _Told) -> list[int]:
        domains = [self._board.open] * len(self._case.people)
        self._arcs, self._headcounts, self._denials = [], [(self._case.victim, 2)], []
        self._counts = []
        for person, claim in told:
            if claim.kind in MASKS:
                squares = mask(claim, self._board)
                domains[person] &= ~squares if claim.negated else squares
            elif claim.kind is ClaimType.WITH_OTHERS:
                self._counts.append((person, claim))
                if not claim.negated:
                    self._headcounts.append((person, claim.number + 1))
            elif claim.negated and claim.kind in (ClaimType.ALONE, ClaimType.ALONE_WITH, ClaimType.ONLY_ON):
                self._denials.append((person, claim))
            elif claim.kind is ClaimType.ONLY_ON:
                squares = mask(claim, self._board)
                domains = [own & (squares if who == person else ~squares) for who, own in enumerate(domains)]
            elif claim.kind is ClaimType.ALONE:
                self._headcounts.append((person, 1))
            elif claim.kind in RELATIONAL:
                other = self._case.numbers[claim.target]
                self._arcs += [(person, other, self._table(claim)), (other, person, self._table(claim.converse("")))]
                if claim.kind is ClaimType.ALONE_WITH:
                    self._headcounts += [(person, 2), (other, 2)]
        hopeless = self._counting and not (self._sizes_agree() and bounds.clues_agree(self._case.board_clues))
        return [0] * len(domains) if hopeless else domains

    def _sizes_agree(self) -> bool:
        """Keep apart those whose rooms must differ in size, and say whether there are people enough for all."""
        apart = self._table(Claim(ClaimType.WITH, negated=True))
        for (person, heads), (other, theirs) in itertools.permutations(set(self._headcounts), 2):
            if heads != theirs:
                self._arcs.append((person, other, apart))
        if any(claim.negated and (person, claim.number + 1) in self._headcounts for person, claim in self._counts):
            return False
        sizes = dict(self._headcounts)
        needed = sum(math.ceil(people / heads) * heads for heads, people in Counter(sizes.values()).items())
        return len(sizes) == len(set(self._headcounts)) and needed <= len(self._case.people)

    def _table(self, claim: Claim) -> _Table:
        relation = attrs.evolve(claim, target="")
        if relation not in self._tables:
            self._tables[relation] = _Table(self._case, relation)
        return self._tables[relation]

    def _extend(self, domains: list[int], waiting: list[int]) -> Iterator[tuple[int, ...]]:
        self.nodes += 1
        if self.nodes > self._budget:
            raise _OutOfNodes
        if not self._viable(domains):
            return
        if not waiting:
            yield tuple(domain.bit_length() - 1 for domain in domains)
            return
        person = min(waiting, key=lambda who: (domains[who].bit_count() - 1) / self._trouble[who])
        if self._counting and (splits := self._coarser_splits(domains, domains[person].bit_count())):
            for narrowed in splits:
                yield from self._extend(narrowed, waiting)
            return
        rest = [who for who in waiting if who != person]
        for square in members(domains[person]):
            free = ~self._grid.cross[square]
            narrowed = [domain & free for domain in domains]
            narrowed[person] = 1 << square
            yield from self._extend(narrowed, rest)

    def _coarser_splits(self, domains: list[int], limit: int) -> list[list[int]]:
        """Fewer than `limit` ways to go on that between them hold each solution once, or none.

        Counts depend on which squares are taken, and hardly on who takes them. So where people have many squares left,
        a flaw in the counts is met far sooner by choosing a counted person's room, or the square that a line uses.
        """
        if limit <= 2:
            return []
        counted = dict.fromkeys(person for person, _ in (*self._headcounts, *self._counts))
        choices = [(who, [room for room in self._board.drawn_rooms if room & domains[who]]) for who in counted]
        if choices := [(who, rooms) for who, rooms in choices if 1 < len(rooms) < limit]:
            person, rooms = min(choices, key=lambda choice: len(choice[1]) / self._trouble[choice[0]])
            return [[own & room if who == person else own for who, own in enumerate(domains)] for room in rooms]
        anyone, cross = functools.reduce(operator.or_, domains), self._grid.cross
        lines = [squares for line in self._grid.lines if 1 < (squares := anyone & line).bit_count() < limit]
        shortest = min(lines, key=int.bit_count, default=0)
        return [[own & (~cross[square] | 1 << square) for own in domains] for square in members(shortest)]

    def _viable(self, domains: list[int]) -> bool:
        tests = (self._narrow, self._denials_can_hold, self._lines_can_fill, self._loners_have_rooms)
        return all(test(domains) for test in tests) and (not self._counting or self._rooms_can_fill(domains))

    def _rooms_can_fill(self, domains: list[int]) -> bool:
        clues = self._case.board_clues
        known = [(self._settled_room(domains[person]), heads) for person, heads in self._headcounts]
        known += [(c.area(self._board), c.number) for c in clues if c.kind is BoardClueType.IN and not c.negated]
        sizes = {room: heads for room, heads in known if room}
        agreed = all(sizes[room] == heads for room, heads in known if room)
        return agreed and bounds.rooms_can_fill(domains, self._board, sizes, clues)

    def _try_rooms(self, domains: list[int]) -> None:
        """Rules out whole rooms, where a flaw in who was with whom would otherwise be met once for every square."""
        if not self._viable(domains):
            return
        for person, room in itertools.product(range(len(domains)), self._board.room_squares.values()):
            if domains[person] & room and domains[person] & ~room:
                trial = domains.copy()
                trial[person] &= room
                if not self._viable(trial):
                    domains[person] &= ~room

    def _loners_have_rooms(self, domains: list[int]) -> bool:
        apart = {person for person, heads in self._headcounts if heads == 1} | {self._case.victim}
        rooms = list(enumerate(self._board.room_squares.values()))
        return matchable([sum(1 << number for number, room in rooms if room & domains[who]) for who in apart])

    def _blame(self, *people: int) -> bool:
        for person in people:
            self._trouble[person] += 1
        return False

    def _narrow(self, domains: list[int]) -> bool:
        before = None
        while domains != before:
            if 0 in domains:
                return self._blame(domains.index(0))
            before = domains.copy()
            for person, other, table in self._arcs:
                domains[other] &= table.reach(domains[person])
                if not domains[other]:
                    return self._blame(person, other)
            for person, heads in self._headcounts:
                if not self._count_heads(domains, person, heads):
                    return self._blame(person)
            if self._counting and not self._keep_counting_clues(domains):
                return False
        return True

    def _keep_counting_clues(self, domains: list[int]) -> bool:
        denied = [(person, claim.number + 1, True) for person, claim in self._counts if claim.negated]
        for person, heads, negated in [(*count, False) for count in self._headcounts] + denied:
            room = self._settled_room(domains[person])
            if room and not bounds.keep_heads(domains, self._grid, room, heads, negated):
                return self._blame(person)
        return all(bounds.keep_clue(domains, self._board, clue) for clue in self._case.board_clues)

    def _settled_room(self, domain: int) -> int:
        room = self._board.room_around[domain.bit_length() - 1]
        return 0 if domain & ~room else room

    def _count_heads(self, domains: list[int], person: int, heads: int) -> bool:
        if not (room := self._settled_room(domains[person])):
            return True
        inside = [who for who, domain in enumerate(domains) if not domain & ~room]
        able = [who for who, domain in enumerate(domains) if domain & room]
        if not len(inside) <= heads <= len(able):
            return False
        for who in able:
            if len(able) == heads:
                domains[who] &= room
            elif len(inside) == heads and who not in inside:
                domains[who] &= ~room
        if len(inside) < heads < len(able):
            self._rule_out_crowding(domains, person, room, heads)
        return all(domains)

    def _rule_out_crowding(self, domains: list[int], person: int, room: int, heads: int) -> None:
        """Leave `person` no square if more than `heads` rows, or columns, can be filled only from this room."""
        elsewhere = 0
        for domain in domains:
            elsewhere |= domain & ~room
        served = self._grid.lines_of(elsewhere)
        if any((axis & ~served).bit_count() > heads for axis in self._grid.axes):
            domains[person] = 0

    def _denials_can_hold(self, domains: list[int]) -> bool:
        for person, claim in self._denials:
            area = mask(claim, self._board) if claim.kind is ClaimType.ONLY_ON else self._settled_room(domains[person])
            named = {person} if claim.other is None else {person, self._case.numbers[claim.other]}
            if not any(domain & (~area if who in named else area) for who, domain in enumerate(domains)):
                return self._blame(*named)
        return True

    def _lines_can_fill(self, domains: list[int]) -> bool:
        grid, anyone = self._grid, 0
        for domain in domains:
            anyone |= domain
        lines = [grid.lines_of(domain) for domain in domains]
        columns_by_row = [anyone >> row * grid.size & grid.axes[0] for row in range(grid.size)]
        return matchable(columns_by_row) and all(matchable([own & axis for own in lines]) for axis in grid.axes)
