import json
import pickle
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.data.source import Source
from eventgame.data.vocabulary import BadData
from eventgame.kind import BadOptions, Context, Outcome
from eventgame.mystery import terminal
from eventgame.mystery.case import casefile
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.explain import Explainer
from eventgame.mystery.play.rules import Edition
from tests.mystery import plain
from tests.mystery.support import CASES, EXPECTED, GAME, LODGE, Table, generated

# The Lodge's solution: colonel r1c1, doctor r2c3, curator r3c2, vera r4c4. The curator did it.
LIARS = (CASES / "fair-1.toml").read_text()
DAY = 24 * 60 * 60 * 1000


def after(*commands, case=LODGE):
    table = Table(case)
    for command in commands:
        table.send(command)
    return table


@pytest.mark.parametrize(
    ("texts", "command"),
    [
        (
            "place colonel r3c4|colonel r3c4|put the colonel at 3 4|Place The COLONEL on R3C4.|colo 3,4|r3c4 colonel|"
            "the colonel is in row 3, column 4|c r3 c4|colonel c4r3|move colonel to (3, 4)",
            m.Place("colonel", "r3c4"),
        ),
        ("x r3c4|cross out r3c4|rule out r3c4|nobody is on 3 4", m.Cross(("r3c4",))),
        ("x doctor row 1|the doctor wasn't in row 1|doc not r1", m.Cross(("r1c1", "r1c2", "r1c3", "r1c4"), "doctor")),
        ("x kitchen except doctor|cross the kit but d", m.Cross(("r1c3", "r1c4", "r2c3", "r2c4"), "", ("doctor",))),
        ("pencil victim r1c2 r2c1|vera r1c2 or r2c1|maybe v 1 2 2 1", m.Pencil("vera", ("r1c2", "r2c1"))),
        ("erase doctor|clear doctor|remove the doctor", m.Erase((), "doctor")),
        ("accuse curator|I accuse the curator!|the murderer is cur", m.Accuse("curator")),
        ("liar doctor|the doctor is lying|mark doctor as the liar", m.Judge(m.Belief.LIAR, "doctor")),
        ("honest except doctor|everyone is honest but doctor", m.Judge(m.Belief.HONEST, sparing=("doctor",))),
        ("hint|give me a hint|I am stuck", m.AskHint()),
        ("hint full|full hint", m.AskHint(full=True)),
        ("apply|apply hint", m.Apply()),
        ("board|look|l| ", m.Look()),
        ("where is the doctor?|doctor", m.Look("doctor")),
        ("help|?", m.Explain(m.Topic.HELP)),
        ("rules|help rules", m.Explain(m.Topic.RULES)),
        ("glossary|what does beside mean", m.Explain(m.Topic.GLOSSARY)),
        ("undo|u", m.Undo(own=True)),
        ("undo team|undo the team's move", m.Undo()),
        ("redo", m.Redo()),
        ("place docter r1c1", m.Unclear(m.Reason.NO_SUCH_PERSON, ("doctor",))),
        ("place colonel|place colonel 3|place colonel hall", m.Unclear(m.Reason.WHICH_SQUARE)),
        ("colonel on chair|put the colonel on a chair", m.Place("colonel", "r1c1")),
        ("x chair|nobody on the chairs", m.Cross(("r1c1",))),
        ("it was the doctor|The doctor did it!", m.Accuse("doctor")),
        ("it was not the doctor", m.Unclear()),
        ("x row 5|place colonel b7", m.Unclear(m.Reason.NO_SUCH_SQUARE)),
        ("xyzzy|don't accuse curator|accuse not curator", m.Unclear()),
    ],
)
def test_the_parser_takes_commands_as_people_type_them(texts, command):
    table = Table(LODGE)
    assert {text: table.parse(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), command)


def test_everybody_can_be_named_by_letter_id_or_name():
    tables = casefile.tables(Table(LIARS).edition.case)
    people = ["suspect_a", "suspect_i", "hint", "cross", "library", "lady-l", "s", "Ünal"]
    tables["testimony"] = {person: [] for person in people}
    awkward = Edition("case", casefile.from_tables(tables), None)
    for table in map(Table, [awkward, *(generated("expert", seed) for seed in range(1, 7))]):
        for person in table.view["people"]:
            for word in (person["id"], person["name"], person["letter"]):
                assert table.parse(f"place {word} r1c1") == m.Place(person["id"], "r1c1"), word
                assert table.parse(f"accuse {word}") == m.Accuse(person["id"]), word


