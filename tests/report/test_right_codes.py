"""What counts as a right code refused, and what does not."""

import pytest

from eventgame.story.rules.commands import Do, EnterCode
from tests.processes import FIXTURES
from tests.report.matches import columns, go_on, played, report, story
from tests.report.playtest import rules
from tests.story.walks import OPEN_THE_BOX, SHORTEST, to_the_box

BOX = """
vars.power = false
things.note = { in = "hall", text = "1903" }
things.box.in = "hall"
things.box.lock.code = ["1903", "open sesame"]
things.box.lock.wrong = "No."
"""
WHEN = 'things.box.lock.when = "power and not seen(note)"\n'
DOOR = """
vars.power = false
things.key = { in = "hall", portable = true }
things.spoon = { in = "player", portable = true }
things.box = { in = "hall", lock = { key = "key", when = "power or at(hall) and seen(key)" } }
"""
BY_RULE = """
vars = { power = false, done = false }
things.panel.in = "hall"
things.box = { openable = true }
rules = [
    { on = "enter 42 on panel", when = "power and not done", do = ["done = true"] },
    { on = "enter 41 on panel", when = "power", say = "Close." },
    { on = "wait", do = ["power = true"] },
]
"""


def refused(body, *commands):
    return columns(report(played(story(body), *commands))["right_codes_refused"], "told", "reason_given", "cause")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (WHEN, ("No.", False, "the lock also wants power")),
        (WHEN + 'things.box.lock.otherwise = "No."', ("No.", False, "the lock also wants power")),
        (WHEN + 'things.box.lock.otherwise = "It is dead."', ("It is dead.", True, "the lock also wants power")),
        ('rules = [{ on = "enter * on box", refuse = "No." }]', ("No.", False, "a rule refuses it")),
        (
            'rules = [{ on = "*", when = "not power", refuse = "Too dark." }]',
            ("Too dark.", True, "a rule refuses it when not power"),
        ),
        (
            'rules = [{ on = "enter * on box", when = "seen(note)", otherwise = "Why that?", say = "Hm." }]',
            ("Why that?", True, "a rule also wants seen(note)"),
        ),
        ('rules = [{ on = "enter * on box", say = "No." }]', ("No.", False, "a rule acts in the lock's place")),
        (
            'rules = [{ after = "enter * on box", do = ["close box"] }]',
            ("You unlock the box.", False, "it opens, and is shut again at once"),
        ),
    ],
)
def test_every_way_to_turn_a_right_code_away_is_found(more, expected):
    assert refused(BOX + more, "enter 1903 on box") == [expected]


def test_it_is_found_in_any_spelling_typed_or_tapped_and_every_time():
    commands = ["１９ ０３", "enter Open, Sesame on box", "again", EnterCode("box", "1903"), "1904"]
    result = report(played(story(BOX + WHEN), *commands))
    assert columns(result["right_codes_refused"], "seq", "typed", "line") == [
        (2, "１９ ０３", 13),
        (3, "enter Open, Sesame on box", 13),
        (4, "again", 13),
        (5, "enter 1903 on box", 13),
    ]
    assert columns(result["games"][0]["wrong_codes"], "code") == [("1904",)]


def test_a_key_counts_once_it_is_held():
    found = refused(DOOR, "use key on box", "use spoon on box", "take key", "open box", Do("use", "key", "box"))
    assert [cause for _, _, cause in found] == ["the lock also wants (power or (at(hall) and seen(key)))"] * 2


def test_a_code_that_a_rule_names_counts_until_it_has_worked():
    found = refused(BY_RULE, "enter 41 on panel", "enter 42 on panel", "wait", "enter 42 on panel", "enter 42 on panel")
    assert [each[1:] for each in found] == [(False, "its rule also wants power")]


@pytest.mark.parametrize(
    ("more", "commands"),
    [
        ("", ["1903", "1903"]),
        ('endings = [{ id = "never", when = "power", win = true }]', ["1903", "enter 1903 on box"]),
        ('things.box.visible = "power"', [EnterCode("box", "1903")]),
        (WHEN + "things.box.lock.exact = true", ["enter 19-03 on box"]),
        ('rooms.vault = {}\nthings.box.lock.do = ["go vault", "close box"]', ["1903"]),
        ('rules = [{ on = "enter 1903 on box", do = ["open box"] }]', ["1903"]),
        (WHEN + 'endings = [{ id = "dead", when = "seen(note)", win = false }]', ["x note", EnterCode("box", "1903")]),
    ],
    ids=["opened", "already open", "out of reach", "not exact", "shut behind", "opened by a rule", "game over"],
)
def test_no_false_alarm(more, commands):
    assert refused(BOX + more, *commands) == []


def test_an_invariant_that_refuses_the_code_is_named():
    result = report(played(rules(FIXTURES / "upstairs-half-fixed.toml"), *to_the_box(), OPEN_THE_BOX))
    (found,) = result["right_codes_refused"]
    assert found["cause"].startswith('it would break the invariant "box_needs_the_clues"')
    assert not found["reason_given"]
    assert columns(result["games"][0]["broken_invariants"], "invariant", "times") == [("box_needs_the_clues", 1)]


def test_each_record_is_judged_by_the_edition_of_its_time():
    match = played(story(BOX + WHEN), "1903", "2024")
    match.carry(story((BOX + WHEN).replace('["1903", "open sesame"]', '"2024"'), revision=2))
    result = report(go_on(match, "1903", "2024"), played(rules("upstairs"), *SHORTEST))
    assert columns(result["right_codes_refused"], "revision", "code") == [(1, "1903"), (2, "2024")]


def test_a_right_code_that_the_parser_missed_is_pointed_out():
    (game,) = report(played(story(BOX), "frobnicate 19 03 into it", "frobnicate 1904"))["games"]
    assert sorted(columns(game["misunderstood"], "phrase", "holds_code_of")) == [
        ("frobnicate 19 03 into it", "box"),
        ("frobnicate 1904", None),
    ]


@pytest.mark.parametrize(("guess", "is_right"), [("1903 please", True), ("the code 1903", True), ("1903 zorp", False)])
def test_a_right_code_that_was_judged_with_its_filler_is_listed(guess, is_right):
    assert len(refused(BOX, EnterCode("box", guess))) == is_right
