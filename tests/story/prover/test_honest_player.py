"""The findings and warnings that format 2 adds, by both searches: most are about what a player can know."""

import json
from pathlib import Path

import pytest

from eventgame.story.prover.chart import chart
from eventgame.story.prover.proof import proof
from tests.processes import eventgame, replay_json
from tests.story.prover import plain
from tests.story.prover.test_findings import FAULTS, names
from tests.story.prover.writing import compiled, to_toml

OBSERVATORY = Path(__file__).parent.parent / "observatory.toml"
WIN = {"id": "rich", "when": "open(safe)", "win": True}
PETS = {"one_of": [{"name": "Rex", "kind": "dog"}, {"name": "Misha", "kind": "cat"}]}


def house(clues="seen(note)", lock=None, things=None, rooms=None, rules=(), endings=(), **more):
    """A hall and a study. The game is won by opening the safe, and the note lies beside it."""
    lock = (lock or {"code": "1903"}) | ({"clues": clues} if clues else {})
    return {
        "format": 2,
        "id": "house",
        "title": "House",
        "start": "hall",
        "secrets": {"pin": {"digits": 3}, "pet": PETS},
        "vars": {"lamp": False, "strikes": {"max": 3}, "turns": {"max": 9, "clock": True}},
        "rooms": {"hall": {"exits": {"east": "study"}}, "study": {"exits": {"west": "hall"}}} | (rooms or {}),
        "things": {"safe": {"in": "hall", "lock": lock}, "note": {"in": "hall", "portable": True}} | (things or {}),
        "rules": list(rules),
        "endings": [WIN, *endings],
        **more,
    }


def note(place="hall", **keys):
    return {"note": {"in": place, **keys}}


def box(clues, place="hall", **keys):
    return {"box": {"in": place, "lock": {"code": "77", "clues": clues, **keys}}}


def lost(when):
    return [{"id": "lost", "when": when, "win": False}]


def deadline(turns, **keys):
    return house(rules=[{"after": "*", "do": ["turns += 1"]}], endings=lost(f"turns == {turns}"), **keys)


def report_on(search, story):
    *_, report = proof(search, compiled(story), None)
    return report


def warned(search, story, kind):
    return [warning for warning in report_on(search, story).warnings if warning.kind == kind]


FLIP = {"on": "flip", "do": ["lamp = not lamp"]}
LIGHT = {"on": "flip", "do": ["lamp = true"]}
BURN = {"on": "burn note", "do": ["remove note"]}
BY_LAMPLIGHT = {"on": "examine note", "when": "lamp"}
# The safe is in the study, from which there is no way back.
ONE_WAY = {"rooms": {"study": {}}, "lock": {"code": "1903"}}
COSTLY = {"code": "1903", "wrong_do": ["strikes += 1"]}


def beyond_the_drop(clues="seen(note)", **keys):
    story = house(clues, **ONE_WAY, **keys)
    story["things"]["safe"]["in"] = "study"
    return story


FAIR = {
    "a note beside the lock": house(),
    "a riddle": house("true", things=note("safe")),
    "a clue that holds only at the start": beyond_the_drop("at(hall)"),
    "a clue that is remembered in another room": house("at(study)"),
    "clues that never hold together": house(["lamp", "not lamp", "at(study)"], rules=[FLIP]),
    "a pattern with a condition": house(BY_LAMPLIGHT, rules=[FLIP]),
    "a pattern whose command undoes its condition": house(
        BY_LAMPLIGHT, rules=[FLIP, {"after": "examine note", "do": ["lamp = false"]}]
    ),
    "a pattern for a command that changes nothing": house({"on": "wait", "when": "at(study)"}),
    "a pattern for any wrong code": house({"on": "enter * on safe"}, COSTLY),
    "a pattern for one wrong code": house({"on": "enter 42 on safe"}, COSTLY),
    "a pattern for one wrong number": house({"on": "enter 4.5 on *"}, {"number": "2", "wrong_do": ["strikes += 1"]}),
    "a note that can be carried past the drop": beyond_the_drop(
        rules=[{"on": "go east", "when": "not has(note)", "refuse": "The note!"}]
    ),
    "a chain": house(things=note("box") | box("at(study)")),
    "a lock that need not be opened": house(things=box("seen(slip)") | {"slip": {"in": "box"}}),
    "a loss that is meant": house(
        rules=[BURN, {"on": "wait", "do": ["lamp = true"]}], endings=lost("lamp"), doomed="inside(note, nowhere)"
    ),
    "a loss at once": house(rules=[BURN], endings=lost("inside(note, nowhere)")),
    "time for the clue": deadline(4, things=note("study")),
}

