"""Testimony compiled to constraints, called parts. `possible` tests one, and `steps` yields what it rules out.

`left` is always a list with a set of squares for each person. If a part is not `possible`, its steps leave somebody
with no square.
"""

import functools
import operator
from collections.abc import Iterator, Sequence

import attrs

from eventgame.mystery.case.board import Board, Grid, members
from eventgame.mystery.case.claims import MASKS, Claim, ClaimType, Sentence, mask, partners
from eventgame.mystery.case.model import Case
from eventgame.mystery.solver.steps import Cuts, Said, Step, Technique

_APART = Claim(ClaimType.WITH, negated=True)


class Reach:
    """One direction of a relation: where the other person may be, given where this one may be."""

    def __init__(self, board: Board, claim: Claim) -> None:
        self._grid: Grid = board.grid
        if not claim.side:
            zones = list(board.drawn_rooms)
        else:
            zones = list(board.grid.rows if claim.side in ("north", "south") else board.grid.columns)
        flip = board.grid.all if claim.negated else 0
        # A relation says the same of every square in a zone.
        self._zones = [(zone, partners(claim, board, next(members(zone))) ^ flip) for zone in zones]
        self._known: dict[int, int] = {}

    def __call__(self, squares: int) -> int:
        if (reach := self._known.get(squares)) is None:
            reach, taken = 0, self._grid.in_line_with_all
            for zone, allowed in self._zones:
                if here := squares & zone:
                    reach |= allowed & ~taken(here)
            self._known[squares] = reach
        return reach


@attrs.frozen(eq=False)
class Within:
    """The person is on one of these squares."""

    said: tuple[Said, ...]
    person: int
    squares: int

    def possible(self, left: list[int]) -> bool:
        return bool(left[self.person] & self.squares)

    def steps(self, left: list[int]) -> Iterator[Step]:
        if left[self.person] & ~self.squares:
            yield Step(Technique.MASK, ((self.person, left[self.person] & self.squares),), said=self.said)


@attrs.frozen(eq=False)
class Related:
    """Two people stand in a relation."""

    said: tuple[Said, ...]
    person: int
    other: int
    claim: Claim  # never `alone with`
    forth: Reach
    back: Reach
    technique: Technique = Technique.RELATION

    def possible(self, left: list[int]) -> bool:
        return bool(left[self.other] & self.forth(left[self.person]))

    def steps(self, left: list[int]) -> Iterator[Step]:
        own, theirs = left[self.person], left[self.other]
        kept_own, kept_theirs = own & self.back(theirs), theirs & self.forth(own)
        if kept_own != own or kept_theirs != theirs:
            cuts = changes(left, ((self.person, kept_own), (self.other, kept_theirs)))
            yield Step(self.technique, cuts, (self.person, self.other), self.said)


