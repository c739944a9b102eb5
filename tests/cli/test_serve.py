"""A real server process, over real sockets."""

import contextlib
import json
import os
import re
import resource
import shutil
import signal
import socket
import subprocess
from datetime import UTC, datetime

import pytest
import trustme

from eventgame.cli import proofs
from eventgame.engine import catalog
from eventgame.formats.logfile import LogReader
from eventgame.story import StoryGame
from tests.processes import (
    EVENTGAME,
    FIXTURES,
    JsonClient,
    ServerProcess,
    environment,
    eventgame,
    eventually,
    free_port,
    only_on_unix,
    replay_json,
)
from tests.story.walks import BOX_TO_THE_END, OPEN_THE_BOX, SHORTEST, TO_THE_BOX


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture(params=["directory", "postgres"])
def store(request, saves):
    return saves if request.param == "directory" else request.getfixturevalue("database_url")


@pytest.fixture
def connect(tmp_path):
    def run(server, *args, typed=(), home="one"):
        return eventgame(
            "connect", f"localhost:{server.port}", *args, typed=typed, env={"XDG_STATE_HOME": tmp_path / home}
        )

    return run


def test_the_box_is_still_open_after_kill_9(store):
    with ServerProcess(store) as server:
        with JsonClient(server.port) as client:
            token = client.start()["token"]
            for line in (*TO_THE_BOX, OPEN_THE_BOX, "take fuse"):
                last = client.type(line)
            server.kill()
        with JsonClient(server.start().port) as client:
            welcome = client.resume(token)
            assert (welcome["seq"], welcome["view"]) == (last["seq"], last["view"])
            assert {thing["id"]: thing.get("open") for thing in welcome["view"]["things"]}["box"] is True
            assert [client.type(line) for line in BOX_TO_THE_END[1:]][-1]["view"]["ending"]["win"] is True


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_server_cleanly_and_its_log_is_json_with_no_secret(how, saves):
    with ServerProcess(saves, env={"EVENTGAME_LOG_LEVEL": "debug"}) as server:
        assert str(saves) in server.banner
        with JsonClient(server.port) as client:
            welcome = client.start()
            for line in SHORTEST:
                client.type(line)
            server.process.send_signal(how)
            assert (client.receive()["code"], client.receive()) == ("shutting-down", None)
        assert server.wait() == 0
        entries = [json.loads(line) for line in server.stderr.splitlines()]
        assert [entry["event"] for entry in entries].count("command") == len(SHORTEST)
        assert entries[-1]["event"] == "stopped"
        assert not any(secret[-40:] in server.stderr for secret in (welcome["token"], *welcome["invites"].values()))
        assert not re.search(r"\b1903\b", server.stderr)


def test_a_commands_line_of_log_comes_with_no_other_to_push_it_out(saves):
    with ServerProcess(saves, "--log-level", "debug") as server, JsonClient(server.port) as client:
        client.start()
        client.type("take torch")
        eventually(lambda: '"event": "command"' in server.stderr)
        entry = json.loads(server.stderr.splitlines()[-1])
        assert (entry["level"], entry["type"], entry["seq"]) == ("debug", "take", 2)
        assert datetime.fromisoformat(entry["timestamp"]).tzinfo is UTC


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a file that is always full")
def test_play_goes_on_when_the_servers_own_log_cannot_be_written(saves):
    launcher = ["sh", "-c", 'exec "$@" 2>/dev/full', "sh"]
    with ServerProcess(saves, "--log-level", "debug", launcher=launcher) as server, JsonClient(server.port) as client:
        client.start()
        assert [client.type(line) for line in SHORTEST][-1]["view"]["ending"]["win"] is True
        assert server.stop() == 0


def test_limits_come_from_the_environment_and_flags_win(saves):
    env = {"EVENTGAME_MAX_TEXT_CHARS": 5, "EVENTGAME_MAX_NAME_CHARS": 1, "EVENTGAME_GAMES": "upstairs"}
    with ServerProcess(saves, "--max-name-chars", 3, env=env) as server, JsonClient(server.port) as client:
        assert [game["id"] for game in client.ask(type="games")["games"]] == ["upstairs"]
        assert client.start(name="One")["type"] == "welcome"
        assert client.type("go west")["code"] == "too-long"


