"""The first case and its guide."""

import json
import re

import pytest

from eventgame.kind import BadOptions, Outcome
from eventgame.testing import Scenario
from tests.mystery.support import GAME, LODGE, Table


def first_case():
    return Table(GAME.generate("mystery", {"lesson": True}, b"", 0))


def test_typing_what_the_guide_says_takes_every_step_and_never_names_the_culprit():
    table, steps = first_case(), []
    text = told = GAME.greet(table.edition, table.state, 1, first=True)
    while typed := re.search(r'Type "(.*)"\.$', text):
        steps.append(table.view["lesson"]["step"])
        text = table.send(typed[1]).text
        told += text
    assert steps == list(range(1, 9))
    assert text.endswith('Who was that? Type "accuse" and a name.')
    told += table.send("accuse ben").text + json.dumps([table.view["rules"], table.view["glossary"]])
    assert table.view["lesson"]["move"] is None
    assert not re.search("murder|victim|dead|death|kill", told, re.IGNORECASE)


def test_the_first_case_is_fair_and_its_save_replays_with_its_guide():
    game = Scenario(GAME, options={"lesson": True})
    game.given("ada r1c1")
    game.check_replays()
    assert game.view()["lesson"]["step"] == 2
    assert GAME.vet(first_case().edition).outcome is Outcome.PROVED
    assert Table(LODGE).view["lesson"] is None


@pytest.mark.parametrize(
    ("commands", "step", "move"),
    [
        ("ada r1c1|pencil ben r2c2", 2, "pencil ben r2c3"),
        ("ada r1c1|pencil ben r2c3", 2, "pencil ben r2c2"),
        ("ada r1c1|pencil ben r2c2 r2c3|undo|undo", 1, "place ada r1c1"),
        ("ada r2c2", 1, "erase ada r2c2"),
        ("ada r1c1|pencil ben r2c2 r2c3|x r3c4", 3, "erase r3c4"),
        ("ada r1c1|pencil ben r2c2 r2c3 r4c2|x r2c4|x r2c2 r2c3 except ben", 5, "cross cleo r3c3 r3c4"),
        ("ada r1c1|cleo r4c2|ben r2c3", 8, "place pie r3c4"),
    ],
)
def test_the_guide_follows_the_marks(commands, step, move):
    table = first_case()
    for command in commands.split("|"):
        table.send(command)
    assert (table.view["lesson"]["step"], table.view["lesson"]["move"]["text"]) == (step, move)


@pytest.mark.parametrize("options", [{"lesson": 1}, {"lesson": True, "tier": "hard"}, {"lesson": True, "x": 1}])
def test_the_first_case_takes_no_option_that_chooses_another(options):
    with pytest.raises(BadOptions):
        GAME.generate("mystery", options, b"", 0)
