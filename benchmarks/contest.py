"""A contest with every setting at its default, and all its players at one address."""

import contextlib
import resource
import selectors
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgpack

from benchmarks import load
from benchmarks.common import latencies, say
from benchmarks.throughput import scripts
from tests.processes import JsonClient, ServerProcess

_TEAM_SIZE, _COMMANDS, _PAUSE_SECONDS = 4, 6, 5
# As the console's page does.
_POLL_SECONDS = 0.5


def contest(scratch: Path) -> None:
    """Teams of four join, start, and give a command every 5 s each, while a console looks on"""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000), hard))
    for teams in (100, 1000):
        with ServerProcess(scratch / str(teams), "upstairs", "--host-key", "key") as server:
            _run(server, teams)


def _run(server: ServerProcess, teams: int) -> None:
    with JsonClient(server.port) as host, contextlib.ExitStack() as stack:
        opened, began, players = host.ask(type="new_contest", host_key="key", game="upstairs"), time.perf_counter(), []
        for number, script in enumerate(scripts(teams * _TEAM_SIZE, _COMMANDS)):
            players.append(load.Player(server.port, script))
            stack.callback(players[-1].socket.close)
            players[-1].ask(type="join_team", protocol=1, code=opened["code"], team=f"Team {number // _TEAM_SIZE}")
        say(f"{teams:,} teams: joining, one player after another", f"{time.perf_counter() - began:.1f} s")
        began = time.perf_counter()
        host.send(type="host", key=opened["key"], action="start")
        _hear_the_start(players)
        say("  the start reaches the last player", f"{time.perf_counter() - began:.2f} s")
        host.receive()
        with ThreadPoolExecutor() as threads:
            began, spent = time.perf_counter(), _cpu_seconds(server)
            looks = threads.submit(_look_on, host, opened["key"], began + _COMMANDS * _PAUSE_SECONDS)
            times = _play(players)
            say(f"  {len(times):,} commands", latencies(times))
            say("  the console is behind by at most", f"{_POLL_SECONDS + max(looks.result()):.2f} s")
        say("  the server's CPU for each team in that time", f"{(_cpu_seconds(server) - spent) / teams * 1000:.0f} ms")


def _hear_the_start(players: Sequence[load.Player]) -> None:
    for player in players:
        while not any(msgpack.unpackb(payload).get("phase") == "running" for payload in player.read()):
            pass


def _play(players: Sequence[load.Player]) -> list[float]:
    """Each command's time, from when it was due until its own player has the answer."""
    began, total, sent, times = time.perf_counter(), len(players) * _COMMANDS, 0, list[float]()
    step = _PAUSE_SECONDS / len(players)
    with selectors.DefaultSelector() as selector:
        for number, player in enumerate(players):
            selector.register(player.socket, selectors.EVENT_READ, number)
        while len(times) < total:
            while sent < total and began + sent * step <= time.perf_counter():
                players[sent % len(players)].send_next()
                sent += 1
            for key, _ in selector.select(began + sent * step - time.perf_counter() if sent < total else 1):
                for message in map(msgpack.unpackb, players[key.data].read()):
                    if message.get("player") == key.data % _TEAM_SIZE + 1 and "id" in message:
                        due = began + (message["id"] - 1) * _PAUSE_SECONDS + key.data * step
                        times.append(time.perf_counter() - due)
    return times


def _look_on(host: JsonClient, key: str, until: float) -> list[float]:
    times = []
    while (began := time.perf_counter()) < until:
        assert host.ask(type="host", key=key, action="view")["type"] == "console"
        times.append(time.perf_counter() - began)
        time.sleep(_POLL_SECONDS)
    return times


def _cpu_seconds(server: ServerProcess) -> float:
    return int(Path(f"/proc/{server.process.pid}/schedstat").read_text().split()[0]) / 1e9
