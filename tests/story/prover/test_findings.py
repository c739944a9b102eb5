"""Each finding and warning but those about locks, by both searches."""

import json
from pathlib import Path

import pytest

from eventgame.story.prover.proof import proof
from tests.story.prover.writing import compiled, inline

FAULTS = Path(__file__).parent / "faults"
EXPECTED = json.loads((FAULTS / "expected.json").read_text())

# The coin has to be taken before the drop to the pit.
PIT = """
    rooms.hall.exits = { east = "yard", down = "pit" }
    rooms.yard.exits.west = "hall"
    rooms.pit = {}
    things.coin = { in = "yard", portable = true }
"""
SAFE_PIT = PIT.replace("rooms.pit = {}", 'rooms.pit.exits.up = "hall"')
WIN = '[[endings]]\nid = "rich"\nwhen = "at(pit) and has(coin)"\nwin = true\n'


def names(findings):
    return [finding.name for finding in findings]


def losing(when):
    return f'[[endings]]\nid = "lost"\nwhen = "{when}"\nwin = false\n'


@pytest.mark.parametrize("name", EXPECTED)
def test_each_fault_is_found_and_its_twin_is_proved(search, name):
    old = FAULTS / f"{name}.old.toml"
    old = compiled(old.read_text()) if old.exists() else None
    *_, faulty = proof(search, compiled((FAULTS / f"{name}.toml").read_text()), old)
    *_, fixed = proof(search, compiled((FAULTS / f"{name}.fixed.toml").read_text()), old)
    assert [finding.kind for finding in faulty.findings] == EXPECTED[name]["kinds"]
    assert fixed.verdict == "proved"


def test_a_softlock_names_the_fatal_command_its_line_and_what_was_missed(check):
    (finding,) = check(PIT + WIN).findings
    assert (finding.kind, finding.line, finding.trace.commands) == ("softlock", 6, ["go down"])
    assert 'after "go down"' in finding.message
    assert '"take coin"' in finding.message


def test_a_loss_at_once_is_no_softlock(check):
    assert check(PIT + WIN + losing("at(pit)")).verdict == "proved"


@pytest.mark.parametrize(
    ("doomed", "way_out", "found"),
    [("at(pit)", True, []), ("false", True, ["softlock"]), ("at(pit)", False, ["softlock"])],
)
def test_doomed_excuses_only_a_state_that_can_still_end(check, doomed, way_out, found):
    rule = f'rules = [{{ on = "wait", when = "at(pit) and {str(way_out).lower()}", do = ["over = true"] }}]\n'
    report = check(f'doomed = "{doomed}"\nvars.over = false\n{rule}{PIT}{WIN}{losing("over")}')
    assert names(report.findings) == found


@pytest.mark.parametrize("endings", ["", losing("at(pit)") + WIN], ids=["none", "a loss comes first"])
def test_unwinnable_is_reported_instead_of_softlock(check, endings):
    report = check(PIT + endings)
    assert (names(report.findings), report.solution) == (["unwinnable"], None)


@pytest.mark.parametrize(
    ("text", "states"), [('"Gold."', 6), ('[{ when = "seen(coin)", text = "Gold." }]', 12)], ids=["unread", "read"]
)
def test_seen_is_counted_only_where_a_condition_reads_it(check, text, states):
    assert check(f"intro = {text}\n{SAFE_PIT}{WIN}").states == states


def timed(turns, more=""):
    return f"""
        vars.turns = {{ max = 99, start = {turns}, clock = true }}
        rules = [{{ after = "*", do = ["turns -= 1"] }}, {more}]
        {SAFE_PIT}{WIN}{losing("turns == 0")}
    """


def test_clocks_stand_still_but_the_solution_beats_them(check):
    report = check(timed(4))
    assert (report.verdict, report.states, report.warnings) == ("proved", 6, ())
    assert report.solution.commands == ["go east", "take coin", "go west", "go down"]


def test_unwinnable_names_what_is_wanted_and_never_had(check):
    (finding,) = check("""
        rooms.hall.exits.out = { to = "street", when = "has(coin) and has(gem)" }
        rooms.street = {}
        things.coin = { in = "hall", portable = true }
        things.gem.in = "hall"
        things.key = { in = "street", portable = true }
        things.box = { in = "hall", lock.key = "key" }
        endings = [{ id = "away", when = "at(street)", win = true }]
    """).findings
    assert finding.advice.split(". ")[1:] == [
        'Line 6 wants has(gem), which is never so: "gem" is not portable',
        "Line 11 wants has(key), which is never so",
        "Line 12 wants at(street), which is never so.",
    ]


def test_a_deadline_that_cannot_be_met_is_unwinnable(check):
    (finding,) = check(timed(3)).findings
    assert finding.kind == "unwinnable"
    assert "time runs out" in finding.message


def test_the_solution_winds_the_clock_if_it_must(check):
    assert "wind" in check(timed(3, '{ on = "wind", do = ["turns += 9"] }')).solution.commands


def hinted(*hints, rooms=SAFE_PIT):
    tables = [{"id": name, "when": when, "stages": ["So."], "promise": promise} for name, when, promise in hints]
    return f"hints = {inline(tables)}\n{rooms}{WIN}"


FETCH, DESCEND = ("fetch", "not has(coin)", ["take coin"]), ("descend", "true", ["go down"])


