import json
import os
import random
from pathlib import Path

import pytest

from eventgame.mystery.case import casefile
from eventgame.mystery.case.claims import holds
from eventgame.mystery.case.grammar import Grammar
from eventgame.mystery.play import hints
from eventgame.mystery.play.counts import COUNTING
from eventgame.mystery.play.explain import Explainer
from eventgame.mystery.play.view import reveal
from eventgame.mystery.solver import gate
from eventgame.mystery.solver.counter import Count, count
from eventgame.mystery.solver.deducer import deduce, exhaust, next_step
from eventgame.mystery.solver.gate import Disagreement, Finding, examine
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.steps import Technique
from tests.mystery import plain
from tests.mystery.support import EXPECTED, LODGE, generated, read, stored

EVERY_FORM = [prefix + form for form in plain.FORMS for prefix in ("", "not ")]


def answer(case):
    examination = examine(case)
    found = {"solutions": len(examination.count.solutions), "deducible": examination.finding is Finding.FAIR}
    return found | (reveal(case, examination.solution) if examination.solution else {})


@pytest.mark.parametrize("name", EXPECTED)
def test_stored_cases_get_their_answers(name):
    assert EXPECTED[name].items() <= answer(stored(name)).items()


def test_published_cases_get_their_answers():
    if not (folder := os.environ.get("EVENTGAME_PUBLISHED_CASES")):
        pytest.skip("another project's levels are not kept here; EVENTGAME_PUBLISHED_CASES names a folder of them")
    for name, expected in json.loads(Path(folder, "expected.json").read_text()).items():
        assert expected.items() <= answer(read(Path(folder, f"{name}.toml").read_text())).items(), name


@pytest.mark.parametrize("form", EVERY_FORM)
def test_a_claim_means_what_the_plain_reading_says(form):
    chance, seen = random.Random(form), set()
    for size in [4, 5, 7, 12] * 3:
        tables = plain.bare_tables(chance, size)
        case = casefile.from_tables(tables)
        for _ in range(25):
            places = list(zip(chance.sample(range(size), size), chance.sample(range(size), size), strict=True))
            at = dict(zip(case.people, places, strict=True))
            text = plain.random_claim(chance, tables, "p0", form)
            claim = Grammar(size, None, None, None).claim(text, "p0")
            true = holds(claim, "p0", case.board, {who: row * size + column for who, (row, column) in at.items()})
            assert true == plain.is_true(tables, text, "p0", at), text
            seen.add(true)
    assert seen == {True, False}


@pytest.mark.parametrize("lying", [False, True], ids=["true", "lie"])
@pytest.mark.parametrize("form", EVERY_FORM)
def test_no_deduction_removes_a_true_candidate(form, lying):
    for seed in range(3):
        tables, case, _ = plain.planted(seed, 4, form=form, lying=lying)
        solutions, known = plain.solutions(tables), Knowledge(case)
        assert set(count(case, limit=10**6).solutions) == solutions
        for step in deduce(case).steps:
            known.apply(step)
            assert all(map(known.allows, solutions)), (step, tables)
    for seed in range(6):
        tables, case, solution = plain.planted(seed, 5 + seed % 3, form=form, lying=lying, claims=3)
        # With the liar given away, the claim is sure to be reasoned from.
        known = Knowledge(case)
        known.liars &= 1 << (solution.liar or 0)
        known.reread()
        exhaust(known)
        assert known.allows(solution), tables


@pytest.mark.parametrize("seed", range(60))
def test_the_counter_equals_plain_enumeration(seed):
    tables, _, _ = plain.planted(seed, 5 if seed < 4 else 4)
    if seed % 2:  # now it may well have no solution
        tables["testimony"]["p1"] = [plain.random_claim(random.Random(seed), tables, "p1")]
        tables["testimony"]["p2"] = []
    case, solutions = casefile.from_tables(tables), plain.solutions(tables)
    counted = count(case, limit=10**6)
    assert counted.complete
    assert sorted(map(repr, counted.solutions)) == sorted(map(repr, solutions))
    assert len(examine(case).count.solutions) == min(len(solutions), 2)


