"""Verified replay beside `eventsourcing`, and the command line as a whole process."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import logs
from benchmarks.common import say, timed
from eventgame.cli.saves import open_log
from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.reducer import Replay
from tests.processes import EVENTGAME, FIXTURES

_COMMANDS = 20_000
_SHORT_MATCHES = 300
_SAVES = 20_000
_ROUNDS = 21


def _verify(paths: Sequence[Path]) -> None:
    for path in paths:
        with open_log(path) as reader:
            replay = Replay(reader.header, catalog.load_rules)
            for record in reader:
                replay.apply(record)


def _eventsourcing(database: Path, lengths: Sequence[int]) -> Callable[[], None]:
    """The peer gets an aggregate for each of our logs, with an event for each record."""
    from benchmarks.peers.aggregate import Rooms, Walk

    application = Rooms(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)})
    walks = [Walk() for _ in lengths]
    for walk, length in zip(walks, lengths, strict=True):
        for step in range(length - 1):
            walk.go(f"room_{step % 5}")
        application.save(walk)

    def fold() -> None:
        assert [application.repository.get(walk.id).version for walk in walks] == lengths

    return fold


def _compare(name: str, folder: Path, matches: Sequence[Recorder]) -> None:
    paths = [logs.write_save(folder, number, match.records)[0] for number, match in enumerate(matches)]
    lengths = [match.replay.seq for match in matches]
    del matches  # or the collector would walk their records during the rounds
    fold = _eventsourcing(folder / "events.db", lengths)
    # In turns, so that a noisy minute falls on both alike.
    rounds = [(timed(lambda: _verify(paths), 1), timed(fold, 1)) for _ in range(_ROUNDS)]
    ours, theirs = (sum(lengths) / statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    ratio = statistics.median(peer / own for own, peer in rounds)
    say(name, f"{ours:7,.0f}/s, against {theirs:7,.0f}/s: {ratio:.2f}x")


def replay(scratch: Path) -> None:
    """Records a second, verified, against eventsourcing on SQLite"""
    _compare("300 short matches of 16 games", scratch / "short", [*map(logs.short_match, range(_SHORT_MATCHES))])
    _compare("20,000 commands, and no state twice", scratch / "long", [logs.never_repeating(_COMMANDS)])
    _compare("20,000 different codes at one lock", scratch / "codes", [logs.guessing(_COMMANDS)])


def many_saves(scratch: Path) -> None:
    """20,000 saves of a dozen commands, in CPU seconds of the whole process"""
    matches = [logs.short_match(seed).records[:14] for seed in range(_SHORT_MATCHES)]
    for number in range(_SAVES):
        logs.write_save(scratch, number, matches[number % len(matches)])
    for name, args in {"matches list": ["matches", "list", "--store"], "report": ["report"]}.items():
        before = sum(os.times()[2:4])
        subprocess.run([*EVENTGAME, *args, scratch], capture_output=True, check=True)
        say(f"eventgame {name}", f"{sum(os.times()[2:4]) - before:.1f} s")


def startup(scratch: Path) -> None:
    """Whole processes"""
    program = Path(sys.executable).parent / "eventgame"
    for args in (["--help"], ["replay", FIXTURES / "shortest-path.msgpack"], ["check", "upstairs"]):
        command = [program, *args]
        seconds = timed(lambda command=command: subprocess.run(command, capture_output=True, check=True), 9)
        say(f"eventgame {args[0]}", f"{seconds:.2f} s")