def test_a_letter_is_an_initial_that_tells_a_person_apart():
    names = 'names = { colonel = "Anna Bell", doctor = "Anna Cole", curator = "the Curator", vera = "Nathan Anna" }'
    people = Table(LODGE.replace('names = { colonel = "the Colonel" }', names)).view["people"]
    assert [person["letter"] for person in people] == ["B", "C", "U", "N"]


def test_facts_that_are_quoted_together_each_name_their_person():
    case = Table(LODGE.replace('vera = ["not row 1"]', 'colonel = ["not row 2", "corner"]')).edition.case
    step = m.Deduction("mask", said=(m.Cited("colonel", 0, fact=True), m.Cited("colonel", 1, fact=True)))
    assert Explainer(case).deduction(m.Hint(step, ())) == [
        "It is a fact that the Colonel was not in row 2, and the Colonel was in a corner."
    ]


TOKENS = (
    "place x pencil erase except honest liar accuse hint apply undo row c 1 4 9 1-3 ٣ ² r1c1 r2c4 hall doctor v and"
)


@settings(max_examples=100)
@given(st.lists(st.lists(st.sampled_from(TOKENS.split()) | st.text(max_size=6), max_size=5).map(" ".join), max_size=6))
def test_any_text_gets_an_answer(texts):
    table = Table(LODGE)
    for text in texts:
        assert table.send(text).events
    assert pickle.loads(pickle.dumps(table.state)) == table.state


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ({"type": "place", "person": "nobody", "square": "r1c1"}, "no_such_person"),
        ({"type": "place", "person": "", "square": "r1c1"}, "no_such_person"),
        ({"type": "place", "person": "doctor", "square": "r5c1"}, "no_such_square"),
        ({"type": "place", "person": "doctor", "square": "r2c4"}, "blocked"),
        ({"type": "pencil", "person": "doctor", "squares": []}, "which_square"),
        ({"type": "cross", "squares": ["r1c1"], "sparing": ["nobody"]}, "no_such_person"),
        ({"type": "erase"}, "which_square"),
        ({"type": "erase", "person": "doctor"}, "no_change"),
        ({"type": "judge", "person": "doctor", "verdict": "liar"}, "no_accomplice"),
        ({"type": "accuse", "person": "vera"}, "not_a_suspect"),
        ({"type": "look", "person": "nobody"}, "no_such_person"),
        ({"type": "unclear", "people": ["nobody"]}, "not_understood"),
        ({"type": "undo"}, "nothing_to_undo"),
        ({"type": "undo", "own": True}, "nothing_to_undo"),
        ({"type": "redo"}, "nothing_to_redo"),
        ({"type": "redo", "change": {"added": [{"sort": "cross", "squares": ["r1c1"]}]}}, "nothing_to_redo"),
        ({"type": "unmark", "marks": [{"sort": "cross", "squares": ["r1c1"]}, {"sort": "accuse"}]}, "no_change"),
        ({"type": "unmark", "marks": [{"sort": "cross", "squares": ["r9c1"]}]}, "no_such_square"),
        ({"type": "unmark", "marks": [{"sort": "liar", "person": "nobody"}]}, "no_such_person"),
        ({"type": "apply"}, "nothing_to_apply"),
    ],
)
def test_a_refusal_changes_nothing_and_reaches_only_its_author(command, reason):
    table = Table(LODGE)
    shown = table.send(command)
    assert shown.events == [{"type": "refused", "reason": reason}]
    assert shown.text
    assert table.turn.after == table.turn.before
    for viewer in (2, None):
        assert (table.shown(viewer).events, table.shown(viewer).text, table.shown(viewer).action) == ([], "", "")


def test_a_value_outside_an_enum_is_bad_data():
    with pytest.raises(BadData):
        GAME.commands.load({"type": "judge", "person": "doctor", "verdict": "accuse"})


def test_teammates_read_the_move_and_not_the_typing():
    table = after("please put the doc at 2 3")
    assert table.shown(2).action == "place doctor r2c3"
    assert table.shown(2).events == [
        {"type": "marked", "added": [{"sort": "place", "person": "doctor", "squares": ["r2c3"]}]}
    ]


@pytest.mark.parametrize("command", ["x row 1", "x doctor r1c1", "x row 1 except vera", "vera r1c1"])
def test_a_mark_that_takes_somebody_off_the_plan_says_so(command):
    assert after("doctor r1c1").send(command).text.endswith("That takes Doctor off the plan.")


def test_news_of_a_move_quotes_no_command_since_a_page_shows_it_too():
    table = Table(LODGE)
    commands = ["x doctor r1c2", "x row 2 except doctor", "colonel r1c1", "doctor r2c3", "curator r3c2", "vera r4c4"]
    assert not [text for command in (*commands, "clear", "undo") if '"' in (text := table.send(command).text)]


