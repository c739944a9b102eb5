"""The mystery's page in Chromium: with a teammate, with a server that does not answer, and on small screens."""

import re

import pytest

from tests.mystery.support import generated
from tests.net.web.driving import LAYOUT_FAULTS, button, expect, fits_its_window, join, stop_stopwatch
from tests.processes import JsonClient, only_on_unix

TIER, SEED = "hard", 1
CASE = generated(TIER, SEED).case
# Open squares of that case. The last is in line with none of the others.
ONE, OTHER, THIRD, *_, APART = CASE.board.grid.named(CASE.board.open)
SUSPECT = CASE.people[0]  # who is in hand when the page opens
INNOCENT = next(suspect for suspect in CASE.people if suspect != generated(TIER, SEED).murderer)
TAP_ON_CHANGE = """([target, marked, count]) => {
    window.tapped = new Promise((resolve) => {
        const watch = setInterval(() => {
            if (document.querySelectorAll(marked).length !== count) return;
            clearInterval(watch);
            setTimeout(() => resolve(document.querySelector(target).click()), 150);
        }, 5);
    });
}"""


@pytest.fixture
def teammate(server):
    """The player who starts the match, over a connection of their own."""
    with JsonClient(server.port) as client:
        client.welcome = client.start("mystery", name="Ann", options={"tier": TIER, "seed": SEED})
        yield client


@pytest.fixture
def sit(visitor, server, teammate):
    return lambda **device: join(visitor(**device), server, teammate.welcome["invites"]["play"])


def square(page, name):
    return page.locator(f"[data-square={name}]")


def in_words(name):
    return "row {}, column {}".format(*re.findall(r"\d+", name))


