"""One match as a state machine with no I/O. The server, `play` and the test kit all drive this class.

A request and the time go in to `prepare`. Out come the frame to store and the message for each viewer. The caller
makes the frame durable, calls `commit`, and only then sends the messages:

    while True:
        prepared = match.prepare(request, now, viewers)
        store(prepared.frame)
        match.commit(prepared)
        send(prepared.messages)
        if not prepared.was_due:
            break

The loop is there because a command that has fallen due comes before any request. Everything that can fail happens in
`prepare`, which changes nothing: the record is encoded, read back and verified as a load would verify it. So a frame
that was stored always loads, and an exception in a kind fails one request and records nothing.
"""

import math
from collections.abc import Collection
from typing import Any

import attrs

from eventgame.data.vocabulary import BadData, Data
from eventgame.engine import catalog, messages
from eventgame.engine.checkpoints import Checkpoints
from eventgame.events import (
    LOG_FORMAT,
    Carried,
    ClockSet,
    Enrolled,
    Header,
    Joined,
    Key,
    Played,
    Rang,
    Record,
    Reseated,
    Said,
    Timekeeping,
)
from eventgame.formats import logfile
from eventgame.formats.protocol import Code, LimitReached, ProtocolError
from eventgame.kind import Context, Due
from eventgame.languages.sentences import say_in
from eventgame.reducer import LoadRules, Replay, Rules, Verified
from eventgame.text import count
from eventgame.timekeeping import Phase, phase_of

SEED_BYTES = 32
_NOT_RUNNING = {
    Phase.WAITING: "The host has not started the contest yet.",
    Phase.PAUSED: "The host has paused the contest.",
    Phase.OVER: "The contest is over for this team.",
}


@attrs.define
class Play:
    """Asks for a command to be played: typed text, a command as plain data, or one of the kind's own values."""

    player: int | None  # none for the server
    command: Any
    id: int | None = None  # the client's count of its commands, if it keeps one


@attrs.frozen
class Chat:
    player: int
    text: str
    id: int | None = None
    to_host: bool = False


@attrs.frozen
class AddPlayer:
    name: str | None = None
    keys: tuple[Key, ...] = ()


@attrs.frozen
class Carry:
    """Asks for the match to move to another edition, whether or not it can be won there."""

    rules: Rules


# A record of timekeeping is its own request. Its `seq` and `at` are filled in.
Request = Play | Chat | AddPlayer | Carry | Timekeeping


@attrs.define
class Prepared:
    """The next record, checked and ready to store."""

    verified: Verified
    frame: bytes
    messages: dict[int | None, Data]  # by viewer
    announcements: list[Data]  # for every viewer, after that
    was_due: bool  # it holds a command that had fallen due, so the request has yet to be prepared


def first_frame(rules: Rules, options: Data, seed: bytes, at: int) -> bytes:
    """The header of a new match's log."""
    return logfile.encode(Header(LOG_FORMAT, at, rules.game.kind, options, seed, rules.saved), 0)


def first_frames(rules: Rules, options: Data, seed: bytes, at: int, starter: AddPlayer) -> list[bytes]:
    """The header and the first player's record, both checked, so that a log which would not load is never written."""
    header = first_frame(rules, options, seed, at)
    return [header, Match(header).prepare(starter, at).frame]


