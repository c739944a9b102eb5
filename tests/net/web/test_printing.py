"""A mystery's sheets, as Chromium prints them."""

import subprocess

import attrs
import pytest

from eventgame.data.source import Source
from eventgame.mystery.case import casefile
from eventgame.mystery.commands import sheet
from eventgame.mystery.generator.generate import generate
from eventgame.mystery.play.english import english
from eventgame.mystery.themes import bundled
from eventgame.mystery.themes.themefile import MAX_NAME_CHARACTERS
from tests.mystery.support import generated
from tests.processes import need_program


def longest(prefix):
    return [f"{letter}{prefix} Wolfeschlegelsteinhausenberger"[:MAX_NAME_CHARACTERS] for letter in "ABCDEFGH"]


LONG = f'based_on = "cake"\ncase_titles = ["{"Crumbs " * 17}"]\nsuspects = {longest("na")}\nrooms = {longest(" room")}'


@pytest.fixture
def printed(visitor):
    """Gives the text of each page."""
    program, page = need_program("pdftotext"), visitor().new_page()

    def pages(sheets, paper, **more):
        page.set_content(sheet.page(sheets, **more))
        text = subprocess.run([program, "-", "-"], input=page.pdf(format=paper), capture_output=True, check=True).stdout
        return [" ".join(each.split()) for each in text.decode().split("\f")[:-1]]

    return pages


@pytest.fixture(scope="module")
def sheets():
    long = bundled.read(Source("long.toml", LONG))
    expert = generated("expert", 1)
    made = [(expert.case, expert.solution), generate("expert", 1, long), generate("hard", 1, long)]
    counting = casefile.tables(made[2][0]) | {"format": 2, "board": ["not 7 empty rooms", "not 6 empty rooms"]}
    made[2] = (casefile.from_tables(counting), made[2][1])
    return [sheet.Sheet(case, solution, f"Case {number}") for number, (case, solution) in enumerate(made, 1)]


def leaves_with(pages, words):
    return {number // 2 for number, text in enumerate(pages) if words in text}


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_case_fills_one_page_and_shares_no_leaf_with_an_answer(printed, sheets, paper):
    for count in (2, 3):
        pages = printed(sheets[:count], paper)
        assert len(pages) == 2 * count + 1
        assert all(f"Case {number}" in pages[number - 1] for number in range(1, count + 1))
        assert not leaves_with(pages, "The answer") & leaves_with(pages, "The rules")
    assert all(clue in pages[2] for clue in english(sheets[2].case).board_clues())
    assert len(printed(sheets, paper, with_answers=False)) == 3


def test_a_case_that_runs_on_to_a_second_page_is_whole_and_still_has_no_answer_behind_it(printed, sheets):
    case = sheets[1].case
    wordy = attrs.evolve(case, facts=(tuple(claim for said in case.testimony[:5] for claim in said),) * 9)
    for before in ([], sheets[:1]):
        pages = printed([*before, attrs.evolve(sheets[1], case=wordy)], "Letter")
        blank = next(number for number, text in enumerate(pages) if "This page is blank" in text)
        assert blank > len(before) + 1
        assert "one row north is still possible" in pages[blank - 1]
        assert min(leaves_with(pages, "The answer")) > (blank - 1) // 2
