"""Makes cases: a short loop of drafts around the gate, which accounts for every draft that it throws away."""

from collections.abc import Iterator

import attrs

from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.generator import house, tiers
from eventgame.mystery.generator.dice import Dice
from eventgame.mystery.generator.drafting import Draft, Rejected
from eventgame.mystery.generator.tiers import TIERS, Rejection, Tier
from eventgame.mystery.solver.gate import Disagreement, Examination, Finding, examine
from eventgame.mystery.themes import bundled
from eventgame.mystery.themes.model import Theme

# A case takes a handful of attempts. This many in a row can fail only if the generator is broken.
MAX_ATTEMPTS = 2000


@attrs.frozen
class Attempt:
    case: Case  # as far as it got
    solution: Solution | None  # the one that it was made from
    rejection: Rejection | None = None
    examination: Examination | None = None  # of a case that was accepted
    bug: Disagreement | None = None


def generate(tier: str, seed: int, theme: Theme | None = None) -> tuple[Case, Solution]:
    """The case for a seed, which has passed the gate. Raises `Disagreement` if that shows up a bug.

    The theme, by default the manor, must have no `shortage` for the tier.
    """
    for attempt in attempts(tier, seed, theme):
        if attempt.bug is not None:
            raise attempt.bug
    assert attempt.solution is not None
    return attempt.case, attempt.solution


def attempts(tier: str, seed: int, theme: Theme | None = None) -> Iterator[Attempt]:
    """Every attempt at a seed's case. The last one is accepted.

    This goes on past a bug, so that the statistics can show which drafts it strikes.
    """
    for number in range(MAX_ATTEMPTS):
        attempt = _attempt(TIERS[tier], theme or bundled.theme(), Dice(f"{tier} {seed} {number}"))
        yield attempt
        if attempt.rejection is None:
            return
    raise RuntimeError(f"no {tier} case came of {MAX_ATTEMPTS} attempts")


def _attempt(tier: Tier, theme: Theme, dice: Dice) -> Attempt:
    case = house.silent_case(tier.size, tier.accomplice, theme, dice)
    if (squares := house.place_cast(case.board, dice)) is None:
        return Attempt(case, None, Rejection.NO_PLACEMENT)
    solution = Solution(squares, None)
    if tier.accomplice:
        murderer = case.murderer(solution)
        solution = Solution(squares, dice.pick([suspect for suspect in range(case.victim) if suspect != murderer]))
    draft = Draft(case, solution, tier, dice)
    try:
        draft.write()
        examination = _judge(draft.case, solution, tier)
    except Rejected as rejected:
        return Attempt(draft.case, solution, rejected.reason)
    except Disagreement as bug:
        return Attempt(draft.case, solution, Rejection.DISAGREEMENT, bug=bug)
    return Attempt(draft.case, solution, None, examination)


def _judge(case: Case, solution: Solution, tier: Tier) -> Examination:
    """Holds a finished draft to its tier's style, and puts it through the gate. Raises `Rejected` or `Disagreement`."""
    if not tiers.is_mixed(case, tier):
        raise Rejected(Rejection.UNMIXED)
    if solution.liar is not None and tiers.caught_at_a_glance(case, solution.liar):
        raise Rejected(Rejection.CAUGHT_AT_A_GLANCE)
    if tier.pinned and not tiers.is_one_chain(case):
        raise Rejected(Rejection.BROKEN_CHAIN)
    if tier.pinned and not tiers.needs_its_pin(case, solution):
        raise Rejected(Rejection.PIN_NOT_NEEDED)
    examination = examine(case)
    if examination.finding is Finding.UNDECIDED:
        raise Rejected(Rejection.UNCOUNTED)
    # A draft takes its steps in another order than the gate does, which on rare occasions gets further: see `exhaust`.
    if examination.finding is Finding.NEEDS_GUESSING and examination.solution == solution:
        raise Rejected(Rejection.STALLED)
    if examination.finding is not Finding.FAIR or examination.solution != solution:
        raise Disagreement(f"a draft was deduced to its own solution, but the gate finds {examination.finding}", case)
    if examination.reasoning.level < tier.lowest_level:
        raise Rejected(Rejection.TOO_EASY)
    return examination