@pytest.mark.parametrize(
    ("hints", "found", "words"),
    [
        ([FETCH, DESCEND], [], ""),
        ([FETCH, ("descend", "true", [])], [], ""),
        ([("all", "not has(coin)", ["take coin", "look", "go down"]), DESCEND], [], ""),
        ([FETCH], ["no-hint"], 'after "take coin"'),
        ([("fetch", "true", ["take coin"])], ["broken-hint (fetch)"], "same hint again"),
        ([("fetch", "not has(coin)", ["take coin"] * 2), DESCEND], ["broken-hint (fetch)"], "refused"),
        ([FETCH, ("more", "true", ["go down", "wait"])], ["broken-hint (more)"], '"wait" is refused'),
    ],
    ids=["kept", "no promise", "go between", "none", "still on offer", "refused", "won too soon"],
)
def test_hints(check, hints, found, words):
    findings = check(hinted(*hints)).findings
    assert names(findings) == found
    assert all(words in finding.message for finding in findings)


def test_a_hint_that_leads_into_a_softlock_is_broken(check):
    findings = check(hinted(("jump", "not has(coin)", ["go down"]), DESCEND, rooms=PIT)).findings
    assert names(findings) == ["softlock", "broken-hint (jump)"]
    assert "can no longer win" in findings[1].message


def test_no_hint_is_owed_where_the_game_is_lost(check):
    story = hinted(("fetch", "not has(coin) and not at(pit)", ["take coin"]), ("on", "has(coin)", []), rooms=PIT)
    assert names(check(story).findings) == ["softlock"]


def test_invariants_are_tested_at_the_start_at_the_end_and_past_each_other(check):
    invariants = {"away": "not at(hall)", "poor": "not (has(coin) and at(pit))", "sound": "true"}
    report = check(f"invariants = {inline(invariants)}\n{SAFE_PIT}{WIN}")
    assert [(each.subject, len(each.trace.commands)) for each in report.findings] == [("away", 0), ("poor", 4)]


def test_warnings_do_not_fail(check):
    report = check(f"""
        doomed = "at(yard)"
        {SAFE_PIT}
        rooms.attic = {{}}
        things.ghost = {{}}
        things.safe = {{ in = "hall", visible = "seen(coin)", lock.code = "12 34" }}
        rules = [{{ on = "greet ghost", say = "Boo." }}, {{ on = "take safe", refuse = "Too heavy." }}]
        hints = [
            {{ id = "plain", stages = ["It is 1-2-3-4."] }},
            {{ id = "frank", stages = ["It is 1-2-3-4."], promise = ["enter 1234 on safe"] }},
            {{ id = "coy", stages = ["It is 1234.", "Count."], promise = ["enter 1234 on safe"] }},
        ]
        {WIN}{losing("at(attic)")}
    """)
    assert report.verdict == "proved"
    assert set(names(report.warnings)) == {
        *("doomed-but-winnable", "unreached-room (attic)", "unreached-thing (ghost)", "unreached-rule (rules[1])"),
        *("unreached-hint (frank)", "unreached-hint (coy)", "unreached-ending (lost)"),
        *("veiled-lock (safe)", "hint-lacks-code (coy)"),
    }


def test_a_save_that_was_lost_already_is_not_stranded(check):
    guarded = PIT.replace('down = "pit"', 'down = { to = "pit", when = "has(coin)" }')
    assert check("revision = 2\n" + guarded + WIN, old=PIT + WIN).verdict == "proved"


def test_a_save_that_breaks_a_new_invariant_is_stranded(check):
    new = f"""
        revision = 2
        vars.paid = false
        invariants.honest = "paid or not has(coin)"
        rules = [{{ after = "take coin", do = ["paid = true"] }}]
        {SAFE_PIT}{WIN}
    """
    (finding,) = check(new, old=SAFE_PIT + WIN).findings
    assert (finding.kind, finding.trace.commands) == ("stranded-save", ["go east", "take coin"])
    assert '"honest"' in finding.message
    upgrade = '[[upgrades]]\nrevision = 2\nwhen = "has(coin)"\ndo = ["paid = true"]\n'
    assert check(new + upgrade, old=SAFE_PIT + WIN).verdict == "proved"


def test_a_save_that_would_put_a_thing_inside_itself_is_stranded(check):
    things = 'things.bag = {{ in = "{}" }}\nthings.tin = {{ in = "hall" }}\n'
    old = things.format("hall") + 'rules = [{ on = "pack", do = ["move tin to bag"] }]\n' + SAFE_PIT + WIN
    (finding,) = check(things.format("tin") + SAFE_PIT + WIN, old=old).findings
    assert (finding.kind, finding.trace.commands) == ("stranded-save", ["pack"])
    assert "inside itself" in finding.message


def test_the_other_checks_run_onward_from_old_saves(check):
    old = 'vars.cursed = false\nrules = [{ on = "swear", do = ["cursed = true"] }]\n' + SAFE_PIT + WIN
    new = "vars.cursed = false\n" + PIT.replace("pit = {}", 'pit.exits.up = { to = "hall", when = "not cursed" }') + WIN
    assert check(new).verdict == "proved"
    softlock, stranded = check(new, old=old).findings
    assert (softlock.kind, softlock.trace.commands, softlock.trace.carried_after) == (
        "softlock",
        ["swear", "go down"],
        1,
    )
    assert stranded.kind == "stranded-save"
