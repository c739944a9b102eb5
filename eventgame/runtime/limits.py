"""Every limit of a server. `serve` makes a flag and an environment variable of each field."""

from typing import Any

import attrs


def _limit(default: float, meaning: str, least: float = 1) -> Any:
    return attrs.field(
        default=default, validator=attrs.validators.ge(least), metadata={"help": meaning, "least": least}
    )


@attrs.frozen(kw_only=True)
class Limits:
    rate: float = _limit(20, "Commands a second for each player. 0 lifts this and the limit on new matches.", least=0)
    burst: int = _limit(40, "Commands that a player may send at once before the rate applies.")
    matches_per_minute: int = _limit(60, "New matches a minute for each address.")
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
