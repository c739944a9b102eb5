"""WebSocket and HTTP beside TCP, and the pages."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from http import HTTPStatus

import structlog
import trio

from eventgame.net.channel import Channel
from eventgame.net.proxies import Network, client_address
from eventgame.net.web.metrics import Metrics
from eventgame.net.web.origins import Origins, is_beyond_dns
from eventgame.net.web.site import Reply, Site, plain
from eventgame.net.web.wire import Exchange, Request, Unreadable
from eventgame.server import Handler, Server

log = structlog.get_logger()

# Holds one client's conversation on a WebSocket.
Socket = Callable[[Channel], Awaitable[None]]


class Web:
    """Give `meter` to the server's `Services`, and `handler(server)` to `Server.listen`."""

    def __init__(self, allowed_origins: Sequence[str] = (), trusted_proxies: Sequence[Network] = ()) -> None:
        self.meter = Metrics()
        self._origins = Origins(allowed_origins)
        self._trusted_proxies = trusted_proxies

    def handler(self, server: Server) -> Handler:
        return self._handler(server, Site(server, self.meter), {}, is_private=False)

    def private_handler(self, server: Server, site: Site, sockets: Mapping[str, Socket]) -> Handler:
        """For a tool on loopback, with more WebSockets by path. Every path is refused to other sites and host names."""
        return self._handler(server, site, sockets, is_private=True)

    def _handler(self, server: Server, site: Site, more: Mapping[str, Socket], *, is_private: bool) -> Handler:
        self.meter.watch(server)
        sockets, limits = {"/ws": server.serve_channel, **more}, server.lobby.services.limits

        async def handle(stream: trio.abc.Stream, address: str) -> None:
            exchange = Exchange(stream, limits, self.meter)
            try:
                request = await exchange.read_request()
            except Unreadable as error:
                await exchange.answer(plain(error.status, str(error)))
                return
            if request is None:
                return
            if is_private and not self._is_local(request, address):
                await exchange.answer(plain(HTTPStatus.FORBIDDEN, "Open the address that the command printed."))
            elif request.path not in sockets:
                await exchange.answer(await site.reply(request.method, request.path, request.etags))
            elif refusal := self._refuse_origin(request, address, tls=isinstance(stream, trio.SSLStream)):
                await exchange.answer(refusal)
            else:
                client = client_address(address, request.forwarded_for, self._trusted_proxies)
                await exchange.upgrade(sockets[request.path], client)

        return handle

    def _is_local(self, request: Request, address: str) -> bool:
        """A page sends no origin to its own site, so one whose name points at this machine is known by its host."""
        is_ours = request.origin is None or self._origins.allow(request.origin, request.host, address, tls=False)
        return is_ours and is_beyond_dns(request.host.lower())

    def _refuse_origin(self, request: Request, address: str, *, tls: bool) -> Reply | None:
        if request.origin is None or self._origins.allow(request.origin, request.host, address, tls=tls):
            return None
        log.warning("a page of another site was refused: --allow-origin lets it in", origin=request.origin[:200])
        return plain(HTTPStatus.FORBIDDEN, "Pages of that site may not connect. The operator can use --allow-origin.")
