"""Replays a log from its store a slice at a time, so that a long one holds up nobody else."""

from collections.abc import Callable

import trio

from eventgame.engine import catalog
from eventgame.formats import logfile
from eventgame.reducer import Replay, Verified
from eventgame.runtime.services import Services

# A millisecond or two of work.
_SLICE_RECORDS = 128


class History:
    """A cancel loses nothing: the next call goes on from the same record. Raises `StoreError` or `LogFault`."""

    def __init__(self, services: Services, match_id: str) -> None:
        self._services, self._match_id = services, match_id
        self._replay: Replay | None = None
        self._unread: list[bytes] = []
        self.chain = 0  # of the last frame applied

    @property
    def replay(self) -> Replay:
        assert self._replay is not None, "nothing has been read yet"
        return self._replay

    async def advance(self, each: Callable[[Verified], None], until: int | None = None) -> bool:
        """Apply a slice of records, but none past `until`. Returns false, having applied none, at the end."""
        if self._replay is not None and self._replay.seq == until:
            return False
        if not self._unread:
            seq = 0 if self._replay is None else self._replay.seq + 1
            self._unread = await self._services.store.read(self._match_id, seq)
            if not self._unread:
                return False
        async with self._services.replay_turn:
            await trio.lowlevel.checkpoint()
            self._apply_slice(each, until)
        return True

    def _apply_slice(self, each: Callable[[Verified], None], until: int | None) -> None:
        if self._replay is None:
            self._replay = Replay(logfile.decode_header(self._unread[0]), catalog.load_rules)
            self.chain = logfile.chain_of(self._unread.pop(0))
        replay = self._replay
        count = _SLICE_RECORDS if until is None else min(_SLICE_RECORDS, until - replay.seq)
        frames, self._unread = self._unread[:count], self._unread[count:]
        for frame in frames:
            each(replay.apply(logfile.decode(frame, replay.seq + 1)))
        if frames:
            self.chain = logfile.chain_of(frames[-1])

    def commit(self, verified: Verified, frame: bytes) -> None:
        """Take in a record that this process has just made durable."""
        self.replay.commit(verified)
        self.chain = logfile.chain_of(frame)
