"""The store's SQL. Each function is the body of one transaction, and is safe to repeat if its answer is lost.

A visit's row is also its right to write. A record for a visit is added only while that row is locked, and a later
visit to the same seat deletes the row. So the newcomer waits for a write that is under way, and none can follow.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from eventgame.storage.postgres.database import Connection
from eventgame.store import Conflict, News, NotFound, Replaced, Visit

_READ_ROWS = 512

# Sorted, so that two servers' batches take their locks in one order. A row is added only after the one before it.
# The match is locked against deletion, which would otherwise fail the whole batch on its foreign key.
_APPEND = """
    INSERT INTO eventgame_records
    SELECT match, seq, frame
    FROM unnest(%s::text[], %s::integer[], %b::bytea[], %s::bigint[]) AS new (match, seq, frame, visit)
    WHERE (SELECT true FROM eventgame_records old WHERE old.match = new.match AND old.seq = new.seq - 1)
        AND (SELECT true FROM eventgame_matches known WHERE known.match = new.match FOR KEY SHARE)
        AND (visit IS NULL OR (SELECT true FROM eventgame_visits WHERE number = new.visit FOR KEY SHARE))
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
    WHERE server <> %s AND heard > now() - interval '5 s' AND match = ANY(string_to_array(%s, ' '))
    ORDER BY number
"""
_HEARTBEAT = "INSERT INTO eventgame_servers VALUES (%s, now()) ON CONFLICT (server) DO UPDATE SET heard = now()"
_ARRIVE = """
    WITH replaced AS (
        DELETE FROM eventgame_visits WHERE match = %(match)s AND player = %(player)s AND number < %(number)s
    )
    INSERT INTO eventgame_visits SELECT %(number)s, %(server)s, %(match)s, %(player)s
    WHERE NOT EXISTS (
        SELECT FROM eventgame_visits WHERE match = %(match)s AND player = %(player)s AND number > %(number)s
    )
    ON CONFLICT DO NOTHING
"""
# Their visits go with them. The rows harm nobody, so the wait is longer than any outage that a server lives through.
_FORGET_DEAD_SERVERS = "DELETE FROM eventgame_servers WHERE heard < now() - interval '1 day'"


class Row(NamedTuple):
    match: str
    seq: int
    frame: bytes
    visit: int | None = None


class Chores(NamedTuple):
    """What a server writes when it polls."""

    departed: Sequence[int]
    heartbeat: bool
    forget_dead_servers: bool


def no_match(match: str) -> NotFound:
    return NotFound(f"there is no match {match}")


def _columns(rows: Iterable[Row]) -> list[list[Any]]:
    return [[*column] for column in zip(*rows, strict=True)]


def create(match: str, frames: Sequence[bytes], tries: Iterator[int], connection: Connection) -> bool:
    """Returns false if the match exists already. A second try may find what the first wrote unacknowledged."""
    again = next(tries) > 0
    if connection.execute(_CREATE, [match, [*frames]]).rowcount:
        return True
    return again and bool(connection.execute(_PRESENT, [[match], [0], [frames[0]]]).rowcount)


def append(rows: Sequence[Row], tries: Iterator[int], connection: Connection) -> list[Exception | None]:
    """Why each row was not added, if it was not. Of two rows for one place, the first has it."""
    again = next(tries) > 0
    matches, seqs, frames, visits = _columns({(row.match, row.seq): row for row in reversed(rows)}.values())
    written = {*connection.execute(_APPEND, [matches, seqs, frames, visits])}
    if again:  # the first try may have been committed, unacknowledged
        written = {*connection.execute(_PRESENT, [matches, seqs, frames])}
    known_matches, known_visits = set(), set()
    if len(written) < len(rows):
        known_matches = {*connection.execute("SELECT match FROM eventgame_matches WHERE match = ANY(%s)", [matches])}
        query = "SELECT number FROM eventgame_visits WHERE number = ANY(%s::bigint[])"
        known_visits = {*connection.execute(query, [[row.visit for row in rows]])}
    results: list[Exception | None] = []
    for row in rows:
        if (row.match, row.seq) in written:
            written.remove((row.match, row.seq))
            results.append(None)
        elif (row.match,) not in known_matches:
            results.append(no_match(row.match))
        elif row.visit is not None and (row.visit,) not in known_visits:
            results.append(Replaced())
        else:
            results.append(Conflict(f"record {row.seq} is not the next of match {row.match}"))
    return results


def read(match: str, seq: int, connection: Connection) -> list[bytes] | None:
    """Some frames from number `seq` on, unchecked, or none if there is no such match."""
    query = "SELECT frame FROM eventgame_records WHERE match = %s AND seq >= %s ORDER BY seq LIMIT %s"
    frames = [frame for (frame,) in connection.execute(query, [match, seq, _READ_ROWS], binary=True)]
    if frames or connection.execute("SELECT FROM eventgame_matches WHERE match = %s", [match]).rowcount:
        return frames
    return None


def list_matches(connection: Connection) -> list[str]:
    return [match for (match,) in connection.execute("SELECT match FROM eventgame_matches ORDER BY match")]


def delete(match: str, connection: Connection) -> bool:
    return bool(connection.execute("DELETE FROM eventgame_matches WHERE match = %s", [match]).rowcount)


def next_visit_number(connection: Connection) -> int:
    number: int = connection.execute("SELECT nextval('eventgame_visit_numbers')").fetchall()[0][0]
    return number


def arrive(server: str, match: str, visit: Visit, connection: Connection) -> None:
    connection.execute(_HEARTBEAT, [server])
    # Arrivals at one match take turns, so that each sees the others. This lock does not hold up its records.
    connection.execute("SELECT FROM eventgame_matches WHERE match = %s FOR NO KEY UPDATE", [match])
    connection.execute(_ARRIVE, {"server": server, "match": match, "number": visit.number, "player": visit.player})


def poll(server: str, seen: Mapping[str, int], chores: Chores, connection: Connection) -> News:
    if chores.heartbeat:
        connection.execute(_HEARTBEAT, [server])
    if chores.departed:
        connection.execute("DELETE FROM eventgame_visits WHERE number = ANY(%s)", [chores.departed])
    if chores.forget_dead_servers:
        connection.execute(_FORGET_DEAD_SERVERS)
    if not seen:
        return News((), {})
    matches = " ".join(seen)
    moved = connection.execute(_MOVED, [matches, " ".join(map(str, seen.values()))]).fetchall()
    visits: defaultdict[str, tuple[Visit, ...]] = defaultdict(tuple)
    for match, number, player in connection.execute(_VISITS_ELSEWHERE, [server, matches]):
        visits[match] += (Visit(number, player),)
    return News([match for (match,) in moved], dict(visits))


def sign_off(server: str, connection: Connection) -> None:
    connection.execute("DELETE FROM eventgame_servers WHERE server = %s", [server])
