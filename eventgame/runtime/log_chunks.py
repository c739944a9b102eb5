"""Reads a log from its store a slice at a time, so that replaying a long one holds up nobody else."""

import trio

from eventgame.runtime.services import Services

# A few milliseconds of work.
_SLICE_RECORDS = 128


class LogChunks:
    """Iterates over a log's frames from number `seq` on, in short lists. Raises `StoreError` or `LogFault`."""

    def __init__(self, services: Services, match_id: str, seq: int) -> None:
        self._services, self._match_id, self._seq = services, match_id, seq
        self._unread: list[bytes] = []

    def __aiter__(self) -> "LogChunks":
        return self

    async def __anext__(self) -> list[bytes]:
        if not self._unread:
            self._unread = await self._services.store.read(self._match_id, self._seq)
            if not self._unread:
                raise StopAsyncIteration
        async with self._services.replay_turn:
            await trio.lowlevel.checkpoint()
        frames, self._unread = self._unread[:_SLICE_RECORDS], self._unread[_SLICE_RECORDS:]
        self._seq += len(frames)
        return frames
