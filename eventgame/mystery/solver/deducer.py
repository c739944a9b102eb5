"""The deducer: it takes the easiest step that it can see, again and again, and never guesses."""

import itertools
import math
from collections.abc import Iterator

import attrs

from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.solver import counting, liar, techniques
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.steps import TOP_LEVEL, Step, grade, level

_COSTLY: tuple[techniques.Finder, ...] = (
    counting.board_counts,
    counting.room_sizes,
    techniques.room_counts,
    counting.line_counts,
    techniques.owned_lines,
    counting.blocking_squares,
)


@attrs.frozen
class Reasoning:
    steps: tuple[Step, ...]
    solution: Solution | None  # none if it stalled, or if it showed that there is none
    contradiction: bool

    @property
    def grade(self) -> int:
        return grade(self.steps)

    @property
    def level(self) -> int:
        return max((level(step.technique) for step in self.steps), default=0)


def deduce(case: Case) -> Reasoning:
    """Solve a case, told nothing."""
    known = Knowledge(case)
    steps = []
    while not known.broken and (step := next_step(known)):
        steps.append(step)
        known.apply(step)
    return Reasoning(tuple(steps), known.solution, known.broken)


def next_step(known: Knowledge, culprit: int | None = None) -> Step | None:
    """The most telling step of the easiest technique that has one. Naming the liar only makes it quicker."""

    def doubt_after(step: Step) -> tuple[int, int]:
        after = dict(enumerate(known.left)) | dict(step.cuts)
        liars = known.liars if step.liars is None else known.liars & step.liars
        return liars.bit_count(), math.prod(squares.bit_count() for squares in after.values())

    def near_clash(known: Knowledge) -> Iterator[Step]:
        return liar.clashes(known, liar.telling_groups(known, culprit))

    cheap = [find for find in _finders(TOP_LEVEL) if find not in _COSTLY]
    of_the_liar: list[techniques.Finder] = [liar.plain_verdicts, near_clash]
    # While nobody can be believed, a person turns to the lie before counting heads in empty rooms.
    nobody_cleared = known.liars.bit_count() == len(known.case.speakers)
    rest = [*of_the_liar, *_COSTLY] if nobody_cleared else [*_COSTLY, *of_the_liar]
    for find in (*cheap, *rest):
        if step := min(find(known), key=doubt_after, default=None):
            return step
    return next(liar.crowding_clashes(known, liar.telling_groups(known, culprit)), None)


def any_clash(known: Knowledge, culprit: int | None = None) -> Iterator[Step]:
    """The easiest clash that would clear somebody, if there is one."""
    groups = liar.telling_groups(known, culprit)
    return itertools.islice(itertools.chain(liar.clashes(known, groups), liar.crowding_clashes(known, groups)), 1)


def skim(known: Knowledge, top_level: int) -> None:
    """Take only the steps that are cheap to find, up to a level."""
    finders = [find for find in _finders(top_level) if find not in _COSTLY]
    while not known.broken and sum(_take(known, find) for find in finders):
        pass


def exhaust(known: Knowledge, top_level: int = TOP_LEVEL, clashes: techniques.Finder = any_clash) -> None:
    """Take every step up to a level, in whatever order is quickest, with a choice of which clashes to look for.

    This ends where `deduce` does, but for a rare square that would leave somebody no company: that is seen only while
    the companion's room is undecided.
    """
    costly = [find for find in _finders(top_level) if find in _COSTLY]
    if top_level == TOP_LEVEL:
        costly += [liar.plain_verdicts, clashes]
    skim(known, top_level)
    while not known.broken and any(_take(known, find) for find in costly):
        skim(known, top_level)


def _finders(top_level: int) -> list[techniques.Finder]:
    return [find for finders in techniques.LEVELS[:top_level] for find in finders]


def _take(known: Knowledge, find: techniques.Finder) -> bool:
    taken = False
    for step in find(known):
        known.apply(step)
        taken = True
    return taken