@attrs.frozen(eq=False)
class Company:
    """The person's room holds exactly this many others or, if not `exact`, any other number."""

    said: tuple[Said, ...]
    person: int
    others: int
    exact: bool
    grid: Grid
    rooms: tuple[int, ...]
    companion: int | None = None  # who is known to be in that room too, whichever it is
    barred: tuple[int, ...] = ()  # who is known not to be
    technique: Technique = Technique.ROOM_COUNT

    @property
    def totals(self) -> int:
        """The set of numbers of people that the room may hold, with the person."""
        return 2 << self.others if self.exact else ~(2 << self.others)

    def possible(self, left: list[int]) -> bool:
        own = left[self.person]
        return any(own & room and self._allows(*self._census(left, room)) for room in self.rooms)

    def steps(self, left: list[int]) -> Iterator[Step]:
        for room in self.rooms:
            if not (own := left[self.person]) & room:
                continue
            sure, unsure = self._census(left, room)
            if not self._allows(sure, unsure):
                why = "too-full" if len(sure) > self.others else "too-empty" if self.exact else "just-so"
                yield self._step(((self.person, own & ~room),), sure, room, why)
            elif unsure and not own & ~room and (keep := self._for_the_rest(len(sure), len(unsure), room)):
                cuts = tuple((who, left[who] & keep) for who in unsure)
                yield self._step(cuts, [self.person, *sure], room, "must-enter" if keep == room else "keep-out")
            elif self.exact and len(sure) < self.others:
                places = functools.reduce(operator.or_, [left[who] for who in unsure]) & room
                if shadowed := own & room & self.grid.in_line_with_all(places):
                    yield self._step(((self.person, own & ~shadowed),), unsure, room, "no-space")

    def _step(self, cuts: Cuts, people: list[int], room: int, why: str) -> Step:
        return Step(self.technique, cuts, tuple(people), self.said, self.barred, area=room, why=why)

    def _census(self, left: list[int], room: int) -> tuple[list[int], list[int]]:
        """The others who must be in a room, and those who may be."""
        sure: list[int] = []
        unsure: list[int] = []
        for who, squares in enumerate(left):
            if who == self.companion:
                sure.append(who)
            elif (inside := squares & room) and who != self.person and who not in self.barred:
                (sure if inside == squares else unsure).append(who)
        return sure, unsure

    def _allows(self, sure: list[int], unsure: list[int]) -> bool:
        if self.exact:
            return len(sure) <= self.others <= len(sure) + len(unsure)
        return bool(unsure) or len(sure) != self.others

    def _for_the_rest(self, sure: int, unsure: int, room: int) -> int:
        """Where all the undecided have to be, or 0 if that is still open."""
        if not self.exact and unsure > 1:
            return 0
        if sure == self.others:
            return ~room if self.exact else room
        if sure + unsure == self.others:
            return room if self.exact else ~room
        return 0


@attrs.frozen(eq=False)
class Others:
    """Nobody but the person is on these squares or, if `somebody`, somebody else is."""

    said: tuple[Said, ...]
    person: int
    squares: int
    somebody: bool

    def possible(self, left: list[int]) -> bool:
        needed = self.squares if self.somebody else ~self.squares
        able = [bool(squares & needed) for who, squares in enumerate(left) if who != self.person]
        return any(able) if self.somebody else all(able)

    def steps(self, left: list[int]) -> Iterator[Step]:
        able = [who for who, squares in enumerate(left) if who != self.person and squares & self.squares]
        if not self.somebody:
            cuts = changes(left, [(who, left[who] & ~self.squares) for who in able])
        elif not able:
            cuts = ((self.person, 0),)
        else:
            cuts = changes(left, [(who, left[who] & self.squares) for who in able if len(able) == 1])
        if cuts:
            why = "somebody-else" if self.somebody else "nobody-else"
            yield Step(Technique.ROOM_COUNT, cuts, (), self.said, area=self.squares, why=why)


Part = Within | Related | Company | Others
Way = tuple[Part, ...]  # all of these hold
Clause = tuple[Way, ...]  # one of these ways holds, and nothing says which


def changes(left: list[int], cuts: Sequence[tuple[int, int]]) -> Cuts:
    return tuple([(who, squares) for who, squares in cuts if squares != left[who]])


def open_ways(clause: Clause, left: list[int]) -> list[Way]:
    return [way for way in clause if all(part.possible(left) for part in way)]


def can_hold(clauses: Sequence[Clause], left: list[int]) -> bool:
    return all(open_ways(clause, left) for clause in clauses)


def people_in(clauses: Sequence[Clause]) -> tuple[int, ...]:
    people: set[int] = set()
    for part in (part for clause in clauses for way in clause for part in way):
        people.update((part.person, part.other) if isinstance(part, Related) else (part.person,))
    return tuple(sorted(people))


