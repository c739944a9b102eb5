"""The operator's log: for people on a terminal, JSON anywhere else, and always on stderr."""

import atexit
import contextlib
import json
import logging
import sys
import threading
import time
from collections import deque
from datetime import UTC, datetime
from typing import Any

import structlog
import trio
from structlog.typing import EventDict, Processor

from eventgame.text import clean

LEVELS = ("debug", "info", "warning", "error")
_HOLD_SECONDS = 0.1

_encode = json.JSONEncoder(default=repr).encode


class _JsonLines:
    """Debug lines are held, and written together: one at a time, each would add a tenth to its command's cost."""

    def __init__(self) -> None:
        self._held: deque[tuple[float, EventDict]] = deque()
        self._flushing = threading.Lock()  # the stores log from their threads

    def debug(self, entry: EventDict) -> None:
        self._held.append((time.time(), entry))

    def info(self, entry: EventDict) -> None:
        self.debug(entry)
        self.flush()

    warning = error = critical = info

    def flush(self) -> None:
        if not self._held:
            return
        with self._flushing:
            lines = []
            while self._held:
                at, entry = self._held.popleft()
                entry["timestamp"] = datetime.fromtimestamp(at, UTC).isoformat().replace("+00:00", "Z")
                lines.append(_encode(entry) + "\n")
            with contextlib.suppress(OSError):  # a log that cannot be written is no reason to stop the games
                sys.stderr.write("".join(lines))
                sys.stderr.flush()


_json_lines = _JsonLines()
atexit.register(_json_lines.flush)


def _clean(_: Any, __: str, entry: EventDict) -> EventDict:
    return {key: clean(value) if isinstance(value, str) else value for key, value in entry.items()}


def _unrendered(_: Any, __: str, entry: EventDict) -> tuple[tuple[EventDict], dict[str, Any]]:
    """The arguments for a method of `_JsonLines`."""
    return (entry,), {}


def configure(level: str, *, for_people: bool | None = None) -> None:
    """At the level of debug, run `flush_often` too."""
    on_terminal = sys.stderr.isatty()
    processors: list[Processor] = [structlog.processors.add_log_level]
    logger: object
    if on_terminal if for_people is None else for_people:
        # Never rich's tracebacks: they show local variables, tokens among them.
        renderer = structlog.dev.ConsoleRenderer(colors=on_terminal, exception_formatter=structlog.dev.plain_traceback)
        processors += [structlog.processors.TimeStamper("%H:%M:%S", utc=False), _clean, renderer]
        logger = structlog.WriteLogger(sys.stderr)
    else:
        processors.append(_unrendered)
        logger = _json_lines
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=lambda *_: logger,
        cache_logger_on_first_use=True,
    )


async def flush_often() -> None:
    while True:
        await trio.sleep(_HOLD_SECONDS)
        _json_lines.flush()
