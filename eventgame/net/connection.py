"""One client's conversation with the server, over any channel. Nothing that goes wrong here reaches another."""

import contextlib

import structlog
import trio

from eventgame.data.vocabulary import Data
from eventgame.engine import messages, tokens
from eventgame.engine.tokens import Opens
from eventgame.formats import logfile, protocol
from eventgame.formats.protocol import (
    Code,
    Command,
    Entrance,
    Games,
    HostAction,
    LimitReached,
    NewContest,
    Pause,
    Peek,
    PeekContest,
    Ping,
    Project,
    ProtocolError,
    QrCode,
    Question,
    Request,
    Resume,
    Start,
    read_request,
)
from eventgame.languages import ENGLISH
from eventgame.net.channel import Channel
from eventgame.net.outbox import Outbox
from eventgame.net.qr_code import MAX_QR_BYTES, qr_rows
from eventgame.reducer import LogFault
from eventgame.runtime.limits import Bucket
from eventgame.runtime.lobby import Lobby, Seat, explain
from eventgame.runtime.log_chunks import LogChunks
from eventgame.runtime.services import log_bug
from eventgame.runtime.subscribers import encode_stored
from eventgame.store import Outage, StoreError

log = structlog.get_logger()

# How long a dismissed client has to read what is left for it.
_CLOSING_SECONDS = 3
_NOTICES_ON_RETURN = 50


class _Gone(Exception):
    """The client will send no more."""