# The story, the lock to blame, its clue, and the trace.
MISSING = {
    "a note in its own safe": (house(things=note("safe")), "safe", "seen(note)", []),
    "the second of two": (house(["at(study)", "seen(note)"], things=note("safe")), "safe", "seen(note)", []),
    "a note left behind": (beyond_the_drop(), "safe", "seen(note)", ["go east"]),
    "a note that burns": (house(rules=[BURN]), "safe", "seen(note)", ["burn note"]),
    "a condition that holds only during a command": (
        house("lamp", rules=[LIGHT, {"after": "flip", "do": ["lamp = false"]}]),
        *("safe", "lamp", []),
    ),
    "a pattern whose condition never holds": (house(BY_LAMPLIGHT), "safe", "examine note when lamp", []),
    "a pattern whose condition holds only after it": (
        house({"on": "burn note", "when": "lamp"}, rules=[BURN | {"do": ["remove note", "lamp = true"]}]),
        *("safe", "burn note when lamp", []),
    ),
    "a pattern that is always refused": (
        house({"on": "take note"}, rules=[{"on": "take note", "refuse": "It is glued."}]),
        *("safe", "take note", []),
    ),
    "a pattern whose condition is lost": (
        house({"on": "examine note", "when": "not lamp"}, rules=[LIGHT]),
        *("safe", "examine note when not lamp", ["flip"]),
    ),
    "a rule that takes the right code": (
        house(things=note("safe"), rules=[{"on": "enter 1903 on safe", "do": ["open safe"]}]),
        *("safe", "seen(note)", []),
    ),
    "a rule that takes a number near enough": (
        house(
            lock={"number": "3.14", "within": "0.01"},
            things=note("safe"),
            rules=[{"on": "enter 3.15 on safe", "do": ["open safe"]}],
        ),
        *("safe", "seen(note)", []),
    ),
    "the first link of a chain": (
        house(things=note("box") | box("seen(slip)") | {"slip": {"in": "box"}}),
        *("box", "seen(slip)", []),
    ),
    "the last link of a chain": (
        house(things=note("safe") | box("at(study)") | {"safe": house()["things"]["safe"] | {"in": "box"}}),
        *("safe", "seen(note)", []),
    ),
    "a hint is no clue": (
        house(things=note("safe"), hints=[{"id": "so", "stages": ["1903."], "promise": ["enter 1903 on safe"]}]),
        *("safe", "seen(note)", []),
    ),
    "doomed, with no ending in reach": (
        house(rules=[BURN], doomed="inside(note, nowhere)"),
        *("safe", "seen(note)", ["burn note"]),
    ),
    "doomed from the start": (
        house(things=note("safe"), endings=lost("at(study)"), doomed="true"),
        *("safe", "seen(note)", []),
    ),
    "a clue that kills": (house(endings=lost("seen(note)")), "safe", "seen(note)", []),
    "no time for the clue": (deadline(3, things=note("study")), "safe", "seen(note)", []),
}


@pytest.mark.parametrize("story", FAIR.values(), ids=FAIR)
def test_what_is_fair_to_an_honest_player(search, story):
    report = report_on(search, story)
    assert (names(report.findings), plain.judge(compiled(story))[1]) == ([], set())


@pytest.mark.parametrize(("story", "lock", "clue", "trace"), MISSING.values(), ids=MISSING)
def test_a_missing_clue_names_its_lock_its_line_and_the_way_there(search, story, lock, clue, trace):
    (finding,) = report_on(search, story).findings
    assert (finding.name, finding.trace.commands) == (f"missing-clue ({lock})", trace)
    assert f"`{clue}`" in finding.message
    assert to_toml(story).splitlines().index(f"[things.{lock}]") + 3 == finding.line
    assert plain.judge(compiled(story))[1] == {("missing-clue", None)}


