"""The messages that wait for one client, and the task that writes them."""

from collections import deque

import trio

from eventgame.net.channel import Channel

# A client must read this much within the time allowed for a stall.
_BATCH_BYTES = 64 * 1024


class Outbox:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.size = 0  # in bytes, of all that is not yet written
        self._queue: deque[bytes] = deque()
        self._held: list[bytes] | None = None
        self._closed = False
        self._work = trio.lowlevel.ParkingLot()
        self._written = trio.lowlevel.ParkingLot()

    def put(self, encoded: bytes) -> None:
        """Queue a message, ahead of any that are held."""
        if not self.size and not (encoded := self._channel.send_now(encoded)):
            return
        self.size += len(encoded)
        self._queue.append(encoded)
        self._work.unpark_all()

    def put_live(self, encoded: bytes) -> None:
        if self._held is None:
            self.put(encoded)
        else:
            self.size += len(encoded)
            self._held.append(encoded)

    def hold(self) -> None:
        """Keep live messages back while the client is told of older ones."""
        self._held = []

    def release(self) -> None:
        self._queue.extend(self._held or ())
        self._held = None
        self._work.unpark_all()

    def close(self) -> None:
        """Let `write` end once the queue is empty. Messages still held would follow a gap, and are never sent."""
        self._closed = True
        self._work.unpark_all()

    async def drain(self, to_bytes: int = 0) -> None:
        while self._queue and self.size > to_bytes:
            await self._written.park()

    async def write(self, stall_seconds: float) -> None:
        """Raises `trio.BrokenResourceError` if the client is gone, and `trio.TooSlowError` if it stops reading."""
        while self._queue or not self._closed:
            if not self._queue:
                await self._work.park()
                continue
            batch, size = [], 0
            while self._queue and size < _BATCH_BYTES:
                batch.append(self._queue.popleft())
                size += len(batch[-1])
            with trio.fail_after(stall_seconds):
                await self._channel.send(batch)
            self.size -= size
            self._written.unpark_all()
