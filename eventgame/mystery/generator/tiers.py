"""What each tier promises, and the check that a case keeps the promise."""

import enum
from collections.abc import Mapping

import attrs

from eventgame.mystery.case.claims import MASKS, RELATIONAL, BoardClueType, ClaimType
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.solver import liar
from eventgame.mystery.solver.counter import count
from eventgame.mystery.solver.deducer import any_clash, exhaust
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.steps import TOP_LEVEL


class Rejection(enum.StrEnum):
    """Why the generator threw a draft away."""

    NO_PLACEMENT = "no-placement"
    LIE_NOT_EXPOSED = "lie-not-exposed"
    STALLED = "stalled"
    TOO_EASY = "too-easy"
    UNMIXED = "unmixed"
    BROKEN_CHAIN = "broken-chain"
    PIN_NOT_NEEDED = "pin-not-needed"
    CAUGHT_AT_A_GLANCE = "caught-at-a-glance"
    UNCOUNTED = "uncounted"
    DISAGREEMENT = "disagreement"  # always a bug, which only the statistics go on past


@attrs.frozen
class Tier:
    name: str
    size: int
    lowest_level: int  # the hardest technique that a case needs is from this level
    highest_level: int  # to this one
    weights: Mapping[ClaimType, int]  # how readily each kind of claim is offered
    masks: range  # how many mask claims a case has
    relations: range
    offsets: int  # the most exact offsets in a case; they are the strongest claims, and the dullest
    liar_mentions: int = 0  # the most that others speak of the liar, in all but a few cases
    board_weights: Mapping[BoardClueType, int] = attrs.field(factory=dict)  # likewise for clues about the board

    @property
    def accomplice(self) -> bool:
        return self.highest_level == TOP_LEVEL

    @property
    def counts(self) -> bool:
        """Whether its cases may have counting clues."""
        return bool(self.board_weights)

    @property
    def pinned(self) -> bool:
        """Whether a single mask claim anchors one chain of relations."""
        return self.masks == range(1, 2)


# Bare rows and columns are strong and so are often chosen once offered, but they make poor testimony.
_MASKS = {
    ClaimType.IN: 20,
    ClaimType.BESIDE: 14,
    ClaimType.ON: 18,
    ClaimType.CORNER: 10,
    ClaimType.WALL: 8,
    ClaimType.HALF: 6,
}
_MASKS |= {ClaimType.ROW: 1, ClaimType.COLUMN: 1}
_RELATIONS = {
    ClaimType.OFFSET: 24,
    ClaimType.DIRECTION: 24,
    ClaimType.WITH: 18,
    ClaimType.ALONE_WITH: 12,
    ClaimType.ALONE: 6,
}
# Only a narrow mask can pin a chain. Their weight is low, as a case has only one.
_PINS = {ClaimType.IN: 3, ClaimType.BESIDE: 3, ClaimType.ON: 3, ClaimType.ROW: 1, ClaimType.COLUMN: 1}
_CHAINED = _PINS | _RELATIONS
_MIXED = _MASKS | _RELATIONS | {ClaimType.ONLY_ON: 6, ClaimType.WITH_OTHERS: 6}
_BOARD = {BoardClueType.EMPTY_ROOMS: 10, BoardClueType.ON: 10, BoardClueType.IN: 4}
_ANY = range(100)

TIERS = {
    tier.name: tier
    for tier in (
        Tier("easy", 6, 1, 2, _MASKS, masks=_ANY, relations=range(1), offsets=0),
        Tier("medium", 7, 3, 3, _MIXED, masks=_ANY[3:], relations=_ANY[2:], offsets=2, board_weights=_BOARD),
        Tier(
            "hard",
            8,
            5,
            5,
            _MIXED,
            masks=_ANY[3:],
            relations=_ANY[4:],
            offsets=4,
            liar_mentions=1,
            board_weights=_BOARD,
        ),
        Tier("expert", 9, 5, 5, _CHAINED, masks=range(1, 2), relations=_ANY, offsets=7, liar_mentions=2),
    )
}


def tier_of_size(size: int) -> str | None:
    """The name of the tier whose cases have a board of this size, if any has."""
    return next((tier.name for tier in TIERS.values() if tier.size == size), None)


def claims_of(case: Case, kinds: frozenset[ClaimType]) -> int:
    return sum(claim.kind in kinds for sentence in case.testimony for claim in sentence)


def is_mixed(case: Case, tier: Tier) -> bool:
    return claims_of(case, MASKS) in tier.masks and claims_of(case, RELATIONAL) in tier.relations


def is_one_chain(case: Case) -> bool:
    """Whether relations join every suspect to every other, without going through the victim."""
    links = [
        {suspect, case.numbers[claim.other]}
        for suspect, sentence in enumerate(case.testimony)
        for claim in sentence
        if claim.other and claim.other != case.people[case.victim]
    ]
    chain = {0}
    for _ in case.people:
        chain = chain.union(*(link for link in links if link & chain))
    return len(chain) == len(case.testimony)


def needs_its_pin(case: Case, solution: Solution) -> bool:
    """Whether the deducer stalls once the mask claims are struck out."""
    testimony = tuple(tuple(claim for claim in sentence if claim.kind not in MASKS) for sentence in case.testimony)
    known = Knowledge(attrs.evolve(case, testimony=testimony))
    culprit = solution.liar if known.case.solved_by(solution) else None  # the pin may have been the lie
    exhaust(known, clashes=lambda known: any_clash(known, culprit))
    return known.solution is None and not known.broken


def has_true_pin(case: Case, solution: Solution) -> bool:
    """Whether some honest suspect makes a mask claim, so that the chain has a place to start from."""
    honest = (sentence for suspect, sentence in enumerate(case.testimony) if suspect != solution.liar)
    return any(claim.kind in MASKS for sentence in honest for claim in sentence)


def needs_counting(case: Case, solution: Solution) -> bool:
    """Whether the case has a second solution once its counting clues are struck out.

    A count in the liar's sentence is left in, as striking out the lie would spoil any case.
    """
    uncounted = attrs.evolve(case, board_clues=())
    for suspect, sentence in enumerate(case.testimony):
        if suspect != solution.liar:
            uncounted = uncounted.saying(suspect, tuple(c for c in sentence if c.kind is not ClaimType.WITH_OTHERS))
    return uncounted != case and len(count(uncounted).solutions) > 1


def caught_at_a_glance(case: Case, suspect: int) -> bool:
    """Whether a sentence can be seen to be false before any other has been read."""
    known = Knowledge(case)
    exhaust(known, TOP_LEVEL - 1)
    return any(liar.clashes(known, [(suspect,)]))
