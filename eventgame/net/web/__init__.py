"""WebSocket and HTTP beside TCP, and the pages."""

from collections.abc import Sequence
from http import HTTPStatus

import structlog
import trio

from eventgame.net.proxies import Network, client_address
from eventgame.net.web.metrics import Metrics
from eventgame.net.web.origins import Origins
from eventgame.net.web.site import Reply, Site, plain
from eventgame.net.web.wire import Exchange, Request, Unreadable
from eventgame.server import Handler, Server

log = structlog.get_logger()


class Web:
    """Give `meter` to the server's `Services`, and `handler(server)` to `Server.listen`."""

    def __init__(self, allowed_origins: Sequence[str] = (), trusted_proxies: Sequence[Network] = ()) -> None:
        self.meter = Metrics()
        self._origins = Origins(allowed_origins)
        self._trusted_proxies = trusted_proxies

    def handler(self, server: Server) -> Handler:
        self.meter.watch(server)
        site, limits = Site(server, self.meter), server.lobby.services.limits

        async def handle(stream: trio.abc.Stream, address: str) -> None:
            exchange = Exchange(stream, limits, self.meter)
            try:
                request = await exchange.read_request()
            except Unreadable as error:
                await exchange.answer(plain(error.status, str(error)))
                return
            if request is None:
                return
            if request.path != "/ws":
                await exchange.answer(await site.reply(request.method, request.path, request.etags))
            elif refusal := self._refuse_origin(request, address, tls=isinstance(stream, trio.SSLStream)):
                await exchange.answer(refusal)
            else:
                client = client_address(address, request.forwarded_for, self._trusted_proxies)
                await exchange.upgrade(server.serve_channel, client)

        return handle

    def _refuse_origin(self, request: Request, address: str, *, tls: bool) -> Reply | None:
        if request.origin is None or self._origins.allow(request.origin, request.host, address, tls=tls):
            return None
        log.warning("a page of another site was refused: --allow-origin lets it in", origin=request.origin[:200])
        return plain(HTTPStatus.FORBIDDEN, "Pages of that site may not connect. The operator can use --allow-origin.")
