"""Two real servers on one real PostgreSQL."""

import contextlib
import itertools
import json

import pytest
import trio

from eventgame.client import dialer
from tests.load import Load, until
from tests.processes import JsonClient, ServerProcess

pytestmark = pytest.mark.long


@pytest.fixture
def servers(database_url):
    flags = ("--unchecked", "--no-web", "--rate", 0, "--max-players", 100)
    with ServerProcess(database_url, *flags) as one, ServerProcess(database_url, *flags) as other:
        yield one, other
        for server in (one, other):
            assert '"where"' not in server.stderr, "the server logged a bug"
            assert "sesame" not in server.stderr + server.banner, "the server showed its password"


@pytest.fixture
def clients(servers):
    with JsonClient(servers[0].port) as here, JsonClient(servers[1].port) as there:
        yield here, there


def balancer(*servers):
    """Dials the first server that answers."""

    async def dial():
        for server in servers[:-1]:
            with contextlib.suppress(OSError):
                return await dialer(port=server.port)()
        return await dialer(port=servers[-1].port)()

    return dial


def audit(load, url):
    import psycopg

    with psycopg.connect(url) as database:
        query = "SELECT frame FROM eventgame_records WHERE match = %s ORDER BY seq"
        return load.audit(lambda match: b"".join(frame for (frame,) in database.execute(query, [match])))


def wait_for_presence(client, here, watchers=0):
    """The socket's timeout fails the test if it never comes."""
    for message in map(json.loads, client._lines):
        if ([player["here"] for player in message.get("players", ())], message.get("watchers")) == (here, watchers):
            return
    pytest.fail("the server closed the connection")


def took_turns(ledger):
    players = [message["player"] for message in ledger.heard if message["type"] == "events" and "id" in message]
    return sum(one != other for one, other in itertools.pairwise(players))


async def test_players_race_on_two_servers_and_one_is_killed(servers, database_url):
    one, other = servers
    load = Load([balancer(one, other), balancer(other, one)], teams=3, commands_a_match=150)
    async with load.running():
        for victim in (one, other, one):
            await load.progress(300)
            victim.kill()
            await load.progress(100)
            await trio.to_thread.run_sync(victim.start)
    assert audit(load, database_url) > 1000
    assert load.cut_off
    assert sum(map(took_turns, load.ledgers)) > 100, "the players hardly raced"


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_servers_ride_out_a_restart_of_the_database(servers, postgres, database_url, mode):
    load = Load([dialer(port=server.port) for server in servers], teams=2)
    async with load.running():
        for _ in range(2):
            await load.progress(150)
            await trio.to_thread.run_sync(postgres.stop, mode)
            await trio.to_thread.run_sync(postgres.start)
        await load.progress(150)
    assert audit(load, database_url) > 400
    for server in servers:
        assert server.process.poll() is None
        assert "the database is back" in server.stderr


async def test_clients_ride_out_an_outage_that_outlasts_the_servers_patience(servers, postgres, database_url):
    load = Load([dialer(port=server.port) for server in servers], teams=2, commands_a_match=200)
    async with load.running():
        await load.progress(50)
        await trio.to_thread.run_sync(postgres.stop, "immediate")
        try:
            await until(lambda: load.cut_off)
        finally:
            postgres.start()
    assert audit(load, database_url) > 400


def test_players_on_different_servers_hear_each_other(clients):
    here, there = clients
    there.join(here.start()["invites"]["play"], name="Ann")
    assert here.receive()["events"] == [{"type": "player_joined", "player": 2, "name": "Ann"}]
    for speaker, hearer, text in ((here, there, "take torch"), (there, here, "go down")):
        said, heard = speaker.type(text), hearer.receive()
        assert said.pop("typed") == text
        assert heard == said


def test_presence_crosses_servers(servers, clients):
    here, there = clients
    invites = here.start()["invites"]
    there.join(invites["play"])
    wait_for_presence(here, [True, True])
    with JsonClient(servers[1].port) as watcher:
        watcher.join(invites["watch"])
        wait_for_presence(here, [True, True], watchers=1)
        wait_for_presence(there, [True, True], watchers=1)
    wait_for_presence(here, [True, True])
    servers[1].kill()
    wait_for_presence(here, [True, False])


def test_a_seat_taken_up_on_the_other_server_replaces_the_older(clients):
    here, there = clients
    token = here.start()["token"]
    here.type("take torch")
    assert there.resume(token)["last_id"] == 1
    assert here.receive()["code"] == "replaced"
    assert here.receive() is None
    assert there.ask(type="command", id=1, text="take torch")["code"] == "duplicate"
    assert there.type("go down")["id"] == 2
