"""Garbage collection on a timer, for a server with thousands of connections.

Python collects when allocations outrun frees. A busy server frees as much as it allocates, so young objects pile up
uncounted, and the collection that finally comes stops every match for over 100 ms.
"""

import gc
import sys

import trio

_YOUNG_SECONDS = 0.25
# Python's own is 700. This is high enough that the timer nearly always collects first.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
# A full collection stops 5,000 matches for over half a second, and play makes few cycles for it to find. So it waits
# for this long, and then until memory has grown by a quarter.
_FULL_SECONDS, _FULL_GROWTH = 600, 1.25


async def collect_garbage() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.freeze()  # what was made at start-up lives for good
    blocks = sys.getallocatedblocks()
    while True:
        full_at = trio.current_time() + _FULL_SECONDS
        while trio.current_time() < full_at:
            await trio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        # Python counts no blocks under another allocator, and then it is always due.
        if sys.getallocatedblocks() >= blocks * _FULL_GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
