"""Listeners, the limit on connections, and shutdown."""

import contextlib
import errno
import socket
import ssl
from collections.abc import Awaitable, Callable, Sequence

import structlog
import trio

from eventgame.engine.catalog import Offer
from eventgame.formats.protocol import Code, LimitReached, ProtocolError
from eventgame.net.channel import Channel, SocketChannel, StreamChannel
from eventgame.net.connection import Connection
from eventgame.runtime.lobby import Lobby
from eventgame.runtime.services import Services, log_bug
from eventgame.system import compat

log = structlog.get_logger()

# Takes a new stream, already behind TLS if that is on, and the peer's address.
Handler = Callable[[trio.abc.Stream, str], Awaitable[None]]

# Sockets that may be open beyond the limit, to be told that the server is full. Past that, they wait to be accepted.
SPARE_SOCKETS = 16
# The process is to be gone five seconds after it is told to stop. The store and then the clients are given up on.
_STORE_SHUTDOWN_SECONDS, _SHUTDOWN_SECONDS = 3, 4
# A peer that has vanished is noticed within two minutes: 60 s of silence, then 4 probes 15 s apart.
_KEEPALIVE = compat.keepalive_options(idle_seconds=60, interval_seconds=15, probes=4)
_SHUTTING_DOWN = ProtocolError(Code.SHUTTING_DOWN, "The server is shutting down. Your match is saved.")
_FULL = LimitReached(
    "max_connections", Code.SERVER_FULL, "The server has all the connections that it can take. Try again soon."
)


async def open_listeners(port: int, host: str = "127.0.0.1") -> list[trio.SocketListener]:
    """Raises `OSError`. With port 0, every address of the host gets the same free port."""
    listeners = await trio.open_tcp_listeners(port, host=host)
    if len({port_of([listener]) for listener in listeners}) == 1:
        return listeners
    port = port_of(listeners)
    for listener in listeners:
        await listener.aclose()
    return await trio.open_tcp_listeners(port, host=host)


def port_of(listeners: Sequence[trio.SocketListener]) -> int:
    port: int = listeners[0].socket.getsockname()[1]
    return port


class Server:
    """Call `listen` for each port, then `run` until someone calls `stop`."""

    def __init__(self, services: Services, offers: Sequence[Offer], tls: ssl.SSLContext | None = None) -> None:
        self.lobby = Lobby(services, offers)
        self._limits, self._tls = services.limits, tls
        self._listeners: list[tuple[trio.SocketListener, Handler]] = []
        self._connections: dict[Connection, None] = {}  # in order, so that a seed repeats a simulated shutdown
        self._sockets = trio.Semaphore(services.limits.max_connections + SPARE_SOCKETS)
        self._stopping = trio.Event()

    @property
    def connections(self) -> int:
        return len(self._connections)

    @property
    def stopping(self) -> bool:
        return self._stopping.is_set()

    def listen(self, listeners: Sequence[trio.SocketListener], handler: Handler | None = None) -> None:
        self._listeners += [(listener, handler or self.serve_stream) for listener in listeners]

    def stop(self) -> None:
        """Take no more clients, answer the commands under way, tell everyone, and let `run` return."""
        self._stopping.set()
        self.lobby.services.store.give_up_at(trio.current_time() + _STORE_SHUTDOWN_SECONDS)
        for connection in self._connections:
            connection.dismiss(_SHUTTING_DOWN)

    async def run(self) -> None:
        async with trio.open_nursery() as clients, trio.open_nursery() as background:
            background.start_soon(self.lobby.run)
            for listener, handler in self._listeners:
                background.start_soon(self._accept, listener, handler, clients)
            await self._stopping.wait()
            background.cancel_scope.cancel()
            clients.cancel_scope.deadline = trio.current_time() + _SHUTDOWN_SECONDS

    async def serve_stream(self, stream: trio.abc.Stream, address: str) -> None:
        if compat.IS_UNIX and isinstance(stream, trio.SocketStream):
            await self.serve_channel(SocketChannel(stream, address, self._limits))
        else:
            await self.serve_channel(StreamChannel(stream, address, self._limits))

    async def serve_channel(self, channel: Channel) -> None:
        """Hold one client's conversation, and close its channel."""
        if self.stopping or self.connections >= self._limits.max_connections:
            await self._turn_away(channel, _SHUTTING_DOWN if self.stopping else _FULL)
            return
        connection = Connection(self.lobby, channel)
        self._connections[connection] = None
        try:
            await connection.run()
        finally:
            del self._connections[connection]

    async def _turn_away(self, channel: Channel, why: ProtocolError) -> None:
        self.lobby.services.meter.error_sent(why.code)
        if isinstance(why, LimitReached):
            self.lobby.services.limit_log.note(why.limit, channel.address)
        try:
            with trio.move_on_after(1), contextlib.suppress(ProtocolError):
                await channel.receive()  # to learn its encoding
            with trio.move_on_after(1), contextlib.suppress(trio.BrokenResourceError):
                await channel.send([channel.encode(why.to_message())])
        finally:
            await channel.aclose()

    async def _accept(self, listener: trio.SocketListener, handler: Handler, clients: trio.Nursery) -> None:
        async with listener:
            while True:
                await self._sockets.acquire()
                try:
                    clients.start_soon(self._handle, await listener.accept(), handler)
                except OSError as error:
                    self._sockets.release()
                    if error.errno not in (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS):
                        raise
                    log.error("cannot accept a connection", cause=error.strerror)
                    await trio.sleep(1)

    async def _handle(self, plain: trio.SocketStream, handler: Handler) -> None:
        """One handler's exception would otherwise end the server."""
        try:
            address = _prepare(plain)
            if address is not None:
                stream = self._tls and trio.SSLStream(plain, self._tls, server_side=True, https_compatible=True)
                await handler(stream or plain, address)
        except Exception as error:
            log_bug("a connection failed", error)
        finally:
            plain.socket.close()
            self._sockets.release()


def _prepare(stream: trio.SocketStream) -> str | None:
    """Turns keepalive on, and returns the peer's address, or none if it has already gone."""
    try:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        for option, value in _KEEPALIVE.items():
            stream.setsockopt(socket.IPPROTO_TCP, option, value)
        return str(stream.socket.getpeername()[0])
    except OSError:
        return None
