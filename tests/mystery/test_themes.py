"""Themes as a teacher and a class meet them: on the command line, from a server, and in a save."""

import ast
import contextlib
import gc
import json
import re
import tomllib
from collections import deque
from unittest import mock

import pytest
import trio
from click.testing import CliRunner

from eventgame.cli import main
from eventgame.cli.options import set_up
from eventgame.engine import catalog
from eventgame.mystery import MysteryGame
from eventgame.mystery.themes import bundled
from eventgame.runtime.limits import Limits
from eventgame.runtime.services import Services
from eventgame.server import Server
from eventgame.storage.memory import MemoryStore
from tests.harness import Running, serving
from tests.mystery.support import GAME, GRIM, LODGE, Table, words_in
from tests.processes import ROOT

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
CLASS = """\
based_on = "cake"
title = "Class 4's Pie"
suspects = ["Zoë", "Mark", "O'Brien", "Mary Jane", "Zak", "Ivy"]
victims = [{ name = "the pie", picture = "pie.svg" }]
"""


def run(*args, lines=()):
    return CliRunner().invoke(main, list(map(str, args)), input="\n".join([*lines, ""]), catch_exceptions=False)


@pytest.fixture
def class_file(tmp_path):
    # Each test's picture is its own, so that it is never one that another test has left in memory.
    (tmp_path / "pie.svg").write_text(DRAWING.format(tmp_path.name))
    (tmp_path / "class.toml").write_text(CLASS, encoding="utf-8")
    return tmp_path / "class.toml"


@contextlib.asynccontextmanager
async def serving_themes(*themes, store=None):
    offers = set_up([catalog.open_game("mystery")], {"theme": list(map(str, themes))})
    server = Server(Services(store or MemoryStore(), Limits(rate=0), host_key="key"), offers)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(server.run)
        yield Running(server, nursery)
        nursery.cancel_scope.cancel()


def lines_that_meet_everything(theme, tier):
    """Help, refusals, a wrong accusation, and every hint at each stage, down to the ending."""
    table = Table(GAME.generate("mystery", {"theme": theme, "tier": tier, "seed": 1}, b"", 0))
    case = table.edition.case
    innocent = next(who for who in case.people if who != table.edition.murderer)
    lines = ["help", "rules", "glossary", "board", "nonsense", f"accuse {case.people[-1]}", f"accuse {innocent}"]
    lines += [f"accuse {innocent}", f"honest {case.people[-1]}", "accuse nobody-at-all", "apply", "undo"]
    return lines + ["hint", "hint", "hint", "apply"] * len(table.follow_hints(by="apply")) + ["board", "hint"]


@pytest.mark.parametrize(("theme", "tier"), [("cake", "hard"), ("farm", "medium")])
def test_a_gentle_theme_has_no_word_of_murder_in_the_terminal_or_in_any_file(theme, tier, tmp_path):
    which, save = ["--theme", theme, "--tier", tier, "--seed", 1], tmp_path / "save.msgpack"
    played = run("play", "mystery", *which, "--save", save, lines=lines_that_meet_everything(theme, tier)).output
    assert "You solved the case with one wrong accusation" in played
    assert f" {bundled.theme(theme).words.deed} the " in played
    results = [
        run("mystery", "generate", *which, "--out", tmp_path, "--html", tmp_path / "sheet.html"),
        run("mystery", "solve", tmp_path / f"{tier}-1.toml"),
        run("report", save),
        run("report", save, "--html", tmp_path / "report.html"),
    ]
    assert [result.exit_code for result in results] == [0] * len(results)
    pages = [(tmp_path / name).read_text(encoding="utf-8") for name in ("sheet.html", "report.html")]
    for text in (played, *(result.output for result in results), *pages):
        assert GRIM.findall(text.replace(str(tmp_path), "")) == []


def test_that_search_does_find_the_murder_in_the_manor():
    assert {"murdered", "murderer", "victim"} <= set(GRIM.findall(run("play", "mystery", lines=["rules"]).output))


def test_no_sentence_of_play_speaks_of_murder_whether_or_not_those_cases_meet_it():
    folder = ROOT / "eventgame" / "mystery"
    files = [*folder.glob("play/*.py"), *(folder / name for name in ("terminal.py", "contest.py", "report.py"))]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    sentences = [re.sub(r"{\w+}", "", text) for text in texts if isinstance(text, str) and " " in text]
    assert [text for text in sentences if GRIM.search(text)] == ["accuse arrest murderer killer"]  # which is only heard


async def test_a_server_with_only_a_gentle_theme_says_no_word_of_murder():
    async with serving_themes("farm") as server:
        client = await server.client()
        heard = [await client.ask(type="games")]
        for options in ({"theme": "gothic"}, {"tier": "gothic"}, {"gothic": 1}, {"lesson": True}):
            heard.append((await server.player("mystery", options=options))[1])
        heard.append(await client.start("mystery", options={"seed": 1}))
        heard.append(await (await server.client()).ask(type="peek", invite=heard[-1]["invites"]["play"]))
        heard += [await client.type(line) for line in lines_that_meet_everything("farm", "easy")]
        assert heard[-1]["view"]["ending"]["win"]
        heard.append(await (await server.client()).ask(type="new_contest", host_key="key", game="mystery"))
    assert [message["type"] for message in (*heard[:7], heard[-1])] == [
        *("games", "error", "error", "error", "welcome", "welcome", "invitation", "console")
    ]
    assert "name the prankster" in GAME.steps(GAME.generate("mystery", {"theme": "farm"}, b"", 0)).values()
    assert GRIM.findall(" ".join(words_in(heard))) == []


