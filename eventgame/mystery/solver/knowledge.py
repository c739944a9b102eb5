"""What the deducer knows at one moment: the squares left to each person, and who may be lying."""

import copy
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

import attrs

from eventgame.mystery.case.board import bit_set
from eventgame.mystery.case.claims import ClaimType
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.solver.parts import Clause, ClauseCompiler, Company, Part, Related, open_ways, people_in
from eventgame.mystery.solver.steps import Step, Technique

P = TypeVar("P", bound=Part)


class Knowledge:
    def __init__(self, case: Case, reading: ClauseCompiler | None = None) -> None:
        self.case = case
        self.grid = case.board.grid
        self.reading = reading or ClauseCompiler(case)
        self.left = [case.board.open] * len(case.people)
        self.placed = 0  # the people whose row and column have been taken from the others
        self.liars = bit_set(case.speakers) if case.accomplice else 0
        self._parts: dict[type, list[Part]] = {}
        self._choices: list[Clause] = []
        self.reread()

    @property
    def broken(self) -> bool:
        """Whether the case has been shown to have no solution."""
        return 0 in self.left or (self.case.accomplice and not self.liars)

    @property
    def liar(self) -> int | None:
        return self.liars.bit_length() - 1 if self.liars.bit_count() == 1 else None

    @property
    def solution(self) -> Solution | None:
        if self.broken or self.liars.bit_count() > 1 or any(squares.bit_count() > 1 for squares in self.left):
            return None
        return Solution(tuple(squares.bit_length() - 1 for squares in self.left), self.liar)

    @property
    def companies(self) -> list[Company]:
        """The counts of somebody's company that are believed outright."""
        return [part for part in self._parts[Company] if isinstance(part, Company) and not part.barred]

    def allows(self, solution: Solution) -> bool:
        placed = all(squares >> square & 1 for squares, square in zip(self.left, solution.squares, strict=True))
        return placed and (solution.liar is None or bool(self.liars >> solution.liar & 1))

    def copy(self) -> "Knowledge":
        other = copy.copy(self)
        other.left = self.left.copy()
        return other

    def apply(self, step: Step) -> None:
        for person, squares in step.cuts:
            self.left[person] &= squares
        if step.technique is Technique.PLACED:
            self.placed |= 1 << step.people[0]
        if step.liars is not None:
            self.liars &= step.liars
            self.reread()

    def truth(self, suspect: int) -> list[Clause]:
        return self.reading.truth(suspect, self.case.testimony[suspect])

    def lie(self, suspect: int) -> list[Clause]:
        return self.reading.lie(suspect, self.case.testimony[suspect])

    def reread(self) -> None:
        """Rebuild the constraints from the rules, the facts, cleared suspects' sentences and a known lie's opposite."""
        self.counting = self.case.has_counting_clues  # whether the techniques for counting clues apply
        clauses: list[Clause] = []
        for person, facts in enumerate(self.case.facts):
            clauses += self.reading.truth(person, facts, fact=True) if facts else ()
        for suspect in self.case.speakers:
            if not self.liars >> suspect & 1:
                clauses += self.truth(suspect)
        if (liar := self.liar) is not None:
            clauses += [*self.lie(liar), ((self.reading.not_murderer(liar),),)]
        self.believe(clauses)

    def believe(self, clauses: list[Clause]) -> None:
        """Reason from these clauses, and from the rule of the victim's room."""
        self._parts, self._choices = {}, []
        for clause in clauses:
            if len(clause) > 1:
                self._choices.append(clause)
                continue
            for part in clause[0]:
                self._parts.setdefault(type(part), []).append(part)
        counts = self._parts.setdefault(Company, [])
        counts.append(self.reading.victims_rule)
        related = [part for part in self._parts.get(Related, ()) if isinstance(part, Related)]
        if self.counting:
            counts += [shared for count in self.companies for shared in _shared(count, related)]
        if innocent := [part for part in related if part.technique is Technique.NOT_MURDERER]:
            said = tuple(dict.fromkeys(said for part in innocent for said in part.said))
            counts.append(self.reading.victims_room(tuple(part.person for part in innocent), said))

    def steps_from(self, sort: type[P], follow: Callable[[P], Iterator[Step]] | None = None) -> Iterator[Step]:
        """What follows from the believed parts of one sort: their own steps, or those that `follow` finds."""
        left = self.left
        for firm in cast("list[P]", self._parts.get(sort, ())):
            yield from follow(firm) if follow else firm.steps(left)
        for clause in self._choices:
            ways = open_ways(clause, left) or [clause[0]]
            if len(ways) > 1:
                continue
            for part in ways[0]:
                if isinstance(part, sort):
                    yield from (_last_way(step, clause) for step in (follow(part) if follow else part.steps(left)))


def _shared(count: Company, related: list[Related]) -> Iterator[Company]:
    """A count of somebody's company again, for both them and each person who is known to have been with them."""
    if count.companion is not None or not count.said:
        return
    for meeting in related:
        pair = (meeting.person, meeting.other)
        if meeting.claim.kind is ClaimType.WITH and not meeting.claim.negated and count.person in pair:
            for person, companion in (pair, pair[::-1]):
                yield attrs.evolve(count, said=(*count.said, *meeting.said), person=person, companion=companion)


def _last_way(step: Step, clause: Clause) -> Step:
    """The step with its further premises: every other way for the clause to hold is closed."""
    others = [attrs.evolve(said, closed=True) for way in clause for part in way for said in part.said]
    others.remove(attrs.evolve(step.said[0], closed=True))
    return attrs.evolve(step, said=(*step.said, *dict.fromkeys(others)), also=people_in([clause]))
