"""What the benchmarks share: starting a server, timing, and printing figures."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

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


def serve(store: object, *args: object, **more: Any) -> ServerProcess:
    """A server with everything on, a line of log for each command too. Only the rate limit is lifted."""
    return ServerProcess(store, "--rate", 0, "--log-level", "debug", *args, **more)
