"""What matches need from the world. Tests and simulations put their own parts here."""

import secrets
import time
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

import attrs
import structlog
import trio

from eventgame.engine.tokens import Entropy
from eventgame.runtime.limits import LimitLog, Limits
from eventgame.store import Store
from eventgame.system.workers import run_here

log = structlog.get_logger()


class Meter:
    """Hooks for metrics. These do nothing: subclass it to count."""

    def match_started(self, game: str) -> None:
        pass

    def command_recorded(self, game: str, seconds: float) -> None:
        pass

    def error_sent(self, code: str) -> None:
        pass


def _now() -> int:
    return time.time_ns() // 1_000_000


@attrs.frozen
class Services:
    """The store, the clock and everything else outside a match."""

    store: Store
    limits: Limits = attrs.Factory(Limits)
    meter: Meter = attrs.Factory(Meter)
    run_in_worker: Callable[..., Awaitable[Any]] = run_here  # a server passes `WorkerPool.run`
    now: Callable[[], int] = _now  # milliseconds since 1970
    entropy: Entropy = secrets.token_bytes
    host_key: str | None = attrs.field(default=None, repr=False)  # whoever has it may open contests
    origins: tuple[str, ...] = ()  # where browsers find this server. Those that other machines can use come first
    limit_log: LimitLog = attrs.field(factory=LimitLog, init=False)
    # Long replays take turns, a slice at a time, so that many together delay play no more than one.
    replay_turn: trio.Lock = attrs.field(factory=trio.Lock, init=False)


def log_bug(what: str, error: BaseException, **fields: object) -> None:
    """Logs where an exception came from, but not its message, which may quote a code or a token."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    error = error.__cause__ or error
    where = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    log.error(what, error=type(error).__name__, where=where[-6:], **fields)