def test_every_technique_is_sound_explained_and_blind_to_order():
    used = set()
    for seed in range(150):
        tables, case, solution = plain.planted(seed, 5 + seed % 3, claims=4)
        reasoning, known, explainer = deduce(case), Knowledge(case), Explainer(case)
        for step, hint in zip(reasoning.steps, hints.walkthrough(case, reasoning), strict=True):
            if step.liars is not None:
                assert next_step(known, solution.liar) == step, "naming the liar changed a step"
            known.apply(step)
            assert known.allows(solution), (step, tables)
            look, _ = explainer.where_to_look(hint.step)
            for text in (look, explainer.technique(hint.step), *explainer.deduction(hint)):
                assert text.endswith((".", '."'))
                assert "  " not in text.strip()
                assert " ." not in text
            used.add(step.technique)
        quick = Knowledge(case)
        exhaust(quick)
        assert (quick.left, quick.liars) == (known.left, known.liars)
    assert used == set(Technique) - set(COUNTING), "a case with no counting clue must keep its steps"


def test_a_lie_of_two_open_parts_prunes_nothing():
    def left_to_liar(sentence):
        known = Knowledge(read(LODGE.replace("= false", "= true").replace('["on chair"]', sentence)))
        known.liars = 1
        known.reread()
        exhaust(known, top_level=1)
        return known.left[0].bit_count()

    assert left_to_liar('["in library", "row 1"]') == 14
    assert left_to_liar('["in library"]') == 10


def test_the_deducer_does_not_guess():
    for seed in range(200):
        examination = examine(plain.planted(seed, 4)[1])
        if examination.finding is Finding.NEEDS_GUESSING:
            assert examination.solution is not None
            assert examination.reasoning.solution is None
            return
    pytest.fail("every case with one solution was deduced")


def test_a_clash_rests_on_three_sentences_at_most():
    for case in [*map(stored, EXPECTED), generated("expert", 1).case]:
        for step in deduce(case).steps:
            if step.liars is not None:
                assert len({said.person for said in step.said}) <= 3


def twelve(**testimony):
    tables = plain.bare_tables(random.Random(1), 12)
    tables["testimony"] |= testimony
    return tables


@pytest.mark.parametrize(
    ("tables", "finding"),
    [
        (twelve(), Finding.AMBIGUOUS),
        (twelve(p0=["alone"], p1=["not alone with p2"]) | {"accomplice": True}, Finding.AMBIGUOUS),
        (twelve() | {"accomplice": True}, Finding.NO_SOLUTION),
        (twelve() | {"map": ["A" * 12] * 12}, Finding.NO_SOLUTION),
        (twelve(**{f"p{n}": ["half north"] for n in range(7)}), Finding.NO_SOLUTION),
        (twelve(p8=["2 east of p10"], p9=["2 east of p10"]), Finding.NO_SOLUTION),
        (twelve(p8=["with p9"], p9=["not with p8"]), Finding.NO_SOLUTION),
        (twelve(p8=["with p9"], p9=["alone"]), Finding.NO_SOLUTION),
        (twelve(p8=["alone", "not alone"]), Finding.NO_SOLUTION),
        (twelve(**{f"p{n}": ["alone"] for n in range(7)}), Finding.NO_SOLUTION),
        (twelve(**{f"p{n}": ["not with v"] for n in range(11)}), Finding.NO_SOLUTION),
    ],
)
def test_weak_testimony_on_the_largest_board_is_decided(tables, finding):
    assert examine(casefile.from_tables(tables), budget=5000).finding is finding


def test_a_count_that_runs_out_of_nodes_is_undecided():
    assert examine(stored("fair-1"), budget=3).finding is Finding.UNDECIDED


@pytest.mark.parametrize("others", [(), ("fair-4",), ("fair-2", "fair-4")])
def test_the_gate_raises_if_the_counter_disagrees(monkeypatch, others):
    solutions = tuple(deduce(stored(name)).solution for name in others)
    monkeypatch.setattr(gate, "count", lambda case, budget: Count(solutions, True, 1))
    with pytest.raises(Disagreement):
        examine(stored("fair-2"))


def test_a_clash_may_show_only_in_what_it_leaves_to_others():
    """Both sentences can hold for their speakers, but then the victim has no row."""
    said = {'["on chair"]': '["row 1"]', '["in kitchen"]': '["row 2"]', '["1 east of colonel"]': '["corner"]'}
    text = LODGE.replace("= false", "= true").replace("not row 1", "half north")
    for old, new in said.items():
        text = text.replace(old, new)
    (clash, *_) = (step for step in deduce(read(text)).steps if step.liars is not None)
    assert (clash.technique, clash.liars) == (Technique.CLASH, 0b011)
    assert clash.trail[-1].cuts == ((3, 0),)
