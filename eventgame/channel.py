"""A client's messages over some transport, and the one over TCP."""

import contextlib
from collections.abc import Sequence
from typing import Protocol

import trio

from eventgame import protocol
from eventgame.events import Data
from eventgame.limits import Limits
from eventgame.protocol import Decoder, Encoding

_HOW_TO_CONNECT = (
    b'This is an eventgame server. Run "eventgame connect HOST:PORT", or send JSON, one object a line, '
    b'such as {"type": "games"}.\n'
)
_CLOSING_SECONDS = 1


class Channel(Protocol):
    """One task receives while another sends."""

    address: str  # the peer's, without its port

    async def receive(self) -> Data | None:
        """The next message, or none when there will be no more. Raises `ProtocolError` for a bad one."""

    def encode(self, message: Data) -> bytes: ...

    async def send(self, encoded: Sequence[bytes]) -> None:
        """Raises `trio.BrokenResourceError` if the client is gone. After a cancel, only `aclose` may follow."""

    async def aclose(self) -> None:
        """Never raises, and takes a bounded time."""


class StreamChannel:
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
        with contextlib.suppress(trio.BrokenResourceError):
            while data := await self._stream.receive_some():
                if self._decoder is None:
                    if data[:1] not in (Encoding.MSGPACK.value, Encoding.JSON.value):
                        await self._stream.send_all(_HOW_TO_CONNECT)
                        return None
                    self._encoding = Encoding(bytes(data[:1]))
                    self._decoder = Decoder(self._encoding, self._limits.max_message_bytes, self._limits.max_depth)
                self._decoder.feed(data)
                if (message := self._decoder.next_message()) is not None:
                    return message
        return None

    def encode(self, message: Data) -> bytes:
        return protocol.encode(message, self._encoding)

    async def send(self, encoded: Sequence[bytes]) -> None:
        await self._stream.send_all(b"".join(encoded))

    async def aclose(self) -> None:
        with trio.move_on_after(_CLOSING_SECONDS):
            try:
                # Closing with input unread resets the connection, and the client may then lose our last words.
                if isinstance(self._stream, trio.abc.HalfCloseableStream):
                    await self._stream.send_eof()
                    while await self._stream.receive_some():
                        pass
            except trio.BrokenResourceError:
                pass
            finally:
                with contextlib.suppress(trio.BrokenResourceError):
                    await self._stream.aclose()
