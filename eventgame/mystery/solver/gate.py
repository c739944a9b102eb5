"""The gate: a case passes if the deducer, told nothing, finishes, and the counter finds that solution and no other."""

import enum

import attrs

from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.solver.counter import DEFAULT_BUDGET_NODES, Count, count
from eventgame.mystery.solver.deducer import Reasoning, deduce


class Disagreement(Exception):
    """Two readings of the rules differ. That is a bug in eventgame, never a fault of the case."""

    def __init__(self, cause: str, case: Case) -> None:
        super().__init__(cause, case)
        self.cause, self.case = cause, case

    def __str__(self) -> str:
        return f'the solvers disagree on "{self.case.title}": {self.cause}'


class Finding(enum.StrEnum):
    FAIR = "fair"
    NO_SOLUTION = "no-solution"
    AMBIGUOUS = "ambiguous"
    NEEDS_GUESSING = "needs-guessing"
    UNDECIDED = "undecided"


SUMMARIES = {
    Finding.FAIR: "it has exactly one solution, which can be reached without guessing",
    Finding.NO_SOLUTION: "it has no solution",
    Finding.AMBIGUOUS: "it has more than one solution",
    Finding.NEEDS_GUESSING: "it has exactly one solution, but that cannot be reached without guessing",
    Finding.UNDECIDED: "its solutions could not be counted within the budget",
}


@attrs.frozen
class Examination:
    finding: Finding
    reasoning: Reasoning
    count: Count

    @property
    def solution(self) -> Solution | None:
        """The solution, if there is exactly one."""
        return self.count.solutions[0] if self.finding in (Finding.FAIR, Finding.NEEDS_GUESSING) else None


def examine(case: Case, budget: int = DEFAULT_BUDGET_NODES) -> Examination:
    """Run both solvers. Raises `Disagreement`."""
    reasoning, counted = deduce(case), count(case, budget=budget)
    found = counted.solutions
    if reasoning.contradiction and found:
        raise Disagreement("the deducer finds no solution, but the counter has one", case)
    if reasoning.solution is not None:
        if any(solution != reasoning.solution for solution in found):
            raise Disagreement("the counter has a solution that the deducer ruled out", case)
        if counted.complete and not found:
            raise Disagreement("the deducer has a solution, but the counter finds none", case)
    return Examination(_finding(reasoning, counted), reasoning, counted)


def _finding(reasoning: Reasoning, counted: Count) -> Finding:
    if reasoning.contradiction:  # a proof in itself, even if the counter ran out of nodes
        return Finding.NO_SOLUTION
    if not counted.complete:
        return Finding.UNDECIDED
    if len(counted.solutions) != 1:
        return Finding.AMBIGUOUS if counted.solutions else Finding.NO_SOLUTION
    return Finding.NEEDS_GUESSING if reasoning.solution is None else Finding.FAIR
