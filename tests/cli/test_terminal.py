"""The terminal client, on a real pseudo-terminal."""

import contextlib
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

from tests.processes import EVENTGAME, JsonClient, ServerProcess, environment


class Pty:
    def __init__(self, fd, process):
        self.fd, self.process, self._unread = fd, process, ""

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def until(self, text):
        """What was shown up to and including `text`."""
        while text not in self._unread:
            assert select.select([self.fd], [], [], 60)[0], f"no {text!r} in {self._unread!r}"
            self._unread += os.read(self.fd, 4096).decode(errors="replace")
        shown, _, self._unread = self._unread.partition(text)
        return shown + text


@contextlib.contextmanager
def terminal(*args, **env):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 50, 0, 0))
    env = environment({"TERM": "xterm", "COLUMNS": 50, "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": 1, **env})
    with subprocess.Popen([*EVENTGAME, *args], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        try:
            yield Pty(ours, process)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


PROMPT = "\x1b[?2004h"  # the line editor turns bracketed paste on as it starts


def test_the_terminal_wraps_colours_completes_and_remembers():
    with terminal("play", "upstairs") as screen:
        opening = screen.until(PROMPT)
        assert "\x1b[1mCorridor" in opening
        assert max(map(len, re.sub(r"\x1b\[[?\d;]*\w", "", opening).split("\r\n"))) < 50
        screen.type("take tor\t")
        screen.until("ch")
        screen.type("\r")
        screen.until("You take the torch")
        screen.type("\x1b[A")
        screen.until("take torch")
        screen.type("\r")
        screen.until("already")
        screen.type("quit\r")
        assert screen.process.wait(30) == 0


def test_a_client_that_loses_its_seat_says_so_and_gives_the_terminal_back(tmp_path):
    with ServerProcess(tmp_path / "saves") as server, JsonClient(server.port) as other:
        token = other.start()["token"]
        with terminal("connect", str(server.port), "--resume", token, XDG_STATE_HOME=tmp_path) as screen:
            screen.until(PROMPT)
            with JsonClient(server.port) as newer:
                newer.resume(token)
                screen.until("taken up on another connection")
            assert screen.process.wait(30) == 2
            assert termios.tcgetattr(screen.fd)[3] & termios.ECHO
