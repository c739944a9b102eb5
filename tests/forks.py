"""Starts `eventgame` by forking a process that has imported it already.

Importing takes most of a second, and the tests run some hundreds of commands. A fork is still a real process, with its
own arguments, folder, environment, streams, signals and exit status.
"""

import contextlib
import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys

_PRELOADED = (
    "eventgame.story.game",
    "eventgame.mystery.game",
    "eventgame.languages.catalogue",
    "eventgame.story.prover",
)
_MOST_REQUEST_BYTES = 1 << 20


class Parent:
    """The process that is forked. A context manager."""

    def __init__(self):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            # Pipes, so that its streams do not count on being able to seek.
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            command = [sys.executable, "-P", __file__, str(theirs.fileno())]
            self._process = subprocess.Popen(command, pass_fds=[theirs.fileno()], **pipes)

    def start(self, args, env, cwd, streams):
        """`streams` are the open files for its stdin, stdout and stderr."""
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            request = json.dumps([args, env, str(cwd or os.getcwd())]).encode()
            socket.send_fds(self._socket, [request], [*(each.fileno() for each in streams), theirs.fileno()])
        return Fork(args, ours)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()
        self._process.communicate()


class Fork:
    """As much of a `Popen` as the tests use. The `news` are the process's id, and then its exit status."""

    def __init__(self, args, news):
        self.args, self.returncode, self._news = args, None, news
        self.pid = int(news.recv(32))

    def wait(self, timeout=None):
        if self._status_within(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def poll(self):
        return self._status_within(0)

    def _status_within(self, seconds):
        if self.returncode is None:
            self._news.settimeout(seconds)
            try:
                self.returncode = int(self._news.recv(32))
            except (TimeoutError, BlockingIOError):
                return None
            self._news.close()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def _wait_for_a_command(requests):
    """Returns only in a fork, which has been made ready to run its command."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, fds, _, _ = socket.recv_fds(requests, _MOST_REQUEST_BYTES, 4)
        if not request:
            sys.exit()
        if os.fork() == 0:
            break
        for fd in fds:
            os.close(fd)
    requests.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, news = fds
    if pid := os.fork():
        os.closerange(0, news)  # the command alone holds its streams, so they end with it
        os.write(news, b"%d" % pid)
        os.write(news, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    for number, fd in enumerate(streams):
        os.dup2(fd, number)
    for fd in fds:
        os.close(fd)
    sys.argv[1:], env, cwd = json.loads(request)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)


if __name__ == "__main__":
    from eventgame.cli import commands

    for name in (
        *_PRELOADED,
        *(f"{commands.__name__}.{each.name}" for each in pkgutil.iter_modules(commands.__path__)),
    ):
        importlib.import_module(name)
    gc.freeze()
    _wait_for_a_command(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("eventgame", run_name="__main__", alter_sys=True)
