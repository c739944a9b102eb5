"""The store for several servers: a log's frames as rows, unique on (match, seq).

Servers are equals and hold no leases. They learn of each other's records and visitors by polling, which needs no
lock at commit and works behind a pooler, unlike NOTIFY.
"""

import contextlib
import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import attrs
import trio

from eventgame import logfile
from eventgame.database import Connection, Database, check_schema, describe
from eventgame.logfile import Cursor
from eventgame.reducer import Fault, LogFault
from eventgame.store import Batcher, Conflict, News, NotFound, SharedStore, StoreError, Visit

# Commands wait this long for a database that is restarting, before their clients are told `storage`.
_PATIENCE_SECONDS = 5
_READ_ROWS = 512
_HEARTBEAT_SECONDS = 1

# Sorted, so that two servers' batches take their locks in one order. A row is added only after the one before it.
_APPEND = """
    INSERT INTO eventgame_records
    SELECT match, seq, frame FROM unnest(%s::text[], %s::integer[], %b::bytea[]) AS new (match, seq, frame)
    WHERE (SELECT true FROM eventgame_records old WHERE old.match = new.match AND old.seq = new.seq - 1)
    ORDER BY match, seq
    ON CONFLICT DO NOTHING RETURNING match, seq
"""
_MOVED = """
    SELECT match FROM unnest(string_to_array(%s, ' '), string_to_array(%s, ' ')::integer[]) AS seen (match, seq)
    WHERE (SELECT true FROM eventgame_records new WHERE new.match = seen.match AND new.seq = seen.seq + 1)
"""
# A server that has not been heard for five seconds is taken for dead, and its visitors for gone.
_VISITS_ELSEWHERE = """
    SELECT match, number, player FROM eventgame_visits JOIN eventgame_servers USING (server)
    WHERE server <> %(me)s AND heard > now() - interval '5 s'
        AND match IN (SELECT match FROM eventgame_visits WHERE server = %(me)s)
    ORDER BY number
"""
_HEARTBEAT = "INSERT INTO eventgame_servers VALUES (%s, now()) ON CONFLICT (server) DO UPDATE SET heard = now()"
_FORGET_SERVERS = """
    WITH gone AS (DELETE FROM eventgame_servers WHERE server = %s OR heard < now() - interval '1 day' RETURNING server)
    DELETE FROM eventgame_visits WHERE server IN (SELECT server FROM gone)
"""


@attrs.frozen
class _Append:
    match: str
    seq: int
    frame: bytes


Work = Callable[[Connection], Any]


class PostgresStore(SharedStore):
    """Three connections, so that neither a long read nor the polling stands in the way of a command."""

    def __init__(self, url: str) -> None:
        self._name = describe(url)
        self._server = secrets.token_hex(8)
        self._writer, self._reader, self._poller = Database(url), Database(url), Database(url)
        self._appends: Batcher[_Append | None] = Batcher(self._append_all)
        self._calls: Batcher[Work | None] = Batcher(partial(_run_each, self._reader))
        self._polls: Batcher[Work | None] = Batcher(partial(_run_each, self._poller))
        self._departed: list[int] = []
        self._last_heartbeat: float | None = None

    @classmethod
    async def connect(cls, url: str, *, make_schema: bool = True) -> "PostgresStore":
        store = cls(url)
        try:
            await trio.to_thread.run_sync(store._reader.run, partial(check_schema, make=make_schema), 0)
        except BaseException:
            store._reader.close()
            raise
        return store

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        await self._calls.submit(partial(_create, match, frames))

    async def read(self, match: str, seq: int) -> list[bytes]:
        frames: list[bytes] = await self._calls.submit(partial(_read, match, seq))
        return frames

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        if not await self._appends.submit(_Append(match, seq, frame)):
            raise Conflict(f"record {seq} is not the next of match {match}")

    def _append_all(self, jobs: Sequence[_Append | None]) -> Sequence[bool]:
        appends = [job for job in jobs if job is not None]
        tries = 0

        def work(connection: Connection) -> set[_Append]:
            nonlocal tries
            tries += 1
            return _insert(connection, appends, again=tries > 1)

        written = self._writer.run(work, _PATIENCE_SECONDS) if appends else set()
        if None in jobs:
            self._writer.close()
        results = []
        for job in jobs:
            results.append(job in written)
            written.discard(job)  # of two equal appends, one succeeds
        return results

    async def list(self) -> Sequence[str]:
        query = "SELECT match FROM eventgame_matches ORDER BY match"
        return [match for (match,) in await self._calls.submit(lambda db: db.execute(query).fetchall())]

    async def delete(self, match: str) -> None:
        query = "DELETE FROM eventgame_matches WHERE match = %s"
        if not await self._calls.submit(lambda db: db.execute(query, [match]).rowcount):
            raise NotFound(f"there is no match {match}")

    async def release(self, match: str) -> None:
        pass

    async def aclose(self) -> None:
        if self._last_heartbeat is not None:
            with contextlib.suppress(StoreError):
                await self._polls.submit(lambda db: db.execute(_FORGET_SERVERS, [self._server]))
        # A job of none closes its connection, after the jobs ahead of it.
        await self._appends.submit(None)
        await self._calls.submit(None)
        await self._polls.submit(None)

    def locate(self, match: str | None = None) -> str:
        return self._name if match is None else f"match {match} in {self._name}"

    async def arrive(self, match: str, player: int | None) -> int:
        query = "INSERT INTO eventgame_visits (server, match, player) VALUES (%s, %s, %s) RETURNING number"
        rows = await self._calls.submit(lambda db: db.execute(query, [self._server, match, player]).fetchall())
        return int(rows[0][0])

    def depart(self, visit: int) -> None:
        self._departed.append(visit)

    async def news(self, seen: Mapping[str, int]) -> News:
        now, departed = trio.current_time(), [*self._departed]
        beat = self._last_heartbeat is None or now - self._last_heartbeat >= _HEARTBEAT_SECONDS
        if not (seen or departed or beat):
            return News((), {})
        news: News = await self._polls.submit(partial(_poll, self._server, seen, departed, beat))
        del self._departed[: len(departed)]
        if beat:
            self._last_heartbeat = now
        return news


