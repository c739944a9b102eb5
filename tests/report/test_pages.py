"""Both pages, in Chromium, at a phone's width."""

import pytest

from eventgame.engine.recorder import Recorder
from tests.net.web.conftest import chromium
from tests.processes import FIXTURES, eventgame
from tests.report.matches import MARKUP, go_on, hostile_match, played
from tests.report.playtest import mystery, rules

__all__ = ["chromium"]

WITHDRAWN = FIXTURES / "withdrawn-build.msgpack"


@pytest.fixture
def opened(chromium, tmp_path):
    """Runs a command with --html and opens its page, which may raise no error, fetch nothing and not overflow."""
    page, trouble, file = chromium.new_page(viewport={"width": 360, "height": 740}), [], tmp_path / "page.html"
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_page(command, log, *args, status=0):
        if isinstance(log, Recorder):
            (tmp_path / "match.msgpack").write_bytes(log.log())
            log = tmp_path / "match.msgpack"
        assert eventgame(command, log, *args, "--html", file).returncode == status
        page.goto(file.as_uri())
        return page

    yield open_page
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert trouble == []
    page.close()


def carrying(page):
    return page.locator(".chips").last.locator("li").all_inner_texts()


def test_a_story_is_stepped_through_by_buttons_keys_slider_and_search(opened):
    page = opened("replay", FIXTURES / "carried-across-the-fix.msgpack")
    assert (page.inner_text(".scene h3"), carrying(page)) == ("Corridor", ["nothing"])
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert (page.inner_text("#frame h2"), carrying(page)) == ("Player 1 take torch", ["torch"])
    page.fill("#slider", "3")
    page.keyboard.press("ArrowRight")  # with the slider in focus, still one step
    assert page.inner_text("#position").startswith("Record 4 of 23")
    assert (page.inner_text(".scene h3"), page.locator(".new").all_inner_texts()) == ("Cellar", ["screwdriver"])
    page.keyboard.press("r")
    assert page.inner_text("p.alarm") == "The right code was refused: the lock also wants has(photograph)."
    page.fill("#search input", "LID LIFTS")
    page.keyboard.press("Enter")
    assert "steel box (open)" in page.inner_text(".scene")
    page.get_by_role("button", name="Carried to revision 3").click()
    assert "steel box (locked)" in page.inner_text(".scene")
    page.keyboard.press("End")
    assert "You have won." in page.inner_text(".told")
    page.wait_for_url("**#23")
    page.reload()
    assert page.inner_text("#position").startswith("Record 23 ")


def test_under_other_rules_it_opens_on_the_two_outcomes_side_by_side(opened):
    page = opened("replay", WITHDRAWN, "--rules", "upstairs", status=1)
    recorded, now = page.locator(".recorded"), page.locator(".now")
    assert "The lid stays down." in recorded.inner_text()
    assert "steel box (locked)" in recorded.inner_text()
    assert now.locator(".new").all_inner_texts() == ["steel box (open)", "fuse"]
    assert recorded.bounding_box()["y"] < now.bounding_box()["y"]  # an upright phone has room for only one
    page.set_viewport_size({"width": 740, "height": 360})
    assert recorded.bounding_box()["y"] == now.bounding_box()["y"]


@pytest.mark.parametrize(("log", "verdict", "last"), [("broken", "Damaged", 4), ("starts-upstairs", "Diverged", 2)])
def test_a_faulty_log_is_shown_as_far_as_it_goes(opened, log, verdict, last):
    page = opened("replay", FIXTURES / f"{log}.msgpack", status=1)
    page.keyboard.press("End")
    assert page.inner_text("#verdict").startswith(verdict)
    assert page.inner_text("#position").startswith(f"Record {last} of {last}")


def test_a_mysterys_board_follows_the_marks(opened):
    match = Recorder(mystery("easy", 1))
    while not match.replay.finished:
        go_on(match, "hint full", "apply")
    page = opened("replay", match)
    assert (page.locator(".square").count(), page.locator(".square b").count()) == (36, 0)
    page.keyboard.press("End")
    view = match.replay.view(1)
    for person in view["people"]:
        assert page.inner_text(f"[data-square={view['ending']['placement'][person['id']]}] b") == person["letter"]


def test_a_long_match_makes_a_small_page_that_draws_only_a_part(opened, tmp_path):
    page = opened("replay", played(rules("upstairs"), *["west", "east"] * 2500, "take torch"))
    assert (tmp_path / "page.html").stat().st_size < 200_000
    page.fill("#slider", "2500")
    assert page.locator("#records li").count() < 200
    page.keyboard.press("End")
    assert carrying(page) == ["torch"]


def test_the_report_leads_with_the_refusal_and_plots_the_funnel(opened):
    page = opened("report", FIXTURES, "--quiet-hours", 0)
    assert page.locator("main > section").first.get_attribute("id") == "refused"
    assert "refused its code (1903)" in page.inner_text("#refused")
    assert "broken.msgpack" in page.inner_text(".skipped")
    box = page.locator("section[id^=game]", has_text="Upstairs, revision 1").locator("li", has_text="open steel box")
    assert box.locator("i.gave_up").bounding_box()["width"] == pytest.approx(
        box.locator(".bar").first.bounding_box()["width"] / 2, abs=1
    )


@pytest.mark.parametrize("command", ["report", "replay"])
def test_markup_and_escapes_stay_text(opened, command):
    page = opened(command, hostile_match())
    for _ in range(5):
        text = page.text_content("main")
        assert MARKUP in text
        assert not set(text + page.title()) & set("\x1b\x07\x9b\u202e")
        assert page.locator("img").count() == 0
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize(
    ("log", "other_rules", "at_fault"),
    [
        (WITHDRAWN, "upstairs", "Recorded"),
        (FIXTURES / "shortest-path.msgpack", FIXTURES / "upstairs-withdrawn.toml", "Under these rules"),
    ],
)
def test_under_other_rules_the_side_that_refused_the_right_code_is_the_one_flagged(opened, log, other_rules, at_fault):
    page = opened("replay", log, "--rules", other_rules, status=1)
    assert page.locator(".at-fault .side").all_text_contents() == [at_fault]
    assert "The right code was refused" in page.inner_text(".at-fault .alarm")
    assert page.inner_text("#records [aria-current] .who").strip() == "Player 1"
