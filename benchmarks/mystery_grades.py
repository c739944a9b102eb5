"""python -m benchmarks.mystery_grades [COUNT]: the spread of grades, with and without a bug that starves lies.

The bug holds the liar's relations true, so that every draft whose lie is a relation is thrown away.
"""

import multiprocessing
import statistics
import sys
from unittest import mock

from eventgame.mystery.generator import stats
from eventgame.mystery.generator.tiers import TIERS
from eventgame.mystery.solver.parts import ClauseCompiler
from tests.mystery.old_bugs import relations_held_true

# Fewer cases than this say nothing of a median.
_FEWEST = 5


def _sample(tier: str, seed: int, bug: bool) -> stats.Sample:
    with mock.patch.object(ClauseCompiler, "lie", relations_held_true if bug else ClauseCompiler.lie):
        return stats.sample(tier, seed)


def _row(tier: str, bug: bool, samples: list[stats.Sample]) -> str:
    figures = stats.summarise(tier, samples)
    false = figures["acceptance"]["liar"]
    relational = sum(false[kind]["accepted"] for kind in ("offset", "direction", "with", "alone with") if kind in false)
    cells = [
        tier,
        "in" if bug else "out",
        *(f"{figures['grades'][name]:g}" for name in ("min", "q1", "median", "q3", "max")),
        f"{figures['relational_sentences']['mean']:.2f}",
        relational,
        f"{figures['attempts']['mean']:.1f}",
        len(figures["failures"]),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main(count: int) -> None:
    print(
        "| tier | bug | least | q1 | median | q3 | most | relational sentences | false relations | attempts | alarms |"
    )
    print("|---" * 11 + "|")
    runs = {}
    with multiprocessing.Pool() as pool:
        for tier in TIERS.values():
            for bug in (False, True)[: 1 + tier.accomplice]:
                runs[tier.name, bug] = pool.starmap(_sample, [(tier.name, seed + 1, bug) for seed in range(count)])
                print(_row(tier.name, bug, runs[tier.name, bug]), flush=True)
    print("\nHard cases, by their number of relational sentences:")
    for number in range(TIERS["hard"].size):
        grades = [each.grade for each in runs["hard", False] if each.relational_sentences == number]
        if len(grades) >= _FEWEST:
            print(
                f"  {number}: {len(grades)} cases, median {statistics.median(grades):g}, {min(grades)} to {max(grades)}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
