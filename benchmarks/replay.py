"""Verified replay beside `eventsourcing`, and the command line as a whole process."""

import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import say, timed, write_save
from eventgame.cli.saves import open_log
from eventgame.engine import catalog
from eventgame.reducer import Replay
from tests.processes import FIXTURES

_RECORDS = 100_000
_ROUNDS = 7


def _verify(path: Path) -> None:
    with open_log(path) as reader:
        replay = Replay(reader.header, catalog.load_rules)
        for record in reader:
            replay.apply(record)
    assert replay.seq == _RECORDS


def _eventsourcing(scratch: Path) -> Callable[[], None]:
    from benchmarks.peers.aggregate import Rooms, Walk

    application = Rooms(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(scratch / "events.db")})
    walk = Walk()
    for step in range(_RECORDS - 1):
        walk.go(f"room_{step % 5}")
    application.save(walk)

    def fold() -> None:
        assert application.repository.get(walk.id).version == _RECORDS

    return fold


def replay(scratch: Path) -> None:
    """Records a second, replaying 100,000"""
    path, _ = write_save(scratch, _RECORDS)
    fold = _eventsourcing(scratch)
    # In turns, and each for about as long, so that a noisy minute falls on both alike.
    rounds = [(timed(lambda: _verify(path), 3), timed(fold, 1)) for _ in range(_ROUNDS)]
    ours, theirs = (_RECORDS / statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    say("eventgame, every command decided again", f"{ours:8,.0f}/s")
    say("eventsourcing on SQLite, events folded", f"{theirs:8,.0f}/s   ours is {ours / theirs:.2f}x")


def startup(scratch: Path) -> None:
    """Whole processes"""
    program = Path(sys.executable).parent / "eventgame"
    for args in (["--help"], ["replay", FIXTURES / "shortest-path.msgpack"], ["check", "upstairs"]):
        command = [program, *args]
        seconds = timed(lambda command=command: subprocess.run(command, capture_output=True, check=True), 9)
        say(f"eventgame {args[0]}", f"{seconds:.2f} s")
