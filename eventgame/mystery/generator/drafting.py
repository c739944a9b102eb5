"""Writes testimony for a placement that is already fixed: a lie and what exposes it, then enough truth to finish."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import attrs

from eventgame.mystery.case.board import SIDES, bit_set
from eventgame.mystery.case.claims import MASKS, RELATIONAL, BoardClue, BoardClueType, Claim, ClaimType, holds, mask
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.generator.dice import Dice
from eventgame.mystery.generator.tiers import Rejection, Tier, caught_at_a_glance, claims_of, is_mixed, is_one_chain
from eventgame.mystery.solver import liar
from eventgame.mystery.solver.counter import count
from eventgame.mystery.solver.deducer import exhaust, skim
from eventgame.mystery.solver.gate import Disagreement
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.parts import ClauseCompiler
from eventgame.mystery.solver.steps import Step

# Budgets are in tries, never in seconds, so that a seed gives the same case on every machine.
_WITNESS_TRIES = 60
_CLAIMS_COMPARED = 10
_REWRITES = 12
_CLAIMS_PER_SENTENCE = 2
_LONGEST_OFFSET = 4
_MOST_OTHERS = 3
_BOARD_CLUES_TRIED = 4
# In choosing a claim, clearing one more suspect is worth as much as leaving this many times fewer placements.
_WORTH_OF_CLEARING = 200

SpokenClaim = tuple[int, Claim]  # a claim with its speaker


class Rejected(Exception):
    def __init__(self, reason: Rejection) -> None:
        super().__init__(reason)
        self.reason = reason


def _sayable(case: Case, speaker: int) -> Iterator[Claim]:
    """All that a suspect might say, true or not. Nobody admits to having been with the victim."""
    board = case.board
    yield from (Claim(ClaimType.IN, room.id) for room in board.rooms)
    yield from (
        Claim(kind, number=line + 1) for kind in (ClaimType.ROW, ClaimType.COLUMN) for line in range(board.size)
    )
    yield from (Claim(kind, side=side) for kind in (ClaimType.HALF, ClaimType.WALL) for side in SIDES)
    yield from (
        Claim(ClaimType.CORNER),
        Claim(ClaimType.CORNER, negated=True),
        Claim(ClaimType.WALL, negated=True),
        Claim(ClaimType.ALONE),
    )
    yield from (Claim(ClaimType.WITH_OTHERS, number=others + 1) for others in range(_MOST_OTHERS))
    for thing in board.objects:
        kinds = (ClaimType.BESIDE,) if thing.blocks else (ClaimType.BESIDE, ClaimType.ON, ClaimType.ONLY_ON)
        yield from (Claim(kind, thing.id) for kind in kinds)
    for other in case.people[:speaker] + case.people[speaker + 1 : case.victim]:
        yield from _relations_to(other)


@functools.lru_cache(64)
def _relations_to(other: str) -> tuple[Claim, ...]:
    claims = [Claim(ClaimType.WITH, other), Claim(ClaimType.ALONE_WITH, other)]
    for side in SIDES:
        claims.append(Claim(ClaimType.DIRECTION, other, side))
        claims += [Claim(ClaimType.OFFSET, other, side, gap + 1) for gap in range(_LONGEST_OFFSET)]
    return tuple(claims)


def _true_of_the_board(case: Case, solution: Solution) -> Iterator[BoardClue]:
    """The counts that could be given. An empty room is left to the count of them: "0 in hall" counts nothing."""
    board = case.board
    clues = [BoardClue(BoardClueType.EMPTY_ROOMS, 0)]
    clues += [BoardClue(BoardClueType.ON, 0, thing.id) for thing in board.objects if not thing.blocks]
    clues += [BoardClue(BoardClueType.IN, 0, room.id) for room in board.rooms]
    for clue in clues:
        if (number := clue.found(board, solution.squares)) or not clue.target:
            yield attrs.evolve(clue, number=number)


class Draft:
    """One try at a case. `write` may raise `Rejected` or `Disagreement`, and leaves `case` as far as it got."""

    def __init__(self, case: Case, solution: Solution, tier: Tier, dice: Dice) -> None:
        self.case, self.solution = case, solution
        self._tier, self._dice, self._reading = tier, dice, ClauseCompiler(case)
        self._planted: list[SpokenClaim] = []  # these are never taken out again
        self._doubted: tuple[int, ...] = ()  # the speakers of the planted clash
        # The liar can be placed only by what others say, and left alone would be the one most spoken of.
        self._most_mentions = tier.liar_mentions if dice.percent(85) else len(case.people)
        self._true: list[SpokenClaim] = []
        self._false: list[SpokenClaim] = []
        placement = case.placement(solution)
        for speaker in range(case.victim):
            for claim in _sayable(case, speaker):
                if claim.kind in tier.weights:
                    true = holds(claim, case.people[speaker], case.board, placement)
                    (self._true if true else self._false).append((speaker, claim))

    def write(self) -> None:
        if self.solution.liar is not None:
            self._plant_lie(self.solution.liar)
        if self._tier.pinned and not claims_of(self.case, MASKS):
            self._plant_anchor_claim()
        self._complete()
        self._prune()
        if self._tier.counts:
            self._trade_for_counts()
        self._sort_sentences()

    def _plant(self, offers: Sequence[SpokenClaim]) -> None:
        for offer in offers:
            self.case = _with(self.case, offer)
        self._planted += offers

    def _plant_lie(self, culprit: int) -> None:
        dice = self._dice
        false = [offer for offer in self._false if offer[0] == culprit]
        self._plant(lie := self._one(self.case, false))
        # The liar says as much as anyone else, and more often than not half of it is true.
        if dice.percent(65):
            source = self._true if dice.percent(70) else false
            if self._tier.pinned:  # a pin that went with some other lie could never be used
                source = [offer for offer in source if offer[1].kind in RELATIONAL]
            self._plant(self._one(self.case, (offer for offer in source if offer[0] == culprit)))
        if caught_at_a_glance(self.case, culprit):
            raise Rejected(Rejection.CAUGHT_AT_A_GLANCE)
        named = self._people(lie[0])
        for _ in range(_WITNESS_TRIES):
            if witnesses := self._witnesses(culprit, named | {dice.below(self.case.victim)}):
                self._plant(witnesses)
                self._doubted = tuple(sorted({speaker for speaker, _ in self._planted}))
                return
        raise Rejected(Rejection.LIE_NOT_EXPOSED)

    def _witnesses(self, culprit: int, circle: set[int]) -> list[SpokenClaim]:
        """One or two true claims among a few people that cannot hold together with the lie, if the dice find them."""
        pool = [offer for offer in self._true if offer[0] != culprit and self._people(offer) <= circle]
        case, chosen = self.case, []
        for _ in range(2):
            for offer in self._one(case, pool):
                case = _with(case, offer)
                chosen.append(offer)
        known = Knowledge(case, self._reading)
        clash = next(liar.clashes(known, [tuple(case.speakers)]), None)
        if clash is None:
            return []
        cited = [(said.person, case.testimony[said.person][said.number]) for said in clash.said]
        return [offer for offer in chosen if offer in cited]

    def _plant_anchor_claim(self) -> None:
        board = self.case.board
        narrow = [
            (speaker, claim)
            for speaker, claim in self._true
            if claim.kind in MASKS and not claim.negated
            if (mask(claim, board) & board.open).bit_count() <= board.size + 3
        ]
        self._plant(self._one(self.case, narrow))

    def _people(self, offer: SpokenClaim) -> set[int]:
        speaker, claim = offer
        return {speaker} if claim.other is None else {speaker, self.case.numbers[claim.other]}

    def _drawn(self, case: Case, offers: Iterable[SpokenClaim]) -> Iterator[SpokenClaim]:
        """Yield the claims that fit, at random: first a type of claim by the tier's weights, then a claim of it."""
        by_kind: dict[ClaimType, list[SpokenClaim]] = {}
        for offer in offers:
            by_kind.setdefault(offer[1].kind, []).append(offer)
        while by_kind:
            kind = self._dice.weighted({kind: self._tier.weights[kind] for kind in by_kind})
            alike = by_kind[kind]
            while alike:
                if self._fits(case, offer := alike.pop(self._dice.below(len(alike)))):
                    yield offer
                    break
            if not alike:
                del by_kind[kind]

    def _one(self, case: Case, offers: Iterable[SpokenClaim]) -> list[SpokenClaim]:
        return list(itertools.islice(self._drawn(case, offers), 1))

    def _fits(self, case: Case, offer: SpokenClaim) -> bool:
        """Whether the tier's style has room for a claim, and it would not merely repeat another."""
        speaker, claim = offer
        sentence = case.testimony[speaker]
        if len(sentence) == _CLAIMS_PER_SENTENCE or any(_same_topic(claim, said) for said in sentence):
            return False
        if self.solution.liar is not None and claim.other == case.people[self.solution.liar]:
            mentions = sum(said.target == claim.other for sentence in case.testimony for said in sentence)
            if mentions >= self._most_mentions:
                return False
        if claim.kind is ClaimType.OFFSET:
            return claims_of(case, frozenset({ClaimType.OFFSET})) < self._tier.offsets
        if self._tier.pinned and claim.kind not in RELATIONAL:
            # The pin is the only claim about a place, so it is never the liar's: a player could start from nothing.
            spare = claim.kind not in MASKS or not (claims_of(case, MASKS) or speaker == self.solution.liar)
            return spare and all(said.kind in RELATIONAL for said in sentence)
        return True

    def _solve(self, case: Case) -> Knowledge:
        """How far the deducer gets.

        To save time it starts with only the planted speakers under suspicion. The gate gives no such help.
        """
        known = Knowledge(case, self._reading)
        known.liars &= bit_set(self._doubted)
        known.reread()
        return self._deduce_until_stuck(known)

    def _preview_claim(self, so_far: Knowledge, offer: SpokenClaim) -> Knowledge:
        """What one more claim leads to straight away."""
        known = so_far.copy()
        known.case = _with(known.case, offer)
        known.reread()
        skim(known, self._tier.highest_level)
        return known

    def _deduce_until_stuck(self, known: Knowledge) -> Knowledge:
        exhaust(known, self._tier.highest_level, self._catch)
        if not known.allows(self.solution):
            raise Disagreement("the deducer ruled out the solution that a draft was made from", known.case)
        return known

    def _catch(self, known: Knowledge) -> Iterator[Step]:
        """Look for one contradiction only: the liar's sentence against the squares that are left."""
        if known.liars.bit_count() > 1 and self.solution.liar is not None:
            yield from liar.clashes(known, [(self.solution.liar,)])

    def _complete(self) -> None:
        """Fill the sentences; then, while the deducer stalls, take a few claims out and fill them again."""
        best = self._fill(self.case)
        for _ in range(_REWRITES):
            self.case = best.case
            if best.solution is not None:
                return
            case = best.case
            for offer in self._dice.shuffled(self._removable())[:3]:
                case = _without(case, offer)
            best = min(self._fill(case), best, key=_uncertainty)
        self.case = best.case
        if best.solution is None:
            raise Rejected(Rejection.STALLED)

    def _fill(self, case: Case) -> Knowledge:
        known = self._solve(case)
        while known.solution is None or not all(known.case.testimony):
            case = known.case
            lengths = {who: len(said) for who, said in enumerate(case.testimony) if who != self.solution.liar}
            wanted = 1 if 0 in lengths.values() else _CLAIMS_PER_SENTENCE  # the silent speak first
            offers = [offer for offer in self._true if lengths.get(offer[0], wanted) < wanted]
            telling = filter(functools.partial(self._says_something, known), self._drawn(case, offers))
            if not (sample := list(itertools.islice(telling, _CLAIMS_COMPARED)) or self._one(case, offers)):
                break
            known = self._deduce_until_stuck(
                min((self._preview_claim(known, offer) for offer in sample), key=_uncertainty)
            )
        return known

    def _says_something(self, known: Knowledge, offer: SpokenClaim) -> bool:
        clauses = self._reading.truth(offer[0], (offer[1],))
        return any(any(part.steps(known.left)) for clause in clauses for part in clause[0])

    def _removable(self) -> list[SpokenClaim]:
        said = [(speaker, claim) for speaker, sentence in enumerate(self.case.testimony) for claim in sentence]
        return [offer for offer in said if offer not in self._planted]

    def _prune(self) -> None:
        """Take out what the deducer does not need, exact offsets first, while the style allows."""
        tier = self._tier
        for offer in sorted(
            self._dice.shuffled(self._removable()), key=lambda offer: offer[1].kind is not ClaimType.OFFSET
        ):
            case = _without(self.case, offer)
            kept = case.testimony[offer[0]]
            in_style = kept and is_mixed(case, tier)
            if tier.pinned:
                in_style = in_style and is_one_chain(case) and any(claim.kind in RELATIONAL for claim in kept)
            if in_style and self._solve(case).solution is not None:
                self.case = case

    def _trade_for_counts(self) -> None:
        """Trade one claim for counting clues that the case then cannot do without, if any claim will."""
        for offer in self._dice.shuffled(self._removable()):
            if case := self._traded(offer):
                self.case = case
                return

    def _traded(self, offer: SpokenClaim) -> Case | None:
        """The case with a counting clue in place of a claim, if one of a few will do."""
        speaker = offer[0]
        weakened = _without(self.case, offer)
        others = [each for each in self._true if each[0] == speaker and each != offer]
        counts = [each for each in others if each[1].kind is ClaimType.WITH_OTHERS and self._fits(weakened, each)]
        own = [_with(weakened, each) for each in counts]
        if own and not weakened.testimony[speaker]:
            trades = [*own, *self._with_board_clues(own[0])]
        else:
            if not weakened.testimony[speaker]:  # nobody is left silent, and a claim drawn blind is seldom as strong
                for filler in self._one(weakened, others):
                    weakened = _with(weakened, filler)
            trades = [*own, *self._with_board_clues(weakened)]
        if not (trades and all(trades[0].testimony) and is_mixed(weakened, self._tier)):
            return None
        if (stalled := self._solve(weakened)).solution is not None:
            return None
        for case in trades:
            known = stalled.copy()
            known.case = case
            known.reread()
            if self._deduce_until_stuck(known).solution is not None:
                return case if len(count(weakened).solutions) > 1 else None
        return None

    def _with_board_clues(self, case: Case) -> Iterator[Case]:
        """Yield the case with each of a few true clues about the board."""
        pool = list(_true_of_the_board(case, self.solution))
        for _ in range(min(len(pool), _BOARD_CLUES_TRIED)):
            kind = self._dice.weighted({clue.kind: self._tier.board_weights[clue.kind] for clue in pool})
            pool.remove(clue := self._dice.pick([clue for clue in pool if clue.kind is kind]))
            yield attrs.evolve(case, board_clues=(clue,))

    def _sort_sentences(self) -> None:
        """The order of a sentence's claims must not show which was planted."""
        sentences = tuple(tuple(sorted(sentence, key=_reading_order)) for sentence in self.case.testimony)
        self.case = attrs.evolve(self.case, testimony=sentences)