def test_the_line_is_that_of_the_clue_in_a_list(search):
    text = (FAULTS / "clue-behind-its-lock.toml").read_text()
    text = text.replace('lock = { code = "3861", clues = "seen(note)" }', 'lock.code = "3861"\nlock.clues = [\nCLUES]')
    text = text.replace("CLUES", '"at(room)",\n"seen(note)",\n')
    (finding,) = report_on(search, text).findings
    assert text.splitlines()[finding.line - 1] == '"seen(note)",'


def test_each_lock_that_holds_its_own_clue_is_named(search):
    story = house(things=note("safe") | box("seen(slip)") | {"slip": {"in": "box"}})
    story["endings"] = [WIN | {"when": "open(safe) and open(box)"}]
    assert names(report_on(search, story).findings) == ["missing-clue (safe)", "missing-clue (box)"]


def test_two_locks_that_hold_each_others_clues(search):
    story = house(things=note("box") | box("seen(slip)") | {"slip": {"in": "safe"}})
    assert names(report_on(search, story).findings) in (["missing-clue (safe)"], ["missing-clue (box)"])


@pytest.mark.parametrize(
    ("story", "kind"),
    [
        (house(rooms={"study": {}}), "softlock"),
        (house(things=note("safe"), rooms={"hall": {"dark": "true"}}), "unwinnable"),
    ],
)
def test_no_clue_is_blamed_where_knowing_the_code_would_not_help(search, story, kind):
    assert names(report_on(search, story).findings) == [kind]


def test_only_the_honest_solution_meets_the_clues(search):
    report = report_on(search, house(BY_LAMPLIGHT, rules=[FLIP]))
    assert report.solution.commands == ["enter 1903 on safe"]
    assert report.honest_solution.commands == ["flip", "examine note", "enter 1903 on safe"]


@pytest.mark.parametrize("lock", [{"code": "1903"}, {"number": "2.5"}, {"sequence": ["up", "down"]}])
def test_a_code_with_no_clues_is_taken_for_known_and_warned_of(search, lock):
    report = report_on(search, house(None, lock))
    assert (report.verdict, names(report.warnings)) == ("proved", ["no-clues (safe)"])
    assert "1 code for known" in report.summary()


@pytest.mark.parametrize("story", [house("true"), house(None, {"key": "note"})], ids=["a riddle", "a key"])
def test_what_needs_no_clues(search, story):
    report = report_on(search, story)
    assert (report.verdict, report.warnings, report.codes_known) == ("proved", (), 0)


@pytest.mark.parametrize(
    ("lock", "shown", "unshown"),
    [
        ({"code": "{pin}"}, {"text": "{pin}"}, None),
        ({"code": "{pin}"}, {"document": "{pin.1} {pin.2} {pin.3}"}, None),
        (
            {"code": "{pin}"},
            {"text": {"parts": [{"text": "{pin.1}{pin.2}"}, {"when": "lamp", "text": "{pin.3}"}]}},
            None,
        ),
        ({"code": "{pin}"}, {"topics": [{"id": "code", "say": "{pin}"}]}, None),
        ({"code": "{pin.1}{pin.3}"}, {"text": "{pin.3}, {pin.1}"}, None),
        ({"code": "{pet.name}"}, {"text": "A {pet.kind}."}, None),
        ({"code": "{pin}"}, {"text": "Blank."}, "{pin}"),
        ({"code": "{pin}"}, {"text": "{{pin}}"}, "{pin}"),
        ({"code": "{pin}"}, {"text": "{pin.1} {pin.3}"}, "{pin.2}"),
        ({"number": "{pin.1}.5"}, {"text": "{pin.2}"}, "{pin.1}"),
        ({"sequence": ["{pin.1}", "{pet.kind}"]}, {"text": "{pin}"}, "{pet.kind}"),
    ],
)
def test_a_secret_must_be_shown_outside_the_hints_and_the_tests(search, lock, shown, unshown):
    hints, tests = [{"id": "so", "stages": ["{pin} {pet.name}"]}], [{"name": "so", "commands": ["! say {pin}x"]}]
    found = warned(search, house(lock=lock, things=note(**shown), hints=hints, tests=tests), "unshown-secret")
    assert [(each.subject, unshown in each.message) for each in found] == [("safe", True)] * bool(unshown)