def test_a_refuted_story_is_served_only_unchecked(saves):
    withdrawn = FIXTURES / "upstairs-withdrawn.toml"
    result = eventgame("serve", withdrawn, "--store", saves, "--port", 0)
    assert (result.returncode, "hidden-lock" in result.stderr, saves.exists()) == (1, True, False)
    with ServerProcess(saves, withdrawn, "--unchecked") as server, JsonClient(server.port) as client:
        token = client.start()["token"]
        assert [client.type(line) for line in (*TO_THE_BOX, OPEN_THE_BOX)][-1]["events"][0]["type"] == "refused"
    with ServerProcess(saves) as server, JsonClient(server.port) as client:
        assert client.resume(token)["revision"] == 4
        assert client.type(OPEN_THE_BOX)["events"][0]["type"] == "lock_opened"


def test_a_second_server_is_told_what_is_in_its_way(saves, tmp_path):
    with ServerProcess(saves) as server:
        for args, cause in [
            (["--port", server.port, "--store", tmp_path / "other"], f"port {server.port} is in use"),
            (["--port", 0, "--store", saves], "is locked: another eventgame is using it"),
            (["--port", 0, "--store", FIXTURES / "broken.msgpack"], "Not a directory"),
            (["--port", 0, "--store", f"postgresql://me:sesame@127.0.0.1:{free_port()}/db"], "Connection refused"),
            (["upstairs", FIXTURES / "upstairs-withdrawn.toml"], 'are both the game "upstairs"'),
        ]:
            result = eventgame("serve", *args)
            [line] = result.stderr.splitlines()
            assert (result.returncode, cause in line, "sesame" in line) == (2, True, False), line


@only_on_unix
def test_connections_never_take_the_descriptors_that_the_logs_need(saves):
    launcher = ["sh", "-c", 'ulimit -n 100 && exec "$@"', "sh"]
    with ServerProcess(saves, "--rate", 0, launcher=launcher) as server, contextlib.ExitStack() as stack:
        for _ in range(120):
            with JsonClient(server.port) as client:
                assert client.start()["type"] == "welcome"
        player = stack.enter_context(JsonClient(server.port))
        player.start()
        for _ in range(150):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert [player.type(line) for line in SHORTEST][-1]["view"]["ending"]["win"] is True
        assert "Too many open files" not in server.stderr


def test_connect_remembers_its_match_and_invites_others(saves, connect):
    with ServerProcess(saves) as server:
        shown = connect(server, "--name", "One", typed=[*TO_THE_BOX, "invite"]).stdout
        play, watch = re.findall(r"--(?:join|watch) (\S+)", shown)
        assert "Bedroom" in connect(server, "--join", play, "--name", "\x1b[31mTwo", home="two").stdout
        watching = connect(server, "--watch", watch, typed=["look"], home="three").stdout
        assert "Playing: One (away), \\x1b[31mTwo (away)" in watching
        assert "A watcher cannot send commands" in watching
        assert "You have won" in connect(server, typed=[OPEN_THE_BOX, *BOX_TO_THE_END]).stdout
        assert "Your aunt" in connect(server).stdout  # a finished match is forgotten
    assert sorted(replay_json(save)["commands"] for save in saves.glob("*.msgpack")) == [0, len(SHORTEST)]


def test_connect_rides_out_a_restart(saves, tmp_path):
    with ServerProcess(saves) as server:
        command, pipe = [*EVENTGAME, "connect", str(server.port)], subprocess.PIPE
        env = environment({"XDG_STATE_HOME": tmp_path})
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1, env=env) as client:
            client.stdin.write("take torch\n")
            next(line for line in client.stdout if "You thumb the switch" in line)
            server.kill()
            client.stdin.write("\n".join(SHORTEST[1:]))
            client.stdin.close()
            next(line for line in client.stdout if "Waiting for it to come back" in line)
            server.start()
            assert "You have won" in client.stdout.read()
    [save] = saves.glob("*.msgpack")
    assert replay_json(save)["commands"] == len(SHORTEST)


