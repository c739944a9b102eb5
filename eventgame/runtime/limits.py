"""A server's limits, and the log of those that are reached."""

from collections import Counter
from typing import Any

import attrs
import structlog
import trio

from eventgame.formats.protocol import Code, LimitReached

log = structlog.get_logger()

# A flood that a limit stops must not flood the log instead.
_LOG_EVERY_SECONDS = 10


def _limit(default: float, meaning: str, least: float = 1) -> Any:
    return attrs.field(
        default=default, validator=attrs.validators.ge(least), metadata={"help": meaning, "least": least}
    )


@attrs.frozen(kw_only=True)
class Limits:
    """`serve` makes a flag and an environment variable of each field."""

    rate: float = _limit(20, "Commands a second for each player. 0 lifts this and the limit on new matches.", least=0)
    burst: int = _limit(40, "Commands that a player may send at once before the rate applies.")
    # A school is one address. This lets 300 pupils start together, and some of them start again.
    matches_per_minute: int = _limit(400, "New matches a minute for each address, and how many may start at once.")
    max_message_bytes: int = _limit(64 * 1024, "Size of a client's message.", least=256)
    max_depth: int = _limit(16, "Nesting of a client's message.", least=3)
    # Under a disk sector, so that no run of typed NULs can pass for a torn write.
    max_text_chars: int = _limit(500, "Length of typed text, and of any string in a command or in options.")
    max_name_chars: int = _limit(64, "Length of a player's name.")
    max_connections: int = _limit(10_000, "Open connections.")
    max_players: int = _limit(16, "Players in a match.")
    max_watchers: int = _limit(256, "Watchers of a match on this server.", least=0)
    max_records: int = _limit(1_000_000, "Records in a match's log.", least=2)
    max_backlog_bytes: int = _limit(1024 * 1024, "Unsent messages for one client, past which it is dropped.")
    first_message_seconds: float = _limit(10, "Time for a new connection to send its first message.", least=0.01)
    unseated_seconds: float = _limit(600, "Time that a connection may stay outside any match.", least=0.01)
    stall_seconds: float = _limit(120, "Time that a client may leave its messages unread.", least=0.01)
    idle_seconds: float = _limit(60, "Time that a match with nobody in it stays in memory.", least=0.01)

    def checked_name(self, name: str | None) -> str | None:
        """A player's or a team's name on one line, so that it cannot pass for narration. Raises `LimitReached`."""
        if name is not None and len(name) > self.max_name_chars:
            message = f"A name may have at most {self.max_name_chars} characters."
            raise LimitReached("max_name_chars", Code.TOO_LONG, message)
        return " ".join(name.split()) if name else None


def flag_of(limit: str) -> str:
    return "--" + limit.replace("_", "-")


class LimitLog:
    """Warns when a limit bites, and names its flag. `times` counts the bites since that limit's last warning."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}
        self._unreported = Counter[str]()

    def note(self, limit: str, address: str) -> None:
        self._unreported[limit] += 1
        if (now := trio.current_time()) >= self._quiet_until.get(limit, now):
            self._quiet_until[limit] = now + _LOG_EVERY_SECONDS
            log.warning("a limit was reached", flag=flag_of(limit), address=address, times=self._unreported.pop(limit))


@attrs.define
class Bucket:
    """A token bucket, on whatever clock its caller uses."""

    per_second: float
    size: float
    _full_at: float = float("-inf")

    def wait(self, now: float) -> float:
        """How long it is until there is a token."""
        return max(0.0, self._full_at - now - (self.size - 1) / self.per_second)

    def take(self, now: float) -> None:
        self._full_at = max(self._full_at, now) + 1 / self.per_second

    def is_full(self, now: float) -> bool:
        return self._full_at <= now