def test_the_terminal_shows_a_hints_conclusion_and_a_board_clue_without_colour():
    table = after("hint full", case=LODGE.replace("format = 1", 'format = 2\nboard = ["1 on chair"]'))
    drawn = terminal.draw(table.view, width=80, colour=False)
    rows = [line for line in drawn.split("\n") if re.match(r"r\d", line)]
    assert [(row.count("+C"), row.count("!C")) for row in rows] == [(1, 3), (0, 3), (0, 4), (0, 3)]
    assert "Fact: Exactly one person was on a chair." in drawn


def test_marks_replace_their_opposites_and_undo_restores_each_state():
    table, history = Table(LODGE), []
    for text in ["x r1c1", "doctor r1c1", "colonel r1c1", "pencil vera r3c3 r4c4", "x vera row 3", "curator r1c2"]:
        history.append(table.marks)
        table.send(text)
    assert table.marks["placed"] == {"colonel": "r1c1", "curator": "r1c2"}
    assert (table.marks["crossed"], table.marks["pencilled"]) == ([], {"vera": ["r4c4"]})
    assert table.marks["conflicts"] == ["colonel", "curator"]
    assert table.marks["left"]["doctor"] == ["r2c3", "r3c3", "r3c4", "r4c3", "r4c4"]
    history.append(table.marks)
    table.send("clear")
    assert table.marks == history[0]
    while history:
        table.send({"type": "undo"})
        assert table.marks == history.pop()
    assert not table.view["can_undo"]


@pytest.mark.parametrize("marks", [[], ["curator r1c1", "vera r2c3", "x row 3"]])
def test_a_right_accusation_wins_whatever_is_marked(marks):
    table = after(*marks, "accuse curator")
    assert table.turn.events == (m.Accused("curator", True), m.Ended("solved", True))
    assert table.view["ending"]["placement"] == {"colonel": "r1c1", "doctor": "r2c3", "curator": "r3c2", "vera": "r4c4"}
    assert table.send("x r1c2").events == [{"type": "refused", "reason": "finished"}]


def test_wrong_accusations_are_counted_once_each_and_cannot_be_undone():
    table = after("accuse doctor", "accuse doctor", "undo", "accuse colonel")
    assert (table.view["wrong_accusations"], table.view["ending"]) == (["doctor", "colonel"], None)
    assert "with two wrong accusations and no hints" in table.send("accuse curator").text


def test_the_ending_says_which_part_was_the_lie():
    ending = after("accuse curator", case=(CASES / "half-true-1.toml").read_text()).view["ending"]
    assert (ending["liar"], ending["false_claims"]) == ("duchess", [0])
    assert "Duchess, who was not exactly three rows north of Doctor" in ending["text"]


def test_nothing_but_a_hint_or_an_accusation_depends_on_the_solution():
    knowing = Table(LIARS)
    blind = Table(Edition("case", knowing.edition.case, None))
    for text in ["widow r1c7", "pilot r1c1", "liar widow", "honest pilot", "x r9c3", "where victim", "rules", "undo"]:
        assert knowing.send(text) == blind.send(text)
        assert knowing.view == blind.view


def test_a_hint_comes_in_stages_and_keeps_the_rest_back():
    table = Table(LODGE)
    first, second = table.send("hint"), table.send("hint")
    assert "Look at what the Colonel says." in first.text
    assert "rules out every square" in second.text
    assert "r1c1" not in json.dumps([first.events, first.text, second.events, second.text, table.view["hint"]])
    assert table.send("apply").events[0]["reason"] == "nothing_to_apply"
    assert 'The Colonel says "I was on a chair." So the Colonel is on r1c1.' in table.send("hint").text
    assert table.view["hints_taken"] == 1


def test_a_hint_starts_from_the_players_marks():
    table = after("colonel r1c1", "doctor r2c3", "vera r4c4", "hint full")
    assert [move["text"] for move in table.view["hint"]["moves"]] == ["place curator r3c2"]


