"""Servers on PostgreSQL, and the limit of the database itself."""

import contextlib
import statistics
import subprocess
import sys
import time
from pathlib import Path

import trio

from benchmarks.common import RUNS, say, serve
from benchmarks.throughput import MATCHES, rate
from eventgame.formats import logfile
from eventgame.storage.postgres.store import PostgresStore
from tests.database import Postgres

_APPENDS = 50_000
_RECORD_BYTES = 130  # about that of a command in Upstairs


async def _append_rate(url: str, matches: int) -> float:
    """The store alone: no game, socket or log line."""
    frame = logfile.frame_of(bytes(_RECORD_BYTES), 0)

    async def append_all(match: str) -> None:
        for seq in range(1, _APPENDS // matches + 1):
            await store.append(match, seq, frame)

    async with contextlib.aclosing(await PostgresStore.connect(url)) as store:
        for number in range(matches):
            await store.create(str(number), [frame])
        began = time.perf_counter()
        async with trio.open_nursery() as nursery:
            for number in range(matches):
                nursery.start_soon(append_all, str(number))
        return _APPENDS / (time.perf_counter() - began)


def postgres(scratch: Path) -> None:
    """Commands a second on PostgreSQL, 100 matches"""
    with Postgres() as database:
        url = database.new_database()
        with serve(url) as one:
            say("one server", f"{statistics.median(rate([one.port]) for _ in range(RUNS)):8,.0f}/s")
            with serve(url) as two:
                say("two servers", f"{statistics.median(rate([one.port, two.port]) for _ in range(RUNS)):8,.0f}/s")
        for matches in (MATCHES, 1000):
            per_second = trio.run(_append_rate, database.new_database(), matches)
            say(f"the store alone, one connection, {matches:,} matches", f"{per_second:8,.0f}/s")


def two_servers(scratch: Path) -> None:
    """How long a teammate on another server waits"""
    subprocess.run([sys.executable, "-m", "benchmarks.two_servers"], check=False)