class ClauseCompiler:
    """Turns sentences about one board and cast into clauses, and remembers the work."""

    def __init__(self, case: Case) -> None:
        self._board, self._numbers, self._victim = case.board, case.numbers, case.victim
        self._rooms = case.board.drawn_rooms
        self._reaches: dict[tuple[ClaimType, str, int, bool], Reach] = {}
        self._parts: dict[tuple[Said, Claim, bool], Way] = {}
        self._truths: dict[tuple[int, Sentence, bool], list[Clause]] = {}
        self._apart = self._reach(_APART)
        self.victims_rule = self.victims_room()

    def truth(self, person: int, sentence: Sentence, *, fact: bool = False) -> list[Clause]:
        if (clauses := self._truths.get(key := (person, sentence, fact))) is None:
            clauses = self._truths[key] = self._truth(person, sentence, fact)
        return clauses

    def _truth(self, person: int, sentence: Sentence, fact: bool) -> list[Clause]:
        clauses: list[Clause] = []
        for number, claim in enumerate(sentence):
            parts = self.parts(Said(person, number, fact), claim, deny=claim.negated)
            if claim.negated:
                clauses.append(tuple((part,) for part in parts))
            else:
                clauses += [((part,),) for part in self._with_consequences(parts)]
        return clauses

    def lie(self, person: int, sentence: Sentence) -> list[Clause]:
        """One clause, because a sentence is false as soon as any one of its parts is."""
        ways: list[Way] = []
        for number, claim in enumerate(sentence):
            parts = self.parts(Said(person, number, lie=True), claim, deny=not claim.negated)
            ways += [parts] if claim.negated else [(part,) for part in parts]
        return [tuple(ways)]

    def victims_room(self, barred: tuple[int, ...] = (), said: tuple[Said, ...] = ()) -> Company:
        return Company(said, self._victim, 1, True, self._board.grid, self._rooms, None, barred, Technique.VICTIMS_ROOM)

    def not_murderer(self, suspect: int, said: tuple[Said, ...] = ()) -> Related:
        """The constraint that a suspect was not in the victim's room. `said` cites any claim that implies it."""
        return Related(said, suspect, self._victim, _APART, self._apart, self._apart, Technique.NOT_MURDERER)

    def _with_consequences(self, parts: Way) -> Iterator[Part]:
        """The parts of a true claim, and what "with" implies: two suspects who were together are innocent."""
        meeting = parts[0]
        if not isinstance(meeting, Related) or meeting.claim.kind is not ClaimType.WITH:
            yield from parts
            return
        yield meeting
        yield from (attrs.evolve(part, companion=meeting.other) for part in parts if isinstance(part, Company))
        if self._victim not in (pair := (meeting.person, meeting.other)):
            yield from (self.not_murderer(suspect, meeting.said) for suspect in pair)

    def parts(self, said: Said, claim: Claim, *, deny: bool) -> Way:
        """The parts of a claim without its `not`; with `deny`, the opposite of each."""
        if (parts := self._parts.get(key := (said, claim, deny))) is None:
            parts = self._parts[key] = tuple(self._split(said, claim, deny))
        return parts

    def _split(self, source: Said, claim: Claim, deny: bool) -> Iterator[Part]:
        said, person, board = (source,), source.person, self._board
        if claim.kind in MASKS or claim.kind is ClaimType.ONLY_ON:
            yield Within(said, person, mask(claim, board) ^ (board.grid.all if deny else 0))
        if claim.other is not None:
            kind = ClaimType.WITH if claim.kind is ClaimType.ALONE_WITH else claim.kind
            relation = Claim(kind, side=claim.side, number=claim.number, negated=deny)
            yield self._related(said, person, self._numbers[claim.other], relation)
        if claim.kind in (ClaimType.ALONE, ClaimType.ALONE_WITH, ClaimType.WITH_OTHERS):
            others = 1 if claim.kind is ClaimType.ALONE_WITH else claim.number
            yield Company(said, person, others, not deny, board.grid, self._rooms)
        if claim.kind is ClaimType.ONLY_ON:
            yield Others(said, person, mask(claim, board), deny)

    def _related(self, said: tuple[Said, ...], person: int, other: int, claim: Claim) -> Related:
        return Related(said, person, other, claim, self._reach(claim), self._reach(claim.converse("")))

    def _reach(self, claim: Claim) -> Reach:
        if (key := (claim.kind, claim.side, claim.number, claim.negated)) not in self._reaches:
            self._reaches[key] = Reach(self._board, claim)
        return self._reaches[key]