@pytest.mark.parametrize(
    ("keys", "found"),
    [({}, []), ({"verbs": ["burn", "fold"]}, []), ({"verbs": ["fold"]}, ["note"]), ({"verbs": []}, ["note"])],
)
def test_a_verb_that_is_left_out_is_untappable(search, keys, found):
    story = house("true", things=note(**keys), rules=[BURN, {"on": "fold *", "say": "No."}])
    assert [each.subject for each in warned(search, story, "untappable") if '"burn"' in each.message] == found


@pytest.mark.parametrize(
    ("commands", "expect", "words"),
    [
        (["! open safe", "! enter 0000 on safe", "type {pin}"], "open(safe) and strikes == 1", None),
        (["go east, then go west", "look", "x note"], "seen(note)", None),
        (["! enter 12 on safe"] * 3 + ["enter {pin} on safe"], "open(safe)", None),
        (["enter 0000 on safe"], "true", '"enter 0000 on safe" should work, but does not. The player is told: "Buzz.'),
        (["! go east"], "true", '"go east" should be refused, but works'),
        (["dance"], "true", '"dance" should work'),
        (["go east"], "at(study) and has(note)", "has(note) does not hold"),
    ],
    ids=["kept", "as typed", "no cooldown", "a wrong code", "not refused", "nonsense", "not as expected"],
)
def test_the_authors_own_tests(search, commands, expect, words):
    lock = COSTLY | {"code": "{pin}", "wrong": "Buzz.", "cooldown": {"after": 2, "seconds": 60}}
    story = house(lock=lock, tests=[{"name": "the way in", "commands": commands, "expect": expect}])
    found = [(each.name, words in each.message) for each in report_on(search, story).findings]
    assert found == [("failed-test (the way in)", True)] * bool(words)


@pytest.mark.parametrize(
    ("lock", "code", "gives", "lacks"),
    [
        ({"code": "{pin}"}, "{pin}", "Enter {pin}.", "It starts with {pin.1}."),
        ({"code": "{pin}"}, "{pin}", "It is {pin.1}, {pin.2}, {pin.3}.", "It is {pin.1}, {pin.2}."),
        ({"code": "{pet.name}"}, "{pet.name}", "Call {pet.name}.", "Call the {pet.kind}."),
        ({"code": "{pet.name}"}, "{pet.name}", "Call {pet.name}.", "Call Rex."),
        ({"code": "{pet.name}"}, "{pet.name}", "Call {pet.name}.", "Call Misha."),
        ({"code": "F#"}, "F#", "Play F#.", "Play F."),
        ({"code": "*12"}, "*12", "Dial *12.", "Dial 12."),
        ({"number": "2.5"}, "2.5", "It is 2.50.", "It is 25."),
        ({"number": "-40"}, "-40", "It is -40°.", "It is 40°."),
        ({"number": "3.14", "within": "0.01"}, "3.14", "About 3.141.", "About 3."),
        ({"sequence": ["up", "up", "left"]}, "up up left", "Up, up and then left.", "Up, then left."),
        ({"sequence": ["red", "blue"], "any_order": True}, "red blue", "Blue and red.", "Blue."),
        ({"sequence": ["red", "red", "blue"], "any_order": True}, "red red blue", "Red, blue, red.", "Red, blue."),
    ],
)
def test_a_hint_must_give_the_code_that_it_promises(search, lock, code, gives, lacks):
    for stage, found in ((gives, []), (lacks, ["so"])):
        story = house(lock=lock, hints=[{"id": "so", "stages": [stage], "promise": [f"enter {code} on safe"]}])
        assert [each.subject for each in warned(search, story, "hint-lacks-code")] == found


