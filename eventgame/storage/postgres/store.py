"""The store for several servers: a log's frames as rows, unique on (match, seq).

Servers are equals and hold no leases. They learn of each other's records and visitors by polling, which needs no
lock at commit and works behind a pooler, unlike NOTIFY.
"""

import contextlib
import itertools
import math
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import attrs
import trio

from eventgame.formats import logfile
from eventgame.formats.logfile import Cursor
from eventgame.reducer import Fault, LogFault
from eventgame.storage.batching import Batcher
from eventgame.storage.postgres.database import Connection, Database, Outage, check_schema, describe
from eventgame.store import Conflict, News, NotFound, SharedStore, StoreError, Visit

# Commands wait this long for a database that is restarting, before their clients are told `storage`.
_PATIENCE_SECONDS = 5
_READ_ROWS = 512
_HEARTBEAT_SECONDS = 1
_SWEEP_SECONDS = 3600

# Sorted, so that two servers' batches take their locks in one order. A row is added only after the one before it.
# The match is locked against deletion, which would otherwise fail the whole batch on its foreign key.
_APPEND = """
    INSERT INTO eventgame_records
    SELECT match, seq, frame FROM unnest(%s::text[], %s::integer[], %b::bytea[]) AS new (match, seq, frame)
    WHERE (SELECT true FROM eventgame_records old WHERE old.match = new.match AND old.seq = new.seq - 1)
        AND (SELECT true FROM eventgame_matches known WHERE known.match = new.match FOR KEY SHARE)
    ORDER BY match, seq
    ON CONFLICT DO NOTHING RETURNING match, seq
"""
_PRESENT = """
    SELECT match, seq FROM eventgame_records
    JOIN unnest(%s::text[], %s::integer[], %b::bytea[]) AS new (match, seq, frame) USING (match, seq, frame)
"""
_CREATE = """
    WITH made AS (INSERT INTO eventgame_matches VALUES (%s) ON CONFLICT DO NOTHING RETURNING match)
    INSERT INTO eventgame_records
    SELECT match, number - 1, frame FROM made, unnest(%b::bytea[]) WITH ORDINALITY AS new (frame, number)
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
_ARRIVE = f"""
    WITH beat AS ({_HEARTBEAT} RETURNING server)
    INSERT INTO eventgame_visits SELECT %s, server, %s, %s FROM beat ON CONFLICT DO NOTHING
