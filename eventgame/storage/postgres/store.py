"""The store for several servers: a log's frames as rows, unique on (match, seq).

Servers are equals and hold no leases. They learn of each other's records and visitors by polling, which needs no
lock at commit and works behind a pooler, unlike NOTIFY.
"""

import contextlib
import itertools
import secrets
from collections.abc import Mapping, Sequence
from functools import partial

import trio

from eventgame.formats import logfile
from eventgame.formats.logfile import Cursor
from eventgame.reducer import Fault, LogFault
from eventgame.storage.batching import Batcher
from eventgame.storage.postgres import queries
from eventgame.storage.postgres.database import Database, Transactions
from eventgame.storage.postgres.queries import Chores, Row
from eventgame.storage.postgres.schema import check_schema
from eventgame.store import Conflict, News, Outage, SharedStore, StoreError, Visit

_HEARTBEAT_SECONDS = 1
# A server whose heartbeat has been unanswered for this long is not ready, though its commands are still waiting.
_LATE_HEARTBEAT_SECONDS = 2
_SWEEP_SECONDS = 3600
# For work whose time grows with the database, and which no player waits for.
_SLOW_WORK_SECONDS = 60
_SIGN_OFF_SECONDS = 0.5


class PostgresStore(SharedStore):
    """Three connections, so that neither a long read nor the polling stands in the way of a command."""

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        self._database = Database(url, read_only=read_only)
        self._server = secrets.token_hex(8)
        self._writer, self._reader, self._poller = (Transactions(self._database) for _ in range(3))
        self._appends: Batcher[tuple[float, Row]] = Batcher(self._append_all)
        self._departed: list[int] = []
        self._is_known = False  # to the other servers
        self._next_heartbeat = self._next_sweep = trio.current_time()

    @classmethod
    async def connect(cls, url: str, *, make_schema: bool = True, read_only: bool = False) -> "PostgresStore":
        """Raises `StoreError`. With `read_only`, a standby will do."""
        store = cls(url, read_only=read_only)
        await store._reader.run(partial(check_schema, make=make_schema), writes=False)
        store._database.has_opened = True
        return store

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        if not await self._reader.run(partial(queries.create, match, frames, itertools.count()), writes=True):
            raise Conflict(f"there is a match {match} already")

    async def read(self, match: str, seq: int) -> list[bytes]:
        # The row before the first is fetched too: the checksums are chained from it.
        rows = await self._reader.run(partial(queries.read, match, seq - 1), writes=False)
        if rows is None:
            raise queries.no_match(match)
        cursor = Cursor(seq, chain=logfile.chain_of(rows.pop(0)) if seq and rows else 0)
        frames, after = logfile.split(b"".join(rows), cursor)
        if not frames and (rows or not seq):
            raise LogFault(Fault.DAMAGED, after.seq, f"record {after.seq}: it fails its checksum")
        return frames

    async def append(self, match: str, seq: int, frame: bytes, visit: int | None = None) -> None:
        await self._appends.submit((trio.current_time(), Row(match, seq, frame, visit)))

    async def _append_all(self, jobs: Sequence[tuple[float, Row]]) -> Sequence[Exception | None]:
        work = partial(queries.append, [row for _, row in jobs], itertools.count())
        return await self._writer.run(work, writes=True, since=jobs[0][0])

    async def list(self) -> Sequence[str]:
        return await self._reader.run(queries.list_matches, writes=False)

    async def delete(self, match: str) -> None:
        if not await self._reader.run(partial(queries.delete, match), writes=True, seconds=_SLOW_WORK_SECONDS):
            raise queries.no_match(match)

    async def release(self, match: str) -> None:
        pass

    async def probe(self) -> None:
        is_late = trio.current_time() > self._next_heartbeat + _LATE_HEARTBEAT_SECONDS
        if is_late or self._database.down_since is not None:
            raise Outage(f"{self._database.name} is not answering")

    def give_up_at(self, deadline: float) -> None:
        for transactions in (self._writer, self._reader, self._poller):
            transactions.give_up_at(deadline)

    async def aclose(self) -> None:
        if self._is_known and self._database.down_since is None:
            self._poller.give_up_at(trio.current_time() + _SIGN_OFF_SECONDS)
            with contextlib.suppress(StoreError):
                await self._poller.run(partial(queries.sign_off, self._server), writes=True)
        for transactions in (self._writer, self._reader, self._poller):
            transactions.close()

    def locate(self, match: str | None = None) -> str:
        return self._database.name if match is None else f"match {match} in {self._database.name}"

    async def arrive(self, match: str, player: int | None) -> int:
        # The number is drawn first, so that a row whose commit went unanswered can still be found and removed.
        visit = Visit(await self._reader.run(queries.next_visit_number, writes=False), player)
        self._is_known = True
        try:
            await self._reader.run(partial(queries.arrive, self._server, match, visit), writes=True)
        except StoreError:
            self.depart(visit.number)
            raise
        return visit.number

    def depart(self, visit: int) -> None:
        self._departed.append(visit)

    async def news(self, seen: Mapping[str, int]) -> News:
        now = trio.current_time()
        chores = Chores([*self._departed], now >= self._next_heartbeat, now >= self._next_sweep)
        if not (seen or any(chores)):
            return News((), {})
        self._is_known = True
        news = await self._poller.run(partial(queries.poll, self._server, seen, chores), writes=chores.heartbeat)
        del self._departed[: len(chores.departed)]
        if chores.heartbeat:
            self._next_heartbeat = now + _HEARTBEAT_SECONDS
        if chores.forget_dead_servers:
            self._next_sweep = now + _SWEEP_SECONDS
        return news