async def test_a_client_chooses_by_name_among_the_themes_that_are_offered(class_file):
    async with serving_themes(class_file, "farm") as server:
        (listed,) = (await (await server.client()).ask(type="games"))["games"]
        assert (listed["title"], listed["cover"]) == ("Class 4's Pie", bundled.theme("cake").cover.name)
        assert [(each["id"], each["tiers"][-1]) for each in listed["choices"]["theme"]] == [
            ("class", "medium"),
            ("farm", "expert"),
        ]

        async def start(**options):
            return (await server.player("mystery", options={"seed": 1, **options}))[1]

        default, farm = await start(), await start(theme="farm")
        assert (default["view"]["theme"], default["view"]["people"][-1]["name"]) == ("class", "the pie")
        assert (farm["view"]["theme"], farm["title"][-4:]) == ("farm", "Farm")
        for theme in ("manor", "cake", str(class_file), "class.toml", "../farm", "", None, 1, ["farm"], {}):
            refusal = await start(theme=theme)
            assert refusal["code"] == "bad-options"
            assert refusal["message"].startswith("The theme must be one that is offered here: class, farm.")
        assert "needs 7 suspects" in (await start(tier="hard"))["message"]


async def test_with_no_flag_every_bundled_theme_is_offered_and_the_manor_is_the_default():
    async with serving("mystery") as server:
        (listed,) = (await (await server.client()).ask(type="games"))["games"]
        _, welcome = await server.player("mystery")
    assert [each["id"] for each in listed.pop("choices")["theme"]] == ["manor", "cake", "farm"]
    assert listed == {"id": "mystery", "kind": "mystery", "title": "A Murder Mystery"}
    assert "has been murdered" in welcome["text"]


async def test_a_save_opens_whole_on_a_server_that_lacks_its_theme(class_file):
    store, picture = MemoryStore(), (class_file.parent / "pie.svg").read_bytes()
    with mock.patch.object(catalog, "_recent", deque(maxlen=0)):
        async with serving_themes(class_file, store=store) as server:
            client, before = await server.player("mystery")
            assert "svg " not in json.dumps([before, await client.type("x r1c1")])
        name = before["view"]["people"][-1]["picture"]
        del server, client
        await trio.lowlevel.checkpoint()
        gc.collect()
        assert catalog.loaded_asset(name) is None
        async with serving_themes("manor", store=store) as server:
            after = await (await server.client()).resume(before["token"])
            assert catalog.loaded_asset(name) == picture
    for key in ("people", "board", "testimony", "words", "rules", "theme"):
        assert after["view"][key] == before["view"][key]


def test_a_setup_is_plain_data_from_which_the_game_is_made_with_no_file(class_file):
    (offer,) = set_up([catalog.open_game("mystery")], {"theme": [str(class_file), "manor"]})
    setup = json.loads(json.dumps(offer.setup))
    with mock.patch("pathlib.Path.open", side_effect=AssertionError), mock.patch.object(bundled, "theme", None):
        again = catalog.generated_offer(MysteryGame(), "mystery", setup)
        made = [catalog.generate("mystery", "mystery", {"theme": each}, b"", 0, setup) for each in ("class", "manor")]
    assert (again.listing(), again.assets) == (offer.listing(), offer.assets)
    assert [saved.content["case"]["format"] for saved in made] == [2, 1]
    assert "theme" not in made[1].content


def test_a_generated_case_file_needs_neither_its_theme_nor_its_pictures(class_file, tmp_path):
    picture = (tmp_path / "pie.svg").read_bytes()
    (tmp_path / "case.toml").write_text(run("mystery", "generate", "--theme", class_file).output, encoding="utf-8")
    class_file.unlink()
    (tmp_path / "pie.svg").unlink()
    offer = catalog.open_game(str(tmp_path / "case.toml"))
    assert picture in offer.assets.values()
    assert offer.listing()["blurb"].endswith("alone with the cake.")
    assert offer.listing()["cover"] in offer.assets
    assert "The pie has been eaten" in run("play", tmp_path / "case.toml").output


