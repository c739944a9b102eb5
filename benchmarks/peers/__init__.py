"""Starts the programs that we are measured against, each on loopback."""

import contextlib
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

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


def boardgame(directory: Path | None = None) -> contextlib.AbstractContextManager[int]:
    return _listening("node", _HERE / "boardgame-server.cjs", *([directory] if directory else []))


def load_boardgame(port: int, matches: int, moves: int) -> Any:
    command = ["node", _HERE / "boardgame-load.cjs", port, matches, moves]
    return json.loads(subprocess.check_output([*map(str, command)]))
