"""A real `eventgame dev`, for tests and benchmarks."""

import re
import subprocess
from pathlib import Path

from tests.processes import EVENTGAME, ServerProcess, environment

_ADDRESS = re.compile(r"In a browser: +(http://127.0.0.1:(\d+)/)")


class DevProcess(ServerProcess):
    """On a free port, in the story's folder. A context manager."""

    def __init__(self, story, *args):
        super().__init__(None, *args)
        self.story = Path(story)

    def start(self):
        self.process = subprocess.Popen(
            [*EVENTGAME, "dev", self.story.name, "--port", "0", *map(str, self.args)],
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            env=environment(),
            cwd=self.story.parent,
            start_new_session=True,  # so that a Ctrl-C can be sent to it and its children, as a terminal does
        )
        while not (found := _ADDRESS.search(line := self.process.stdout.readline())):
            assert line, f"it did not start:\n{self.stderr}"
        self.address, self.web_port = found[1], int(found[2])
        return self


def edit(path, old, new):
    """Save a file with one passage changed."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