@pytest.mark.parametrize(
    ("mark", "remedy"),
    [
        ("widow r2c2", "erase widow r2c2"),
        ("x row 1", "erase r1c7"),
        ("x widow row 1", "erase widow r1c7"),
        ("pencil widow r2c2 r3c3", "erase widow r2c2 r3c3"),
        ("honest widow", "unsure widow"),
        ("liar pilot", "unsure pilot"),
    ],
)
def test_a_wrong_mark_is_pointed_out_first(mark, remedy):
    table = after("colonel r7c6", mark, "hint", case=LIARS)
    assert table.view["hint"]["text"].startswith("One of your marks is wrong.")
    table.send("hint full")
    assert [move["text"] for move in table.view["hint"]["moves"]] == [remedy]


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["deducible"]])
def test_hints_lead_home_from_any_marks(name):
    chance, table = random.Random(name), Table((CASES / f"{name}.toml").read_text())
    case = table.edition.case
    for _ in range(12):
        who, squares = chance.choice(case.people), chance.sample(case.board.grid.names, 9)
        forms = [f"place {who} {squares[0]}", f"pencil {who} {' '.join(squares)}", f"x {squares[0]}", f"liar {who}"]
        table.send(chance.choice([*forms, f"x {who} {' '.join(squares)}", f"honest {who}"]))
    assert "told" not in {hint["technique"] for hint in table.follow_hints()}
    assert table.marks["placed"] == EXPECTED[name]["placement"]


@pytest.mark.parametrize("seed", range(25))
def test_hints_lead_home_on_every_kind_of_claim_even_in_an_unfair_case(seed):
    _, case, solution = plain.planted(seed, 4 + seed % 3, claims=4)
    table = Table(Edition("case", case, solution))
    assert "wrong-mark" not in {hint["technique"] for hint in table.follow_hints()}
    assert table.view["wrong_accusations"] == []


def test_a_clients_own_hint_is_overwritten():
    forged = {"step": {"technique": "finish"}, "moves": [{"verb": "accuse", "person": "doctor"}]}
    assert after({"type": "hint", "full": True, "hint": forged}).state == after("hint full").state


def test_a_recorded_hint_is_replayed_as_it_was_recorded():
    table = Table(LODGE)
    later = m.Hint(m.Deduction("a-new-technique", people=("doctor",)), (m.Move(m.Verb.PLACE, "doctor", ("r2c3",)),))
    (event,) = GAME.decide(table.edition, table.state, Context(1, 0), m.AskHint(True, later))
    table.state = GAME.evolve(table.edition, table.state, event)
    assert table.view["hint"]["moves"][0]["text"] == "place doctor r2c3"
    foreign = m.Hint(m.Deduction("mask", said=(m.Cited("doctor", 5),)), ())
    assert GAME.decide(table.edition, table.state, Context(1, 0), m.AskHint(True, foreign)) == (
        m.Refused(m.Reason.NO_HINT),
    )


def test_a_sentence_names_what_to_light_up():
    colonel, doctor, curator = Table(LODGE).view["testimony"]
    assert (colonel["objects"], colonel["squares"]) == (["chair"], ["r1c1"])
    assert (doctor["rooms"], doctor["squares"]) == (["kitchen"], ["r1c3", "r1c4", "r2c3"])
    assert (curator["people"], curator["squares"]) == (["colonel"], [])


def test_the_view_names_the_tier_of_a_generated_case_alone():
    assert [Table(case).view["tier"] for case in (generated("hard", 1), LIARS)] == ["hard", None]


def test_options_choose_the_case():
    def made(options, secret=b"a", at=0):
        return GAME.generate("mystery", options, secret, at)

    assert made({"seed": 3}) == made({"seed": 3, "tier": "easy", "daily": False}, b"b", DAY) == generated("easy", 3)
    assert made({}) == made({}, at=DAY) != made({}, b"b")
    today = made({"daily": True}, at=5 * DAY)
    assert made({"daily": True}, b"b", 6 * DAY - 1) == today != made({"daily": True}, at=6 * DAY)
    assert not any(char.isdigit() for char in GAME.about(today).title)


@pytest.mark.parametrize(
    "options",
    [
        {"tier": "harder"},
        {"tier": []},
        {"seed": "7"},
        {"seed": True},
        {"daily": 1},
        {"seed": 1, "daily": True},
        {"x": 1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(BadOptions):
        GAME.generate("mystery", options, b"", 0)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (LODGE, Outcome.PROVED),
        (LODGE.replace('["in kitchen"]', "[]"), Outcome.REFUTED),
        (LODGE.replace("in kitchen", "on chair"), Outcome.REFUTED),
    ],
)
def test_a_written_case_is_vetted_by_the_gate(text, outcome):
    edition = GAME.read(Source("some/The Lodge.toml", text))
    assert (GAME.about(edition).id, GAME.vet(edition).outcome) == ("the-lodge", outcome)


def test_a_saved_solution_has_to_solve_the_saved_case():
    content = GAME.dump(Table(LODGE).edition)
    with pytest.raises(ValueError, match="does not solve"):
        GAME.load(content | {"squares": content["squares"][::-1]}, 1)
