"""Every recipe in docs/cookbook.md is a whole story that is proved as the page prints it."""

import json
import re
import string
from decimal import Decimal

import pytest

from eventgame.data.source import Source
from tests.processes import ROOT, eventgame
from tests.story.playing import GAME

_, *SECTIONS = re.split(r"^## ", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), flags=re.MULTILINE)
RECIPES = {
    section.partition("\n")[0]: re.findall(r"^```toml\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
    for section in SECTIONS
}


def read(title):
    (text,) = RECIPES[title]
    return GAME.read(Source("recipe.toml", text))


def test_every_recipe_is_found():
    assert len(RECIPES) == 8


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_has_tests_and_is_proved_with_no_warning(title, tmp_path):
    story = read(title)
    assert story.format == 2
    assert story.tests
    (file := tmp_path / "recipe.toml").write_text(RECIPES[title][0], "utf-8")
    report = json.loads(eventgame("check", file, "--json").stdout)
    assert (report["verdict"], report["findings"], report["warnings"], report["waived"]) == ("proved", [], [], [])


def test_each_word_of_the_cipher_is_what_its_card_gives():
    sent, means = re.findall("[A-Z]{26}", RECIPES["A cipher"][0])
    assert means == string.ascii_uppercase
    for word in read("A cipher").secrets["word"].entries:
        assert word["coded"].translate(str.maketrans(sent, means)) == word["plain"]


def test_each_sum_is_right():
    for order in read("A sum that differs by team").secrets["order"].entries:
        assert Decimal(order["buns"]) * Decimal(order["price"]) == Decimal(order["total"])