def _run_each(database: Database, jobs: Sequence[Work | None]) -> Sequence[Any]:
    results: list[Any] = []
    for work in jobs:
        try:
            results.append(database.close() if work is None else database.run(work, _PATIENCE_SECONDS))
        except Exception as error:
            results.append(error)
    return results


def _create(match: str, frames: Sequence[bytes], connection: Connection) -> None:
    query = """
        WITH made AS (INSERT INTO eventgame_matches VALUES (%s) ON CONFLICT DO NOTHING RETURNING match)
        INSERT INTO eventgame_records
        SELECT match, number - 1, frame FROM made, unnest(%b::bytea[]) WITH ORDINALITY AS new (frame, number)
    """
    if not connection.execute(query, [match, list(frames)]).rowcount:
        raise Conflict(f"there is a match {match} already")


def _insert(connection: Connection, appends: Sequence[_Append], *, again: bool) -> set[_Append]:
    """The appends that were written. On a second try, that takes in any that the first wrote unacknowledged."""
    first: dict[tuple[str, int], _Append] = {}
    for each in appends:
        first.setdefault((each.match, each.seq), each)
    columns = [*map(list, zip(*(attrs.astuple(each, recurse=False) for each in first.values()), strict=True))]
    keys = connection.execute(_APPEND, columns).fetchall()
    if again:
        query = """
            SELECT match, seq FROM eventgame_records
            JOIN unnest(%s::text[], %s::integer[], %b::bytea[]) AS new (match, seq, frame) USING (match, seq, frame)
        """
        keys = connection.execute(query, columns).fetchall()
    return {first[match, seq] for match, seq in keys}


def _read(match: str, seq: int, connection: Connection) -> list[bytes]:
    """The row before the first is fetched too: the checksums are chained from it."""
    query = "SELECT seq, frame FROM eventgame_records WHERE match = %s AND seq >= %s ORDER BY seq LIMIT %s"
    rows = connection.execute(query, [match, seq - 1, _READ_ROWS], binary=True).fetchall()
    if not rows and not connection.execute("SELECT FROM eventgame_matches WHERE match = %s", [match]).rowcount:
        raise NotFound(f"there is no match {match}")
    cursor = Cursor(seq, chain=logfile.chain_of(rows.pop(0)[1]) if seq and rows else 0)
    frames, after = logfile.split(b"".join(frame for _, frame in rows), cursor)
    if not frames and (rows or not seq):
        raise LogFault(Fault.DAMAGED, after.seq, f"record {after.seq}: it fails its checksum")
    return frames


def _poll(server: str, seen: Mapping[str, int], departed: Sequence[int], beat: bool, connection: Connection) -> News:
    if departed:
        connection.execute("DELETE FROM eventgame_visits WHERE number = ANY(%s)", [departed])
    if beat:
        connection.execute(_HEARTBEAT, [server])
    moved = connection.execute(_MOVED, [" ".join(seen), " ".join(map(str, seen.values()))]).fetchall()
    visits: defaultdict[str, tuple[Visit, ...]] = defaultdict(tuple)
    for match, number, player in connection.execute(_VISITS_ELSEWHERE, {"me": server}):
        visits[match] += (Visit(number, player),)
    return News([match for (match,) in moved], dict(visits))
