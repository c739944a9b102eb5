"""When each match next has a command due, and the task that waits for those times.

Nothing here is stored. A due time follows from the match's log, so it is found again whenever the log is read.
"""

import heapq
from collections.abc import Awaitable, Callable

import trio

# Due times are on the wall clock, which jumps when it is set or a laptop wakes. trio's clock does not.
_LONGEST_SLEEP_SECONDS = 1


class Timers:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._due_at: dict[str, int] = {}  # by match
        self._queue: list[tuple[int, str]] = []  # a heap, which also holds times that have since been replaced
        self._sleep = trio.CancelScope()

    def set(self, match_id: str, at: int | None) -> None:
        """Replace a match's due time, in milliseconds since 1970. With none, nothing is due."""
        if at is None:
            self._due_at.pop(match_id, None)
        elif at != self._due_at.get(match_id):
            self._due_at[match_id] = at
            heapq.heappush(self._queue, (at, match_id))
            if self._queue[0][0] == at:
                self._sleep.cancel()

    async def run(self, on_due: Callable[[str], Awaitable[None]]) -> None:
        """Start `on_due(match_id)` once for each time that comes. Runs until it is cancelled."""
        async with trio.open_nursery() as nursery:
            while True:
                now = self._now()
                while self._queue and self._queue[0][0] <= now:
                    at, match_id = heapq.heappop(self._queue)
                    if self._due_at.get(match_id) == at:
                        del self._due_at[match_id]
                        nursery.start_soon(on_due, match_id)
                with trio.CancelScope() as self._sleep:
                    if self._queue:
                        await trio.sleep(min((self._queue[0][0] - now) / 1000, _LONGEST_SLEEP_SECONDS))
                    else:
                        await trio.sleep_forever()
