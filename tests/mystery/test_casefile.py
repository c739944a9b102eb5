import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.data.source import Malformed
from eventgame.mystery.case import casefile
from eventgame.mystery.play.english import english
from eventgame.mystery.solver.gate import Finding, examine
from tests.mystery import plain
from tests.mystery.support import LODGE, read


def problems(text):
    with pytest.raises(Malformed) as caught:
        read(text)
    return str(caught.value).split("\n")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("in kitchen", "in kichen", 14, 'testimony.doctor[1]: there is no room "kichen". Did you mean "kitchen"?'),
        ("on chair", "on chiar", 13, 'there is no object "chiar". Did you mean "chair"?'),
        ("of colonel", "of Colonel", 15, 'there is no person "Colonel". Did you mean "colonel"?'),
        ("1 east", "1 easst", 15, 'there is no side "easst". Did you mean "east"?'),
        ("1 east", "4 east", 15, 'a distance is a number from 1 to 3, not "4"'),
        ("of colonel", "of curator", 15, "relates curator to curator"),
        ("not row 1", "row 0", 18, 'a row is a number from 1 to 4, not "0"'),
        ("not row 1", "squares r5c1", 18, 'there is no square "r5c1"'),
        ("not row 1", "not " * 9 + "wall", 18, 'may begin with "not" at most 8 times'),
        ("not row 1", "not " * 9999 + "wall", 18, "at most 1,200 characters"),
        ("not row 1", "", 18, "a claim cannot be empty"),
        ("on chair", "besides chair", 13, 'is not a claim. Did you mean "beside"?'),
        ("on chair", "on chair and row 1", 13, "Write each part as a string of its own"),
        ('["on chair"]', '"on chair"', 13, "must be a list of claims"),
        ('["on chair"]', "[" + '"wall", ' * 13 + "]", 13, "at most 12 claims"),
        ("vera = [", "vara = [", 18, 'there is no person "vara". Did you mean "vera"?'),
        ('doctor = ["in kitchen"]', "", 12, "has 3 suspects, not 2"),
        ("[facts]\nvera", "vera", 17, "the victim does not testify"),
        ("accomplice = false", "acomplice = false", 5, 'Did you mean "accomplice"?'),
        ("accomplice = false", 'accomplice = "doctor"', 5, "must be true or false, not a string"),
        ('title = "Four at the Lodge"', "", 1, 'the key "title" is missing'),
        ("Four at", "\\u001b[2J", 3, "no control codes"),
        ("format = 1", "format = 3", 1, "reads only formats 1 and 2"),
        ("on chair", "not with 1 other", 13, "is not in format 1. Write format = 2 at the top"),
        ("accomplice = false", 'board = ["1 on chair"]', 5, "is not in format 1. Write format = 2 at the top"),
        ('"mystery"', '"story"', 2, "this is not a case"),
        ('["LLKK", "LLKK"', '["LLKK", "LLK"', 6, "map[2]: a board of 4 rows has 4 columns, not 3"),
        ('["LLKK", "LLKK"', '["LLKK", "LlKK"', 6, '"l" in column 2 is not in [rooms]. Did you mean "L"?'),
        ('["LLKK", "LLKK",', '["LLKK",', 6, "a board has 4 to 12 rows, not 3"),
        ('"c...", ', "", 7, "must have 4 rows, as the map has, not 3"),
        ('H = "hall"', 'H = "kitchen"', 8, '"kitchen" is already the id of "K"'),
        ('"hall"', '"great hall"', 8, '"great hall" is not an id'),
        ("blocks", "block", 9, 'Did you mean "blocks"?'),
        ('{ id = "chair" }', '"chair"', 9, "must be a table such as"),
        ('colonel = "the', 'colonol = "the', 10, 'Did you mean "colonel"?'),
    ],
)
def test_a_mistake_gets_one_message_with_its_line(old, new, line, message):
    (problem,) = problems(LODGE.replace(old, new))
    assert problem.startswith(f"case.toml:{line}: ")
    assert message in problem


def test_all_mistakes_are_reported_at_once():
    text = LODGE.replace("in kitchen", "in kichen").replace("row 1", "row 9").replace('"c..."', '"z..."')
    assert [problem.split(":")[1] for problem in problems(text)] == ["7", "14", "18"]


def test_what_may_be_left_out_or_spelled_loosely():
    keys = ("accomplice", "furniture", "objects", "names")
    bare = "\n".join(line for line in LODGE.split("\n") if not line.startswith(keys))
    case = read(bare.replace("on chair", " Not  NOT squares R1C1"))
    assert str(case.testimony[0][0]) == "squares r1c1"
    assert (case.accomplice, case.board.open.bit_count()) == (False, 16)


def test_a_written_case_reads_back_the_same():
    odd = read(LODGE.replace("the Colonel", '\\"Cöl\\" \\\\ 🕵').replace("doctor", '"médecin"'))
    for case in [odd, *(plain.planted(seed, 4 + seed % 9, claims=4)[1] for seed in range(20))]:
        assert read(casefile.write(case)) == case


def test_the_example_is_fair():
    assert examine(read(LODGE)).finding is Finding.FAIR


@pytest.mark.parametrize(
    ("claims", "said"),
    [
        ('"in library", "1 north of doctor"', "I was in the library and exactly one row north of Doctor."),
        ('"not wall east", "alone"', "I was not against an east wall, and I was alone in the room."),
        (
            '"wall", "half west", "only on chair"',
            "I was against a wall, in the western half and the only one on a chair.",
        ),
        ('"west of vera", "alone with curator"', "I was further west than Vera and alone with Curator."),
    ],
)
def test_testimony_in_english(claims, said):
    case = read(LODGE.replace('"on chair"', claims))
    assert english(case).sentence(case.testimony[0]) == said


WORDS = st.sampled_from(["not", "in", "hall", "row", "3", "²", "of", "east", "alone", "with", "vera", "squares", "L"])
TEXT = st.text(max_size=5) | st.lists(WORDS, max_size=4).map(" ".join)
VALUES = st.recursive(
    TEXT | st.integers() | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.integers(), VALUES)
def test_any_value_anywhere_is_read_or_is_malformed(seed, value):
    chance, tables = random.Random(seed), casefile.tables(read(LODGE))
    holder, key = tables, chance.choice(list(tables))
    while isinstance(inner := holder[key], dict | list) and inner and chance.random() < 0.7:
        holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    holder[key] = value
    try:
        case = casefile.from_tables(tables)
    except Malformed as error:
        messages = [problem.message for problem in error.problems]
    else:
        assert read(casefile.write(case)) == case
        return
    assert messages
    assert all(message.isprintable() for message in messages)
