"""Commands a second, beside boardgame.io, a bare echo, and the last release."""

import contextlib
import itertools
import statistics
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from benchmarks import load, logs, peers
from benchmarks.common import say, serve
from eventgame.engine.recorder import Recorder
from tests.processes import ROOT
from tests.story.prover.writing import to_toml

MATCHES = 100
_COMMANDS = 100  # in each match
_ROUNDS = 11
_RELEASE = "cccd2a0"

_seeds = itertools.count()


def scripts(matches: int, commands: int) -> list[list[bytes]]:
    """For matches of Upstairs. No script is given out twice, so no server has met it before."""
    return [load.frames(logs.wander(next(_seeds), commands), 0) for _ in range(matches)]


def rate(ports: Sequence[int]) -> float:
    with load.players(ports, scripts(MATCHES, _COMMANDS)) as crowd:
        return load.drive(crowd)[0]


class _Mansions:
    """A different story of 30 rooms for each match, so that the matches have nothing to share."""

    def __init__(self, folder: Path) -> None:
        stories = [logs.counted_mansion(seed) for seed in range(MATCHES)]
        self._ids, self._rules = [story["id"] for story in stories], [*map(logs.story_rules, stories)]
        self.files = [folder / f"{name}.toml" for name in self._ids]
        for file, story in zip(self.files, stories, strict=True):
            file.write_text(to_toml(story))

    def rate(self, port: int) -> float:
        played = (itertools.islice(logs.explore(Recorder(rules), next(_seeds)), _COMMANDS) for rules in self._rules)
        with load.players([port], [load.frames([*each], 0) for each in played], games=self._ids) as crowd:
            return load.drive(crowd)[0]


def _echo_rate(port: int) -> float:
    """Run for about as long as the others, or one quick or slow second of the machine's would decide it."""
    with load.players([port], [each * 8 for each in scripts(MATCHES, _COMMANDS)], start=False) as crowd:
        return load.drive(crowd)[0]


def _compare(contenders: Mapping[str, Callable[[], float]]) -> None:
    """The first is ours. They take turns, so that a noisy minute falls on all alike."""
    rounds = [[measure() for measure in contenders.values()] for _ in range(_ROUNDS)]
    for name, found in zip(contenders, zip(*rounds, strict=True), strict=True):
        ratio = statistics.median(each[0] / theirs for each, theirs in zip(rounds, found, strict=True))
        say(name, f"{statistics.median(found):8,.0f}/s ({min(found):,.0f} to {max(found):,.0f})   ours is {ratio:.2f}x")


def throughput(scratch: Path) -> None:
    """Commands a second, 100 matches"""
    mansions = _Mansions(scratch)
    with (
        serve(scratch / "saves", "upstairs", *mansions.files, "--unchecked") as server,
        peers.echo() as echo,
        peers.boardgame(undo=False) as in_memory,
        peers.boardgame(scratch / "usual", undo=True) as usual,
        peers.boardgame(scratch / "tuned", undo=False) as tuned,
    ):
        for port in (in_memory, usual, tuned):
            peers.boardgame_rate(port, MATCHES, 150)  # to warm it
        _compare(
            {
                "eventgame, all in Upstairs": lambda: rate([server.port]),
                "eventgame, each in a different story of 30 rooms": lambda: mansions.rate(server.port),
                "boardgame.io, in memory, undo off": lambda: peers.boardgame_rate(in_memory, MATCHES, _COMMANDS),
                "boardgame.io, file store, undo off": lambda: peers.boardgame_rate(tuned, MATCHES, _COMMANDS),
                "boardgame.io, file store, its defaults": lambda: peers.boardgame_rate(usual, MATCHES, _COMMANDS),
                "bare trio echo": lambda: _echo_rate(echo),
            }
        )


def last_release(scratch: Path) -> None:
    """Commands a second, 100 matches, against the last release and the portable paths"""
    (old := scratch / "release").mkdir()
    archive = subprocess.run(["git", "archive", _RELEASE, "eventgame"], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-xC", old], input=archive.stdout, check=True)
    mansions = _Mansions(scratch)
    settings = {
        "this checkout": {},
        f"commit {_RELEASE}": {"launcher": ["env", "-C", old], "env": {"PYTHONPATH": old}},
        "this checkout, as on Windows": {"env": {"EVENTGAME_TEST_PORTABLE": 1}},
    }
    with contextlib.ExitStack() as stack:
        games = ["upstairs", *mansions.files, "--unchecked"]
        ports = {
            name: stack.enter_context(serve(scratch / f"saves{number}", *games, **more)).port
            for number, (name, more) in enumerate(settings.items())
        }
        _compare({f"Upstairs: {name}": lambda port=port: rate([port]) for name, port in ports.items()})
        _compare({f"100 stories: {name}": lambda port=port: mansions.rate(port) for name, port in ports.items()})
