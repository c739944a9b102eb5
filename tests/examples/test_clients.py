"""The two thin clients, as real processes against a real server."""

import contextlib
import re
import subprocess
import sys

import pytest

from tests.processes import ROOT, JsonClient, ServerProcess, free_port, need_program, replay_json

EXAMPLES = ROOT / "examples"
STORY = r"""
format = 1
id = "vault"
title = "Vault \u001b]0;title\u0007"
start = "hall"
rooms.hall.text = "Red \u001b[31m, \u009b2J and \u202e backwards. 100%s é"
things.box = { in = "hall", lock.code = "1903" }
endings = [{ id = "out", when = "open(box)", win = true, text = "You are rich." }]
"""


@pytest.fixture(params=["python", "node"])
def client(request):
    if request.param == "node":
        return [need_program("node"), EXAMPLES / "client.mjs"]
    # -I -S: nothing but the standard library can be imported.
    return [sys.executable, "-I", "-S", "-X", "utf8", EXAMPLES / "client.py"]


@contextlib.contextmanager
def serving(folder):
    (folder / "vault.toml").write_text(STORY, encoding="utf-8")
    with ServerProcess(folder / "saves", folder / "vault.toml", "--unchecked", "--rate", 0) as server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


def run(client, port, *args, typed=()):
    lines = "".join(f"{line}\n" for line in typed)
    command = [*client, f"127.0.0.1:{port}", *args]
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", timeout=60)


@contextlib.contextmanager
def running(client, port, *args):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*client, f"127.0.0.1:{port}", *args], encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, wanted):
    output = ""
    while wanted not in output:
        line = process.stdout.readline()
        assert line, output
        output += line
    return output


def test_the_python_client_is_under_sixty_lines():
    assert len((EXAMPLES / "client.py").read_text(encoding="utf-8").splitlines()) < 60


def test_a_game_is_begun_resumed_and_won(client, server):
    begun = run(client, server.port, "start", "vault", typed=["enter 1111 on box", "", "x" * 600, "wait"])
    assert (begun.returncode, begun.stderr) == (0, "")
    assert "at most 500" in begun.stdout
    assert "Time passes." in begun.stdout
    token = re.search(r"Token to resume: (\S+)", begun.stdout)[1]
    resumed = run(client, server.port, "resume", token, typed=["enter 1903 on box"])
    assert resumed.returncode == 0
    assert "You are rich." in resumed.stdout


def test_escapes_in_a_story_and_in_a_name_are_harmless(client, server):
    with running(client, server.port, "start", "vault") as process, JsonClient(server.port) as friend:
        output = read_until(process, "100%s é")
        friend.join(re.search(r"Invite to play: (\S+)", output)[1], name="<b>\x1b[2JEve")
        friend.type("wait")
        output += read_until(process, "Time passes.")
    assert "[2JEve: wait]" in output
    assert "[31m" in output
    assert not re.search("[\x1b\x07\x9b\u202e]", output)


def test_a_friend_joins_by_invite(client, server):
    with JsonClient(server.port) as host:
        invite = host.start("vault")["invites"]["play"]
        assert run(client, server.port, "join", invite, "Ada", typed=["1903"]).returncode == 0
        assert host.receive()["text"] == "Ada joins the game."
        assert host.receive()["view"]["ending"]["win"] is True


def test_mistakes_get_one_plain_line(client, server):
    for port, args, expected in [
        (server.port, ["start", "valt"], 'Did you mean "vault"?'),
        (server.port, ["begin", "vault"], "Usage:"),
        (free_port(), ["start", "vault"], "refused"),
    ]:
        result = run(client, port, *args)
        assert result.returncode == 1
        assert expected.lower() in (result.stdout + result.stderr).lower()
        assert result.stderr.count("\n") == 1


def test_the_node_client_rides_out_a_crash_and_each_command_counts_once(tmp_path):
    client = [need_program("node"), EXAMPLES / "client.mjs"]
    with serving(tmp_path) as server, running(client, server.port, "start", "vault") as process:
        process.stdin.write("wait\n" * 200)
        process.stdin.flush()
        output = read_until(process, "Time passes.")
        server.kill()
        process.stdin.write("enter 1903 on box\n")
        process.stdin.close()
        server.start()
        output += process.stdout.read()
        assert process.wait() == 0
    assert "The server has gone." in output
    assert output.count("Time passes.") == 200
    verified = replay_json(*(tmp_path / "saves").glob("*.msgpack"))
    assert (verified["commands"], verified["view"]["ending"]["win"]) == (201, True)
