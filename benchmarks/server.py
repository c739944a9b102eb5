"""The server under load, beside boardgame.io and a bare echo."""

import resource
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import load, peers
from benchmarks.common import latencies, resident_kib, say, script, serve, write_save

MATCHES = 100
_COMMANDS = 100  # in each match
_ROUNDS = 5
_CROWD, _CROWD_PAUSE_SECONDS, _CROWD_COMMANDS = 5000, 5, 6


def scripts(matches: int, commands: int, last_id: int = 0) -> list[list[bytes]]:
    """Each match plays differently, so that no cache is flattered."""
    return [load.frames(script(seed, commands), last_id) for seed in range(matches)]


def rate(ports: Sequence[int]) -> float:
    with load.players(ports, scripts(MATCHES, _COMMANDS)) as crowd:
        return load.drive(crowd)[0]


def _echo_rate(port: int) -> float:
    """Run for about as long as the others, or one quick or slow second of the machine's would decide it."""
    with load.players([port], [each * 8 for each in scripts(MATCHES, _COMMANDS)], start=False) as crowd:
        return load.drive(crowd)[0]


def throughput(scratch: Path) -> None:
    """Commands a second, 100 matches"""
    with (
        serve(scratch / "saves") as server,
        peers.echo() as echo,
        peers.boardgame(undo=False) as in_memory,
        peers.boardgame(scratch / "usual", undo=True) as usual,
        peers.boardgame(scratch / "tuned", undo=False) as tuned,
    ):
        for port in (in_memory, usual, tuned):
            peers.boardgame_rate(port, MATCHES, 150)  # to warm it
        contenders: dict[str, Callable[[], float]] = {
            "bare trio echo": lambda: _echo_rate(echo),
            "eventgame, durable": lambda: rate([server.port]),
            "boardgame.io, in memory, undo off": lambda: peers.boardgame_rate(in_memory, MATCHES, _COMMANDS),
            "boardgame.io, file store, undo off": lambda: peers.boardgame_rate(tuned, MATCHES, _COMMANDS),
            "boardgame.io, file store, its defaults": lambda: peers.boardgame_rate(usual, MATCHES, _COMMANDS),
        }
        # In turns, so that a noisy minute falls on all alike.
        rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(_ROUNDS)]
    rates = {name: [each[name] for each in rounds] for name in contenders}
    ours = statistics.median(rates["eventgame, durable"])
    for name, found in rates.items():
        median = statistics.median(found)
        say(name, f"{median:8,.0f}/s ({min(found):,.0f} to {max(found):,.0f})   ours is {ours / median:.2f}x")


def _time_commands(port: int, token: str, last_id: int) -> list[float]:
    with load.players([port], scripts(1, 300, last_id), start=False) as [player]:
        player.ask(type="resume", protocol=1, token=token)
        return load.drive([player])[1]


def long_logs(scratch: Path) -> None:
    """A command's time as its log grows"""
    tokens = {records: write_save(scratch, records)[1] for records in (100, 100_000)}
    with serve(scratch) as server:
        for records, token in tokens.items():
            say(f"eventgame at {records:,} records", latencies(_time_commands(server.port, token, records - 1)))


def long_load(scratch: Path) -> None:
    """Opening a long log, and what it costs another match meanwhile"""
    for records in (100_000, 1_000_000):
        _, token = write_save(scratch, records)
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
