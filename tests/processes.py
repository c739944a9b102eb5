"""The real command line and real server processes, for tests and benchmarks."""

import contextlib
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from eventgame.system import compat

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
EVENTGAME = [sys.executable, "-m", "eventgame"]

# A `forks.Parent`, while the tests run on Linux. Benchmarks have none, and start each command afresh.
parent_to_fork = None


def need(what, found):
    """Skip a test for want of a program, unless every test has to run."""
    if not found:
        (pytest.fail if os.environ.get("EVENTGAME_TEST_ALL") else pytest.skip)(f"{what} is not installed")
    return found


only_on_unix = pytest.mark.skipif(not compat.IS_UNIX, reason="the portable paths have no such thing")


def need_program(name):
    return need(name, shutil.which(name))


def need_chromium():
    """The headless shell is the same browser with no windows, and takes a third less work."""
    return shutil.which("chromium-headless-shell") or need_program("chromium")


def environment(more=None):
    """Ours, without settings that would change what a command does."""
    inherited = {name: value for name, value in os.environ.items() if not re.match("EVENTGAME_(?!TEST_)", name)}
    return inherited | {name: str(value) for name, value in (more or {}).items()}


def start_command(args, *, stdin, stdout, stderr, env=None, cwd=None, launcher=()):
    """A fork will do, unless there is a launcher, or a setting that counts as Python starts and imports."""
    args = [*map(str, args)]
    if parent_to_fork and not launcher and not any(name.startswith(("PYTHON", "EVENTGAME_TEST")) for name in env or ()):
        return parent_to_fork.start(args, environment(env), cwd, (stdin, stdout, stderr))
    command = [*map(str, launcher), *EVENTGAME, *args]
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment(env), cwd=cwd)


def eventgame(*args, typed=(), env=None, cwd=None):
    """Run a command to its end, with `typed` as its lines of input."""
    with contextlib.ExitStack() as files:
        stdin, stdout, stderr = (files.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in range(3))
        stdin.writelines(f"{line}\n" for line in typed)
        stdin.seek(0)
        process = start_command(args, stdin=stdin, stdout=stdout, stderr=stderr, env=env, cwd=cwd)
        try:
            status = process.wait(timeout=120)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        result = subprocess.CompletedProcess(args, status, stdout.read(), stderr.read())
    assert "Traceback" not in result.stderr, result.stderr
    return result


def replay_json(*args):
    return json.loads(eventgame("replay", *args, "--json").stdout)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class ServerProcess:
    """`eventgame serve` on free ports, which it keeps across a restart. A context manager."""

    def __init__(self, store, *args, env=None, launcher=()):
        self.store, self.args, self.env, self.launcher = store, args, env, launcher
        self.port = self.web_port = 0
        self.process = None
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self):
        ports = ["--port", self.port, "--web-port", self.web_port]
        args, (reading, writing) = ["serve", "--store", self.store, *ports, *self.args], os.pipe()
        with open(os.devnull) as stdin, open(writing, "w") as stdout:
            streams = {"stdin": stdin, "stdout": stdout, "stderr": self._stderr}
            self.process = start_command(args, **streams, env=self.env, launcher=self.launcher)
        self.process.stdout = open(reading, encoding="utf-8")  # noqa: SIM115
        self.banner = ""
        while "Saves go to" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the server did not start:\n{self.stderr}"
            self.banner += line
        self.port = int(re.search(r"connect \S+:(\d+)", self.banner)[1])
        if found := re.search(r"https?://\S+:(\d+)/\n", self.banner):
            self.web_port = int(found[1])
        return self

    @property
    def stderr(self):
        return os.pread(self._stderr.fileno(), os.fstat(self._stderr.fileno()).st_size, 0).decode()

    def status_of(self, path):
        """The HTTP status of a page."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.web_port, timeout=30)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    def logged(self, event):
        """The lines of its log that hold these words, as data."""
        return [json.loads(line) for line in self.stderr.splitlines() if event in line]

    def workers(self):
        """The ids of its child processes."""
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True, check=False)
        return [int(pid) for pid in found.stdout.split()]

    @contextlib.contextmanager
    def hung(self):
        """Within the block it keeps its connections open, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def kill(self):
        """As `kill -9`."""
        self.process.kill()
        return self.wait()

    def stop(self):
        self.process.terminate()
        return self.wait()

    def wait(self):
        status = self.process.wait(timeout=30)
        self.process.stdout.close()
        return status

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.kill()
        self._stderr.close()


class JsonClient:
    """A blocking client with nothing of the project in it. A context manager."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self._lines = self.socket.makefile("rb")

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self):
        """The next message but `presence`, or None once the server has closed the connection."""
        while line := self._lines.readline():
            if (message := json.loads(line))["type"] != "presence":
                return message
        return None

    def ask(self, **message):
        self.send(**message)
        return self.receive()

    def start(self, game="upstairs", **more):
        return self.ask(type="start", protocol=1, game=game, **more)

    def join(self, invite, **more):
        return self.ask(type="join", protocol=1, invite=invite, **more)

    def resume(self, token, **more):
        return self.ask(type="resume", protocol=1, token=token, **more)

    def type(self, text):
        return self.ask(type="command", text=text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._lines.close()
        self.socket.close()
