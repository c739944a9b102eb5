"""How long `eventgame check` takes as a whole process, and how much memory. Run: python -m benchmarks.prover

It exits with status 1 if a verdict is wrong or a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.processes import EVENTGAME
from tests.story.prover.mansions import FAULTS, FAULTS_WITH_CLUES, mansion
from tests.story.prover.writing import to_toml

MAX_MEGABYTES = 500


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of the larger of its two processes
    states: int
    is_right: bool


def check(game: str, verdict: str, kind: str | None = None, *options: str) -> Run:
    began = time.perf_counter()
    command = [*EVENTGAME, "check", game, "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        report = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    is_right = report["verdict"] == verdict and kind in (None, *(finding["kind"] for finding in report["findings"]))
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, report["states"] or 0, is_right)


def mansions(file: Path, rooms: int, seeds: int, clues: bool = False) -> list[Run]:
    """Each seed fair and with each fault. Every other story has its tables shuffled."""
    runs: list[Run] = []
    for seed in range(seeds):
        for index, fault in enumerate((None, *(FAULTS_WITH_CLUES if clues else FAULTS))):
            file.write_text(to_toml(mansion(seed, rooms, fault, shuffled=(seed + index) % 2 == 1, clues=clues)))
            runs.append(check(str(file), "refuted" if fault else "proved", fault))
    return runs


def show(name: str, runs: list[Run], target_seconds: float) -> bool:
    seconds, megabytes = [run.seconds for run in runs], max(run.megabytes for run in runs)
    is_met = max(seconds) < target_seconds and megabytes < MAX_MEGABYTES
    is_right = all(run.is_right for run in runs)
    print(
        f"{name:24} {len(runs):4} {max(run.states for run in runs):9.1e} {statistics.median(seconds):7.2f}",
        f"{max(seconds):7.2f} {max(run.cpu_seconds for run in runs):9.2f} {megabytes:4.0f} {target_seconds:7g}",
        "WRONG VERDICT" if not is_right else "ok" if is_met else "MISSED",
        flush=True,
    )
    return is_met and is_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="how many mansions of each size")
    seeds = parser.parse_args().seeds
    print(f"{'story':24} runs    states  median   worst worst CPU   MB  target")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "mansion.toml"
        results = [
            show("upstairs", [check("upstairs", "proved") for _ in range(5)], 1),
            show("puffin_post", [check("puffin_post", "proved") for _ in range(3)], 20),
            show("30 rooms", mansions(file, 30, seeds), 4),
            show("30 rooms with clues", mansions(file, 30, seeds, clues=True), 10),
            show("50 rooms", mansions(file, 50, seeds), 60),
        ]
        file.write_text(to_toml(mansion(0, 200)))
        results.append(show("200 rooms, --budget 3", [check(str(file), "incomplete", None, "--budget", "3")], 4))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
