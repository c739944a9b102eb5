"""Starts the programs that we are measured against, each on loopback."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

_HERE = Path(__file__).parent


@contextlib.contextmanager
def _listening(*command: object) -> Iterator[int]:
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def echo() -> contextlib.AbstractContextManager[int]:
    return _listening(sys.executable, _HERE / "echo.py")


def boardgame(directory: Path | None = None, *, undo: bool) -> contextlib.AbstractContextManager[int]:
    return _listening("node", _HERE / "boardgame-server.cjs", "undo" if undo else "no-undo", directory or "")


def boardgame_rate(port: int, matches: int, moves: int) -> float:
    command = ["node", _HERE / "boardgame-load.cjs", port, matches, moves]
    return float(subprocess.check_output([*map(str, command)]))
