"""The trio client: `Link` is one connection, and `Session` is a seat that outlasts any number of them."""

import contextlib
import math
import ssl
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import islice
from zlib import crc32

import trio

from eventgame.data.vocabulary import Data
from eventgame.formats import protocol
from eventgame.formats.protocol import DEFAULT_PORT, PROTOCOL, Code, Decoder, Encoding, ProtocolError

__all__ = ["Dial", "Encoding", "Link", "ProtocolError", "Session", "dialer"]

# Opens a stream to the server. Raises `OSError`.
Dial = Callable[[], Awaitable[trio.abc.Stream]]

_MAX_MESSAGE_BYTES = 16 * 1024 * 1024
_MAX_DEPTH = 64
_DIAL_SECONDS = 10
# After this much silence a session pings, and after as much again it takes the connection for dead.
_QUIET_SECONDS = 20
# A welcome may wait for a long log to load, or for the proof that a save can be carried.
_WELCOME_SECONDS = 180
# A `resume` that was given up on may still arrive, and replace the next. Nobody else takes a seat quite so promptly.
_LATE_RESUME_SECONDS = 5
# Few enough unanswered commands that sending them never waits for the server to be read.
_WINDOW = 32
_RETRY_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2)
_TEMPORARY_ERRORS = (Code.MOVED, Code.STORAGE, Code.SHUTTING_DOWN, Code.SERVER_FULL, Code.TOO_SLOW, Code.TIMEOUT)
# The server could not read the message, so it cannot give the id. Answers come in order, so the session can.
_UNREAD = (Code.BAD_MESSAGE, Code.TOO_LARGE)


def dialer(host: str = "127.0.0.1", port: int = DEFAULT_PORT, tls: ssl.SSLContext | None = None) -> Dial:
    async def dial() -> trio.abc.Stream:
        with trio.move_on_after(_DIAL_SECONDS):
            plain = await trio.open_tcp_stream(host, port)
            if tls is None:
                return plain
            stream = trio.SSLStream(plain, tls, server_hostname=host, https_compatible=True)
            try:
                await stream.do_handshake()
            except BaseException as error:
                plain.socket.close()
                if isinstance(error, trio.BrokenResourceError):
                    raise ConnectionError(f"TLS failed: {error.__cause__}") from error
                raise
            return stream
        raise TimeoutError("the server did not answer")

    return dial


