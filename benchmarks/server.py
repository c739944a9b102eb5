"""The server with long logs, a crowd of players, and an audience."""

import resource
import statistics
import threading
import time
from pathlib import Path

from benchmarks import load, logs
from benchmarks.common import latencies, resident_kib, say, serve
from benchmarks.throughput import scripts

_CROWD, _CROWD_PAUSE_SECONDS, _CROWD_COMMANDS = 5000, 5, 6
_GAP_RECORDS = 3


def _long_save(directory: Path, records: int) -> str:
    """Returns the token of a match with so many records, in which no state comes twice."""
    return logs.write_save(directory, records, logs.never_repeating(records - 1).records)[1]


def _time_commands(port: int, token: str, last_id: int) -> list[float]:
    commands = load.frames(["look", "wait", "inventory"] * 100, last_id)
    with load.players([port], [commands], start=False) as [player]:
        player.ask(type="resume", protocol=1, token=token)
        return load.drive([player])[1]


def long_logs(scratch: Path) -> None:
    """A command's time as its log grows"""
    tokens = {records: _long_save(scratch, records) for records in (100, 100_000)}
    with serve(scratch) as server:
        for records, token in tokens.items():
            say(f"eventgame at {records:,} records", latencies(_time_commands(server.port, token, records - 1)))


def _time_catching_up(port: int, token: str, last: int) -> float:
    with load.players([port], [[]], start=False) as [player]:
        began, heard = time.perf_counter(), 0
        player.socket.sendall(load.frame(type="resume", protocol=1, token=token, after=last - _GAP_RECORDS))
        while heard < 1 + _GAP_RECORDS:  # the welcome comes first
            heard += len(player.read())
        return time.perf_counter() - began


def catching_up(scratch: Path) -> None:
    """Resuming a match that is in memory, three records behind"""
    tokens = {records: _long_save(scratch, records) for records in (1000, 100_000)}
    with serve(scratch) as server:
        rounds = [[_time_catching_up(server.port, tokens[records], records) for records in tokens] for _ in range(51)]
    for records, times in zip(tokens, zip(*rounds[1:], strict=True), strict=True):  # the first round loads the logs
        say(f"at {records:,} records", f"median {statistics.median(times) * 1000:.1f} ms")


def long_load(scratch: Path) -> None:
    """Opening a long log, and what it costs another match meanwhile"""
    for records in (10_000, 100_000):
        token = _long_save(scratch, records)
        with serve(scratch) as server, load.players([server.port], scripts(1, 5000)) as [other]:
            before, began, times = resident_kib(server), time.perf_counter(), []
            with load.players([server.port], [[]], start=False) as [returning]:
                resuming = threading.Thread(
                    target=returning.ask, kwargs={"type": "resume", "protocol": 1, "token": token}
                )
                resuming.start()
                while resuming.is_alive() and other.send_next():
                    while not other.read():
                        pass
                    times.append(time.perf_counter() - other.sent_at)
                    time.sleep(0.02)
                resuming.join()
            seconds, grown = time.perf_counter() - began, resident_kib(server, "VmHWM") - before
        say(f"{records:,} records", f"{seconds:.1f} s, {grown / 1024:+.1f} MiB; the other: {latencies(times)}")


def crowd(scratch: Path) -> None:
    """5,000 connected matches, a command every 5 s each"""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * _CROWD), hard))
    with serve(scratch) as server:
        before = resident_kib(server)
        with load.players([server.port], scripts(_CROWD, _CROWD_COMMANDS)) as everyone:
            _, times = load.drive(everyone, _CROWD_PAUSE_SECONDS)
            grown = resident_kib(server) - before
    say(f"{len(times):,} commands", f"{latencies(times)}; {grown / _CROWD:.0f} KiB a match")


def audience(scratch: Path) -> None:
    """The time until the last watcher has heard of a command"""
    with serve(scratch) as server:
        for size in (25, 250):
            with load.players([server.port], scripts(1, 200) + [[]] * size, start=False) as [player, *watchers]:
                invite = player.ask(type="start", protocol=1, game="upstairs")["invites"]["watch"]
                for watcher in watchers:
                    watcher.ask(type="join", protocol=1, invite=invite)
                times = []
                while player.send_next():
                    for each in (player, *watchers):
                        while not each.read():
                            pass
                    times.append(time.perf_counter() - player.sent_at)
            say(f"{size} watchers", latencies(times))
