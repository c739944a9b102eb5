"""One client's conversation with the server, over any channel. Nothing that goes wrong here reaches another."""

import structlog
import trio

from eventgame.data.vocabulary import Data
from eventgame.engine import messages, tokens
from eventgame.formats import protocol
from eventgame.formats.protocol import (
    Code,
    Command,
    Games,
    Join,
    Ping,
    ProtocolError,
    Request,
    Resume,
    Start,
    read_request,
)
from eventgame.net.channel import Channel
from eventgame.net.outbox import Outbox
from eventgame.reducer import LogFault, Verified
from eventgame.runtime.limits import Bucket
from eventgame.runtime.loader import History
from eventgame.runtime.lobby import Lobby, Seat, explain
from eventgame.runtime.services import log_bug
from eventgame.store import StoreError

log = structlog.get_logger()

# How long a dismissed client has to read what is left for it.
_FAREWELL_SECONDS = 3


class _Gone(Exception):
    """The client will send no more."""


class Connection:
    def __init__(self, lobby: Lobby, channel: Channel) -> None:
        self._lobby, self._channel = lobby, channel
        self._services, self._limits = lobby.services, lobby.services.limits
        self._outbox = Outbox(channel)
        self._pace = Bucket(self._limits.rate, self._limits.burst) if self._limits.rate else None
        self._reading, self._writing = trio.CancelScope(), trio.CancelScope()
        self._farewell: ProtocolError | None = None
        self._command_id: int | None = None  # of the command being answered
        self._has_spoken = False

    async def run(self) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._read)  # in a task of its own, so that each command wakes fewer frames
                await self._write()
        finally:
            await self._channel.aclose()

    # As a match's listener.

    def encode(self, message: Data) -> bytes:
        return self._channel.encode(message)

    def hear(self, encoded: bytes) -> None:
        if self._farewell is not None and self._farewell.code == Code.TOO_SLOW:
            return
        if self._outbox.size > self._limits.max_backlog_bytes:
            self._farewell = None  # whatever the other reason, nothing may be sent after this gap
            self.dismiss(ProtocolError(Code.TOO_SLOW, "You fell too far behind. Resume to catch up."))
        else:
            self._outbox.put_live(encoded)

    def dismiss(self, why: ProtocolError) -> None:
        """End the conversation. A command that is being written is still answered first."""
        if self._farewell is None:
            self._farewell = why
            self._reading.cancel()

    async def _write(self) -> None:
        with self._writing:
            try:
                await self._outbox.write(self._limits.stall_seconds)
            except trio.BrokenResourceError:
                self._reading.cancel()

    async def _read(self) -> None:
        with self._reading:
            try:
                await self._converse()
            except _Gone:
                pass
            except (StoreError, LogFault) as error:
                log.warning("a client met a fault of the store", cause=str(error))
                self._farewell = explain(error)
            except Exception as error:
                log_bug("a connection failed", error)
                self._farewell = ProtocolError(Code.INTERNAL, "The server failed. Its log says where.")
        if self._farewell is not None:
            log.info("client dismissed", address=self._channel.address, why=str(self._farewell.code))
            self._refuse(self._farewell, self._command_id if self._farewell.code == Code.STORAGE else None)
            self._writing.deadline = trio.current_time() + _FAREWELL_SECONDS
        self._outbox.close()

    async def _converse(self) -> None:
        unseated_until = trio.current_time() + self._limits.unseated_seconds
        while True:
            with trio.move_on_at(unseated_until) as waiting:
                request = await self._next_request()
            if waiting.cancelled_caught:
                self.dismiss(ProtocolError(Code.TIMEOUT, "You did not enter a match in time."))
                return
            try:
                if isinstance(request, Command):
                    raise ProtocolError(Code.NOT_SEATED, "Start, join or resume a match first.")
                async with self._lobby.seat(request, self._channel.address) as seat:
                    await self._sit(seat, request)
            except ProtocolError as error:
                self._refuse(error, self._command_id)

    async def _sit(self, seat: Seat, request: Start | Join | Resume) -> None:
        match = seat.match
        try:
            self._outbox.hold()
            welcome = await match.enter(self, seat.player, first=not isinstance(request, Resume))
            log.info("entered", match=match.id, player=seat.player, address=self._channel.address)
            await self._welcome(seat, welcome, request.after if isinstance(request, Resume) else None)
            self._outbox.release()
            if self._pace is not None and seat.player is not None:
                self._pace = match.rate_limiters.setdefault(seat.player, self._pace)
            while True:
                command = await self._next_request()
                try:
                    if not isinstance(command, Command):
                        raise ProtocolError(Code.ALREADY_SEATED, "This connection is in a match. Open another.")
                    await match.play(self, command)
                except ProtocolError as error:
                    self._refuse(error, self._command_id)
        finally:
            match.leave(self)

    async def _welcome(self, seat: Seat, welcome: Data, after: int | None) -> None:
        welcome["token"] = seat.token
        if seat.player == 1:
            welcome["invites"] = tokens.invites(seat.token)
        if after is not None and after > welcome["seq"]:
            welcome["rewound"] = True
        self._outbox.put(self.encode(welcome))
        if after is None or after >= welcome["seq"]:
            return
        # Narration needs the state as it was, so the log is replayed from its start, at the reader's pace.
        history = History(self._services, seat.match.id)
        missed: list[Verified] = []
        while await history.advance(missed.append, until=welcome["seq"]):
            for verified in missed:
                if verified.record.seq > after:
                    self._outbox.put(self._encode_past(history, verified, seat.player))
                    await self._outbox.drain(to_bytes=self._limits.max_backlog_bytes // 16)
            missed.clear()
        if history.replay.seq != welcome["seq"]:
            raise StoreError(f"{self._services.store.locate(seat.match.id)} has lost records")

    def _encode_past(self, history: History, verified: Verified, viewer: int | None) -> bytes:
        try:
            return self.encode(messages.events(history.replay, verified, viewer, with_view=False))
        except Exception as error:
            log_bug("a kind could not show a record", error, seq=verified.record.seq)
            return self.encode(messages.bare_events(verified))

    async def _next_request(self) -> Start | Join | Resume | Command:
        """Answers pings, lists of games and bad messages on the way."""
        while True:
            self._command_id = None
            # A client that sends faster than it reads is slowed, not dropped for a backlog of its own answers.
            if self._outbox.size:
                await self._outbox.drain(to_bytes=self._limits.max_backlog_bytes // 4)
            if self._pace is not None and (wait := self._pace.wait(trio.current_time())) > 0:
                await trio.sleep(wait)
            try:
                request = self._check(await self._receive())
            except ProtocolError as error:
                if error.code in (Code.TOO_LARGE, Code.TIMEOUT):
                    self.dismiss(error)
                    raise _Gone from None
                self._refuse(error, self._command_id)
                continue
            if isinstance(request, Ping):
                self._outbox.put(self.encode({"type": "pong"}))
            elif isinstance(request, Games):
                offers = self._lobby.offers.values()
                games = [{"id": offer.id, "kind": offer.game.kind, "title": offer.title} for offer in offers]
                self._outbox.put(self.encode({"type": "games", "games": games}))
            else:
                return request

    async def _receive(self) -> Data:
        try:
            if self._has_spoken:
                message = await self._channel.receive()
            else:
                with trio.fail_after(self._limits.first_message_seconds):
                    message = await self._channel.receive()
        except trio.TooSlowError:
            raise ProtocolError(Code.TIMEOUT, "You did not send a message in time.") from None
        finally:
            self._has_spoken = True
            if self._pace is not None:
                self._pace.take(trio.current_time())
        if message is None:
            raise _Gone
        return message

    def _check(self, message: Data) -> Request:
        if message.get("type") == "command" and type(message.get("id")) is int:
            self._command_id = message["id"]
        request = read_request(message)
        if isinstance(request, Command):
            protocol.check_recordable(
                request.command if request.text is None else request.text, self._limits.max_text_chars
            )
        elif isinstance(request, Start):
            protocol.check_recordable(request.options, self._limits.max_text_chars)
        return request

    def _refuse(self, error: ProtocolError, command_id: int | None) -> None:
        self._services.meter.error_sent(error.code)
        self._outbox.put(self.encode(error.to_message(command_id)))
