"""Figures on what the generator makes and on what it throws away, with the alarms that they should raise.

A gate keeps bad cases from players, but it also hides a generator that has stopped making some kind of good one.
"""

import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.claims import BoardClueType, ClaimType, holds, parts_hold
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.generator import tiers
from eventgame.mystery.generator.generate import attempts
from eventgame.mystery.generator.tiers import Rejection
from eventgame.mystery.play.english import english
from eventgame.mystery.solver.gate import Finding
from eventgame.mystery.solver.steps import Technique
from eventgame.mystery.themes.model import Theme

# Whose claim it is. The true half of a lie is kept apart, or it would hide the loss of false claims of its kind.
HONEST, LIAR, COVER = ROLES = ("honest", "liar", "cover")
_WHOSE = {HONEST: "honest", LIAR: "the liar's false"}

MIN_EXPERT_RELATIONAL_SENTENCES = 7
# In health the least favoured kind has about one offer in five accepted, so chance trips this under once in 1,000 runs.
_ENOUGH_OFFERS, _STARVED_BELOW = 40, 1 / 50
MIN_SHARE_NEEDING_A_COUNT = 1 / 3
# In health two cases in three need a counting clue, and the rarest sort is in one case in seven. With this many cases,
# chance trips either alarm about once in 1,000 runs, or less.
_ENOUGH_CASES = 60
COUNTING_SORTS = (ClaimType.WITH_OTHERS.value, *(kind.value for kind in BoardClueType))


@attrs.frozen
class Sample:
    """One seed's case, and the attempts that it took."""

    seconds: float
    rejections: Counter[Rejection]
    offered: Counter[tuple[str, ClaimType]]
    accepted: Counter[tuple[str, ClaimType]]
    techniques: Counter[Technique]
    grade: int
    unique: bool
    deducible: bool
    relational_sentences: int
    lie: tuple[bool, ...]  # whether each of its parts is true
    caught_at_a_glance: bool
    # The chance that a player who picks the suspect with the most of each has picked the liar.
    tells: dict[str, float]
    counting_clues: Counter[str]  # by their sort
    needs_counting: bool
    false_pin: bool


def sample(tier: str, seed: int, theme: Theme | None = None) -> Sample:
    started = time.process_time()
    *rejected, accepted = tried = list(attempts(tier, seed, theme))
    seconds = time.process_time() - started
    case, solution, examination = accepted.case, accepted.solution, accepted.examination
    assert solution is not None
    assert examination is not None
    liar = solution.liar
    return Sample(
        seconds,
        rejections=Counter(attempt.rejection for attempt in rejected if attempt.rejection),
        offered=Counter(claim for each in tried if each.solution for claim in _claims(each.case, each.solution)),
        accepted=Counter(_claims(case, solution)),
        techniques=Counter(step.technique for step in examination.reasoning.steps),
        grade=examination.reasoning.grade,
        unique=examination.count.solutions == (solution,),
        deducible=examination.finding is Finding.FAIR,
        relational_sentences=sum(any(claim.other for claim in sentence) for sentence in case.testimony),
        lie=tuple(_parts_of_the_lie(case, solution)),
        caught_at_a_glance=liar is not None and tiers.caught_at_a_glance(case, liar),
        tells={} if liar is None else _liar_giveaways(case, liar),
        counting_clues=_counting_clues(case),
        needs_counting=tiers.needs_counting(case, solution),
        false_pin=tiers.TIERS[tier].pinned and not tiers.has_true_pin(case, solution),
    )


def _counting_clues(case: Case) -> Counter[str]:
    said = [claim.kind for sentence in case.testimony for claim in sentence if claim.kind is ClaimType.WITH_OTHERS]
    return Counter(kind.value for kind in (*said, *(clue.kind for clue in case.board_clues)))


def _parts_of_the_lie(case: Case, solution: Solution) -> Iterator[bool]:
    if solution.liar is not None:
        for claim in case.testimony[solution.liar]:
            yield from parts_hold(claim, case.people[solution.liar], case.board, case.placement(solution))


def _claims(case: Case, solution: Solution) -> Iterator[tuple[str, ClaimType]]:
    placement = case.placement(solution)
    for suspect, sentence in enumerate(case.testimony):
        for claim in sentence:
            true = holds(claim, case.people[suspect], case.board, placement)
            yield HONEST if suspect != solution.liar else COVER if true else LIAR, claim.kind


