"""Both solvers on cases with counting clues, against plain enumeration."""

import json
import random

import pytest
from click.testing import CliRunner

from eventgame.cli import main
from eventgame.mystery.case import casefile
from eventgame.mystery.commands import reasoning
from eventgame.mystery.play import counts, hints
from eventgame.mystery.play.explain import Explainer
from eventgame.mystery.solver.counter import count
from eventgame.mystery.solver.deducer import deduce, exhaust
from eventgame.mystery.solver.gate import Finding, examine
from eventgame.mystery.solver.knowledge import Knowledge
from tests.mystery import plain
from tests.mystery.support import LODGE, read


def agreed_steps(tables):
    """The deducer's steps, once the counter has found every solution and the deducer has lost none."""
    case, solutions = casefile.from_tables(tables), plain.solutions(tables)
    counted = count(case, limit=10**6)
    assert counted.complete
    assert sorted(map(repr, counted.solutions)) == sorted(map(repr, solutions)), tables
    known, deduced = Knowledge(case), deduce(case)
    for step in deduced.steps:
        known.apply(step)
        assert all(map(known.allows, solutions)), (step, tables)
    assert deduced.solution is None or solutions == {deduced.solution}
    return deduced.steps


@pytest.mark.parametrize("lying", [False, True], ids=["true", "lie"])
@pytest.mark.parametrize("form", [plain.COMPANY, f"not {plain.COMPANY}"])
def test_a_count_of_company_is_counted_and_reasoned_from(form, lying):
    for seed in range(8):
        agreed_steps(plain.planted(seed, 4, form=form, lying=lying, counting=True)[0])
    for seed in range(12):
        tables, case, solution = plain.planted(seed, 5 + seed % 3, form=form, lying=lying, claims=3, counting=True)
        # With the liar given away, the claim is sure to be reasoned from.
        known = Knowledge(case)
        known.liars &= 1 << (solution.liar or 0)
        known.reread()
        exhaust(known)
        assert known.allows(solution), tables


@pytest.mark.parametrize("form", [prefix + form for form in plain.BOARD_FORMS for prefix in ("", "not ")])
def test_any_clue_about_the_board_is_counted_whether_or_not_it_can_hold(form):
    for seed in range(10):
        tables = plain.planted(seed, 4, counting=True)[0]
        tables["board"] = [plain.random_claim(random.Random(seed), tables, None, form)]
        agreed_steps(tables)


@pytest.mark.parametrize("prefix", ["", "not "])
@pytest.mark.parametrize("form", ["with {} others", "{} on chair", "{} in rooma", "{} empty rooms"])
def test_a_count_too_large_for_the_board_is_false_and_can_be_put_in_words(form, prefix, tmp_path):
    for seed, number in enumerate((4, 5, 12, 4, 5, 12)):
        tables, claim = plain.planted(seed, 4, counting=True)[0], prefix + form.format(number)
        if form.startswith("with"):
            tables["testimony"]["p0"], tables["accomplice"] = [claim], seed < 3
        else:
            tables["board"] = [claim]
        agreed_steps(tables)
        (file := tmp_path / "case.toml").write_text(casefile.write(casefile.from_tables(tables)))
        solved = CliRunner().invoke(main, ["mystery", "solve", str(file), "--json"], catch_exceptions=False)
        assert json.loads(solved.stdout)["solutions"] == min(2, len(plain.solutions(tables)))


def test_the_counter_equals_plain_enumeration_on_five_rows():
    agreed_steps(plain.planted(1, 5, claims=3, counting=True)[0])


# Each form of each technique, with a seed whose case shows it. `python -m benchmarks.mystery_solvers` tries many more.
FORMS = {
    "blocking count": 15,
    "blocking people": 16,
    "board-count all-needed": 3,
    "board-count full": 1,
    "board-count too-few": 43,
    "board-count too-many": 59,
    "caught sizes": 9,
    "caught victims-size": 305,
    "clash sizes": 54,
    "empty-rooms last-room": 73,
    "empty-rooms needs-somebody": 28,
    "empty-rooms one-each": 17,
    "empty-rooms rest-empty": 11,
    "empty-rooms too-few-empty": 138,
    "empty-rooms too-few-suspects": 101,
    "empty-rooms too-many-empty": 70,
    "line-count all-needed": 4,
    "line-count full": 0,
    "line-count last-room": 310,
    "line-count needs-somebody": 48,
    "line-count rest-empty": 16,
    "line-count too-few": 39,
    "line-count too-few-empty": 13,
    "line-count too-large": 4,
    "line-count too-many": 134,
    "line-count too-many-empty": 112,
    "line-count too-small": 7,
    "room-size": 4,
}


