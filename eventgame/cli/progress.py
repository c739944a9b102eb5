"""A line of progress for work that turns out to be long."""

import sys
import time
from types import TracebackType
from typing import Self

import click

from eventgame.cli.common import warn

# Work that takes less shows no progress.
_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_REWRITES, _SECONDS_BETWEEN_LINES = 0.1, 10.0


class Progress:
    """On stderr: one line that is rewritten on a terminal, and elsewhere a new line now and then."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._next = _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", err=True, nl=False)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def show(self, line: str) -> None:
        if (seconds := self.seconds) < self._next:
            return
        if sys.stderr.isatty():
            self._next, self._width = seconds + _SECONDS_BETWEEN_REWRITES, max(self._width, len(line))
            click.echo(f"\r{line:{self._width}}", err=True, nl=False)
        else:
            self._next = seconds + _SECONDS_BETWEEN_LINES
            warn(line)
