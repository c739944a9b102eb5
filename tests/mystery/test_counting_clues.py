"""Counting clues in the case file, and in English."""

from pathlib import Path

import pytest

from eventgame.data.source import Malformed
from eventgame.mystery.case import casefile
from eventgame.mystery.play.english import english
from eventgame.testing import check_log
from tests.mystery.support import LODGE, Table, read


def lodge(board="", colonel='"on chair"'):
    text = LODGE.replace("format = 1", "format = 2").replace("accomplice = false", f"board = [{board}]")
    return text.replace('colonel = ["on chair"]', f"colonel = [{colonel}]")


@pytest.mark.parametrize(
    ("typed", "written", "said"),
    [
        ("2 on chair", "2 on chair", "Exactly two people were on a chair."),
        ("0 on chair", "0 on chair", "Nobody was on a chair."),
        (" 1  In kitchen", "1 in kitchen", "Exactly one person was in the kitchen."),
        ("not 0 in hall", "not 0 in hall", "At least one person was in the hall."),
        ("not 2 in hall", "not 2 in hall", "The number of people that were in the hall was not two."),
        ("1 empty room", "1 empty rooms", "Exactly one room was empty."),
        ("2 empty rooms", "2 empty rooms", "Exactly two rooms were empty."),
        ("0 empty rooms", "0 empty rooms", "No room was empty."),
    ],
)
def test_a_board_clue_is_read_written_and_said(typed, written, said):
    case = read(lodge(f'"{typed}"'))
    assert (casefile.tables(case)["board"], english(case).board_clues()) == ([written], [said])
    assert read(casefile.write(case)) == case


@pytest.mark.parametrize(
    ("typed", "written", "said"),
    [
        ("with 2 others", "with 2 others", "I was in a room with exactly two others."),
        ("with 1 other", "with 1 others", "I was in a room with exactly one other."),
        ("with 0 others", "with 0 others", "I was alone in the room."),
        ("Not with 1 others", "not with 1 others", "I was not in a room with exactly one other."),
    ],
)
def test_a_count_of_company_is_read_written_and_said(typed, written, said):
    case = read(lodge(colonel=f'"{typed}"'))
    assert (str(case.testimony[0][0]), english(case).sentence(case.testimony[0])) == (written, said)
    assert read(casefile.write(case)) == case


def test_a_case_with_no_counting_clue_is_written_in_format_1():
    assert casefile.write(read(lodge())) == casefile.write(read(LODGE))
    assert casefile.tables(read(LODGE))["format"] == 1
    assert "board" not in casefile.tables(read(LODGE))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lodge('"2 on chairs"'), 'board[1]: there is no object "chairs". Did you mean "chair"?'),
        (lodge('"two in hall"'), 'a count of people is a number from 0 to 12, not "two"'),
        (lodge('"-1 in hall"'), 'a count of people is a number from 0 to 12, not "-1"'),
        (lodge('"145 empty rooms"'), 'a count of empty rooms is a number from 0 to 144, not "145"'),
        (lodge('"with 2 others"'), "A claim about one person goes in [testimony] or [facts]."),
        (lodge('""'), 'Write it as "2 on OBJECT", "1 in ROOM" or "2 empty rooms".'),
        (lodge("2"), "must be a string"),
        (lodge('"0 on chair", ' * 41), "at most 40 clues"),
        (lodge().replace("board = []", 'board = "2 on chair"'), "must be a list of clues"),
        (lodge().replace("board = []", "") + 'board = ["2 on chair"]', "goes at the top of the file"),
        (lodge().replace("board = []", "") + 'board = ["not 0  In hall"]', "goes at the top of the file"),
        (lodge().replace("board = []", "") + '[words]\nboard = ["2 on chair"]', "goes at the top of the file"),
        (lodge(colonel='"with 2"'), 'Write it as "with PERSON" or "with 2 others".'),
        (lodge(colonel='"with others"'), 'Write it as "with PERSON" or "with 2 others".'),
        (lodge(colonel='"with 13 others"'), 'a count of others is a number from 0 to 12, not "13"'),
        (lodge(colonel='"with 2 people"'), 'Write it as "with PERSON" or "with 2 others".'),
        (lodge(colonel='"2 on chair"'), "Put it in board = [...]"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_a_counting_clue_gets_one_message(text, message):
    with pytest.raises(Malformed) as caught:
        read(text)
    (problem,) = str(caught.value).split("\n")
    assert message in problem


def test_the_frozen_case_with_every_sort_of_count_and_its_save_still_open():
    frozen = Path(__file__).parent / "frozen"
    saved = check_log((frozen / "counting.msgpack").read_bytes())  # which compares every event with the log's
    table = Table((frozen / "counting.toml").read_text(encoding="utf-8"))
    table.follow_hints()
    assert saved.solved
    assert saved.marks.left(table.edition.case) == table.state.marks.left(table.edition.case)