def _reading_order(claim: Claim) -> tuple[int, str]:
    return list(ClaimType).index(claim.kind), str(claim)


def _same_topic(one: Claim, other: Claim) -> bool:
    if one.kind in RELATIONAL and other.kind in RELATIONAL and one.side and other.side:
        return one.target == other.target and SIDES[one.side].index(0) == SIDES[other.side].index(0)
    topics = (
        {ClaimType.WITH, ClaimType.ALONE_WITH, ClaimType.ALONE, ClaimType.WITH_OTHERS},
        {ClaimType.ON, ClaimType.ONLY_ON},
        {ClaimType.WALL, ClaimType.CORNER},
    )
    return one.kind is other.kind or any({one.kind, other.kind} <= topic for topic in topics)


def _with(case: Case, offer: SpokenClaim) -> Case:
    return case.saying(offer[0], (*case.testimony[offer[0]], offer[1]))


def _without(case: Case, offer: SpokenClaim) -> Case:
    return case.saying(offer[0], tuple(claim for claim in case.testimony[offer[0]] if claim != offer[1]))


def _uncertainty(known: Knowledge) -> int:
    placements = math.prod(squares.bit_count() for squares in known.left)
    return placements * math.prod([_WORTH_OF_CLEARING] * known.liars.bit_count())
