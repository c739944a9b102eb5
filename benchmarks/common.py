"""What the benchmarks share: the commands that they send, the logs that they load, and how figures are printed."""

import functools
import itertools
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from eventgame.engine import catalog, messages, tokens
from eventgame.engine.recorder import Recorder
from eventgame.events import Joined
from eventgame.formats import logfile
from eventgame.kind import Context
from eventgame.reducer import Rules
from tests.bots import Bot
from tests.processes import ServerProcess

RUNS = 3


def say(name: str, figure: str) -> None:
    print(f"  {name:58} {figure}", flush=True)


def timed(work: Callable[[], object], runs: int = RUNS) -> float:
    """The median of some runs, in seconds."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def latencies(seconds: Sequence[float]) -> str:
    return f"median {percentile(seconds, 0.5) * 1000:.2f} ms, p99 {percentile(seconds, 0.99) * 1000:.1f} ms"


def resident_kib(server: ServerProcess, field: str = "VmRSS") -> int:
    """Of a server and its workers together."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in (server.process.pid, *server.workers())]
    return sum(int(line.split()[1]) for line in "".join(statuses).splitlines() if line.startswith(field))


def serve(store: object, *args: object) -> ServerProcess:
    """A server with everything on, a line of log for each command too. Only the rate limit is lifted."""
    return ServerProcess(store, "--rate", 0, "--log-level", "debug", *args)


@functools.cache
def rules(game: str = "upstairs") -> Rules:
    edition = catalog.open_game(game).rules
    assert edition is not None
    return edition


def wander(recorder: Recorder, seed: int) -> Iterator[Any]:
    """Plays the wandering bot's commands and yields them, but for any that would end the game."""
    bot, replay = Bot("upstairs", "wandering", seed), recorder.replay
    bot.hear(messages.welcome(replay, "", 1, first=True))
    while True:
        sent = next(bot)
        command = sent if isinstance(sent, str) else replay.rules.game.commands.load(sent)
        verified = replay.verify(replay.play(Context(1, recorder.at), command))
        if not replay.rules.game.finished(replay.rules.edition, verified.state):
            bot.hear(messages.events(replay, verified, 1, with_view=True))
            replay.commit(verified)
            recorder.records.append(verified.record)
            yield sent


@functools.cache
def script(seed: int, length: int) -> list[Any]:
    return list(itertools.islice(wander(Recorder(rules()), seed), length))


@functools.cache
def _wandered() -> Recorder:
    recorder = Recorder(rules())
    for _ in itertools.islice(wander(recorder, 0), 100_000):
        pass
    return recorder


def write_save(directory: Path, records: int) -> tuple[Path, str]:
    """A match of so many records, and its token. Past 100,000, the last stretch of play comes round again."""
    match_id = f"{records:016x}"
    token = tokens.new_token(match_id, bytes)
    header, joined, *played = _wandered().records
    assert isinstance(joined, Joined)
    recorder = _wandered()
    loop = _loop(recorder) if records > len(played) else []
    endless = itertools.chain(played, itertools.cycle(loop))
    numbered = (
        attrs.evolve(record, seq=seq, id=seq - 1)
        for seq, record in enumerate(itertools.islice(endless, records - 1), 2)
    )
    path = directory / f"{match_id}.msgpack"
    with path.open("wb") as file:
        opening = [header, attrs.evolve(joined, keys=tokens.starter_keys(token))]
        file.writelines(logfile.encode_all(itertools.chain(opening, numbered)))
    return path, token


def _loop(recorder: Recorder) -> list[Any]:
    """The longest stretch at the end of a match that leaves its state as it found it."""
    replay = Recorder(rules()).replay
    for seq, record in enumerate(recorder.records[2:], 2):
        if replay.state == recorder.replay.state:
            return recorder.records[seq:]
        replay.apply(record)
    raise AssertionError("the match never comes back to a state")