class Connection:
    def __init__(self, lobby: Lobby, channel: Channel) -> None:
        self._lobby, self._channel = lobby, channel
        self._services, self._limits = lobby.services, lobby.services.limits
        self._outbox = Outbox(channel)
        self._rate_limiter = Bucket(self._limits.rate, self._limits.burst) if self._limits.rate else None
        self._reading, self._writing = trio.CancelScope(), trio.CancelScope()
        self._unseated = trio.CancelScope()  # round the wait for a request that takes a seat
        self._closing_error: ProtocolError | None = None
        self._command_id: int | None = None  # of the command being answered
        self._has_spoken = False
        self._language = ENGLISH  # that of its match, once it has one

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
        if self._closing_error is not None and self._closing_error.code == Code.TOO_SLOW:
            return
        if self._outbox.size > self._limits.max_backlog_bytes:
            self._closing_error = None  # whatever the other reason, nothing may be sent after this gap
            self.dismiss(
                LimitReached("max_backlog_bytes", Code.TOO_SLOW, "You fell too far behind. Resume to catch up.")
            )
        else:
            self._outbox.put_live(encoded)

    def dismiss(self, why: ProtocolError) -> None:
        """End the conversation. A command that is being written is still answered first."""
        if self._closing_error is None:
            self._closing_error = why
            self._reading.cancel()

    async def _write(self) -> None:
        with self._writing:
            try:
                await self._outbox.write(self._limits.stall_seconds)
            except trio.TooSlowError:
                self._services.limit_log.note("stall_seconds", self._channel.address)
                self._reading.cancel()
            except trio.BrokenResourceError:
                self._reading.cancel()

    async def _read(self) -> None:
        with self._reading:
            try:
                await self._answer_requests()
            except _Gone:
                pass
            except (StoreError, LogFault) as error:
                if not isinstance(error, Outage):
                    log.warning("a client met a fault of the store", cause=str(error))
                self._closing_error = explain(error)
            except Exception as error:
                log_bug("a connection failed", error)
                self._closing_error = ProtocolError(Code.INTERNAL, "The server failed. Its log says where.")
        if self._closing_error is not None:
            log.info("client dismissed", address=self._channel.address, why=str(self._closing_error.code))
            self._refuse(self._closing_error, self._command_id if self._closing_error.code == Code.STORAGE else None)
            self._writing.deadline = trio.current_time() + _CLOSING_SECONDS
        self._outbox.close()

    async def _answer_requests(self) -> None:
        unseated_until = trio.current_time() + self._limits.unseated_seconds
        while True:
            with trio.move_on_at(unseated_until) as self._unseated:
                request = await self._next_request()
            if self._unseated.cancelled_caught:
                self.dismiss(LimitReached("unseated_seconds", Code.TIMEOUT, "You did not enter a match in time."))
                return
            try:
                if isinstance(request, Command | Pause):
                    raise ProtocolError(Code.NOT_SEATED, "Start, join or resume a match first.")
                async with self._lobby.seat(request, self._channel.address) as seat:
                    await self._play_in(seat, request)
            except ProtocolError as error:
                self._refuse(error, self._command_id)

    async def _play_in(self, seat: Seat, request: Entrance) -> None:
        match, self._language = seat.match, seat.match.replay.rules.language
        try:
            self._outbox.hold()
            welcome = await match.enter(self, seat.player, first=not isinstance(request, Resume))
            log.info("entered", match=match.id, player=seat.player, address=self._channel.address)
            await self._welcome(seat, welcome, request.after if isinstance(request, Resume) else None)
            self._outbox.release()
            if self._rate_limiter is not None and seat.player is not None:
                self._rate_limiter = match.rate_limiters.setdefault(seat.player, self._rate_limiter)
            while True:
                command = await self._next_request()
                try:
                    if isinstance(command, Command):
                        await match.play(self, command)
                    elif isinstance(command, Pause):
                        await match.pause(self, paused=command.paused)
                    else:
                        raise ProtocolError(Code.ALREADY_SEATED, "This connection is in a match. Open another.")
                except ProtocolError as error:
                    self._refuse(error, self._command_id)
        finally:
            match.leave(self)
            with trio.CancelScope(shield=True), contextlib.suppress(ProtocolError, StoreError, LogFault):
                await match.stop_clock_if_deserted()

    async def _welcome(self, seat: Seat, welcome: Data, after: int | None) -> None:
        welcome["token"] = seat.token
        if seat.player is not None and tokens.digest(tokens.derive(seat.token, Opens.PLAY)) in seat.match.core.keys:
            welcome["invites"] = tokens.invites(seat.token)
        if after is not None and after > welcome["seq"]:
            welcome["rewound"] = True
        self._outbox.put(self.encode(welcome))
        if after is not None and after < welcome["seq"]:
            await self._send_missed(seat, after, welcome["seq"])
        if (team := seat.match.replay.team) is not None:
            missed = [notice for notice in team.notices if (after or 0) < notice.seq <= welcome["seq"]]
            for message in messages.notices(missed[-_NOTICES_ON_RETURN:]):
                self._outbox.put(self.encode(message))

    async def _send_missed(self, seat: Seat, after: int, until: int) -> None:
        """Narration needs the state as it was, so the records are replayed from a checkpoint, at the reader's pace."""
        replay = seat.match.core.rewind(after)
        async for frames in LogChunks(self._services, seat.match.id, replay.seq + 1):
            for frame in frames:
                verified = replay.verify(logfile.decode(frame, replay.seq + 1))
                if replay.seq >= after:
                    self._outbox.put(encode_stored(self, replay, verified, seat.player, with_view=False))
                    await self._outbox.drain(to_bytes=self._limits.max_backlog_bytes // 16)
                replay.commit(verified)
                if replay.seq == until:
                    return
        raise StoreError(f"{self._services.store.locate(seat.match.id)} has lost records")

    async def _next_request(self) -> Entrance | Command | Pause:
        """Answers bad messages on the way, and every request that needs no seat."""
        while True:
            self._command_id = None
            # A client that sends faster than it reads is slowed, not dropped for a backlog of its own answers.
            if self._outbox.size:
                await self._outbox.drain(to_bytes=self._limits.max_backlog_bytes // 4)
            if self._rate_limiter is not None and (wait := self._rate_limiter.wait(trio.current_time())) > 0:
                self._services.limit_log.note("rate", self._channel.address)
                await trio.sleep(wait)
            try:
                request = self._check(await self._receive())
                if not isinstance(request, Question):
                    return request
                self._outbox.put(self.encode(await self._answer(request)))
            except ProtocolError as error:
                if error.code in (Code.TOO_LARGE, Code.TIMEOUT):
                    self.dismiss(error)
                    raise _Gone from None
                self._refuse(error, self._command_id)

    async def _answer(self, request: Question) -> Data:
        lobby = self._lobby
        match request:
            case Ping():
                return {"type": "pong"}
            case Games():
                return {"type": "games", "games": [offer.listing() for offer in lobby.offers.values()]}
            case QrCode(text):
                return {"type": "qr_code", "rows": qr_rows(text)}
            case Peek(invite):
                return await lobby.peek(invite)
            case PeekContest(code):
                return await lobby.contests.peek(code, self._channel.address)
            case NewContest():
                answer = await lobby.hosting.new_contest(request)
            case HostAction():
                answer = await lobby.hosting.act(request)
            case Project(key):
                answer = await lobby.hosting.project(key)
        # A console or a projector has no seat, and stays for as long as it goes on asking.
        self._unseated.deadline = trio.current_time() + self._limits.unseated_seconds
        return answer

    async def _receive(self) -> Data:
        try:
            if self._has_spoken:
                message = await self._channel.receive()
            else:
                with trio.fail_after(self._limits.first_message_seconds):
                    message = await self._channel.receive()
        except trio.TooSlowError:
            raise LimitReached("first_message_seconds", Code.TIMEOUT, "You did not send a message in time.") from None
        finally:
            self._has_spoken = True
            if self._rate_limiter is not None:
                self._rate_limiter.take(trio.current_time())
        if message is None:
            raise _Gone
        return message

    def _check(self, message: Data) -> Request:
        if message.get("type") == "command" and type(message.get("id")) is int:
            self._command_id = message["id"]
        request = read_request(message)
        if isinstance(request, Command):
            protocol.check_recordable(request.command or request.text or request.chat, self._limits.max_text_chars)
        elif isinstance(request, QrCode) and len(request.text.encode()) > MAX_QR_BYTES:
            raise ProtocolError(Code.TOO_LONG, f"A QR code may hold at most {MAX_QR_BYTES} bytes.")
        elif isinstance(request, HostAction):
            protocol.check_recordable(request.text, self._limits.max_text_chars)
        elif isinstance(request, Start | NewContest):
            protocol.check_recordable(request.options, self._limits.max_text_chars)
        return request

    def _refuse(self, error: ProtocolError, command_id: int | None) -> None:
        self._services.meter.error_sent(error.code)
        if isinstance(error, LimitReached):
            self._services.limit_log.note(error.limit, self._channel.address)
        self._outbox.put(self.encode(error.to_message(command_id, self._language)))