@pytest.mark.parametrize(("form", "seed"), FORMS.items())
def test_each_form_of_each_technique_is_sound_and_explained(form, seed):
    tables = plain.perturbed(seed, 4)
    agreed_steps(tables)
    case = casefile.from_tables(tables)
    shown = [
        hint
        for hint in hints.walkthrough(case, deduce(case))
        if form in [f"{step.technique} {step.why}".strip() for step in (hint.step, *hint.trail)]
    ]
    assert shown
    for hint in shown:
        assert all(counts.reasons(case, s) for s in (hint.step, *hint.trail) if s.technique in counts.COUNTING)
        for text in Explainer(case).deduction(hint):
            assert text.endswith(".")
            assert "  " not in text.strip()
            assert " ." not in text


def lodge(board, **changes):
    text = LODGE.replace("format = 1", f"format = 2\nboard = {board}")
    for old, new in changes.items():
        text = text.replace(old, new)
    return read(text)


@pytest.mark.parametrize(
    ("board", "changes", "finding"),
    [
        (["0 empty rooms", "2 in hall", "1 on chair", "0 on table"], {}, Finding.FAIR),
        (["1 on table"], {}, Finding.NO_SOLUTION),
        (["1 in hall"], {}, Finding.NO_SOLUTION),
        (["0 empty rooms", "0 in attic"], {'H = "hall"': 'H = "hall", A = "attic"'}, Finding.FAIR),
        (["1 empty room"], {'"HHHH"]': '"HAHH"]', 'H = "hall"': 'H = "hall", A = "alcove"'}, Finding.FAIR),
        ([], {'"not row 1"': '"not row 1", "with 1 other"'}, Finding.FAIR),
        ([], {'"not row 1"': '"with 2 others"'}, Finding.NO_SOLUTION),
    ],
    ids=["true", "blocked", "victim counts", "room on no square", "room all blocked", "victim's company", "too much"],
)
def test_the_edges_of_what_a_count_means(board, changes, finding):
    assert examine(lodge(board, **changes)).finding is finding


def test_two_sentences_clash_with_a_clue_about_the_board():
    said = {'"on chair"': '"in kitchen"', '"1 east of colonel"': '"corner"', "= false": "= true", '"not row 1"': ""}
    case = lodge(["1 in kitchen"], **said)
    clash = next(step for step in reasoning.as_data(case, examine(case))["steps"] if step["technique"] == "clash")
    assert {"person": None, "claim": "1 in kitchen", "fact": True} in clash["premises"]["claims"]
    assert clash["conclusion"]["cleared"] == ("curator",)
    assert "Exactly one person was in the kitchen. The Colonel and Doctor must be in the kitchen." in clash["text"]


@pytest.mark.parametrize(
    ("board", "testimony", "finding"),
    [
        (["2 on chair", "1 empty rooms"], {"p0": ["with 2 others"]}, Finding.AMBIGUOUS),
        (["2 on chair", "3 on chair"], {}, Finding.NO_SOLUTION),
        (["2 empty rooms", "not 2 empty rooms"], {}, Finding.NO_SOLUTION),
        (["12 in rooma"], {}, Finding.NO_SOLUTION),
        ([], {"p8": ["with 2 others"], "p9": ["with 3 others", "with p8"]}, Finding.NO_SOLUTION),
        ([], {f"p{others}": [f"with {others} others"] for others in (2, 3, 4)}, Finding.NO_SOLUTION),
    ],
)
def test_weak_counts_on_the_largest_board_are_decided(board, testimony, finding):
    tables = plain.bare_tables(random.Random(1), 12) | {"format": 2, "board": board}
    tables["testimony"] |= testimony
    case = casefile.from_tables(tables)
    assert count(case, budget=5000).complete
    assert examine(case).finding is finding
