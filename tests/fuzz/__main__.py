"""python -m tests.fuzz TARGET: fuzz one target with atheris, which has to be installed."""

import hashlib
import os
import random
import resource
import sys
import time
import traceback
from pathlib import Path

import atheris
import click

with atheris.instrument_imports(include=["eventgame"], enable_loader_override=False):
    from tests.fuzz.corpus import TARGETS

    SEEDS = {name: target.seeds() for name, target in TARGETS.items()}  # here, so that the kinds are instrumented

_MEMORY_MIB = 1024
# Of CPU, for one input of a few kilobytes, and with the instruments' cost.
_SLOW_SECONDS = 3


class Campaign:
    """Goes on after a fault, and keeps one input for each place that raised."""

    def __init__(self, name, seconds, folder):
        self._name, self._target, self._folder = name, TARGETS[name], folder
        self._ends = time.process_time() + seconds
        self._inputs, self._faults = 0, set()

    def attempt(self, data):
        began = time.process_time()
        self._inputs += 1
        try:
            self._target.run(data)
            assert time.process_time() - began < _SLOW_SECONDS, "too slow"
        except Exception as error:
            self._keep(data, error)
        if began > self._ends:
            print(f"{self._name}: {self._inputs:,} inputs, {len(self._faults)} faults", flush=True)
            os._exit(bool(self._faults))  # libFuzzer takes any other way out for a crash

    def _keep(self, data, error):
        last = traceback.extract_tb(error.__traceback__)[-1]
        if (place := (last.filename, last.lineno)) not in self._faults:
            self._faults.add(place)
            path = self._folder / f"fault-{hashlib.sha256(data).hexdigest()[:12]}"
            path.write_bytes(data)
            print(f"{path}\n{''.join(traceback.format_exception(error, limit=-4))}", flush=True)

    def mutate(self, data, most, seed):
        dice = random.Random(seed)
        if dice.random() < 0.3:
            return atheris.Mutate(data, most)
        return self._target.mutate(data, dice.choice(SEEDS[self._name]), dice)[:most]


@click.command(help=__doc__)
@click.argument("target", type=click.Choice([*TARGETS]))
@click.option("--seconds", default=150, show_default=True, help="Of CPU time.")
@click.option("--out", default="build/fuzz", show_default=True, type=Path, help="For the corpus and the faults.")
def main(target, seconds, out):
    (corpus := out / target / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]):
        (corpus / f"seed-{number}").write_bytes(seed)
    resource.setrlimit(resource.RLIMIT_AS, (2 * _MEMORY_MIB << 20, 2 * _MEMORY_MIB << 20))
    campaign = Campaign(target, seconds, corpus.parent)
    flags = [f"-rss_limit_mb={_MEMORY_MIB}", "-timeout=120", "-max_len=8192", f"-artifact_prefix={corpus.parent}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], campaign.attempt, custom_mutator=campaign.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
