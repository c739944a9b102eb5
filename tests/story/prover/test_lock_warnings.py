"""Locks that never open, codes that lose a mark, the line that a finding blames, and waived warnings."""

import pytest

from eventgame.story.prover.proof import proof
from tests.story.prover.test_findings import FAULTS, names
from tests.story.prover.test_locks import CODE, KEY, RIGHT, room
from tests.story.prover.writing import compiled

SWALLOWS = {"on": "enter * on box", "say": "Nothing stirs."}


def test_a_softlock_is_blamed_on_the_rule_that_causes_it(search):
    *_, report = proof(search, compiled((FAULTS / "blame-wrong-rule.toml").read_text()), None)
    assert [(finding.kind, 24 <= finding.line <= 26) for finding in report.findings] == [("softlock", True)]


@pytest.mark.parametrize(
    ("parts", "findings", "warnings"),
    [
        ([CODE, SWALLOWS], ["hidden-lock"], []),
        ([KEY, {"on": "use * on box", "say": "Nothing stirs."}], ["hidden-lock"], []),
        ([CODE, {"on": "enter * on box", "refuse": "The dial is stuck."}], ["hidden-lock"], []),
        ([CODE, SWALLOWS | {"when": "not power"}], [], []),
        ([CODE, {"on": RIGHT, "do": ["open box"]}, SWALLOWS], [], []),
        ([CODE, {"on": RIGHT, "say": "That was the old code."}], [], ["unopened-lock"]),
        ([CODE | {"when": "power and done", "otherwise": "No power."}], [], ["unopened-lock"]),
    ],
)
def test_a_lock_that_never_opens(check, parts, findings, warnings):
    report = check(room(*parts))
    assert [finding.kind for finding in report.findings] == findings
    assert [warning.kind for warning in report.warnings if "lock" in warning.kind] == warnings


@pytest.mark.parametrize(
    ("code", "is_lossy"),
    [(code, True) for code in ("-40", "2.5", ".5", "F#", "*12")]
    + [(code, False) for code in ("19-03", "Stop.", "1,000")],
)
def test_a_code_that_loses_a_mark_is_warned_of_unless_its_lock_is_exact(check, code, is_lossy):
    for exact in (False, True):
        found = [each for each in check(room({"code": code, "exact": exact})).warnings if each.kind == "lossy-code"]
        assert ["exact" in warning.advice for warning in found] == [True] * (is_lossy and not exact)


def test_a_warning_can_be_waived(check):
    report = check(room({"code": "2.5"}, more='waive = { "lossy-code:box" = "Either will do." }'))
    assert (names(report.warnings), names(report.waived)) == ([], ["lossy-code (box)"])


@pytest.mark.parametrize(
    ("words", "lacks"), [("Enter alter.", False), ("Enter 12.", False), ("Read the psalter.", True), ("Try 123.", True)]
)
def test_a_hint_must_give_one_of_the_locks_spellings_as_a_whole_word(check, words, lacks):
    hint = f'hints = [{{ id = "box", when = "not open(box)", stages = ["{words}"], promise = ["enter alter on box"] }}]'
    assert ("hint-lacks-code (box)" in names(check(room({"code": ["alter", "12"]}, more=hint)).warnings)) is lacks
