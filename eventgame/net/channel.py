"""A client's messages over some transport, and the one over TCP."""

import contextlib
import os
from collections.abc import Sequence
from typing import Protocol

import trio

from eventgame.data.vocabulary import Data
from eventgame.formats import protocol
from eventgame.formats.protocol import Decoder, Encoding
from eventgame.runtime.limits import Limits

_HOW_TO_CONNECT = (
    b'This is an eventgame server. Run "eventgame connect HOST:PORT", or send JSON, one object a line, '
    b'such as {"type": "games"}.\n'
)
_CLOSING_SECONDS = 1
_READ_BYTES = 64 * 1024


async def read_to_the_end(stream: trio.abc.Stream) -> None:
    """Closing with input unread resets the connection, and the client may then lose our last words."""
    if isinstance(stream, trio.abc.HalfCloseableStream):
        await stream.send_eof()
        while await stream.receive_some():
            pass


class Channel(Protocol):
    """One task receives while another sends."""

    address: str  # the peer's, without its port

    async def receive(self) -> Data | None:
        """The next message, or none when there will be no more. Raises `ProtocolError` for a bad one."""

    def encode(self, message: Data) -> bytes: ...

    def send_now(self, encoded: bytes) -> bytes:
        """Send what can go without waiting, and return the rest. Not to be called while a `send` is under way."""
        return encoded

    async def send(self, encoded: Sequence[bytes]) -> None:
        """Raises `trio.BrokenResourceError` if the client is gone. After a cancel, only `aclose` may follow."""

    async def aclose(self) -> None:
        """Never raises, and takes a bounded time."""


class StreamChannel(Channel):
    """The first byte chooses between msgpack frames and lines of JSON."""

    def __init__(self, stream: trio.abc.Stream, address: str, limits: Limits) -> None:
        self.address = address
        self._stream, self._limits = stream, limits
        self._encoding = Encoding.JSON
        self._decoder: Decoder | None = None

    async def receive(self) -> Data | None:
        if self._decoder is not None and (message := self._decoder.next_message()) is not None:
            await trio.lowlevel.checkpoint()
            return message
        try:
            while data := await self._read():
                if self._decoder is None:
                    if data[:1] not in (Encoding.MSGPACK.value, Encoding.JSON.value):
                        await self._stream.send_all(_HOW_TO_CONNECT)
                        return None
                    self._encoding = Encoding(bytes(data[:1]))
                    self._decoder = Decoder(self._encoding, self._limits.max_message_bytes, self._limits.max_depth)
                self._decoder.feed(data)
                if (message := self._decoder.next_message()) is not None:
                    return message
        except trio.BrokenResourceError:
            pass
        return None

    async def _read(self) -> bytes | bytearray:
        return await self._stream.receive_some()

    def encode(self, message: Data) -> bytes:
        return protocol.encode(message, self._encoding)

    async def send(self, encoded: Sequence[bytes]) -> None:
        await self._stream.send_all(b"".join(encoded))

    async def aclose(self) -> None:
        with trio.move_on_after(_CLOSING_SECONDS):
            try:
                await read_to_the_end(self._stream)
            except trio.BrokenResourceError:
                pass
            finally:
                with contextlib.suppress(trio.BrokenResourceError):
                    await self._stream.aclose()


class SocketChannel(StreamChannel):
    """With no TLS between, the socket is used directly: trio's layers over it cost a quarter of a command's time."""

    def __init__(self, stream: trio.SocketStream, address: str, limits: Limits) -> None:
        super().__init__(stream, address, limits)
        self._socket = stream.socket

    async def _read(self) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._socket)
            try:
                return os.read(self._socket.fileno(), _READ_BYTES)
            except BlockingIOError:
                continue
            except OSError as error:
                raise trio.BrokenResourceError from error

    def send_now(self, encoded: bytes) -> bytes:
        try:
            return encoded[os.write(self._socket.fileno(), encoded) :]
        except OSError:  # if it is not merely full, `send` will meet the same fault
            return encoded
