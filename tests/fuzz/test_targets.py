"""A short, seeded turn of each fuzz target, without atheris."""

import random

import pytest

from tests.fuzz.corpus import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_survives_its_seeds_and_their_mutations(name):
    target, dice = TARGETS[name], random.Random(name)
    seeds = target.seeds()
    mutants = [target.mutate(dice.choice(seeds), dice.choice(seeds), dice) for _ in range(100)]
    assert len(set(mutants) - set(seeds)) > 50
    for data in (b"", *seeds, *mutants):
        target.run(data)