def test_connect_says_once_that_the_server_cannot_save(saves, tmp_path):
    with ServerProcess(saves) as server:
        command, pipe = [*EVENTGAME, "connect", str(server.port)], subprocess.PIPE
        env = environment({"XDG_STATE_HOME": tmp_path})
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1, env=env) as client:
            next(line for line in client.stdout if "Exits:" in line)
            [save] = saves.glob("*.msgpack")
            limit_file_size(server, save.stat().st_size)
            client.stdin.write("take torch\n")
            client.stdin.close()
            eventually(lambda: len(server.logged("a match left memory")) >= 3)
            limit_file_size(server, resource.RLIM_INFINITY)
            said = client.stdout.read()
    assert (said.count("cannot save"), said.count("You take the torch")) == (1, 1)
    assert "has gone" not in said
    assert "Connected again" not in said


def limit_file_size(server, size):
    """A write past this size fails, as on a full disk."""
    for process in (server.process.pid, *server.workers()):
        resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_connect_with_no_server_says_so(tmp_path):
    result = eventgame("connect", f"127.0.0.1:{free_port()}", env={"XDG_STATE_HOME": tmp_path})
    assert (result.returncode, result.stderr.count("\n"), "no server answers" in result.stderr) == (2, 1, True)


def test_tls_is_verified(saves, tmp_path, connect):
    authority = trustme.CA()
    certificate = authority.issue_cert("localhost")
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    certificate.cert_chain_pems[0].write_to_path(cert := tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(key := tmp_path / "key.pem")
    with ServerProcess(saves, "--tls-cert", cert, "--tls-key", key) as server:
        assert "add --tls-ca FILE" in connect(server, "--tls").stderr
        assert "--tls" in connect(server).stderr
        assert "You have won" in connect(server, "--tls-ca", ca, typed=SHORTEST).stdout
        assert '"level": "error"' not in server.stderr
    assert "not a PEM certificate" in eventgame("serve", "--tls-cert", key, "--tls-key", cert).stderr


def test_matches_are_listed_exported_and_deleted(store, tmp_path):
    with ServerProcess(store) as server, JsonClient(server.port) as client:
        match = client.start(name="One")["match"]
        client.type("go west")
        [row] = json.loads(eventgame("matches", "list", "--store", store, "--json").stdout)["matches"]
        assert [row[key] for key in ("match", "players", "commands", "state")] == [match, ["One"], 1, "unfinished"]
        assert match in eventgame("matches", "list", env={"EVENTGAME_STORE": store}).stdout
        assert eventgame("matches", "export", match, "--store", store, cwd=tmp_path).returncode == 0
    exported = tmp_path / f"{match}.msgpack"
    assert replay_json(exported)["view"]["room"]["id"] == "kitchen"
    assert next(iter(LogReader.of(exported.read_bytes()))).keys == ()
    assert [eventgame("matches", "delete", match, "--store", store).returncode for _ in "12"] == [0, 2]
    assert eventgame("matches", "list", "--store", store).stderr == "There are no matches.\n"


def test_a_backup_with_a_damaged_save_fails_its_check(tmp_path):
    shutil.copy(FIXTURES / "shortest-path.msgpack", tmp_path)
    assert eventgame("matches", "list", "--check", "--store", tmp_path).returncode == 0
    shutil.copy(FIXTURES / "broken.msgpack", tmp_path)
    listed, checked = (eventgame("matches", "list", "--store", tmp_path, *flag) for flag in ([], ["--check"]))
    assert (listed.returncode, checked.returncode) == (0, 1)
    assert listed.stderr.startswith("match broken: damaged: record")


def test_a_proof_is_done_once_for_an_edition_and_a_fault_is_found_every_time(tmp_path, monkeypatch):
    monkeypatch.setattr(proofs, "state_folder", lambda: tmp_path)
    proved, vet = [], StoryGame.vet
    monkeypatch.setattr(StoryGame, "vet", lambda game, story: proved.append(story.revision) or vet(game, story))
    files = [FIXTURES / name for name in ("upstairs-3.toml", "upstairs-withdrawn.toml")] * 2
    assert [proofs.vet_once(catalog.open_game(str(file))).outcome for file in files] == ["proved", "refuted"] * 2
    assert proved == [3, 1, 1]
