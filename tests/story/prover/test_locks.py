"""What is a hidden lock, and what is not."""

import pytest

from tests.story.prover.writing import inline

CODE = {"code": "1903", "wrong": "Click."}
KEY = {"key": "key", "wrong": "Click."}
RIGHT = "enter 1903 on box"
OPENS = {"do": ["open box"], "say": "It opens."}


def room(lock, *rules, more=""):
    """The game is won by waiting, so that only the lock is in question."""
    box = {"in": "hall", **({"lock": lock} if lock else {"openable": True})}
    rules += ({"on": "flip", "do": ["power = true"]}, {"after": "examine note", "do": ["learnt = true"]})
    rules += ({"on": "wait", "do": ["done = true"]},)
    return f"""
        vars = {{ power = false, learnt = false, done = false }}
        rooms.hall = {{}}
        things.box = {inline(box)}
        things.key = {{ in = "hall", portable = true }}
        things.note = {{ in = "hall", portable = true }}
        rules = {inline(list(rules))}
        endings = [{{ id = "done", when = "done", win = true }}]
        {more}
    """


HIDDEN = {
    "no reason": [CODE | {"when": "power"}],
    "a blank reason": [CODE | {"when": "power", "otherwise": " "}],
    "the words for a wrong code": [CODE | {"when": "power", "otherwise": "Click."}],
    "a reason only sometimes": [KEY | {"when": "power", "otherwise": [{"when": "has(note)", "text": "No power."}]}],
    "seen": [KEY | {"when": "seen(note)", "otherwise": "Read first."}],
    "a flag that only examining sets": [KEY | {"when": "learnt", "otherwise": "Read first."}],
    "has, for a code": [CODE | {"when": "has(note)", "otherwise": "Bring the note."}],
    "has, by another spelling": [CODE | {"when": "inside(note, player)", "otherwise": "Bring the note."}],
    "a rule that refuses by knowledge": [CODE, {"on": "* * on box", "when": "not seen(note)", "refuse": "Not yet."}],
    "a rule that refuses as the lock does": [KEY, {"on": "*", "when": "has(note)", "refuse": "Click."}],
    "a rule that acts in silence": [CODE, {"on": "enter * on box", "when": "not power"}],
    "a rule that shuts it in silence": [CODE, {"after": RIGHT, "when": "not power", "do": ["close box"]}],
    "only the second code": [{"code": ["1903", "b"]}, {"on": "enter b on box", "when": "learnt", "refuse": "No."}],
    "a keypad of rules, with no reason": [None, {"on": RIGHT, "when": "power", **OPENS}],
    "a keypad of rules, by knowledge": [None, {"on": RIGHT, "when": "learnt", "otherwise": "Read.", **OPENS}],
    "a keypad of rules, which falls to its answer for wrong codes": [
        None,
        {"on": RIGHT, "when": "power", **OPENS},
        {"on": "enter * on box", "refuse": "Wrong."},
    ],
}

FAIR = {
    "no condition": [CODE | {"replies": {"1936": "Close."}}],
    "a reason": [CODE | {"when": "power", "otherwise": "The keypad is dead."}],
    "has, for a key": [KEY | {"when": "has(note)", "otherwise": "Bring the note."}],
    "a condition that holds whenever the key is held": [KEY | {"when": "has(key)"}],
    "a flag that something else sets too": [
        CODE | {"when": "learnt", "otherwise": "Not yet."},
        {"on": "sing", "do": ["learnt = true"]},
    ],
    "a rule that refuses with a reason": [CODE, {"on": RIGHT, "when": "not power", "refuse": "It is dead."}],
    "a rule that acts and says why": [KEY, {"on": "use key on box", "when": "not power", "say": "It is stiff."}],
    "a rule that is passed over for the lock": [CODE, {"on": RIGHT, "when": "seen(note)", **OPENS}],
    "a decoy in a rule": [CODE, {"on": "enter 1936 on box", "refuse": "That is the year."}],
    "a keypad of rules, with a reason": [None, {"on": RIGHT, "when": "power", "otherwise": "It is dead.", **OPENS}],
}


@pytest.mark.parametrize("parts", HIDDEN.values(), ids=HIDDEN)
def test_hidden(check, parts):
    assert [finding.name for finding in check(room(*parts)).findings if finding.kind == "hidden-lock"] == [
        "hidden-lock (box)"
    ]


@pytest.mark.parametrize("parts", FAIR.values(), ids=FAIR)
def test_fair(check, parts):
    assert check(room(*parts)).verdict == "proved"


def test_the_trace_ends_with_the_command_that_should_have_worked(check):
    (finding,) = check(room(KEY | {"when": "seen(note)"})).findings
    assert finding.trace.commands == ["take key", "use key on box"]
    assert "seen(note)" in finding.message


def test_a_waiver_accepts_its_own_finding(check):
    report = check(room(CODE | {"when": "learnt"}, more='waive."hidden-lock:box" = "It is enchanted."'))
    assert (report.verdict, report.warnings) == ("proved", ())
    assert [(each.name, each.waiver) for each in report.waived] == [("hidden-lock (box)", "It is enchanted.")]


def test_a_waiver_for_another_thing_is_a_warning(check):
    report = check(room(CODE | {"when": "learnt"}, more='waive."hidden-lock:note" = "It is enchanted."'))
    assert report.verdict == "refuted"
    assert [warning.name for warning in report.warnings] == ["unused-waiver (hidden-lock:note)"]
