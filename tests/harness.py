"""A real server in the test's own trio run, reached over memory streams."""

import contextlib

import trio
import trio.testing

from eventgame.client import Link
from eventgame.engine import catalog
from eventgame.formats.protocol import Encoding
from eventgame.runtime.limits import Limits
from eventgame.runtime.services import Services
from eventgame.server import Server
from eventgame.storage.memory import MemoryStore


def rules(game="upstairs"):
    return catalog.open_game(str(game)).rules


class Client(Link):
    def __init__(self, stream, encoding):
        super().__init__(stream, encoding)
        self.stream = stream

    async def next(self):
        """The next message but `presence`."""
        while (message := await self.receive())["type"] == "presence":
            pass
        return message

    async def ask(self, **message):
        await self.send(message)
        return await self.next()

    async def start(self, game="upstairs", **more):
        return await self.ask(type="start", protocol=1, game=game, **more)

    async def join(self, invite, **more):
        return await self.ask(type="join", protocol=1, invite=invite, **more)

    async def resume(self, token, **more):
        return await self.ask(type="resume", protocol=1, token=token, **more)

    async def type(self, *lines):
        """Returns the last answer."""
        for line in lines:
            answer = await self.ask(type="command", text=line)
        return answer

    async def rest(self):
        """Every message until the server closes the connection."""
        messages = []
        with contextlib.suppress(ConnectionError):
            while True:
                messages.append(await self.next())
        return messages


class Running:
    def __init__(self, server, nursery):
        self.server, self.store, self._nursery = server, server.lobby.services.store, nursery

    async def dial(self, address="here", *, buffered=True):
        """Unless `buffered`, the server's writes wait until the client reads, as on a socket that is full."""
        ours, theirs = trio.testing.memory_stream_pair()
        if not buffered:
            send, receive = trio.testing.lockstep_stream_one_way_pair()
            ours, theirs = (
                trio.StapledStream(ours.send_stream, receive),
                trio.StapledStream(send, theirs.receive_stream),
            )
        self._nursery.start_soon(self.server.serve_stream, theirs, address)
        return ours

    async def client(self, encoding=Encoding.MSGPACK, **how):
        return Client(await self.dial(**how), encoding)

    async def player(self, game="upstairs", **more):
        """A client that has started a match, and its welcome."""
        client = await self.client()
        return client, await client.start(game, **more)


@contextlib.asynccontextmanager
async def serving(*games, store=None, services=None, **limits):
    """`services` are more arguments for `Services`."""
    offers = [catalog.open_game(str(game)) for game in games or ["upstairs"]]
    server = Server(Services(store or MemoryStore(), Limits(**{"rate": 0, **limits}), **services or {}), offers)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(server.run)
        yield Running(server, nursery)
        nursery.cancel_scope.cancel()


def types(message):
    return [event["type"] for event in message["events"]]
