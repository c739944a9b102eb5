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
from eventgame.events import LOG_FORMAT, Carried, Header, Joined, Key, Played, Record, Said
from eventgame.formats import logfile
from eventgame.formats.protocol import Code, LimitReached, ProtocolError
from eventgame.kind import Context, Due
from eventgame.languages.sentences import say_in
from eventgame.reducer import LoadRules, Replay, Rules, Verified

SEED_BYTES = 32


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


@attrs.frozen
class AddPlayer:
    name: str | None = None
    keys: tuple[Key, ...] = ()


@attrs.frozen
class Carry:
    """Asks for the match to move to another edition, whether or not it can be won there."""

    rules: Rules


Request = Play | Chat | AddPlayer | Carry


@attrs.define
class Prepared:
    """The next record, checked and ready to store."""

    verified: Verified
    frame: bytes
    messages: dict[int | None, Data]  # by viewer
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

    def prepare_due(self, now: int, viewers: Collection[int | None] = ()) -> Prepared | None:
        """The record of a command that has fallen due by `now`, if one has. It bears the time at which it was due."""
        if (due := self.due()) is None or due.at > max(now, self.replay.at):
            return None
        record = self.replay.play(Context(None, max(due.at, self.replay.at)), due.command)
        return self._check(record, viewers, was_due=True)

    def prepare(self, request: Request, now: int, viewers: Collection[int | None] = ()) -> Prepared:
        """The next record on the way to meeting a request. `now` is in milliseconds since 1970.

        Raises `ProtocolError` for a request that is refused, and passes on whatever the kind raises.
        """
        if (overdue := self.prepare_due(now, viewers)) is not None:
            return overdue
        at = max(now, self.replay.at)  # a clock may step back, but a log's times may not
        record: Record
        if isinstance(request, Play):
            record = self._play(request, at)
        elif isinstance(request, Chat):
            line = " ".join(request.text.split())  # on one line, so that it cannot pass for narration
            record = Said(self.replay.seq + 1, at, request.player, self._next_id(request.player, request.id), line)
        elif isinstance(request, AddPlayer):
            record = self._add_player(request, at)
        else:
            record = Carried(self.replay.seq + 1, at, request.rules.saved)
        return self._check(record, viewers, was_due=False)

    def commit(self, prepared: Prepared) -> None:
        """Take in a prepared record once its frame is durable. Cannot fail."""
        self._advance(prepared.verified, prepared.frame)

    def rewind(self, seq: int) -> Replay:
        """A separate replay at record `seq` or a little before it, for telling a viewer what they missed."""
        return self._checkpoints.at_or_before(seq) or self.replay.restarted()

    def _next_id(self, player: int, given: int | None) -> int:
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
        if isinstance(command, dict):
            try:
                command = replay.rules.game.commands.load(command)
            except BadData as error:
                raise ProtocolError(Code.BAD_COMMAND, f"The command is not valid: {error}.") from None
        return replay.play(Context(request.player, at), command)

    def _add_player(self, request: AddPlayer, at: int) -> Joined:
        player = len(self.replay.players) + 1
        full = f"This match has its full {player - 1} players."
        if player > (self.replay.rules.game.max_players or math.inf):
            raise ProtocolError(Code.MATCH_FULL, full)
        if player > self._max_players:
            raise LimitReached("max_players", Code.MATCH_FULL, full)
        name = request.name or say_in(self.replay.rules.language, "name-default-player", number=player)
        if any(other.name.casefold() == name.casefold() for other in self.replay.players.values()):
            name = f"{name} ({player})"
        return Joined(self.replay.seq + 1, at, player, name, request.keys)

    def _check(self, record: Record, viewers: Collection[int | None], *, was_due: bool) -> Prepared:
        if record.seq > self._max_records:
            message = f"This match has reached its limit of {self._max_records:,} records."
            raise LimitReached("max_records", Code.LOG_FULL, message)
        replay = self.replay
        frame = logfile.encode(record, self._chain)
        verified = replay.verify(logfile.decode(frame, record.seq))
        told = {viewer: messages.events(replay, verified, viewer, with_view=True) for viewer in viewers}
        return Prepared(verified, frame, told, was_due)

    def _advance(self, verified: Verified, frame: bytes) -> None:
        record = verified.record
        if isinstance(record, Joined):
            self.keys |= {key.digest: (key.opens, record.player) for key in record.keys}
        elif verified.turn is not None and verified.turn.player is None:
            self._last_given = verified
        self.replay.commit(verified)
        self._chain = logfile.chain_of(frame)
        self._checkpoints.offer(self.replay)