def test_a_teacher_starts_from_a_printed_theme(tmp_path):
    assert run("mystery", "theme", "farm", "--out", tmp_path / "ours.toml").exit_code == 0
    text = (tmp_path / "ours.toml").read_text(encoding="utf-8")
    assert text == run("mystery", "theme", "farm").output
    assert "exists already" in run("mystery", "theme", "cake", "--out", tmp_path / "ours.toml").output
    (tmp_path / "ours.toml").write_text(re.sub("(?m)^the ([A-Z])", r"Little \1", text), encoding="utf-8")
    assert "Little " in run("play", "mystery", "--theme", tmp_path / "ours.toml").output


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["play", "mystery", "--theme", "cakes"], 'there is no theme "cakes". Did you mean "cake"?'),
        (["mystery", "generate", "--theme", "class"], "needs its ending, .toml"),
        (["serve", "--theme", "none.toml"], "none.toml: No such file"),
        (["host", "mystery", "--theme", "bad.toml"], 'bad.toml:2: suspect: unknown key "suspect"'),
        (["serve", "--theme", "cake", "--theme", "cake.toml"], 'two themes are both called "cake"'),
        (["mystery", "generate", "--theme", "class.toml", "--tier", "expert"], "needs 8 suspects"),
        (["mystery", "stats", "--theme", "class.toml", "--tier", "hard"], "needs 7 suspects"),
        (["play", "mystery", "--theme", "class.toml", "--tier", "expert"], "needs 8 suspects"),
        (["play", "lodge.toml", "--theme", "cake"], 'does not apply to "lodge"'),
        (["play", "class.toml"], "mystery --theme class.toml"),
        (["mystery", "solve", "class.toml"], "this is a theme, not a case"),
        (["mystery", "generate", "--no-answers"], "add --html FILE"),
    ],
)
def test_a_wrong_call_says_what_to_do(args, message, class_file, monkeypatch):
    monkeypatch.chdir(class_file.parent)
    for name, text in {"bad": 'based_on = "cake"\nsuspect = []', "cake": CLASS, "lodge": LODGE}.items():
        class_file.with_stem(name).write_text(text, encoding="utf-8")
    result = run(*args)
    assert result.exit_code == 2
    assert message in result.output


def test_no_answers_leaves_them_out_of_the_file(tmp_path):
    (tmp_path / "lodge.toml").write_text(LODGE)
    for command in (["generate", "--count", 2, "--jobs", 1], ["solve", tmp_path / "lodge.toml"]):
        for flags in ([], ["--no-answers"]):
            assert run("mystery", *command, "--html", tmp_path / "sheet.html", *flags).exit_code == 0
            page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
            assert [part in page for part in ("The answer", "page is blank", "<circle")] == [not flags] * 3


def test_the_manuals_themes_can_be_played(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "mystery-themes.md").read_text("utf-8"), re.DOTALL)
    for example, deed in zip(examples, ("eaten", "taken"), strict=True):
        (tmp_path / "ours.toml").write_text(example, encoding="utf-8")
        assert f"has been {deed}" in run("play", "mystery", "--theme", tmp_path / "ours.toml").output


def test_the_frozen_theme_case_and_save_still_open():
    frozen = ROOT / "tests" / "mystery" / "frozen"
    replayed = json.loads(run("replay", frozen / "save.msgpack", "--json").output)
    assert replayed["ok"]
    assert " took Barnaby the bear in " in replayed["view"]["ending"]["text"]
    written = Table((frozen / "case.toml").read_text(encoding="utf-8")).view
    for key in ("title", "people", "board", "testimony", "words"):
        assert written[key] == replayed["view"][key]
    assert "has been taken" in run("play", "mystery", "--theme", frozen / "every-key.toml").output


@pytest.mark.parametrize(
    ("key", "written", "told"),
    [
        ("culprit", "A thief", "Everybody tells the truth, the thief too."),
        ("culprit", "x" * 36, f"Accuse the {'x' * 36} to win"),
        ("victim", "Barnaby", "Count Barnaby as a person"),
        ("victim", "our mascot", "Count our mascot as a person"),
        ("victim", "The Cup", "Count the Cup as a person"),
        ("deed", "ran off with", "has been run off with,"),
    ],
)
def test_a_teachers_words_read_as_english_after_they_have_been_saved(tmp_path, key, written, told):
    (file := tmp_path / "ours.toml").write_text(f'based_on = "cake"\n[words]\n{key} = "{written}"')
    assert told in " ".join(run("play", "mystery", "--theme", file, "--seed", 1, lines=["rules"]).output.split())


@pytest.mark.parametrize("words", [f'culprit = "{"x" * 37}"', f'deed = "took {"x" * 35}"'])
def test_a_word_that_a_save_could_not_hold_is_refused_on_its_line(tmp_path, words):
    (file := tmp_path / "ours.toml").write_text(f'based_on = "cake"\n[words]\n{words}')
    result = run("mystery", "generate", "--theme", file)
    assert result.exit_code == 2
    assert re.search(r"ours.toml:3: words.*may have 40 characters.* has 41", result.output)


def test_the_bundled_themes_keep_the_names_that_teachers_files_rest_on():
    """A file may use any of these, and is refused if one of its own names is also one of its base theme's."""
    frozen = tomllib.loads((ROOT / "tests" / "mystery" / "frozen" / "bundled-names.toml").read_text("utf-8"))
    assert set(frozen.pop("drawings").split()) <= bundled.drawings().keys()
    for name, lists in frozen.items():
        for key, ids in lists.items():
            assert sorted(entry.id for entry in getattr(bundled.theme(name), key)) == ids.split(), (name, key)
