"""A contest's teams: where their matches are, what each is dealt, and what each must record to keep up."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Hashable, Sequence

from eventgame.contest.rules import Contest, Settings
from eventgame.events import ClockSet, Enrolled, Key, Notice
from eventgame.reducer import Replay, Rules
from eventgame.timekeeping import Phase

# No vowels, so that a code spells no word, and nothing that looks like a digit or another letter.
_CODE_LETTERS = "BCDFGHJKLMNPQRTVWXYZ"
_CODE_LENGTH = 6
# Enough to deal several secrets of a few entries each without a repeat, in a few milliseconds.
_DEALS = 1_000


def new_code(entropy: bytes) -> str:
    """From eight bytes or more."""
    number, base = int.from_bytes(entropy), len(_CODE_LETTERS)
    return "".join(_CODE_LETTERS[number // base**place % base] for place in range(_CODE_LENGTH))


def contest_id(code: str) -> str:
    """The id of the contest's own log. Case, spaces and dashes in a code make no difference."""
    plain = "".join(code.upper().replace("-", " ").split())
    return hashlib.sha256(f"contest {plain}".encode()).hexdigest()[:16]


def match_id(contest_seed: bytes, team: int) -> str:
    return _derive(contest_seed, f"match {team}")[:8].hex()


def match_seed(contest_seed: bytes, team: int, deal: int) -> bytes:
    return _derive(contest_seed, f"seed {team} {deal}")


def watch_token(contest_seed: bytes, team: int) -> str:
    """The token with which the host watches a team."""
    return f"{match_id(contest_seed, team)}.{_derive(contest_seed, f'watch {team}')[:20].hex()}"


def _derive(seed: bytes, purpose: str) -> bytes:
    return hmac.digest(seed, purpose.encode(), "sha256")


class Dealer:
    """Chooses each new team's seed, so that no two teams draw the same secret while there are enough to go round."""

    def __init__(self, rules: Rules, contest_seed: bytes) -> None:
        self._rules, self._seed = rules, contest_seed
        self._dealt: list[Counter[Hashable]] = [Counter() for _ in self._draws(0, 0)]  # for each secret
        self._teams_counted = 0

    def deal(self, contest: Contest) -> int:
        """The `deal` for the contest's next team."""
        for number in range(self._teams_counted + 1, len(contest.teams) + 1):
            for counts, (draw, _) in zip(self._dealt, self._draws(number, contest.teams[number - 1].deal), strict=True):
                counts[draw] += 1
        self._teams_counted = max(self._teams_counted, len(contest.teams))

        def repeats(deal: int) -> int:
            """Of the secrets that have a draw which no team has yet, how many this deal repeats all the same."""
            pairs = zip(self._dealt, self._draws(len(contest.teams) + 1, deal), strict=True)
            return sum(draw in counts and len(counts) < ways for counts, (draw, ways) in pairs)

        best, fewest = 0, len(self._dealt) + 1
        for deal in range(_DEALS):
            best, fewest = min((best, fewest), (deal, repeats(deal)), key=lambda each: each[1])
            if not fewest:
                break
        return best

    def _draws(self, team: int, deal: int) -> Sequence[tuple[Hashable, int]]:
        return self._rules.game.draws(self._rules.edition, match_seed(self._seed, team, deal))


def enrolment(settings: Settings, contest: str, team: int, at: int, keys: tuple[Key, ...]) -> Enrolled:
    return Enrolled(1, at, contest, team, settings.hints, settings.hint_cost, settings.team_size, keys)


def next_to_catch_up(contest: Contest, replay: Replay, at: int) -> ClockSet | Notice | None:
    """The next record that a team's match lacks, or none if it agrees with its contest."""
    clock, team, seq = replay.clock, replay.team, replay.seq + 1
    assert clock is not None
    assert team is not None
    number = team.enrolled.team
    entrant, wanted = contest.teams[number - 1], contest.clock
    since, spent = max((wanted.since, wanted.spent), entrant.extended)
    allowed = None if wanted.allowed is None else wanted.allowed + entrant.extra
    agrees = (clock.phase, clock.since, clock.spent, clock.allowed) == (wanted.phase, since, spent, allowed)
    if team.name != entrant.name or not (agrees or clock.phase is Phase.OVER):
        waited = 0 if team.name else wanted.waited  # only its first record of the clock finds a team with no name
        return ClockSet(seq, at, wanted.phase.value, since, spent, allowed, entrant.name, waited)
    for index in range(team.notices[-1].number if team.notices else 0, len(contest.notices)):
        if (notice := contest.notices[index]).team in (None, number):
            return Notice(seq, at, index + 1, notice.text, to_all=notice.team is None)
    return None
