"""Follows one match through its log, and cuts it into a segment for each revision that it was played under."""

import contextlib

from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.events import Carried, Played
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Replay, Rules, Verified
from eventgame.report.segment import Segment, phrase, segment_class
from eventgame.timekeeping import Phase

# A longer pause is a break, not thought, and counts as this much.
MAX_PAUSE_MILLISECONDS = 10 * 60 * 1000


def _begin_segment(rules: Rules) -> Segment:
    return segment_class(rules.game.kind)(rules)


def command_words(verified: Verified) -> str:
    """A command as it was typed or, if it was tapped, as it might have been."""
    record, rules, turn = verified.record, verified.rules, verified.turn
    assert isinstance(record, Played)
    assert turn is not None
    if record.typed is not None:
        return record.typed
    return segment_class(rules.game.kind).command_words(rules, turn)


def fault_in(verified: Verified) -> str | None:
    """What the game did wrong in one command, if that is plain: it refused a right answer, or broke an invariant."""
    record, rules, turn = verified.record, verified.rules, verified.turn
    assert isinstance(record, Played)
    assert turn is not None
    segment = _begin_segment(rules)
    with contextlib.suppress(Exception):  # forged events may name anything at all
        segment.study(rules, record, turn)
    if segment.right_codes_refused:
        return refusal_words(segment.right_codes_refused[0])
    invariant = rules.game.broken_invariant(turn.events)
    return None if invariant is None else f'It was refused for the invariant "{invariant}".'


def refusal_words(refusal: Data) -> str:
    return f"The right {'key' if refusal['code'] is None else 'code'} was refused: {refusal['cause']}."


class Follower:
    """Gathers one match's figures. Give it each verified record, then call `close`, which lets go of the state."""

    def __init__(self, log: str, replay: Replay) -> None:
        self.log = log
        self.segments = [_begin_segment(replay.rules)]
        self.last_at = replay.at
        self._thinking_since = replay.at  # a friend's joining or a line of chat does not end a pause
        self._clock = replay.clock  # time that it does not count, such as the wait for a host, is not thought
        self.names: dict[int | None, str] = {}
        self._now: tuple[Rules, object] | None = (replay.rules, replay.state)
        self._last_played: Verified | None = None

    def see(self, verified: Verified) -> None:
        record, segment = verified.record, self.segments[-1]
        assert self._now is not None, "the match is closed"
        rules, state = self._now
        if isinstance(record, Played):
            assert verified.turn is not None
            if not rules.game.finished(rules.edition, state):  # looking round afterwards is no part of the game
                segment.see(rules, record, verified.turn, min(record.at - self._thinking_since, MAX_PAUSE_MILLISECONDS))
                self._last_played = verified
        elif isinstance(record, Carried) and verified.rules.saved.revision != segment.revision:
            segment.close(rules, state, carried_on=True)
            self.segments.append(_begin_segment(verified.rules))
            self.segments[-1].carried_in = True
        if isinstance(record, Carried):
            self.segments[-1].take_over(segment, verified.rules, verified.state)
        is_stopped = self._clock is not None and self._clock.phase is not Phase.RUNNING
        if isinstance(record, Played | Carried) or is_stopped:
            self._thinking_since = record.at
        self.last_at, self._now, self._clock = record.at, (verified.rules, verified.state), verified.clock

    def close(self, replay: Replay) -> None:
        self.segments[-1].close(replay.rules, replay.state, carried_on=False)
        self.names = {number: player.name for number, player in replay.players.items()}
        if self._last_played is not None:
            self.segments[-1].last_command = phrase(command_words(self._last_played))
        self._now = self._last_played = None

    def right_codes_refused(self) -> list[Data]:
        return [
            {"game": segment.game, "title": segment.title, "revision": segment.revision, "log": self.log}
            | {"name": self.names.get(refusal["player"], "the server")}
            | refusal
            for segment in self.segments
            for refusal in segment.right_codes_refused
        ]


def follow(name: str, log: LogReader) -> Follower:
    """Replay a whole log. Raises `LogFault`."""
    replay = Replay(log.header, catalog.load_rules)
    match = Follower(name, replay)
    for record in log:
        match.see(replay.apply(record))
    match.close(replay)
    return match
