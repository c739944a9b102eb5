"""A server with a host key and a clock that the test moves, and a small story with a countdown."""

import contextlib

import trio

from tests.harness import serving
from tests.processes import FIXTURES

HOST_KEY = "staff room"
VAULT = (FIXTURES / "vault.toml").read_text(encoding="utf-8")


def write_vault(folder, text=VAULT):
    (folder / "vault.toml").write_text(text, encoding="utf-8")
    return folder / "vault.toml"


def timed_serving(*games, **more):
    """For a test with trio's mock clock, which the server then tells the time by."""
    services = {"host_key": HOST_KEY, "now": lambda: 1_800_000_000_000 + round(trio.current_time() * 1000)}
    return serving(*games, services=services, **{"unseated_seconds": 10**6, **more})


async def heard(client):
    """Every message that has come for a client."""
    messages = []
    with trio.move_on_after(0.001), contextlib.suppress(ConnectionError):
        while True:
            messages.append(await client.next())
    return messages


async def told(client, *lines):
    """The answer to the last line."""
    for line in lines:
        await heard(client)
        answer = await client.type(line)
    return answer


class Classroom:
    def __init__(self, server, opened):
        self.server, self.code, self.key, self.opened = server, opened["code"], opened["key"], opened

    @classmethod
    async def open(cls, server, game="vault", **terms):
        return cls(server, await (await server.client()).ask(type="new_contest", host_key=HOST_KEY, game=game, **terms))

    async def ask(self, **message):
        return await (await self.server.client()).ask(**message)

    async def host(self, action, **more):
        return await self.ask(type="host", key=self.key, action=action, **more)

    async def join(self, team, name=None, **how):
        client = await self.server.client(**how)
        return client, await client.ask(type="join_team", protocol=1, code=self.code, team=team, name=name)

    async def results(self, *fields):
        return [tuple(team[field] for field in ("team", *fields)) for team in (await self.host("results"))["teams"]]
