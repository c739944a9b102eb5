"""The two searches against each other, and against the plain definitions, on seeded random stories.

EVENTGAME_TEST_STORIES sets how many of each sort are tried.
"""

import functools
import os
import random

import pytest

from eventgame.story.prover import vet
from eventgame.story.prover.bdd.symbolic import SymbolicSearch
from eventgame.story.prover.chart import chart
from eventgame.story.prover.explicit import ExplicitSearch
from eventgame.story.prover.proof import proof
from eventgame.story.prover.winning import won
from eventgame.story.rules.decide import broken_invariants
from tests.story.prover import plain
from tests.story.prover.mansions import FAULTS, FAULTS_WITH_CLUES, mansion
from tests.story.prover.tangles import tangle, two_editions
from tests.story.prover.tangles_2 import from_format_1, tangle_2, two_editions_2
from tests.story.prover.writing import compiled

STORIES = int(os.environ.get("EVENTGAME_TEST_STORIES", 40))
MAX_STATES = 400  # of a story in format 2, whose honest player has several times as many


def symbolic():
    return SymbolicSearch(4_000_000)


def last(results):
    return list(results)[-1]


def small(make, seed):
    """The first editions from this seed, the oldest first, that have few states even with their clocks running.

    Small stories are often ones that cannot be won, so most seeds pass those over.
    """
    for attempt in range(500):
        made = make(f"{seed} {attempt}")
        editions = [compiled(story) for story in (made if isinstance(made, tuple) else [made])]
        if all(is_small(story, must_be_winnable=seed % 8 != 7) for story in editions):
            return editions
    raise AssertionError("the stories of this seed are all too large")


def is_small(story, must_be_winnable):
    space = symbolic().space(story, story.start, clocks=True)
    states = space.explore(space.just(story.start)).states
    return space.count(states) <= MAX_STATES and (not must_be_winnable or bool(space.where(states, won(story))))


def gist(report):
    """A trace's length is the same by both, if not its commands. Through a carry, that depends on the save."""
    findings = [(f.name, len(f.trace.actions) if f.trace.carried_after is None else None) for f in report.findings]
    others = [each.name for each in (*report.waived, *report.warnings)]
    return report.verdict, report.states, findings, others, report.honest_solution is None


def compare(story, old, with_definitions):
    reference = last(proof(ExplicitSearch(), story, old))
    assert gist(last(proof(symbolic(), story, old))) == gist(reference)
    if with_definitions:
        findings = [f for f in (*reference.findings, *reference.waived) if f.kind != "hidden-lock"]
        found = {(f.kind, None if f.kind == "missing-clue" else f.subject) for f in findings}
        assert plain.judge(story, old) == (reference.states, found)
    return reference


@pytest.mark.parametrize("seed", range(STORIES))
def test_one_edition(seed):
    compare(compiled(tangle(seed)), None, with_definitions=seed % 3 == 0)


@pytest.mark.parametrize("seed", range(STORIES // 2))
@pytest.mark.long
def test_two_editions(seed):
    old, new = two_editions(seed)
    compare(compiled(new), compiled(old), with_definitions=seed % 3 == 0)


@pytest.mark.parametrize("seed", range(STORIES // 3))
def test_one_edition_in_format_2(seed):
    (story,) = small(tangle_2, seed)
    report = compare(story, None, with_definitions=True)
    if report.honest_solution is not None:
        player = plain.HonestWorld(plain.World(story, plain.seen_in(story), clocks=True))
        assert player.is_won(functools.reduce(player.play, report.honest_solution.actions, player.start))


@pytest.mark.parametrize("editions", [two_editions_2, from_format_1])
@pytest.mark.parametrize("seed", range(STORIES // 20))
def test_an_edition_in_format_2_and_the_one_before(editions, seed):
    old, new = small(editions, seed)
    compare(new, old, with_definitions=True)


@pytest.mark.parametrize("seed", range(STORIES // 5))
def test_the_charts(seed):
    for story in (compiled(tangle(seed)), *small(tangle_2, seed)):
        assert last(chart(symbolic(), story)) == last(chart(ExplicitSearch(), story))


@pytest.mark.parametrize("seed", range(STORIES // 5))
def test_whether_one_state_can_be_won_with_the_clocks_running(seed):
    story = compiled(tangle(seed))
    world, chance, state = plain.World(story, plain.seen_in(story), clocks=True), random.Random(seed), story.start
    for _ in range(8):
        state = chance.choice(list(world.successors(state).values()) or [state])
    is_fit = any(map(world.is_won, world.onward([state]))) and not broken_invariants(story, state)
    assert vet(story, state).outcome == ("proved" if is_fit else "refuted")


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_a_large_story_gives_the_fault_that_was_planted(fault):
    report = last(proof(symbolic(), compiled(mansion(1, 21, fault, shuffled=True)), None))
    assert [finding.kind for finding in report.findings] == ([fault] if fault else [])
    assert report.states > 10**9


@pytest.mark.parametrize("fault", [None, *FAULTS_WITH_CLUES])
def test_a_large_story_with_clues_gives_the_fault_that_was_planted(fault):
    report = last(proof(symbolic(), compiled(mansion(1, 12, fault, shuffled=True, clues=True)), None))
    assert [finding.kind for finding in report.findings] == ([fault] if fault else [])
    assert "no-clues" not in [warning.kind for warning in report.warnings]


def test_a_wide_counter_is_counted_exactly():
    story = tangle(0) | {"rules": [{"on": "up", "do": ["big += 70001"]}, {"on": "down", "do": ["big -= 999999"]}]}
    story["vars"]["big"] = {"max": 1_000_000, "start": 5}
    compare(compiled(story), None, with_definitions=False)