"""
# Their visits go with them. The rows harm nobody, so the wait is longer than any outage that a server lives through.
_FORGET_DEAD_SERVERS = "DELETE FROM eventgame_servers WHERE heard < now() - interval '1 day'"


@attrs.frozen
class _Row:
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
        self._appends: Batcher[_Row] = Batcher(lambda rows: trio.to_thread.run_sync(_append_all, self._writer, rows))
        self._calls: Batcher[Work] = Batcher(lambda jobs: trio.to_thread.run_sync(_run_each, self._reader, jobs))
        self._polls: Batcher[Work] = Batcher(lambda jobs: trio.to_thread.run_sync(_run_each, self._poller, jobs))
        self._departed: list[int] = []
        self._is_known = False  # to the other servers
        self._next_heartbeat = self._next_sweep = -math.inf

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
        await self._calls.submit(partial(_create, match, frames, itertools.count()))

    async def read(self, match: str, seq: int) -> list[bytes]:
        frames: list[bytes] = await self._calls.submit(partial(_read, match, seq))
        return frames

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        await self._appends.submit(_Row(match, seq, frame))

    async def list(self) -> Sequence[str]:
        query = "SELECT match FROM eventgame_matches ORDER BY match"
        return [match for (match,) in await self._calls.submit(lambda db: db.execute(query).fetchall())]

    async def delete(self, match: str) -> None:
        query = "DELETE FROM eventgame_matches WHERE match = %s"
        if not await self._calls.submit(lambda db: db.execute(query, [match]).rowcount):
            raise _no_match(match)

    async def release(self, match: str) -> None:
        pass

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(self._close)

    def _close(self) -> None:
        if self._is_known:
            query = "DELETE FROM eventgame_servers WHERE server = %s"
            with contextlib.suppress(StoreError):
                self._poller.run(lambda db: db.execute(query, [self._server]), 0)
        for database in (self._writer, self._reader, self._poller):
            database.close()

    def locate(self, match: str | None = None) -> str:
        return self._name if match is None else f"match {match} in {self._name}"

    async def arrive(self, match: str, player: int | None) -> int:
        # The number is drawn first, so that a row whose commit went unanswered can still be found and removed.
        query = "SELECT nextval('eventgame_visit_numbers')"
        number: int = await self._calls.submit(lambda db: db.execute(query).fetchall()[0][0])
        self._is_known = True
        try:
            await self._calls.submit(lambda db: db.execute(_ARRIVE, [self._server, number, match, player]))
        except StoreError:
            self.depart(number)
            raise
        return number

    def depart(self, visit: int) -> None:
        self._departed.append(visit)

    async def news(self, seen: Mapping[str, int]) -> News:
        now, departed = trio.current_time(), [*self._departed]
        chores: list[tuple[str, Sequence[object]]] = []
        if departed:
            chores.append(("DELETE FROM eventgame_visits WHERE number = ANY(%s)", [departed]))
        if beat := now >= self._next_heartbeat:
            self._is_known = True
            chores.append((_HEARTBEAT, [self._server]))
        if sweep := now >= self._next_sweep:
            chores.append((_FORGET_DEAD_SERVERS, []))
        if not (seen or chores):
            return News((), {})
        news: News = await self._polls.submit(partial(_poll, self._server, seen, chores))
        self._departed = self._departed[len(departed) :]
        if beat:
            self._next_heartbeat = now + _HEARTBEAT_SECONDS
        if sweep:
            self._next_sweep = now + _SWEEP_SECONDS
        return news


def _no_match(match: str) -> NotFound:
    return NotFound(f"there is no match {match}")


def _run_each(database: Database, jobs: Sequence[Work]) -> Sequence[Any]:
    results: list[Any] = []
    for work in jobs:
        try:
            results.append(database.run(work, _PATIENCE_SECONDS))
        except Outage as error:  # the others would each wait for their own timeout
            return results + [Outage(*error.args) for _ in jobs[len(results) :]]
        except Exception as error:
            results.append(error)
    return results


def _columns(rows: Iterable[_Row]) -> list[list[Any]]:
    return [[*column] for column in zip(*((row.match, row.seq, row.frame) for row in rows), strict=True)]


def _create(match: str, frames: Sequence[bytes], tries: Iterator[int], connection: Connection) -> None:
    """A second try may find what the first wrote unacknowledged."""
    again = next(tries) > 0
    if connection.execute(_CREATE, [match, [*frames]]).rowcount:
        return
    if not (again and connection.execute(_PRESENT, _columns([_Row(match, 0, frames[0])])).rowcount):
        raise Conflict(f"there is a match {match} already")


def _append_all(database: Database, rows: Sequence[_Row]) -> Sequence[StoreError | None]:
    return database.run(partial(_insert, rows, itertools.count()), _PATIENCE_SECONDS)


def _insert(rows: Sequence[_Row], tries: Iterator[int], connection: Connection) -> Sequence[StoreError | None]:
    """A second try may find what the first wrote unacknowledged. Of two rows for one place, the first has it."""
    again = next(tries) > 0
    columns = _columns({(row.match, row.seq): row for row in reversed(rows)}.values())
    written = {*connection.execute(_APPEND, columns)}
    if again:
        written = {*connection.execute(_PRESENT, columns)}
    existing = set()
    if len(written) < len(rows):
        existing = {*connection.execute("SELECT match FROM eventgame_matches WHERE match = ANY(%s)", columns[:1])}
    results: list[StoreError | None] = []
    for row in rows:
        if (row.match, row.seq) in written:
            written.remove((row.match, row.seq))
            results.append(None)
        elif (row.match,) in existing:
            results.append(Conflict(f"record {row.seq} is not the next of match {row.match}"))
        else:
            results.append(_no_match(row.match))
    return results


def _read(match: str, seq: int, connection: Connection) -> list[bytes]:
    """The row before the first is fetched too: the checksums are chained from it."""
    query = "SELECT seq, frame FROM eventgame_records WHERE match = %s AND seq >= %s ORDER BY seq LIMIT %s"
    rows = connection.execute(query, [match, seq - 1, _READ_ROWS], binary=True).fetchall()
    if not rows and not connection.execute("SELECT FROM eventgame_matches WHERE match = %s", [match]).rowcount:
        raise _no_match(match)
    cursor = Cursor(seq, chain=logfile.chain_of(rows.pop(0)[1]) if seq and rows else 0)
    frames, after = logfile.split(b"".join(frame for _, frame in rows), cursor)
    if not frames and (rows or not seq):
        raise LogFault(Fault.DAMAGED, after.seq, f"record {after.seq}: it fails its checksum")
    return frames


def _poll(
    server: str, seen: Mapping[str, int], chores: Sequence[tuple[str, Sequence[object]]], connection: Connection
) -> News:
    for query, values in chores:
        connection.execute(query, values)
    if not seen:
        return News((), {})
    moved = connection.execute(_MOVED, [" ".join(seen), " ".join(map(str, seen.values()))]).fetchall()
    visits: defaultdict[str, tuple[Visit, ...]] = defaultdict(tuple)
    for match, number, player in connection.execute(_VISITS_ELSEWHERE, {"me": server}):
        visits[match] += (Visit(number, player),)
    return News([match for (match,) in moved], dict(visits))
