import json
import re
from html.parser import HTMLParser

import click
import pytest
from click.testing import CliRunner

from eventgame.cli import main
from eventgame.mystery import terminal
from eventgame.mystery.case import casefile
from eventgame.mystery.play.rules import Edition
from eventgame.mystery.solver.parts import ClauseCompiler
from eventgame.report import html as pages
from tests.mystery import old_bugs, plain
from tests.mystery.support import CASES, EXPECTED, LODGE, Table, generated
from tests.processes import eventgame, replay_json


def mystery(*args):
    return CliRunner().invoke(main, ["mystery", *map(str, args)], catch_exceptions=False)


def elements(page):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda name, _: found.add(name)
    parser.feed(page)
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_solve_gives_the_answer_and_the_status(name):
    result = mystery("solve", CASES / f"{name}.toml", "--json")
    answer = json.loads(result.stdout)
    assert EXPECTED[name].items() <= answer.items()
    assert result.exit_code == (0 if answer["deducible"] else 1)
    assert ("placement" in answer) == (answer["solutions"] == 1)


@pytest.mark.parametrize(
    ("text", "more", "status", "words"),
    [
        (LODGE, [], 0, "Curator murdered Vera in the hall."),
        (LODGE.replace('["in kitchen"]', "[]"), [], 1, "differs"),
        (LODGE.replace("in kitchen", "on chair"), [], 1, "it has no solution"),
        (
            LODGE.replace("in kitchen", "in kichen"),
            [],
            2,
            'case.toml:14: testimony.doctor[1]: there is no room "kichen"',
        ),
        (LODGE, ["--budget", 1], 3, "A higher --budget"),
    ],
)
def test_solve_says_why_in_words(tmp_path, text, more, status, words):
    (tmp_path / "case.toml").write_text(text)
    result = mystery("solve", tmp_path / "case.toml", *more)
    assert result.exit_code == status
    assert words in result.output