@pytest.mark.parametrize(
    ("lock", "advice"),
    [
        *(({"code": code}, None) for code in ("F#", "*12", "{pin}")),
        *(({"number": number}, None) for number in ("2.5", "-40")),
        ({"code": "2.5", "exact": True}, None),
        ({"code": "2.5"}, 'number = "2.5"'),
        ({"code": "-40"}, 'number = "-40"'),
        ({"code": "{pin.1}.5"}, 'number = "{pin.1}.5"'),
    ],
)
def test_a_code_that_loses_a_mark_is_advised_to_be_a_number(search, lock, advice):
    found = warned(search, house(lock=lock), "lossy-code")
    assert [advice in each.advice for each in found] == [True] * bool(advice)


@pytest.mark.parametrize(
    ("when", "rules", "is_hidden"),
    [
        ("lamp", [], True),
        ("told", [], True),
        ("strikes + 1 > 1", [], True),
        ("lamp", [{"after": "examine note", "do": ["lamp = true"]}], True),
        ("lamp", [LIGHT], False),
    ],
    ids=["a flag", "a named condition", "a sum", "examining too", "a switch too"],
)
def test_a_variable_that_only_talk_sets_is_knowledge(search, when, rules, is_hidden):
    porter = {"porter": {"in": "hall", "topics": [{"id": "safe", "do": ["lamp = true", "strikes = 1"]}]}}
    lock = {"code": "1903", "when": when, "otherwise": "Ask first."}
    story = house(lock=lock, things=porter, rules=rules, conditions={"told": "lamp"})
    assert names(report_on(search, story).findings) == ["hidden-lock (safe)"] * is_hidden


def test_the_chart_counts_what_clues_need_as_required(search):
    def required(clues):
        story = house(clues, things=note("box") | box("true"), rules=[FLIP])
        *_, milestones = chart(search, compiled(story))
        return {label for each in milestones if not each.optional for label in each.labels}

    assert required("true") == {"open safe", "win (rich)"}
    assert required("seen(note)") - required("true") == {"open box", "examine note"}
    assert required(BY_LAMPLIGHT) - required("true") == {"open box", "lamp", "clue (examine note when lamp)"}


def test_the_observatory_is_proved_with_no_warning_and_mapped():
    result = eventgame("check", OBSERVATORY, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["findings"], report["warnings"], report["codes_known"]) == (0, [], [], 0)
    assert "ask porter about pet" in set(report["honest_solution"]) - set(report["solution"])
    (collar,) = [line for line in eventgame("map", OBSERVATORY).stdout.splitlines() if "get collar" in line]
    assert "optional" not in collar


@pytest.mark.parametrize("shape", [{"code": "{pin}"}, {"number": "{pin.1}.5"}, {"sequence": ["{pet.kind}", "{pin.2}"]}])
def test_a_saved_trace_gives_the_matchs_own_secret_and_waits_out_cooldowns(tmp_path, shape):
    lock = shape | {"wrong_do": ["strikes += 1"], "cooldown": {"after": 1, "seconds": 600}}
    story = house("true", lock, invariants={"calm": "strikes < 2 or not open(safe) or not at(study)"})
    story["endings"] = [WIN | {"when": "open(safe) and at(study)"}]
    (file := tmp_path / "house.toml").write_text(to_toml(story))
    result = eventgame("check", file, "--json", "--save-traces", tmp_path)
    (finding,) = json.loads(result.stdout)["findings"]
    replay = replay_json(tmp_path / "broken-invariant-calm.msgpack")
    assert (replay["ok"], replay["commands"], len(finding["trace"])) == (True, 4, 4)


def test_the_trace_of_a_missing_clue_can_be_played_on_by_one_who_knows_the_code(tmp_path):
    (file := tmp_path / "house.toml").write_text(to_toml(beyond_the_drop()))
    assert eventgame("check", file, "--save-traces", tmp_path).returncode == 1
    log = tmp_path / "missing-clue-safe.msgpack"
    eventgame("play", file, "--save", log, typed=["enter 1903 on safe"])
    assert replay_json(log)["view"]["ending"]["win"] is True
