"""What each tier promises, and the check that a case keeps the promise."""

import enum
from collections.abc import Mapping

import attrs

from eventgame.mystery import liar
from eventgame.mystery.case import Case
from eventgame.mystery.claims import MASKS, RELATIONAL, Kind
from eventgame.mystery.deducer import exhaust
from eventgame.mystery.knowledge import Knowledge
from eventgame.mystery.steps import TOP_LEVEL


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
    SOLUTION_LOST = "solution-lost"  # the deducer ruled out the solution that the draft was made from: always a bug


@attrs.frozen
class Tier:
    name: str
    size: int
    lowest_level: int  # the hardest technique that a case needs is from this level
    highest_level: int  # to this one
    weights: Mapping[Kind, int]  # how readily each kind of claim is offered
    masks: range  # how many mask claims a case has
    relations: range
    offsets: int  # the most exact offsets in a case; they are the strongest claims, and the dullest

    @property
    def accomplice(self) -> bool:
        return self.highest_level == TOP_LEVEL

    @property
    def pinned(self) -> bool:
        """Whether a single mask claim anchors one chain of relations."""
        return self.masks == range(1, 2)


_MASKS = {
    Kind.IN: 6,
    Kind.BESIDE: 6,
    Kind.ON: 6,
    Kind.CORNER: 3,
    Kind.WALL: 3,
    Kind.HALF: 2,
    Kind.ROW: 1,
    Kind.COLUMN: 1,
}
_RELATIONS = {Kind.OFFSET: 8, Kind.DIRECTION: 8, Kind.WITH: 6, Kind.ALONE_WITH: 4, Kind.ALONE: 2}
# Only a narrow mask can pin a chain. Their weight is low, so that the pin is the lie no more often than by chance.
_PINS = {Kind.IN: 3, Kind.BESIDE: 3, Kind.ON: 3, Kind.ROW: 1, Kind.COLUMN: 1}
_CHAINED = _PINS | {kind: weight * 3 for kind, weight in _RELATIONS.items()}
_MIXED = _MASKS | _RELATIONS | {Kind.ONLY_ON: 2}
_ANY = range(100)

TIERS = {
    tier.name: tier
    for tier in (
        Tier("easy", 6, 1, 2, _MASKS, _ANY, range(1), 0),
        Tier("medium", 7, 3, 3, _MIXED, _ANY[3:], _ANY[2:], 2),
        Tier("hard", 8, 5, 5, _MIXED, _ANY[3:], _ANY[4:], 4),
        Tier("expert", 9, 5, 5, _CHAINED, range(1, 2), _ANY, 7),
    )
}


def claims_of(case: Case, kinds: frozenset[Kind]) -> int:
    return sum(claim.kind in kinds for sentence in case.testimony for claim in sentence)


def is_mixed(case: Case, tier: Tier) -> bool:
    return claims_of(case, MASKS) in tier.masks and claims_of(case, RELATIONAL) in tier.relations


def is_one_chain(case: Case) -> bool:
    """Whether relations join every suspect to every other, without going through the victim."""
    links = [
        {suspect, case.numbers[claim.other]}
        for suspect, sentence in enumerate(case.testimony)
        for claim in sentence
        if claim.other not in (None, case.people[case.victim]) and claim.other
    ]
    chain = {0}
    for _ in case.people:
        chain = chain.union(*(link for link in links if link & chain))
    return len(chain) == len(case.testimony)


def needs_its_pin(case: Case) -> bool:
    """Whether the deducer stalls once the mask claims are struck out."""
    testimony = tuple(tuple(claim for claim in sentence if claim.kind not in MASKS) for sentence in case.testimony)
    known = Knowledge(attrs.evolve(case, testimony=testimony))
    exhaust(known)
    return known.solution is None and not known.broken


def caught_at_a_glance(case: Case, suspect: int) -> bool:
    """Whether a sentence can be seen to be false before any other has been read."""
    known = Knowledge(case)
    exhaust(known, TOP_LEVEL - 1)
    return any(liar.clashes(known, [(suspect,)]))