def test_solve_reports_a_disagreement_as_a_bug(monkeypatch):
    monkeypatch.setattr(ClauseCompiler, "lie", old_bugs.negated_by_parts)
    result = mystery("solve", CASES / "half-true-1.toml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("This is a bug in eventgame")


def test_generate_writes_a_file_a_seed_and_spares_an_edited_one(tmp_path):
    call = ("mystery", "generate", "--seed", 2, "--count", 3, "--out", tmp_path / "cases", "--jobs", 2)
    assert eventgame(*call).returncode == 0
    for seed in (2, 3, 4):
        assert (tmp_path / f"cases/easy-{seed}.toml").read_text().endswith(casefile.write(generated("easy", seed).case))
    (tmp_path / "cases/easy-3.toml").write_text("mine")
    again = eventgame(*call)
    assert again.returncode == 2
    assert "easy-3.toml exists already" in again.stderr
    assert (tmp_path / "cases/easy-3.toml").read_text() == "mine"


@pytest.mark.parametrize(
    "args",
    [("generate", "--count", 2), ("stats", "--count", 0), ("stats", "--html", "no/such.html"), ("solve", "none")],
)
def test_a_wrong_call_is_refused(args):
    result = mystery(*args)
    assert (result.exit_code, result.stdout) == (2, "")


def test_solve_sends_a_story_to_check(tmp_path):
    assert eventgame("new", "river", cwd=tmp_path).returncode == 0
    result = mystery("solve", tmp_path / "river.toml")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "eventgame check" in result.stderr


def test_a_case_that_fails_says_that_it_has_no_sheet(tmp_path):
    (tmp_path / "case.toml").write_text(LODGE.replace('["1 east of colonel"]', "[]"))
    result = mystery("solve", tmp_path / "case.toml", "--html", tmp_path / "sheet.html")
    assert (result.exit_code, (tmp_path / "sheet.html").exists()) == (1, False)
    assert "sheet.html was not written" in result.stderr


def test_the_sheet_keeps_the_answer_apart_and_text_as_text(tmp_path):
    (tmp_path / "case.toml").write_text(LODGE.replace("the Colonel", "<script>").replace("Four at", "</title><img>"))
    assert mystery("solve", tmp_path / "case.toml", "--html", tmp_path / "sheet.html").exit_code == 0
    page = (tmp_path / "sheet.html").read_text()
    _, puzzle, _, answer = page.split("<section")
    assert not {"script", "img"} & elements(page)
    assert "I was in the kitchen." in puzzle
    assert "exactly one suspect: the murderer" in puzzle
    assert "murdered" not in puzzle
    assert "Curator murdered Vera" in answer


def test_stats_as_a_table_as_json_and_as_plots(tmp_path):
    call = ("stats", "--tier", "hard", "--count", 3, "--jobs", 1)
    table = mystery(*call, "--html", tmp_path / "stats.html")
    figures = json.loads(mystery(*call, "--json").stdout)
    assert (table.exit_code, figures["unique"], figures["failures"]) == (0, 3, [])
    assert re.search(rf"relational sentences a board +{figures['relational_sentences']['mean']:.2f}", table.stdout)
    assert "The liar's false claims" in table.stdout
    assert (tmp_path / "stats.html").read_text().count("<svg") >= 5


def test_stats_fails_on_an_alarm(monkeypatch):
    monkeypatch.setattr(ClauseCompiler, "lie", old_bugs.relations_held_true)
    result = mystery("stats", "--tier", "hard", "--count", 3, "--jobs", 1)
    assert result.exit_code == 1
    assert "FAILED: the deducer disagreed" in result.stdout


def test_charts_and_tables_escape_their_text():
    page = pages.page("<b>", pages.bar_chart('"><i>', [("<u>", [0, 0])], ["<s>", "b"]), pages.table(["<a>"], [["<q>"]]))
    assert not set("biusaq") & elements(page)


def test_a_case_is_played_saved_and_replayed(tmp_path):
    save = tmp_path / "save.msgpack"
    eventgame("play", "mystery", "--tier", "medium", "--seed", 1, "--save", save, typed=["hint full", "apply", "x 1 1"])
    played = eventgame("play", "mystery", "--save", save, typed=[f"accuse {generated('medium', 1).murderer}"])
    assert "You solved the case with no wrong accusations and one hint." in played.stdout
    replayed = replay_json(save)
    assert (replayed["ok"], replayed["commands"], replayed["view"]["ending"]["win"]) == (True, 4, True)


def test_an_unfair_case_is_not_served(tmp_path):
    run = eventgame("serve", CASES / "ambiguous-1.toml", "--port", 0, "--web-port", 0, "--store", tmp_path)
    assert run.returncode == 1
    assert "more than one solution" in run.stderr


def test_the_board_is_drawn_with_its_marks():
    table = Table(LODGE)
    for text in ("colonel r1c1", "pencil vera r3c3 r4c4", "pencil curator r3c2 r3c3", "x r4c3", "x doctor rows 3 4"):
        table.send(text)
    assert terminal.draw(table.view, width=45, colour=False).split("\n")[:11] == [
        "       c1        c2        c3        c4",
        "   ┌ LIBRARY ──────────┬ KITCHEN ──────────┐",
        "r1 │chair [C]     -    │    -         -    │",
        "   │         ·         │         ·         │",
        "r2 │    -              │          ▒▒table▒▒│",
        "   ├ HALL ─────────────┴───────────────────┤",
        "r3 │    -        U?        UV?        -    │",
        "   │         ·         ·         ·         │",
        "r4 │    -     ▒▒table▒▒     x        V?    │",
        "   └───────────────────────────────────────┘",
        "A room's name is on its north wall. ▒▒",
    ]


@pytest.mark.parametrize("size", [4, 9, 12])
def test_the_board_fits_80_columns_and_colour_adds_only_colour(size):
    _, case, solution = plain.planted(1, size, claims=4)
    table = Table(Edition("case", case, solution))
    for text in [*(f"pencil {person} row 2" for person in case.people), "hint full"]:
        table.send(text)
    drawn = terminal.draw(table.view, width=80, colour=False)
    assert max(map(len, drawn.split("\n"))) < 80
    assert click.unstyle(terminal.draw(table.view, width=80, colour=True)) == drawn


def test_a_server_cannot_put_control_codes_on_the_terminal():
    view = json.loads(re.sub("(Colonel|library|chair|doctor|r1c2)", r"\\u001b[2J\1", json.dumps(Table(LODGE).view)))
    view["marks"]["placed"] = {"vera": "\x1b[2Jr1c2"}
    assert "\x1b" not in terminal.draw(view, width=80, colour=False) + "".join(terminal.words(view))
    assert {"accuse", "curator", "kitchen"} <= set(terminal.words(view))
