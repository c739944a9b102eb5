"""`eventgame dev` as a process: who may reach it, what it leaves behind, and how it ends."""

import contextlib
import http.client
import json
import os
import signal
import subprocess
import types
from pathlib import Path

import pytest
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from eventgame.cli import main
from eventgame.story.dev import server
from tests.processes import EVENTGAME, ROOT, environment, eventually, free_port, is_listening, only_on_unix
from tests.story.dev.authoring import new_story
from tests.story.dev.process import DevProcess
from tests.story.prover.mansions import mansion
from tests.story.prover.writing import to_toml

OWN_PAGES = [f"/dev/{file.name}" for file in (Path(server.__file__).parent / "pages").iterdir()]


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    with DevProcess(new_story(tmp_path_factory.mktemp("story"))) as running:
        yield running


def status(process, path, **headers):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", process.web_port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def panel(process, **options):
    return connect(f"ws://127.0.0.1:{process.web_port}/dev/ws", proxy=None, **options)


def state_where(socket, holds):
    while not holds(state := json.loads(socket.recv(timeout=30))):
        pass
    return state


def descendants(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True, check=False).stdout.split()
    return [each for child in map(int, found) for each in (child, *descendants(child))]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("path", ["/", "/game.html", "/dev/panel.js", "/dev/ws", "/ws"])
def test_other_sites_and_host_names_are_refused(dev, path):
    own, rebound = f"localhost:{dev.web_port}", f"rebound.example:{dev.web_port}"
    assert status(dev, path, Host=own, Origin=f"http://{own}") == (426 if path.endswith("ws") else 200)
    assert status(dev, path, Host=rebound) == 403
    assert status(dev, path, Host=rebound, Origin=f"http://{rebound}") == 403
    for origin in ("https://other.example", "http://127.0.0.1:1", "null"):
        assert status(dev, path, Origin=origin) == 403


def test_only_its_own_page_is_told_the_secrets(dev):
    with pytest.raises(InvalidStatus, match="403"):
        panel(dev, origin="https://other.example")
    with panel(dev, origin=dev.address.rstrip("/")) as socket:
        assert state_where(socket, lambda state: state["seat"])["facts"]["secrets"][0][0] == "pin"


@pytest.mark.parametrize("command", ["serve", "host"])
def test_a_server_has_none_of_it(dev, tmp_path, command):
    served = types.SimpleNamespace(web_port=free_port())
    options = ["--host", "127.0.0.1", "--port", 0, "--web-port", served.web_port, "--store", tmp_path, "--unchecked"]
    arguments = [*EVENTGAME, command, dev.story, *map(str, options)]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=environment()) as process:
        try:
            eventually(lambda: is_listening(served.web_port))
            assert status(served, "/") == 200
            assert {status(served, path) for path in (*OWN_PAGES, "/game.html")} == {404}
            with pytest.raises(InvalidStatus, match="404"):
                panel(served)
        finally:
            process.kill()


@only_on_unix
def test_a_new_save_ends_the_old_proof_and_ctrl_c_ends_everything(tmp_path):
    slow = mansion(1, 50)
    (path := tmp_path / "mansion.toml").write_text(to_toml(slow))
    with DevProcess(path) as dev, panel(dev) as socket:
        eventually(lambda: len(descendants(dev.process.pid)) >= 2)
        first = descendants(dev.process.pid)
        path.write_text(saved := to_toml(slow | {"title": "Another"}))
        assert state_where(socket, lambda state: state["edition"] == 2)["proof"] is None
        eventually(lambda: not any(map(is_running, first)))

        eventually(lambda: len(descendants(dev.process.pid)) >= 3)  # one has begun its search
        second = descendants(dev.process.pid)
        os.killpg(dev.process.pid, signal.SIGINT)
        assert (dev.wait(), dev.stderr) == (0, "")
        eventually(lambda: not any(map(is_running, second)), seconds=5)
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], saved)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere.toml", "No such file"),
        ("upstair", 'Did you mean "upstairs"?'),
        ("mystery", '"dev" is for stories'),
        (ROOT / "fixtures" / "shortest-path.msgpack", "is a save, not a game"),
    ],
)
def test_what_is_no_story_is_refused(name, message):
    result = CliRunner().invoke(main, ["dev", str(name)])
    assert result.exit_code == 2
    assert message in result.stderr
