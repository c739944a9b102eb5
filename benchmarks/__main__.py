"""python -m benchmarks [NAME...]: ours beside the peers, in one run, on loopback. Only ratios within a run count."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import contest, database, dev, export, games, replay, server, throughput

BENCHMARKS = {
    each.__name__: each
    for each in (
        throughput.throughput,
        throughput.last_release,
        replay.replay,
        replay.many_saves,
        server.long_logs,
        server.catching_up,
        server.long_load,
        server.crowd,
        server.audience,
        contest.contest,
        games.large_stories,
        database.postgres,
        database.two_servers,
        replay.startup,
        dev.dev,
        games.prover,
        games.generator,
        export.export,
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {min(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names or BENCHMARKS:
        print(f"\n{BENCHMARKS[name].__doc__} ({name})", flush=True)
        # Beside the checkout, since the usual temporary folder may be in memory, where a sync is free.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
            BENCHMARKS[name](Path(scratch).absolute())


if __name__ == "__main__":
    main(sys.argv[1:])