class Match:
    """A match as far as its log goes. Make one from the log's first frame, and give the others to `load`."""

    def __init__(
        self,
        header_frame: bytes,
        load_rules: LoadRules = catalog.load_rules,
        *,
        max_players: float = math.inf,
        max_records: float = math.inf,
    ) -> None:
        """Raises `LogFault` if the header or its edition cannot be read."""
        self.replay = Replay(logfile.decode_header(header_frame), load_rules)
        self.keys: dict[bytes, tuple[str, int]] = {}  # by a secret's digest: what it opens, and whose it is
        self.moved: dict[bytes, str] = {}  # by a token's digest: the match that its player was moved to
        self._max_players, self._max_records = max_players, max_records
        self._chain = logfile.chain_of(header_frame)
        self._checkpoints = Checkpoints()
        self._last_given: Verified | None = None  # the last command that the server gave

    def load(self, frame: bytes) -> Verified:
        """Take in the next frame from a store. Raises `LogFault`, and has then changed nothing."""
        verified = self.replay.verify(logfile.decode(frame, self.replay.seq + 1))
        self._advance(verified, frame)
        return verified

    def due(self) -> Due[Any] | None:
        """The next command that the server is to give. Each is given once, even if the kind goes on naming it."""
        rules = self.replay.rules
        if (due := rules.game.due(rules.edition, self.replay.state)) is None or self.replay.finished:
            return None
        if (last := self._last_given) is not None and last.turn is not None:
            states = (last.turn.before, last.turn.after)
            if all(due == last.rules.game.due(last.rules.edition, state) for state in states):
                return None
        return due

    def due_at(self) -> int | None:
        """When the server next has something to record: a kind's command, or an alarm of the countdown."""
        due = self._next_due()
        return None if due is None else due.at

    def _next_due(self) -> Due[Any] | None:
        replay, due = self.replay, self.due()
        if replay.clock is None:
            return due
        if due is not None and replay.team is not None:  # a team's game stands still while its clock does
            due = due if phase_of(replay.clock, replay.team, max(due.at, replay.at)) is Phase.RUNNING else None
        return min(filter(None, (self._clock_due(), due)), key=lambda each: each.at, default=None)

    def _clock_due(self) -> Due[Any] | None:
        """Its command is a `Rang`, or the kind's own for the end of time."""
        replay = self.replay
        if (clock := replay.clock) is None or replay.finished:
            return None
        countdown = replay.rules.game.countdown(replay.rules.edition)
        if 0 in clock.rung and replay.team is None and countdown.out_of_time is not None:
            last = self._last_given and self._last_given.turn
            return None if last and last.command == countdown.out_of_time else Due(replay.at, countdown.out_of_time)
        alarm = clock.next_alarm(countdown.alarms)
        return None if alarm is None else Due(alarm[0], Rang(0, 0, alarm[1]))

    def prepare_due(self, now: int, viewers: Collection[int | None] = ()) -> Prepared | None:
        """The record of what has fallen due by `now`, if anything has. It bears the time at which it was due."""
        replay, due = self.replay, self._next_due()
        if due is None or due.at > max(now, replay.at):
            return None
        at = max(due.at, replay.at)
        if isinstance(due.command, Rang):
            return self._check(attrs.evolve(due.command, seq=replay.seq + 1, at=at), viewers, was_due=True)
        return self._check(replay.play(Context(None, at), due.command), viewers, was_due=True)

    def prepare(self, request: Request, now: int, viewers: Collection[int | None] = ()) -> Prepared:
        """The next record on the way to meeting a request. `now` is in milliseconds since 1970.

        Raises `ProtocolError` for a request that is refused, and passes on whatever the kind raises.
        """
        at = max(now, self.replay.at)  # a clock may step back, but a log's times may not
        if isinstance(request, Timekeeping):  # it may change what is due
            return self._check(attrs.evolve(request, seq=self.replay.seq + 1, at=at), viewers, was_due=False)
        if (overdue := self.prepare_due(now, viewers)) is not None:
            return overdue
        record: Record
        if isinstance(request, Play):
            record = self._play(request, at)
        elif isinstance(request, Chat):
            line = " ".join(request.text.split())  # on one line, so that it cannot pass for narration
            record = Said(
                self.replay.seq + 1,
                at,
                request.player,
                self._next_id(request.player, request.id),
                line,
                request.to_host,
            )
        elif isinstance(request, AddPlayer):
            record = self._add_player(request, at)
        else:
            record = Carried(self.replay.seq + 1, at, request.rules.saved)
        return self._check(record, viewers, was_due=False)

    def commit(self, prepared: Prepared) -> None:
        """Take in a prepared record once its frame is durable. Cannot fail."""
        self._advance(prepared.verified, prepared.frame)

    def clock_change(self, before: Phase, after: Phase, now: int, as_at: int | None = None) -> ClockSet | None:
        """The request that takes the countdown from one phase to another, or none if it is not in the first.

        With `as_at`, the time since then is not counted.
        """
        if (clock := self.replay.clock) is None or clock.phase is not before:
            return None
        now = max(now, self.replay.at)
        return ClockSet(0, 0, after.value, now, clock.spent_at(as_at or now), clock.allowed)

    def seat_keys(self, player: int) -> tuple[Key, ...]:
        return tuple(
            Key(opens, digest) for digest, (opens, whose) in self.keys.items() if (opens, whose) == ("seat", player)
        )

    def rewind(self, seq: int) -> Replay:
        """A separate replay at record `seq` or a little before it, for telling a viewer what they missed."""
        return self._checkpoints.at_or_before(seq) or self.replay.restarted()

    def _next_id(self, player: int, given: int | None) -> int:
        if self.replay.team is not None and player in self.replay.team.unseated:
            raise ProtocolError(Code.BAD_TOKEN, "The host has taken you out of this team.")
        last_id = self.replay.players[player].last_id
        if given is not None and given <= last_id:
            raise ProtocolError(Code.DUPLICATE, f"Command {given} is not past the last one, {last_id}.")
        if given is not None and given > last_id + 1:
            raise ProtocolError(Code.OUT_OF_ORDER, f"The next command is {last_id + 1}, not {given}.")
        return last_id + 1

    def _play(self, request: Play, at: int) -> Played:
        replay, command = self.replay, request.command
        if request.player is not None:
            self._next_id(request.player, request.id)
        if replay.team and replay.clock and (phase := phase_of(replay.clock, replay.team, at)) is not Phase.RUNNING:
            raise ProtocolError(Code.NOT_RUNNING, _NOT_RUNNING[phase])
        if isinstance(command, dict):
            try:
                command = replay.rules.game.commands.load(command)
            except BadData as error:
                raise ProtocolError(Code.BAD_COMMAND, f"The command is not valid: {error}.") from None
        return replay.play(Context(request.player, at), command)

    def _add_player(self, request: AddPlayer, at: int) -> Joined:
        player = len(self.replay.players) + 1
        seated, team = len(self.replay.seated()), self.replay.team
        full = f"This match has its full {count(seated, 'player')}."
        if player > (self.replay.rules.game.max_players or math.inf) or (team and seated == team.enrolled.size):
            raise ProtocolError(Code.MATCH_FULL, full)
        if seated >= self._max_players:
            raise LimitReached("max_players", Code.MATCH_FULL, full)
        name = request.name or say_in(self.replay.rules.language, "name-default-player", number=player)
        if any(other.name.casefold() == name.casefold() for other in self.replay.seated().values()):
            name = f"{name} ({player})"
        return Joined(self.replay.seq + 1, at, player, name, request.keys)

    def _check(self, record: Record, viewers: Collection[int | None], *, was_due: bool) -> Prepared:
        if record.seq > self._max_records:
            message = f"This match has reached its limit of {self._max_records:,} records."
            raise LimitReached("max_records", Code.LOG_FULL, message)
        replay = self.replay
        frame = logfile.encode(record, self._chain)
        verified = replay.verify(logfile.decode(frame, record.seq))
        if (team := verified.team) and team.enrolled.hints is not None and team.hints > team.enrolled.hints:
            raise ProtocolError(Code.NO_HINTS_LEFT, "Your team has no hints left. You can call the host.")
        told = {viewer: messages.events(replay, verified, viewer, with_view=True) for viewer in viewers}
        return Prepared(verified, frame, told, messages.announcements(replay, verified), was_due)

    def _advance(self, verified: Verified, frame: bytes) -> None:
        record = verified.record
        if isinstance(record, Reseated):
            if record.moved_to is not None:
                self.moved |= {key.digest: record.moved_to for key in self.seat_keys(record.player)}
            self.keys = {digest: opens for digest, opens in self.keys.items() if opens[1] != record.player}
        if isinstance(record, Joined | Reseated | Enrolled):
            player = 0 if isinstance(record, Enrolled) else record.player
            self.keys |= {key.digest: (key.opens, player) for key in record.keys}
        elif verified.turn is not None and verified.turn.player is None:
            self._last_given = verified
        self.replay.commit(verified)
        self._chain = logfile.chain_of(frame)
        self._checkpoints.offer(self.replay)
