"""The operator's log: for people on a terminal, JSON anywhere else, and always on stderr."""

import json
import logging
import sys
from collections.abc import MutableMapping
from typing import Any

import structlog

from eventgame.cli.common import clean

LEVELS = ("debug", "info", "warning", "error")


def _clean(_: Any, __: str, entry: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    return {key: clean(value) if isinstance(value, str) else value for key, value in entry.items()}


_encode = json.JSONEncoder(default=repr).encode


def _to_json(_: Any, __: str, entry: MutableMapping[str, Any]) -> str:
    """structlog's own renderer makes a new encoder for each line."""
    return _encode(entry)


def configure(level: str, *, for_people: bool | None = None) -> None:
    on_terminal = sys.stderr.isatty()
    processors: list[structlog.typing.Processor] = [structlog.processors.add_log_level]
    if on_terminal if for_people is None else for_people:
        # Never rich's tracebacks: they show local variables, tokens among them.
        renderer = structlog.dev.ConsoleRenderer(colors=on_terminal, exception_formatter=structlog.dev.plain_traceback)
        processors += [structlog.processors.TimeStamper("%H:%M:%S", utc=False), _clean, renderer]
    else:
        processors += [structlog.processors.TimeStamper("iso"), _to_json]
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
