"""A real server on a real PostgreSQL that is pooled, frozen, badly encoded or failing over.

The times asserted here are promises of the docs, each with slack for a busy machine. They do not measure speed.
"""

import contextlib
import time

import pytest

from tests.database import Postgres, find_pgbouncer
from tests.processes import JsonClient, ServerProcess, eventually, need

pytestmark = [pytest.mark.usefixtures("postgres"), pytest.mark.long]  # the fixture skips if there is none


@contextlib.contextmanager
def playing(url):
    """A server, a client that has started a match and taken the torch, and its token."""
    with ServerProcess(url, "upstairs", "--unchecked", "--rate", 0) as server, JsonClient(server.port) as client:
        token = client.start()["token"]
        assert client.type("take torch")["seq"] == 2
        yield server, client, token


def last_record(server, token):
    with JsonClient(server.port) as client:
        return client.resume(token)["seq"]


def test_nothing_acknowledged_is_lost_behind_a_pooler_and_no_setting_leaks():
    import psycopg

    need("PgBouncer", find_pgbouncer())
    with Postgres() as database, database.pooled() as port:
        url = database.new_database().replace(str(database.port), str(port))
        database.configure(synchronous_commit="off", wal_writer_delay="10s", bgwriter_delay="10s")
        with playing(url) as (server, client, token):
            time.sleep(2.5)  # the pooler replaces its connections, and any setting of a session goes with them
            acknowledged = [client.type("look")["seq"] for _ in range(6)][-1]
            with psycopg.connect(url, autocommit=True) as other:
                query = "SELECT current_setting('synchronous_commit'), current_setting('statement_timeout')"
                assert {other.execute(query, prepare=False).fetchone() for _ in range(10)} == {("off", "0")}
            server.kill()
            database.stop("immediate")
            database.start()
            assert last_record(server.start(), token) == acknowledged == 8


@contextlib.contextmanager
def without_its_standby(database):
    database.configure(synchronous_standby_names="absent")
    yield
    database.configure(synchronous_standby_names="")


@pytest.mark.parametrize("stall", [Postgres.frozen, without_its_standby])
def test_a_stall_is_told_to_clients_the_log_and_readyz_and_then_passes(stall):
    with Postgres() as database, playing(database.new_database()) as (server, client, token):
        assert server.status_of("/readyz") == 200
        with stall(database):
            began = time.monotonic()
            assert client.type("go down")["code"] == "storage"
            assert time.monotonic() - began < 10
            assert (server.status_of("/readyz"), server.status_of("/healthz")) == (503, 200)
        eventually(lambda: server.status_of("/readyz") == 200)
        assert [line["event"] for line in server.logged('"warning"') + server.logged('"error"')] == [
            "the database is not answering"
        ]
        with JsonClient(server.port) as client:
            seq = client.resume(token)["seq"]
            assert client.type("look")["seq"] == seq + 1


@pytest.mark.parametrize("stall", [Postgres.frozen, without_its_standby])
def test_a_server_stops_when_told_though_its_database_has_stalled(stall):
    with Postgres() as database, playing(database.new_database()) as (server, client, _), stall(database):
        client.send(type="command", text="go down")
        time.sleep(0.3)
        began = time.monotonic()
        assert server.stop() == 0
        assert time.monotonic() - began < 5


def test_a_database_with_no_encoding_will_do():
    with Postgres(encoding="SQL_ASCII") as database, playing(database.new_database()) as (server, client, token):
        assert client.type("héllo ☃")["typed"] == "héllo ☃"
        assert last_record(server, token) == 3


def test_a_command_waits_out_a_failover():
    with Postgres() as primary:
        url = primary.new_database()
        with (
            Postgres(standby_of=primary) as standby,
            # The standby is named first, so only asking for a writable server finds the primary.
            playing(url.replace("@", f"@127.0.0.1:{standby.port},")) as (server, client, _),
        ):
            primary.stop()
            client.send(type="command", text="go down")
            eventually(lambda: server.logged("the database is not answering"))
            standby.promote()
            assert client.receive()["seq"] == 3
            assert len(server.logged("the database is back")) == 1


def test_a_database_that_has_turned_read_only_is_an_outage():
    with Postgres() as database, playing(database.new_database()) as (server, client, _):
        database.configure(default_transaction_read_only="on")
        client.send(type="command", text="go down")
        eventually(lambda: server.logged("the database is not answering"))
        database.configure(default_transaction_read_only="off")
        assert client.receive()["seq"] == 3
