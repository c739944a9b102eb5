"""What the panel gives to be copied is read, and passes `check`, once it is pasted into the story."""

import random
import shutil

import pytest

from eventgame.story import prover
from eventgame.story.dev import files
from eventgame.story.prover.author_tests import failed_tests
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import EnterCode, Examine, Open, Several, Take
from eventgame.story.rules.decide import reach
from eventgame.story.rules.media import Spot
from tests.processes import FIXTURES, ROOT
from tests.story.dev.authoring import Author, new_story

BOX = {"x": 12.5, "y": 40.0, "width": 10, "height": 7.04}
SPOT = Spot(12.5, 40, 10, 7)
LAMP = '[things.lamp]\nin = "study"\n'
EXIT = 'exits.east = { to = "garden", when = "open(door)", otherwise = "The glass door is locked." }'


@pytest.fixture
def author(tmp_path):
    return Author(new_story(tmp_path))


def place(author, *where):
    """Paste the line where the panel says. Returns the story that is then read."""
    line = author.ask(type="place", where=[*where], box=BOX)
    lines = author.path.read_text().split("\n")
    lines[line["number"] - line["replaces"] : line["number"]] = [line["toml"]]
    assert f"line {line['number']}" in line["advice"]
    author.path.write_text("\n".join(lines))
    author.save()
    return author.bench.edition.story


def paste_test(author):
    """Returns the entry, and the story with the entry at its end."""
    entry = author.ask(type="test")
    pasted = author.path.with_name("pasted.toml")
    pasted.write_text(f"{author.path.read_text(encoding='utf-8')}\n{entry['toml']}", encoding="utf-8")
    reading = files.read(pasted)
    assert reading.problems == ()
    assert len(reading.edition.story.tests) == len(author.bench.edition.story.tests) + 1
    return entry, reading.edition.story


@pytest.mark.parametrize("spot", ["", "spot = [1, 2]\n", "  spot = { x = 1, y = 2 }  # by the door\n"])
def test_a_things_spot(author, spot):
    author.save(LAMP, LAMP + spot)
    story = place(author, "things", "lamp")
    assert story.things["lamp"].spot == SPOT
    assert "spot = { x = 12.5, y = 40, width = 10, height = 7 }\n" in story.source.text
    assert prover.prove(story).verdict == "proved"


def test_the_spot_of_a_thing_that_is_written_on_one_line(author):
    author.save(LAMP, f'[things]\nrug = {{ in = "study", text = "A \\"Persian\\" rug.\\n" }}\n{LAMP}')
    assert place(author, "things", "rug").things["rug"].spot == SPOT


@pytest.mark.parametrize(
    "written",
    [
        EXIT,
        'exits.east = "garden"',
        'exits = { east = "garden", up = "garden" }',
        'exits.east.to = "garden"',
        '[rooms.study.exits]\neast = "garden"',
        '[rooms.study.exits.east]\nto = "garden"',
    ],
)
def test_an_exits_spot(author, written):
    author.save(EXIT, written)
    before = author.bench.edition.story.rooms["study"].exits
    after = place(author, "rooms", "study", "exits", "east").rooms["study"].exits
    assert after["east"].spot == SPOT
    assert [(way.to, way.when.text) for way in after.values()] == [(way.to, way.when.text) for way in before.values()]


@pytest.mark.parametrize("written", ["[{}]", "[\n    {},\n]", "[\n    {}\n]"])
def test_a_layer(author, written):
    author.save(EXIT, f"{EXIT}\nlayers = " + written.format('{ file = "study.svg", when = "lamp_lit", x = 3 }'))
    (layer,) = place(author, "rooms", "study", "layers", 0).rooms["study"].layers
    assert (layer.x, layer.y, layer.width, layer.when.text) == (12.5, 40, 10, "lamp_lit")


def test_a_spot_that_spans_lines_is_given_with_its_table(author):
    author.save(LAMP, LAMP + "spot.x = 1\nspot.y = 2\n")
    line = author.ask(type="place", where=["things", "lamp"], box={"x": 5, "y": 120})
    assert (line["toml"], line["number"]) == ("spot = { x = 5, y = 100 }", None)
    assert f"line {author.path.read_text().splitlines().index('[things.lamp]') + 1}," in line["advice"]


def test_a_test_has_placeholders_refusals_and_no_nonsense(author):
    author.type("xyzzy", "take the key", "east", "enter {{1}} on desk", "light the lamp, then x it", "look", "hint")
    author.type("enter {pin} on desk", Several((Examine("key"), Take("key"))), Open("door"), "unlock door", "east")
    entry, story = paste_test(author)
    assert [f"{'! ' * (not works)}{line.text}" for line, works in story.tests[-1].commands] == [
        *("! go east", "! enter {{{{1}}}} on desk", "light lamp", "examine lamp", "hint", "enter {pin} on desk"),
        *("examine key", "take key", "use key on door", "go east"),
    ]
    assert story.tests[-1].expect.text == "at(garden) and open(desk) and has(key) and open(door) and lamp_lit"
    assert (entry["trouble"], prover.prove(story).verdict) == ("", "proved")


def test_a_second_test_of_the_same_play_has_another_name(author):
    author.type("light lamp")
    author.path.write_text(paste_test(author)[1].source.text)
    author.save()
    assert paste_test(author)[1].tests[-1].name == "gets as far as study (2)"


def test_a_code_that_a_cooldown_held_off_is_left_out(author):
    author.save("lock.wrong =", "lock.cooldown = { after = 1, seconds = 60 }\nlock.wrong =")
    author.type("enter 12345 on desk", "enter {pin} on desk")
    author.now += 60_000
    author.type("enter {pin} on desk")
    _, story = paste_test(author)
    assert [works for _, works in story.tests[-1].commands] == [False, True]
    assert list(failed_tests(story)) == []


def test_a_test_of_a_carried_game_says_what_it_leaves_out(author):
    author.type("enter {pin} on desk", "take key")
    author.save("portable = true", "portable = false")
    entry, story = paste_test(author)
    assert 'leaves out 1 move that the story now refuses, from "take key"' in entry["trouble"]
    assert "gets as far as study" not in [finding.subject for finding in failed_tests(story)]


def test_a_story_in_format_1_is_told_that_it_can_have_no_tests():
    assert "format = 2" in Author(FIXTURES / "every-key.toml").ask(type="test")["trouble"]


@pytest.mark.parametrize("source", [FIXTURES / "every-key-2.toml", ROOT / "eventgame/story/games/puffin_post.toml"])
def test_random_play_with_every_sort_of_lock_passes(tmp_path, source):
    shutil.copytree(source.with_suffix(""), tmp_path / source.stem)
    author, chance = Author(tmp_path / shutil.copy(source, tmp_path)), random.Random(1)
    story = author.bench.play.story
    for _ in range(150):
        near = [thing for thing in reach(story, author.state) if thing.lock and thing.id not in author.state.opened]
        codes = [EnterCode(each.id, code.text) for each in near for code in each.lock.drawn_codes(author.state)]
        within = [thing.id for thing in reach(story, author.state)]
        things = chance.sample(within, min(1, len(within)))
        ways = story.rooms[author.state.room].exits
        actions = [each for each in every_action(story, things) if getattr(each, "exit", None) in (None, *ways)]
        author.type(chance.choice(codes if codes and chance.random() < 0.3 else actions))
    entry, story = paste_test(author)
    assert any(line.placeholders for line, _ in story.tests[-1].commands)
    assert (entry["trouble"], list(failed_tests(story))) == ("", [])
