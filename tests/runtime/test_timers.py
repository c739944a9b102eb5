"""The turn timer of liar's dice on real servers: each command that falls due is recorded exactly once."""

import json
import time

from eventgame.events import Played
from eventgame.formats.logfile import LogReader
from tests.processes import JsonClient, ServerProcess, eventgame, eventually

# With two dice each and nobody playing, the first player runs out of time twice, and loses.
WHOLE_GAME = [["clock"], ["timed_out", "clock"], ["timed_out"]]


def seat_two(one, other):
    welcome = one.start("dice", options={"dice": 2, "seconds": 1})
    assert other.join(welcome["invites"]["play"])["player"] == 2
    return welcome["match"]


def check_timed_commands(log):
    records = [record for record in LogReader.of(log) if isinstance(record, Played)]
    assert [[event["type"] for event in record.events] for record in records] == WHOLE_GAME
    assert [(record.player, record.at - records[0].at) for record in records] == [(None, 0), (None, 1000), (None, 2000)]


def is_over(store, env):
    (match,) = json.loads(eventgame("matches", "list", "--json", "--store", store, env=env).stdout)["matches"]
    return match["state"] != "unfinished"


def test_across_a_kill_with_nobody_there_afterwards(installed, tmp_path):
    with ServerProcess(tmp_path, "dice", env=installed) as server:
        with JsonClient(server.port) as one, JsonClient(server.port) as other:
            match = seat_two(one, other)
            server.kill()
        time.sleep(1.2)
        assert not is_over(tmp_path, installed)
        server.start()
        eventually(lambda: is_over(tmp_path, installed))
        server.kill()
        server.start().stop()
    check_timed_commands((tmp_path / f"{match}.msgpack").read_bytes())


def test_in_a_match_that_has_left_memory(installed, tmp_path):
    with ServerProcess(tmp_path, "dice", "--idle-seconds", 0.01, env=installed) as server:
        with JsonClient(server.port) as one, JsonClient(server.port) as other:
            match = seat_two(one, other)
        eventually(lambda: is_over(tmp_path, installed))
    check_timed_commands((tmp_path / f"{match}.msgpack").read_bytes())


def test_on_two_servers_that_share_a_database(installed, database_url, tmp_path):
    with (
        ServerProcess(database_url, "dice", env=installed) as here,
        ServerProcess(database_url, "dice", env=installed) as there,
        JsonClient(here.port) as one,
        JsonClient(there.port) as other,
    ):
        match = seat_two(one, other)
        for client in (one, other):
            while not client.receive().get("view", {}).get("ending"):
                pass
    eventgame("matches", "export", match, tmp_path / "log", "--store", database_url, env=installed)
    check_timed_commands((tmp_path / "log").read_bytes())