def take_up(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def settle(*pages):
    for page in pages:
        expect(page.locator(".mystery .pending")).to_have_count(0)


def murderer():
    return generated(TIER, SEED).murderer


def test_a_tap_just_after_a_teammates_does_what_was_meant_for_every_sort_of_mark(sit):
    first, second = sit(), sit()
    stop_stopwatch(second)

    def both_tap(target, marked, count):
        """The second player's finger lands after the first player's change has reached their screen."""
        second.evaluate(TAP_ON_CHANGE, [target, marked, count])
        first.locator(target).first.click()
        second.evaluate("window.tapped")
        settle(first, second)
        expect(second.locator(".status")).to_have_text("A teammate had just done the same.")
        for page in (first, second):
            expect(page.locator(marked)).to_have_count(count)

    for tool, name, mark in (
        ("Pencil", ONE, ".note"),
        ("Rule out", OTHER, ".ruled-out"),
        ("Place", APART, ".token"),
        ("Cross", ONE, ".cross:not(.implied)"),
    ):
        take_up(first, tool)
        take_up(second, tool)
        for count in (1, 0) if tool != "Pencil" else (1,):
            both_tap(f"[data-square={name}]", f"[data-square={name}] {mark}", count)
    for verdict in (".verdicts .honest", ".verdicts .liar"):
        both_tap(verdict, f"{verdict}[aria-pressed=true]", 1)
    # Rubbing out the cross twice spared the pencil mark beneath it.
    expect(square(second, ONE).locator(".pencilled")).to_have_count(1)


def test_a_teammates_mark_comes_off_once_it_has_been_seen(sit, teammate):
    page = sit()
    take_up(page, "Cross")
    teammate.type(f"cross {ONE}")
    expect(square(page, ONE).locator(".cross")).to_have_count(1)
    stop_stopwatch(page, after_seconds=2)
    square(page, ONE).click()
    expect(page.locator(".status")).to_have_text(f"Erased the cross on {in_words(ONE)}.")


@only_on_unix
def test_unanswered_marks_are_pending_and_two_erasers_take_off_one_layer(sit, server, teammate):
    teammate.type(f"pencil {SUSPECT} {ONE}")
    teammate.type(f"cross {ONE}")
    pages = sit(), sit()
    with server.hung():
        for page in pages:
            take_up(page, "Erase")
            square(page, ONE).click()
            expect(square(page, ONE)).to_have_accessible_name(re.compile("pencilled .* waiting for the server"))
        take_up(page, "Place")
        square(page, OTHER).click()
        square(page, THIRD).click()
        expect(page.locator(".cell.pending:has(.token)")).to_have_attribute("data-square", THIRD)
        button(page, "Lie").first.click()
        expect(page.locator(".liar.pending")).to_have_attribute("aria-pressed", "true")
        button(page, "Hint").click(click_count=3)
        expect(button(page, "Hint")).to_have_class(re.compile("pending"))
    settle(*pages)
    expect(page.get_by_role("heading", name="Hint 1 of 3")).to_be_visible()
    with JsonClient(server.port) as latecomer:
        marks = latecomer.join(teammate.welcome["invites"]["play"])["view"]["marks"]
    assert (marks["crossed"], marks["pencilled"], marks["placed"]) == ([], {SUSPECT: [ONE]}, {SUSPECT: THIRD})


@only_on_unix
def test_an_unanswered_accusation_waits_and_is_struck_through_only_when_wrong(sit, server):
    page = sit()
    choice = page.locator(f".suspects label:has([value={INNOCENT}])")
    button(page, "Accuse").click()
    choice.click()
    with server.hung():
        button(page, "Make the accusation").click()
        page.keyboard.press("Escape")
        expect(page.locator(f"[data-person={INNOCENT}]")).to_contain_text("waiting for the answer")
        button(page, "Accuse").click()
        expect(page.get_by_role("dialog")).to_contain_text("Waiting for the answer")
        expect(choice).to_have_css("text-decoration-line", "none")
    expect(choice).to_have_css("text-decoration-line", "line-through")
    expect(page.get_by_role("dialog")).to_contain_text("is not the murderer")


def test_undo_and_redo_are_my_own_and_clearing_asks_first(sit, teammate):
    page = sit(phone=True, viewport={"width": 320, "height": 480})
    crossed = page.locator(".cell:has(.cross:not(.implied))")
    take_up(page, "Cross")
    square(page, ONE).tap()
    settle(page)
    teammate.type(f"cross {OTHER}")
    expect(crossed).to_have_count(2)
    assert not overlap(page.locator(".status.news").bounding_box(), button(page, "Hint").bounding_box())
    button(page, "Undo").tap()
    expect(page.locator(".status.news")).to_have_text(f"Undone: took off the cross on {in_words(ONE)}.")
    expect(crossed).to_have_attribute("data-square", OTHER)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").tap()
    expect(crossed).to_have_count(2)
    for answer, left in (("Keep them", 2), ("Clear them", 0)):
        button(page, "Clear every mark").tap()
        button(page, answer).tap()
        settle(page)
        expect(crossed).to_have_count(left)
    square(page, ONE).focus()
    for key, left in (("Control+z", 2), ("Control+Shift+Z", 0)):
        page.keyboard.press(key)
        expect(crossed).to_have_count(left)


def test_a_teammate_moves_neither_my_dialog_nor_my_reading_and_i_play_again_at_the_same_tier(sit, teammate):
    page = sit(phone=True)
    reading = page.locator(".testimony li").nth(4)
    reading.evaluate("(item) => item.scrollIntoView()")
    before = reading.bounding_box()["y"]
    button(page, "Accuse").tap()
    choice = page.locator(f".suspects [value={murderer()}]")
    choice.check()
    for command, news in (
        (f"cross {ONE}", "Crossed out"),
        ("hint full", "A hint"),
        (f"accuse {INNOCENT}", "not the murderer"),
        (f"accuse {murderer()}", "solved"),
    ):
        teammate.send(type="command", text=command)
        expect(page.locator(".status")).to_contain_text(news)
        assert reading.bounding_box()["y"] == pytest.approx(before, abs=2), command
        expect(choice).to_be_checked()
    assert not overlap(page.locator(".status").bounding_box(), page.locator(".file").bounding_box())
    expect(page.get_by_role("dialog")).to_contain_text("A teammate has solved the case")
    page.keyboard.press("Escape")
    button(page, "Solution").tap()
    expect(page.get_by_role("heading", name="Case closed")).to_be_in_viewport()
    button(page, "Play again").tap()
    expect(button(page, "Accuse")).to_be_visible()
    expect(page.get_by_role("gridcell")).to_have_count(64)


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)


def test_every_size_of_screen_has_the_plan_and_hint_in_sight_and_targets_for_a_finger(sit):
    page = sit(phone=True)
    button(page, "Hint").tap()
    expect(button(page, "Tell me more")).to_be_visible()
    page.get_by_text("Transcript and typed commands").tap()
    page.locator(".file").evaluate("(pane) => pane.scrollTo(0, 0)")
    for width, height in ((375, 553), (320, 480), (740, 330), (390, 720), (900, 600), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (page.get_by_role("grid"), button(page, "Undo"), button(page, "Hint"), button(page, "Accuse")):
            expect(part).to_be_in_viewport(ratio=0.999)
        assert fits_its_window(page), (width, height)
        assert page.locator(".file").bounding_box()["height"] >= 80
        assert page.evaluate(LAYOUT_FAULTS) == []
        expect(page.locator(".file.more-below")).to_have_count(1)
