"""A match's countdown and, in a contest, its team's standing. Both follow from the log alone, as the state does."""

import enum
from typing import Any

import attrs

from eventgame.events import Carried, ClockSet, Enrolled, Notice, Played, Rang, Record, Reseated, Said
from eventgame.kind import AnyGame, Progress, Turn

# How many of a team's wrong guesses its host is shown.
_GUESSES_KEPT = 8


class Phase(enum.StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    AWAY = "away"  # outside a contest: stopped, since no player is connected. Clients are told "paused"
    OVER = "over"


class OutOfTurn(Exception):
    """A record does not fit the clock or the team as they stand."""


@attrs.frozen
class Clock:
    """All its times are in milliseconds."""

    phase: Phase = Phase.WAITING
    since: int = 0  # when it was last set, since 1970
    spent: int = 0  # how long it had run by then
    allowed: int | None = None  # none for no limit
    penalties: int = 0
    waited: int = 0  # how much of `spent` came after time was up, and before the host gave more
    rung: frozenset[int] = frozenset()  # the alarms that have been told, by the seconds left. 0 is the end

    def spent_at(self, at: int) -> int:
        return self.spent + (max(0, at - self.since) if self.phase is Phase.RUNNING else 0)

    def used_at(self, at: int) -> int:
        return self.spent_at(at) - self.waited

    def left_at(self, at: int) -> int | None:
        """Negative once time is up."""
        return None if self.allowed is None else self.allowed - self.penalties - self.used_at(at)

    def is_out_at(self, at: int) -> bool:
        return (left := self.left_at(at)) is not None and left <= 0

    def in_phase(self, phase: Phase, at: int) -> "Clock":
        return attrs.evolve(self, phase=phase, since=at, spent=self.spent_at(at))

    def set(self, phase: Phase, since: int, spent: int, allowed: int | None) -> "Clock":
        """More time for a clock that has run out counts from now, and not from when it ran out."""
        clock = attrs.evolve(self, phase=phase, since=since, spent=spent)
        if allowed != self.allowed:
            overdue = max(0, -(clock.left_at(since) or 0))
            clock = attrs.evolve(clock, allowed=allowed, waited=self.waited + overdue)
        return clock if clock.is_out_at(since) else attrs.evolve(clock, rung=self.rung - {0})

    def next_alarm(self, alarms: tuple[int, ...]) -> tuple[int, int] | None:
        """When the next alarm is due, and its seconds left. One that is past from the very start is never told."""
        if self.phase is not Phase.RUNNING or self.allowed is None or 0 in self.rung:
            return None
        untold = [left for left in (*alarms, 0) if left not in self.rung and 1000 * left < self.allowed]
        left = max(untold, default=0)
        return self.since + (self.left_at(self.since) or 0) - 1000 * left, left


@attrs.frozen
class Team:
    enrolled: Enrolled
    name: str = ""
    notices: tuple[Notice, ...] = ()
    steps: tuple[str, ...] = ()
    last_step_at: int = 0  # on its clock
    hints: int = 0  # that it asked for
    hosts_hints: int = 0
    wrong_guesses: int = 0
    latest_guesses: tuple[tuple[str, str], ...] = ()  # where each was tried, and what it was
    call: str | None = None  # its call for help, until the host answers
    outcome: str | None = None  # "won", "lost" or "finished"
    unseated: frozenset[int] = frozenset()  # players who were removed, or moved to another team


def phase_of(clock: Clock, team: Team | None, at: int) -> Phase:
    """As clients are told it. Only in a contest does play stop when time is up."""
    if team is not None and clock.is_out_at(at):
        return Phase.OVER
    return Phase.PAUSED if clock.phase is Phase.AWAY else clock.phase


def first_clock(game: AnyGame, edition: Any) -> Clock | None:
    allowed = game.countdown(edition).milliseconds
    return None if allowed is None else Clock(allowed=allowed)


def after_record(
    game: AnyGame,
    edition: Any,
    clock: Clock | None,
    team: Team | None,
    record: Record,
    turn: Turn[Any, Any, Any] | None,
) -> tuple[Clock | None, Team | None]:
    """The clock and the team once a record has been added. Raises `OutOfTurn`."""
    if isinstance(record, Enrolled):
        if record.seq != 1:
            raise OutOfTurn("a match joins a contest only as it begins")
        return Clock(), Team(record)
    if isinstance(record, Carried) and team is None:
        fresh = first_clock(game, edition)
        return attrs.evolve(clock, allowed=fresh.allowed) if clock and fresh else fresh, None
    if clock is None:  # under `replay --rules`, a log may have a countdown that the rules lack
        return None, None
    match record:
        case Played() if turn is not None:
            return _after_turn(game, edition, clock, team, turn)
        case ClockSet():
            if clock.phase is not Phase.OVER:
                clock = attrs.evolve(clock, waited=clock.waited + record.waited_ms)
                clock = clock.set(Phase(record.phase), record.since, record.spent_ms, record.allowed_ms)
            team = team and attrs.evolve(team, name=record.team)
        case Rang(left=left):
            if team is not None and (left in clock.rung or (clock.left_at(record.at) or 0) > 1000 * left):
                raise OutOfTurn("its alarm is not due")
            clock = attrs.evolve(clock, rung=clock.rung | {left})
        case Notice() if team is not None:
            team = attrs.evolve(team, notices=(*team.notices, record), call=team.call if record.to_all else None)
        case Said(to_host=True) if team is not None:
            team = attrs.evolve(team, call=record.text)
        case Reseated(keys=()) if team is not None:
            team = attrs.evolve(team, unseated=team.unseated | {record.player})
    return clock, team


def _after_turn(
    game: AnyGame, edition: Any, clock: Clock, team: Team | None, turn: Turn[Any, Any, Any]
) -> tuple[Clock, Team | None]:
    if team is not None and turn.player is not None and phase_of(clock, team, turn.at) is not Phase.RUNNING:
        raise OutOfTurn("the team's clock was not running")
    if clock.phase is Phase.OVER:
        return clock, team
    if team is None and turn.player is not None and clock.phase is not Phase.RUNNING:
        clock = clock.in_phase(Phase.RUNNING, turn.at)  # outside a contest, any command starts it
    progress = game.progress(edition, turn)
    if progress.penalty_seconds:
        penalty, left = 1000 * progress.penalty_seconds, clock.left_at(turn.at)
        if team is not None and left is not None:  # a team has no overtime, so it cannot lose more than it has
            penalty = min(penalty, max(0, left))
        clock = attrs.evolve(clock, penalties=clock.penalties + penalty)
    if team is not None and progress != Progress():
        team = _with_progress(team, progress, clock.used_at(turn.at), is_hosts=turn.player is None)
    if game.finished(edition, turn.after):
        clock = clock.in_phase(Phase.OVER, turn.at)
        team = team and attrs.evolve(team, outcome=outcome_of(game.view(edition, turn.after, None)), call=None)
    return clock, team


def _with_progress(team: Team, progress: Progress, used: int, *, is_hosts: bool) -> Team:
    steps = tuple(dict.fromkeys((*team.steps, *progress.steps)))
    return attrs.evolve(
        team,
        steps=steps,
        last_step_at=team.last_step_at if steps == team.steps else used,
        hints=team.hints + progress.hints * (not is_hosts),
        hosts_hints=team.hosts_hints + progress.hints * is_hosts,
        wrong_guesses=team.wrong_guesses + len(progress.wrong_guesses),
        latest_guesses=(*team.latest_guesses, *progress.wrong_guesses)[-_GUESSES_KEPT:],
        call=None if is_hosts and progress.hints else team.call,
    )


def outcome_of(view: dict[str, Any]) -> str:
    """From a watcher's last view: "won", "lost", or "finished" where the team as a whole does neither."""
    ending = view.get("ending")
    win = ending.get("win") if isinstance(ending, dict) else None
    return "finished" if win is None else "won" if win else "lost"
