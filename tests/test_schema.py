"""`eventgame schema`, held to the readers: it takes what they take, and refuses the keys that they do not know."""

import copy
import json
import random
import re

import attrs
import jsonschema
import pytest
import tomli
import tomli_w
from click.testing import CliRunner

from eventgame.cli import main
from eventgame.data.source import Malformed
from eventgame.engine import catalog
from tests.processes import FIXTURES, ROOT

SHARED = ROOT.parent / "shared"
CASE = """
format = 2
kind = "mystery"
title = "Cake"
victim = "cake"
accomplice = false
map = ["LLKK", "LLKK", "HHHH", "HHHH"]
furniture = ["c...", "....", "....", "...."]
board = ["1 on chair"]
cover = '<svg xmlns="http://www.w3.org/2000/svg"/>'
rooms = { L = "library", K = "kitchen", H = "hall" }
objects = { c = { id = "chair", blocks = false } }
names = { ada = "Ada" }
testimony = { ada = ["on chair"], ben = ["with 0 others"], cy = [] }
facts = { cake = ["not row 1"] }
pictures = { ada = '<svg xmlns="http://www.w3.org/2000/svg"/>' }
words = { culprit = "the thief", victim = "the cake", deed = "ate", deed_passive = "eaten", victim_is_person = false }
"""
OTHER_VALUES = ["a", "1", 1, 0.5, True, [], ["a"], [["a"]], {}]


def printed_schema(*args):
    return json.loads(CliRunner().invoke(main, ["schema", *args], catch_exceptions=False).stdout)


@pytest.fixture(scope="module")
def validators():
    schemas = {name: printed_schema(*[name] * bool(name)) for name in ("", "story", "case")}
    for schema in schemas.values():
        jsonschema.Draft7Validator.check_schema(schema)
    return {name: jsonschema.Draft7Validator(schema) for name, schema in schemas.items()}


def game_texts():
    """Each file that looks like a game, and each whole game in the docs. `../shared` need not be there."""
    tops = [*(ROOT / name for name in ("eventgame", "fixtures", "tests", "examples", "docs")), SHARED]
    texts = {file: file.read_text(encoding="utf-8-sig") for top in tops for file in top.rglob("*.toml")}
    for page in (ROOT / "docs").glob("*.md"):
        blocks = re.findall(r"^```toml\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        texts |= {(page, number): block for number, block in enumerate(blocks)}
    return {where: text for where, text in texts.items() if re.search("^(start|victim) =", text, re.MULTILINE)}


def tables_in(value, where=()):
    if isinstance(value, dict):
        yield where, value
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tables_in(part, (*where, key))


def changed(data, where, changes):
    table = data = copy.deepcopy(data)
    for key in where:
        table = table[key]
    table.update(changes)
    return data


def problems_of(source, data):
    try:
        catalog.find_kind("mystery" if "testimony" in data else "story").read(
            attrs.evolve(source, text=tomli_w.dumps(data))
        )
    except Malformed as error:
        return str(error)
    return ""


def test_it_takes_every_story_and_case_that_we_have(validators):
    games = {where: data for where, text in game_texts().items() if "format" in (data := tomli.loads(text))}
    games = {where: data for where, data in games.items() if "suspects" not in data}  # those are themes
    assert len(games) > 40
    for where, data in games.items():
        for name in ("", "case" if "kind" in data else "story"):
            assert [error.message[:200] for error in validators[name].iter_errors(data)] == [], where


def test_every_key_is_described(validators):
    keys = [pair for _, table in tables_in(validators[""].schema) for pair in table.get("properties", {}).items()]
    assert len(keys) > 150
    assert [name for name, key in keys if not key.get("description", "").endswith((".", "]"))] == []


@pytest.mark.parametrize("name", ["every-key.toml", "every-key-2.toml", "case"])
def test_it_agrees_with_the_reader_on_misspelt_keys_and_never_refuses_a_value_that_is_read(validators, tmp_path, name):
    (tmp_path / "case").write_text(CASE)
    source = catalog.read_source(tmp_path / name if name == "case" else FIXTURES / name)
    data, validator, tried = source.parse(), validators["case" if name == "case" else "story"], set()
    assert problems_of(source, data) == ""
    misspelt, dice = 0, random.Random(0)
    for where, table in tables_in(data):
        if "unknown key" in problems_of(source, wrong := changed(data, where, {"txet": "a"})):
            misspelt += 1
            assert not validator.is_valid(wrong), where
        sort = tuple(key for key in where[::2] if isinstance(key, str))  # leaves out most ids and places in lists
        for key in (key for key in table if (sort, key) not in tried):
            for value in dice.sample(OTHER_VALUES, 2):
                if not problems_of(source, other := changed(data, where, {key: value})):
                    assert validator.is_valid(other), (where, key, value)
        tried |= {(sort, key) for key in table}
    assert misspelt >= 3
    assert not validators[""].is_valid(changed(data, (), {"titel": "a"}))


def test_a_new_story_names_the_schema_that_is_written_beside_it(tmp_path):
    CliRunner().invoke(main, ["new", str(tmp_path / "river")], catch_exceptions=False)
    (path,) = re.match(r"#:schema (.*)\n", (tmp_path / "river.toml").read_text()).groups()
    assert json.loads((tmp_path / path).read_text()) == printed_schema("story")


def test_a_schema_is_chosen_by_its_kind_or_its_title():
    assert printed_schema("mystery") == printed_schema("case")
    assert "The schemas are: story, case." in CliRunner().invoke(main, ["schema", "cases"]).stderr
