"""WebSocket and HTTP beside TCP, and the pages."""

from collections.abc import Sequence

from eventgame.host import Meter
from eventgame.server import Handler, Server


class Web:
    def __init__(self, allowed_origins: Sequence[str] = ()) -> None:
        self.meter = Meter()

    def handler(self, server: Server) -> Handler:
        return server.serve_stream
