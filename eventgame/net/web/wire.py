"""HTTP and WebSocket on one stream. This is the only module that knows the `websockets` library.

The library's `serve` wants listeners of its own, and ours count both ports against one limit. So the request is read
here, within bounds, and an upgraded stream is then handed to the trio connection that `serve` would have made.
"""

import contextlib
import email.utils
import logging
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus

import attrs
import trio
from websockets import http11
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.trio.connection import Connection

from eventgame.data.vocabulary import Data
from eventgame.formats import protocol
from eventgame.formats.protocol import Code, Encoding, ProtocolError
from eventgame.net.channel import Channel, read_to_the_end
from eventgame.net.web.metrics import Metrics
from eventgame.net.web.site import Reply, plain
from eventgame.runtime.limits import Limits

# A browser's request is under 1 KiB, and the rest is room for the cookies of other programs on the same host.
MAX_REQUEST_BYTES = 32 * 1024
http11.MAX_LINE_LENGTH = MAX_REQUEST_BYTES  # the cookies are all on one line
_CLOSING_SECONDS = 1
# Often enough that a proxy does not take a thinking player's connection for idle.
_HEARTBEAT_SECONDS = 25
_QUEUED_FRAMES = 4

# The library logs whole messages, tokens and all, and tracebacks. This logger has no parent and says nothing.
_SILENT = logging.Logger("eventgame.web.wire", logging.CRITICAL + 1)


@attrs.frozen
class Request:
    method: str
    path: str  # less its query
    host: str
    origin: str | None
    etags: str
    forwarded_for: str


class Unreadable(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class _Protocol(ServerProtocol):
    def __init__(self, max_bytes: int, metrics: Metrics) -> None:
        super().__init__(max_size=max_bytes, logger=_SILENT)  # with no extensions, so with no compression
        self._too_large, self._metrics = protocol.too_large(max_bytes), metrics

    def fail(self, code: CloseCode | int, reason: str = "") -> None:
        """The library closes on an oversized message with only a number. Say why first, as on TCP."""
        if code == CloseCode.MESSAGE_TOO_BIG and self.state is State.OPEN:
            self._metrics.error_sent(self._too_large.code)
            self.send_text(_encode(self._too_large.to_message()))
        super().fail(code, reason)


class Exchange:
    """One request, then either one answer or a WebSocket."""

    def __init__(self, stream: trio.abc.Stream, limits: Limits, metrics: Metrics) -> None:
        self._stream, self._limits, self._metrics = stream, limits, metrics
        self._protocol = _Protocol(limits.max_message_bytes, metrics)
        self._request: http11.Request | None = None

    async def read_request(self) -> Request | None:
        """None if the client went away or said nothing. Raises `Unreadable`."""
        received = 0
        with trio.move_on_after(self._limits.first_message_seconds), contextlib.suppress(trio.BrokenResourceError):
            while data := await self._stream.receive_some(MAX_REQUEST_BYTES - received):
                received += len(data)
                self._protocol.receive_data(data)
                if events := self._protocol.events_received():
                    assert isinstance(events[0], http11.Request)
                    self._request = events[0]
                    return _summary(events[0])
                # The library answers a line that is too long, and drops in silence whatever else it cannot read.
                if received == MAX_REQUEST_BYTES or any(self._protocol.data_to_send()):
                    raise Unreadable(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too large.")
                if self._protocol.handshake_exc is not None:
                    advice = "This port takes HTTP requests with no body. TCP clients use the server's other port."
                    raise Unreadable(HTTPStatus.BAD_REQUEST, advice)
        return None

    async def answer(self, reply: Reply) -> None:
        """Send the reply and close the stream."""
        headers = Headers(reply.headers, Date=email.utils.formatdate(usegmt=True), Connection="close")
        if reply.status is not HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(reply.body))
        body = b"" if self._request is not None and self._request.method == "HEAD" else reply.body
        if await self._send(http11.Response(reply.status.value, reply.status.phrase, headers, body)):
            await self._close()

    async def upgrade(self, serve: Callable[[Channel], Awaitable[None]], address: str) -> None:
        assert self._request is not None
        response = self._protocol.accept(self._request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            needed = {name: response.headers[name] for name in ("Allow", "Upgrade") if name in response.headers}
            await self.answer(plain(HTTPStatus(response.status_code), "This path is for WebSocket clients.", **needed))
            return
        if self._protocol.close_expected():  # it did not wait for the handshake, and sent something else
            return
        self._protocol.send_response(response)
        self._protocol.data_to_send()
        if not await self._send(response):
            return
        async with trio.open_nursery() as nursery:
            connection = Connection(
                nursery, self._stream, self._protocol, close_timeout=_CLOSING_SECONDS, max_queue=_QUEUED_FRAMES
            )
            nursery.start_soon(_keep_warm, connection)
            await serve(_WebSocket(connection, address, self._limits))
            nursery.cancel_scope.cancel()

    async def _send(self, response: http11.Response) -> bool:
        self._metrics.response_sent(response.status_code)
        with trio.move_on_after(self._limits.stall_seconds), contextlib.suppress(trio.BrokenResourceError):
            await self._stream.send_all(response.serialize())
            return True
        return False

    async def _close(self) -> None:
        with trio.move_on_after(_CLOSING_SECONDS), contextlib.suppress(trio.BrokenResourceError):
            if self._request is None:
                await read_to_the_end(self._stream)
            await self._stream.aclose()


def _summary(request: http11.Request) -> Request:
    def header(name: str) -> str:
        return ", ".join(request.headers.get_all(name))

    if len(request.headers.get_all("Origin")) > 1:
        raise Unreadable(HTTPStatus.BAD_REQUEST, "A request may have only one Origin.")
    origin = header("Origin") if "Origin" in request.headers else None
    return Request(
        request.method,
        request.path.partition("?")[0],
        header("Host"),
        origin,
        header("If-None-Match"),
        header("X-Forwarded-For"),
    )


async def _keep_warm(connection: Connection) -> None:
    """Unasked pongs, which need no answer: a client that is being slowed is not read, so its answer would be late."""
    with contextlib.suppress(ConnectionClosed):
        while True:
            await trio.sleep(_HEARTBEAT_SECONDS)
            await connection.pong()


def _encode(message: Data) -> bytes:
    return protocol.encode(message, Encoding.JSON).removesuffix(b"\n")


class _WebSocket(Channel):
    def __init__(self, connection: Connection, address: str, limits: Limits) -> None:
        self.address = address
        self._connection, self._limits = connection, limits

    async def receive(self) -> Data | None:
        try:
            payload = await self._connection.recv()
        except ConnectionClosed:
            return None
        if not isinstance(payload, str):
            raise ProtocolError(Code.BAD_MESSAGE, "On WebSocket a message is text: one JSON object.")
        return protocol.decode(payload.encode(), Encoding.JSON, self._limits.max_depth)

    def encode(self, message: Data) -> bytes:
        return _encode(message)

    async def send(self, encoded: Sequence[bytes]) -> None:
        try:
            for message in encoded:
                await self._connection.send(message, text=True)
        except ConnectionClosed as error:
            raise trio.BrokenResourceError("the client is gone") from error

    async def aclose(self) -> None:
        with trio.move_on_after(_CLOSING_SECONDS):
            await self._connection.aclose()
