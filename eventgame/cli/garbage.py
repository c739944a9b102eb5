"""Garbage collection on a timer, for a server with thousands of connections.

Python collects when allocations outrun frees. A busy server frees as much as it allocates, so young objects pile up
uncounted, and the collection that finally comes stops every match for over 100 ms.
"""

import gc

import trio

_YOUNG_SECONDS = 0.25
# A full collection over 5,000 matches is a long pause, and play makes few cycles for it to find.
_FULL_SECONDS = 600


async def collect_garbage() -> None:
    gc.freeze()  # what was made at start-up lives for good
    while True:
        full_at = trio.current_time() + _FULL_SECONDS
        while trio.current_time() < full_at:
            await trio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        gc.collect()