def _liar_giveaways(case: Case, liar: int) -> dict[str, float]:
    mentions = Counter(claim.other for sentence in case.testimony for claim in sentence)
    measures = {
        "most_mentioned": [mentions[suspect] for suspect in case.people[: case.victim]],
        "most_claims": [len(sentence) for sentence in case.testimony],
        "most_words": [len(english(case).sentence(sentence).split()) for sentence in case.testimony],
    }
    return {name: (each[liar] == max(each)) / each.count(max(each)) for name, each in measures.items()}


def _share(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _spread(values: Sequence[float]) -> Data:
    lower, median, upper = statistics.quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
    figures = {"min": min(values), "q1": lower, "median": median, "q3": upper, "max": max(values)}
    return {name: round(value, 3) for name, value in (figures | {"mean": statistics.fmean(values)}).items()}


def _histogram(values: Iterable[int]) -> dict[str, int]:
    return {str(value): times for value, times in sorted(Counter(values).items())}


def summarise(tier: str, samples: Sequence[Sample]) -> Data:
    """The figures as plain data. `failures` is empty if nothing in them is alarming."""
    offered = sum((each.offered for each in samples), Counter[tuple[str, ClaimType]]())
    accepted = sum((each.accepted for each in samples), Counter[tuple[str, ClaimType]]())
    rejections = sum((each.rejections for each in samples), Counter[Rejection]())
    techniques = sum((each.techniques for each in samples), Counter[Technique]())
    kinds = {kind.value: total for kind in ClaimType if (total := sum(accepted[role, kind] for role in ROLES))}
    two_part = [each.lie for each in samples if len(each.lie) == 2]
    tells = [each.tells for each in samples if each.tells]
    measures = list(tells[0]) if tells else []
    figures = {
        "tier": tier,
        "count": len(samples),
        "unique": sum(each.unique for each in samples),
        "deducible": sum(each.deducible for each in samples),
        "relational_sentences": _spread([each.relational_sentences for each in samples]),
        "claims_per_board": _share(accepted.total(), len(samples)),
        "claims": kinds,
        "offset_share": _share(kinds.get(ClaimType.OFFSET, 0), accepted.total()),
        "two_part_lies": len(two_part),
        "half_true_share": _share(sum(map(any, two_part)), len(two_part)),
        "caught_at_a_glance": sum(each.caught_at_a_glance for each in samples),
        "false_pins": sum(each.false_pin for each in samples),
        "counting_clues": {sort: sum(each.counting_clues[sort] for each in samples) for sort in COUNTING_SORTS},
        "needs_counting_share": _share(sum(each.needs_counting for each in samples), len(samples)),
        "liar_is": {name: _share(sum(each[name] for each in tells), len(tells)) for name in measures},
        "grades": _spread([each.grade for each in samples]) | {"counts": _histogram(each.grade for each in samples)},
        "techniques": {technique.value: techniques[technique] for technique in Technique if techniques[technique]},
        "attempts": _spread([each.rejections.total() + 1 for each in samples]),
        "seconds": _spread([each.seconds for each in samples]),
        "rejections": {reason.value: rejections[reason] for reason in Rejection if rejections[reason]},
        "acceptance": {
            role: {
                kind.value: {"offered": offered[role, kind], "accepted": accepted[role, kind]}
                for kind in ClaimType
                if offered[role, kind]
            }
            for role in ROLES
        },
    }
    return figures | {"failures": list(_failures(figures))}


def _failures(figures: Data) -> Iterator[str]:
    for role, whose in _WHOSE.items():
        for kind, counts in figures["acceptance"][role].items():
            offered, accepted = counts["offered"], counts["accepted"]
            if offered >= _ENOUGH_OFFERS and accepted < offered * _STARVED_BELOW:
                yield f'{whose} "{kind}" claims are being thrown away: {offered} offered, {accepted} accepted'
    if bugs := figures["rejections"].get(Rejection.DISAGREEMENT):
        yield f"the deducer disagreed with the counter, or with a draft's own solution, on {bugs} drafts"
    if false_pins := figures["false_pins"]:
        yield f"in {false_pins} of the cases, the only claim about a place is the liar's"
    if tiers.TIERS[figures["tier"]].counts and figures["count"] >= _ENOUGH_CASES:
        yield from (
            f'no case has a count of the sort "{sort}"' for sort, n in figures["counting_clues"].items() if not n
        )
        if (share := figures["needs_counting_share"]) < round(MIN_SHARE_NEEDING_A_COUNT, 4):
            yield f"{share:.1%} of the cases need a counting clue, which is under a third"
    relational = figures["relational_sentences"]["mean"]
    if tiers.TIERS[figures["tier"]].pinned and relational < MIN_EXPERT_RELATIONAL_SENTENCES:
        yield f"a board has {relational} relational sentences, which is below {MIN_EXPERT_RELATIONAL_SENTENCES}"
