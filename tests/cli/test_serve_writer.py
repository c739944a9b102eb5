"""The process that reads and writes a server's logs."""

import fcntl
import json
import os
import signal

import pytest

from tests.processes import JsonClient, ServerProcess, eventgame, eventually, need_program, only_on_unix, replay_json

pytestmark = only_on_unix


@pytest.fixture
def server(tmp_path):
    need_program("pgrep")
    with ServerProcess(tmp_path, "--unchecked") as server:
        yield server


@pytest.fixture
def player(server):
    with JsonClient(server.port) as client:
        client.welcome = client.start()
        client.log = server.store / f"{client.welcome['match']}.msgpack"
        assert client.type("take torch")["seq"] == 2
        yield client


def is_locked(path):
    with path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_it_lets_go_of_the_logs_when_its_server_is_killed(server, player):
    assert is_locked(player.log)
    server.kill()
    eventually(lambda: not is_locked(player.log))
    assert "Traceback" not in server.stderr


def test_no_server_starts_while_the_writer_of_a_killed_one_may_still_write(server, player):
    [writer] = server.workers()
    os.kill(writer, signal.SIGSTOP)
    try:
        server.kill()
        assert "another eventgame is using it" in eventgame("serve", "--store", server.store, "--port", 0).stderr
    finally:
        os.kill(writer, signal.SIGCONT)
    with JsonClient(server.start().port) as again:
        assert again.resume(player.welcome["token"])["seq"] == 2


def test_if_it_dies_between_commands_nobody_notices_and_the_directory_stays_claimed(server, player):
    [writer] = server.workers()
    os.kill(writer, signal.SIGKILL)
    eventually(lambda: not is_locked(player.log))
    assert "another eventgame is using it" in eventgame("serve", "--store", server.store, "--port", 0).stderr
    assert player.type("look")["seq"] == 3
    assert is_locked(player.log)
    assert "a worker had died" in server.stderr
    assert replay_json(player.log)["commands"] == 2


def test_if_it_dies_under_a_command_the_player_is_told_and_resumes(server, player):
    [writer] = server.workers()
    os.kill(writer, signal.SIGSTOP)
    player.send(type="command", id=2, text="look")
    with JsonClient(server.port) as other:  # once this is answered, the command has been handed on
        assert [other.ask(type="ping")["type"] for _ in range(3)] == ["pong"] * 3
    os.kill(writer, signal.SIGKILL)
    answer = player.receive()
    assert (answer["code"], answer["id"]) == ("storage", 2)
    with JsonClient(server.port) as again:
        assert again.resume(player.welcome["token"])["last_id"] == 1
        assert again.ask(type="command", id=2, text="look")["seq"] == 3
    assert "the process that writes its logs has died" in server.stderr


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_the_whole_group_leaves_it_for_the_server_to_end(server, player, how):
    [writer] = server.workers()
    os.kill(writer, how)
    assert player.type("look")["seq"] == 3
    assert server.workers() == [writer]
    assert server.stop() == 0
    with pytest.raises(ProcessLookupError):
        os.kill(writer, 0)


def test_what_it_mends_is_in_the_servers_log(server, player):
    server.stop()
    player.log.write_bytes(player.log.read_bytes()[:-5])
    with JsonClient(server.start().port) as again:
        assert again.resume(player.welcome["token"])["seq"] == 1
    [warning] = [entry for entry in map(json.loads, server.stderr.splitlines()) if entry["level"] == "warning"]
    assert (warning["record"], warning["kept_in"]) == (2, f"{player.log}.torn")
