"""python -m tests.simulation --seeds 10000"""

import functools
import multiprocessing
import os
import sys
import time
import traceback
from collections import Counter

import click

from tests.simulation import contests, run


def _attempt(simulate, seed):
    began = time.process_time()
    try:
        outcome = simulate(seed)
    except Exception:
        outcome = traceback.format_exc()
    return seed, outcome, time.process_time() - began


def _last_cause(trace):
    return [line for line in trace.splitlines() if "Error" in line or "Fault" in line][-1].strip(" |")[:200]


@click.command()
@click.option("--seeds", default=1000, show_default=True, help="How many runs.")
@click.option("--first", default=0, show_default=True, help="The first seed. With --seeds 1, a failure is traced.")
@click.option("--jobs", default=os.cpu_count(), help="How many processes. By default one a core.")
@click.option("--contests", "of_contests", is_flag=True, help="Simulate a host and teams.")
def main(seeds, first, jobs, of_contests):
    """Simulate the server and its clients under faults, and count the faults that fired."""
    counts, failed, seconds = Counter(), 0, 0
    attempt = functools.partial(_attempt, contests.simulate if of_contests else run.simulate)
    with multiprocessing.Pool(jobs) as pool:
        for seed, outcome, spent in pool.imap(attempt, range(first, first + seeds), chunksize=10):
            seconds += spent
            if isinstance(outcome, str):
                failed += 1
                click.echo(f"seed {seed} failed: {outcome if seeds == 1 else _last_cause(outcome)}")
            else:
                counts += outcome.counts
    for what, count in sorted(counts.items()):
        click.echo(f"{count:>10,}  {what}")
    click.echo(f"{seeds:,} seeds, {failed:,} failed, {1000 * seconds / seeds:.0f} ms of CPU each")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