class Link:
    """Messages over one stream. Raises `ConnectionError` once that is lost. One task may send while one receives."""

    def __init__(self, stream: trio.abc.Stream, encoding: Encoding = Encoding.MSGPACK) -> None:
        self._stream, self._encoding = stream, encoding
        self._decoder = Decoder(encoding, _MAX_MESSAGE_BYTES, _MAX_DEPTH)

    async def send(self, *messages: Data) -> None:
        """A cancel closes the link, since half a message may have gone."""
        data = b"".join([protocol.encode(message, self._encoding) for message in messages])
        try:
            await self._stream.send_all(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
            raise ConnectionError("the connection was lost") from error
        except trio.Cancelled:
            await self.aclose()
            raise

    async def receive(self) -> Data:
        """A cancel loses nothing."""
        try:
            while (message := self._decoder.next_message()) is None:
                if not (data := await self._stream.receive_some()):
                    raise ConnectionError("the server closed the connection")
                self._decoder.feed(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
            raise ConnectionError("the connection was lost") from error
        except ProtocolError as error:
            raise ConnectionError("what answered does not speak eventgame's protocol") from error
        return message

    async def request(self, message: Data, answer: str) -> Data:
        """Send, then wait for a message of the type `answer`, passing others by. An `error` is a `ProtocolError`."""
        await self.send(message)
        while (reply := await self.receive()).get("type") != answer:
            if reply.get("type") == "error":
                raise _error(reply)
        return reply

    async def aclose(self) -> None:
        await trio.aclose_forcefully(self._stream)


def _error(message: Data) -> ProtocolError:
    return ProtocolError(str(message.get("code")), str(message.get("message")))


class _Dismissed(ConnectionError):
    """The server ended the connection with an error that resuming will get past."""

    def __init__(self, message: Data) -> None:
        super().__init__(message.get("message"))
        self.code = message.get("code")


class Session:
    """A seat in a match. Each command sent is applied once, and each record is received once and in order.

    When the connection is lost, `receive` gives `{"type": "disconnected"}`, then the next `welcome` and whatever was
    missed. It raises `ProtocolError` if the seat is lost for good, and `ConnectionError` when `patience_seconds` pass
    with no server. One task must keep calling `receive`; any may call `send`.
    """

    def __init__(self, dial: Dial, encoding: Encoding = Encoding.MSGPACK, patience_seconds: float = 600) -> None:
        self.welcome: Data = {}
        self.seq = 0  # of the last record received
        self._dial, self._encoding, self._patience_seconds = dial, encoding, patience_seconds
        self._link: Link | None = None
        self._sending = trio.Lock()
        self._pinged = False
        self._tries = 0  # to connect, since a connection last did its job
        self._abandoned_resumes = 0  # requests that were given up on, and may still reach a server
        self._welcomed_at = -math.inf
        # Ids go by position: the first pending command has the one after `_last_id`.
        self._last_id = 0
        self._pending: deque[Data] = deque()
        self._sent = 0  # how many of the pending have gone out on this link
        self._refusals_to_come = 0  # commands that went out behind a refused one, and will each be refused in turn

    @property
    def unanswered(self) -> int:
        return len(self._pending)

    async def start(self, game: str, name: str | None = None, options: Data | None = None) -> Data:
        return await self._begin({"type": "start", "game": game, "name": name, "options": options})

    async def join(self, invite: str, name: str | None = None) -> Data:
        return await self._begin({"type": "join", "invite": invite, "name": name})

    async def join_team(self, code: str, team: str, name: str | None = None) -> Data:
        """Enter a team of the contest that has this code."""
        return await self._begin({"type": "join_team", "code": code, "team": team, "name": name})

    async def resume(self, token: str, after: int | None = None) -> Data:
        welcome = await self._begin({"type": "resume", "token": token, "after": after})
        self.seq = self.seq if after is None else min(after, self.seq)
        return welcome

    async def send(self, command: str | Data) -> None:
        """Queue typed text or a structured command. Its answer, `events` or `error`, comes through `receive`.

        It stays queued if this call is cancelled.
        """
        await self._queue({"type": "command", "text" if isinstance(command, str) else "command": command})

    async def chat(self, text: str) -> None:
        """Queue a line for the other players. It is recorded once, and answered, as a command is."""
        await self._queue({"type": "command", "chat": text})

    async def pause(self, paused: bool = True) -> None:
        """Stop the match's countdown, or start it again. While the server is away this does nothing."""
        async with self._sending:
            if self._link is not None:
                with contextlib.suppress(ConnectionError):
                    await self._link.send({"type": "pause", "paused": paused})

    async def _queue(self, message: Data) -> None:
        protocol.encode(message, self._encoding)  # fail now, not at every reconnection
        self._pending.append(message)
        await self._flush()

    async def receive(self) -> Data:
        """The next message. A cancel loses nothing."""
        while True:
            await self._flush()
            if self._link is None:
                return await self._reconnect()
            try:
                message = await self._next(self._link)
                if self._note(message):
                    return message
            except ConnectionError as error:
                await self.aclose()
                cause = {"code": error.code} if isinstance(error, _Dismissed) else {}
                return {"type": "disconnected", "message": str(error), **cause}

    async def aclose(self) -> None:
        link, self._link = self._link, None
        if link is not None:
            if trio.current_time() > self._welcomed_at + _LATE_RESUME_SECONDS:
                self._abandoned_resumes = 0
            # Closing is a checkpoint, and a cancel there would lose the message that `receive` is about to return.
            with trio.CancelScope(shield=True):
                await link.aclose()

    async def _begin(self, request: Data) -> Data:
        """Tried once. Raises `OSError` or `ProtocolError`."""
        await self._open(request)
        self.seq, self._last_id = self.welcome["seq"], self.welcome["last_id"]
        return self.welcome

    async def _open(self, request: Data) -> None:
        link = Link(await self._dial(), self._encoding)
        request = {key: value for key, value in request.items() if value is not None} | {"protocol": PROTOCOL}
        try:
            with trio.fail_after(_WELCOME_SECONDS):
                self.welcome = await link.request(request, "welcome")
        except BaseException as error:
            self._abandoned_resumes += request["type"] == "resume" and not isinstance(error, ProtocolError)
            await link.aclose()
            if isinstance(error, trio.TooSlowError):
                raise TimeoutError("the server did not answer") from None
            raise
        self._link, self._sent, self._refusals_to_come, self._pinged = link, 0, 0, False
        self._welcomed_at = trio.current_time()

    async def _reconnect(self) -> Data:
        give_up_at = trio.current_time() + self._patience_seconds
        while self._link is None:
            # The wait differs from seat to seat, so that a restarted server does not meet all its clients at once.
            spread = 0.5 + crc32(self.welcome["token"].encode()) % 100 / 200
            await trio.sleep(spread * _RETRY_SECONDS[min(self._tries, len(_RETRY_SECONDS) - 1)])
            self._tries += 1
            try:
                match = self.welcome["match"]
                await self._open({"type": "resume", "token": self.welcome["token"], "after": self.seq})
                if self.welcome["match"] != match:  # the host of a contest has moved this player to another team
                    self._pending.clear()
                    self.seq = self.welcome["seq"]
            except (OSError, ProtocolError) as error:
                if isinstance(error, ProtocolError) and error.code not in _TEMPORARY_ERRORS:
                    raise
                if trio.current_time() > give_up_at:
                    raise ConnectionError("the server did not come back") from error
        for _ in range(min(self.welcome["last_id"] - self._last_id, len(self._pending))):
            self._pending.popleft()  # recorded, though its answer was lost
        self.seq, self._last_id = min(self.seq, self.welcome["seq"]), self.welcome["last_id"]
        if not self._pending:  # else a server with a full disk would welcome us, and fail, twenty times a second
            self._tries = 0
        return self.welcome

    async def _next(self, link: Link) -> Data:
        while True:
            with trio.move_on_after(_QUIET_SECONDS):
                message = await link.receive()
                self._pinged = False
                return message
            if self._pinged:
                raise ConnectionError("the server has gone quiet")
            async with self._sending:
                await link.send({"type": "ping"})
                self._pinged = True

    def _note(self, message: Data) -> bool:
        """Keep count. Returns whether the caller should see the message."""
        if message.get("type") == "events":
            self.seq = message["seq"]
            if message.get("player") == self.welcome["player"] and message.get("id", 0) > self._last_id:
                self._last_id = message["id"]
                self._answered()
        elif message.get("type") == "error":
            return self._note_error(message)
        return message.get("type") != "pong"

    def _note_error(self, message: Data) -> bool:
        if self._is_temporary(message.get("code")):
            raise _Dismissed(message)
        if "id" not in message and message.get("code") not in _UNREAD:
            raise _error(message)
        if self._refusals_to_come:  # it will be sent again, and whatever else is wrong with it will be said then
            self._refusals_to_come -= 1
            return False
        if message["code"] in (Code.DUPLICATE, Code.OUT_OF_ORDER):
            raise ConnectionError("this seat has played elsewhere")  # resuming gets the count back in step
        message.setdefault("id", self._last_id + 1)
        self._answered()
        self._refusals_to_come, self._sent = self._sent, 0
        return True

    def _is_temporary(self, code: object) -> bool:
        if (
            code == Code.REPLACED
            and self._abandoned_resumes
            and trio.current_time() < self._welcomed_at + _LATE_RESUME_SECONDS
        ):
            self._abandoned_resumes -= 1
            return True
        return code in _TEMPORARY_ERRORS

    def _answered(self) -> None:
        if self._sent:
            self._pending.popleft()
            self._sent -= 1
            self._tries = 0

    async def _flush(self) -> None:
        if self._sent >= min(len(self._pending), _WINDOW):
            return
        async with self._sending:
            if self._link is not None and not self._refusals_to_come:
                batch = [*islice(self._pending, self._sent, _WINDOW)]
                first_id, self._sent = self._last_id + self._sent + 1, self._sent + len(batch)
                with contextlib.suppress(ConnectionError):  # `receive` will find out, and resume
                    await self._link.send(*({**message, "id": n} for n, message in enumerate(batch, first_id)))
