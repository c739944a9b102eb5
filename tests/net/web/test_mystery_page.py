"""Mysteries in Chromium, against a real server."""

import json
import re
import tomllib

import pytest

from eventgame.mystery.presentation import PRESENTATION
from eventgame.mystery.themes import bundled
from tests.net.web.driving import answered, button, expect, fits_its_window, join, visit
from tests.processes import JsonClient, ServerProcess, eventgame

MARKUP = "<img src=x onerror=alert(1)>"
# One id is also a property of every JavaScript object.
LODGE = f"""
format = 2
kind = "mystery"
title = "{MARKUP}"
victim = "vera"
accomplice = false
board = ["1 on chair"]
map = ["LLKK", "LLKK", "HHHH", "HHHH"]
furniture = ["c...", "...t", "....", ".h.."]
rooms = {{ L = "library", K = "kitchen", H = "hall" }}
objects = {{ c = {{ id = "chair" }}, t = {{ id = "table", blocks = true }}, h = {{ id = "harp", blocks = true }} }}
names = {{ colonel = "{MARKUP}", library = "{MARKUP}", harp = "{MARKUP}" }}
[testimony]
colonel = ["on chair"]
doctor = ["in kitchen", "not row 1"]
constructor = ["1 east of colonel"]
"""


@pytest.fixture(scope="module")
def lodge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lodge")
    (folder / "lodge.toml").write_text(LODGE)
    with ServerProcess(folder / "saves", folder / "lodge.toml") as running:
        yield running


def sit(context, server, game="mystery", **options):
    with JsonClient(server.port) as starter:
        welcome = starter.start(game, options=options)
    return join(context, server, welcome["invites"]["play"]), welcome


def sit_at_lodge(context, lodge):
    with JsonClient(lodge.port) as client:
        (game,) = client.ask(type="games")["games"]
    return sit(context, lodge, game["id"])


def square(page, name):
    return page.locator(f"[data-square={name}]")


def witness(page, person):
    return page.locator(f"[data-person={person}]")


def squares(page, selector):
    return page.locator(f".cell{selector}").evaluate_all("(cells) => cells.map((cell) => cell.dataset.square)")


def tap(page, name):
    with answered(page):
        square(page, name).tap()


def accuse(page, name):
    page.get_by_role("dialog").get_by_role("radio", name=name).check()
    button(page, "Make the accusation").click()


def test_an_easy_mystery_is_solved_by_tapping(visitor, server, tmp_path):
    eventgame("mystery", "generate", "--tier", "easy", "--seed", 3, "--out", tmp_path)
    (file,) = tmp_path.glob("*.toml")
    truth = json.loads(eventgame("mystery", "solve", file, "--json").stdout)
    page, welcome = sit(visitor(phone=True), server, tier="easy", seed=3)
    names = {person["id"]: person["name"] for person in welcome["view"]["people"]}
    expect(page.get_by_role("heading", level=1)).to_have_text(tomllib.loads(file.read_text())["title"])
    for person, where in truth["placement"].items():
        page.get_by_role("group", name="People").get_by_role("button", name=names[person]).tap()
        tap(page, where)
    assert squares(page, ":has(.token:not(.clashing))") == sorted(truth["placement"].values())
    assert fits_its_window(page)

    button(page, "Accuse").tap()
    accuse(page, next(name for person, name in names.items() if person != truth["murderer"]))
    expect(page.get_by_role("dialog")).to_contain_text("is not the murderer")
    accuse(page, names[truth["murderer"]])
    expect(page.get_by_role("heading", name="Case closed")).to_be_visible()
    expect(witness(page, truth["murderer"])).to_contain_text("the murderer")
    assert len(squares(page, ".lit:has(.token)")) == 2
    button(page, "Play again").tap()
    expect(button(page, "Accuse")).to_be_visible()


def test_the_home_page_deals_the_chosen_tier(visitor, server):
    page = visit(visitor(), server)
    page.get_by_role("radio", name="Medium").check()
    button(page, "New case").click()
    expect(page.get_by_role("gridcell")).to_have_count(49)


def test_a_hint_shows_on_the_board_and_can_be_applied(visitor, server):
    page, _ = sit(visitor(), server, tier="easy", seed=3)
    button(page, "Hint").click()
    for stage in (1, 2):
        expect(page.get_by_role("heading", name=f"Hint {stage} of 3")).to_be_visible()
        button(page, "Tell me more").click()
    expect(button(page, "Do it for me")).to_be_focused()
    hinted = squares(page, ".hinted")
    assert hinted
    with answered(page):
        button(page, "Do it for me").click()
    assert squares(page, ".hinted") == []
    assert set(hinted) <= set(squares(page, ":not(:empty)"))


SMALL_PHONE = {"phone": True, "viewport": {"width": 320, "height": 480}}


def test_a_hint_on_a_small_phone_lights_each_persons_conclusion_and_goes_with_its_premises(visitor, server):
    with JsonClient(server.port) as teammate:
        welcome = teammate.start("mystery", options={"tier": "expert", "seed": 1})
        while len((hint := teammate.type("hint full")["view"]["hint"])["conclusions"]) < 2:
            teammate.type("apply")
        page = join(visitor(**SMALL_PHONE), server, welcome["invites"]["play"])
        expect(page.locator(".stage")).to_contain_text(hint["stages"])
        expect(button(page, "Do it for me")).to_be_in_viewport(ratio=1)
        for number, conclusion in enumerate(hint["conclusions"]):
            page.get_by_role("group", name="Whose squares are lit").get_by_role("button").nth(number).tap()
            lit = {light: squares(page, f".{light}") for light in ("kept", "lost", "hinted")}
            assert lit == {"kept": conclusion["kept"], "lost": conclusion["lost"], "hinted": conclusion["squares"]}
        button(page, "Do it for me").tap()
        expect(page.locator(".stage")).to_have_count(0)
        assert square(page, "r1c1").bounding_box()["width"] >= 29
        for conclusion in hint["conclusions"]:
            (letter,) = (each["letter"] for each in welcome["view"]["people"] if each["id"] in conclusion["people"])
            expect(page.locator(".cell :is(.fresh, .token)").filter(has_text=letter).first).to_be_visible()
        button(page, "Undo").tap()
        expect(button(page, "Do it for me")).to_be_attached()
        teammate.type("clear")
        expect(page.locator(".stage, .cell:is(.kept, .lost, .hinted)")).to_have_count(0)


def test_the_first_case_is_solved_by_doing_only_what_the_page_points_at(visitor, server):
    page, used = visit(visitor(**SMALL_PHONE), server), set()
    button(page, "Learn to play").tap()
    expect(page.get_by_role("heading", name="Step 1 of 9")).to_be_visible()
    while (target := page.locator(".cued").first).inner_text() != "Accuse":
        for part in (target, page.locator(".instruction")):
            expect(part).to_be_in_viewport(ratio=0.7)
        if name := target.get_attribute("data-square"):
            tap(page, name)
            used.add(page.locator(".tools label:has(:checked) > span").inner_text())
        else:
            target.tap()
    assert used == {"Place", "Pencil", "Rule out", "Only", "Cross"}
    target.tap()
    accuse(page, "Ben")
    expect(page.get_by_role("main")).to_contain_text("Ben ate the pie in the hall")
    button(page, "Play a real case").tap()
    expect(page.get_by_role("gridcell")).to_have_count(36)


def test_a_line_is_kept_for_one_person_and_a_stroke_passes_over_whoever_is_placed(visitor, lodge):
    page, _ = sit_at_lodge(visitor(), lodge)
    witness(page, "doctor").click()
    page.get_by_role("radio", name="Only").check()
    for kept in (["r2c1", "r2c2", "r2c3"], []):
        with answered(page):
            page.locator(".ruler").get_by_text("r2").click()
        assert squares(page, ":has(.owner)") == kept
    with answered(page):
        square(page, "r3c2").press("v")
    page.get_by_role("radio", name="Cross").check()
    with answered(page):
        square(page, "r3c1").drag_to(square(page, "r3c4"))
    expect(page.locator(".status")).to_contain_text("That leaves Vera in place.")
    assert squares(page, ":has(.cross:not(.implied))") == ["r3c1", "r3c3", "r3c4"]
    assert squares(page, ":has(.token)") == ["r3c2"]


def test_a_sentence_lights_what_it_names(visitor, lodge):
    page, _ = sit_at_lodge(visitor(), lodge)
    assert squares(page, ".lit") == squares(page, ".named") == ["r1c1"]
    witness(page, "doctor").click()
    assert squares(page, ".lit") == ["r1c3", "r1c4", "r2c3"]
    assert squares(page, ".denied") == ["r1c1", "r1c2", "r1c3", "r1c4"]
    expect(page.locator(".room-name.named")).to_have_text("kitchen")
    witness(page, "constructor").click()
    assert squares(page, ".lit") == []
    expect(page.locator("li.named [data-person]")).to_have_attribute("data-person", "colonel")
    page.get_by_role("button", name="Exactly one person was on a chair.").click()
    assert squares(page, ".lit") == ["r1c1"]
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Never diagonally")


def test_marks_by_touch_and_undo(visitor, lodge):
    page, _ = sit_at_lodge(visitor(phone=True), lodge)
    page.get_by_role("radio", name="Pencil").check()
    witness(page, "doctor").tap()
    tap(page, "r1c3")
    tap(page, "r2c3")
    tap(page, "r1c3")
    assert squares(page, ":has(.pencilled)") == ["r2c3"]
    page.get_by_role("radio", name="Rule out").check()
    tap(page, "r1c4")
    assert squares(page, ":has(.ruled-out)") == ["r1c4"]
    tap(page, "r2c4")
    expect(page.locator(".status.news")).to_contain_text("Furniture is in the way")

    page.get_by_role("radio", name="Cross").check()
    stroke, finger = ["r3c1", "r3c2", "r3c3"], page.context.new_cdp_session(page)
    with answered(page):
        for name in stroke:
            box = square(page, name).bounding_box()
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            phase = "touchStart" if name == stroke[0] else "touchMove"
            finger.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert squares(page, ":has(.cross)") == stroke
    page.reload()
    with_marks = page.locator(".cell:has(.cross)")
    expect(with_marks).to_have_count(3)
    button(page, "Undo").tap()
    expect(with_marks).to_have_count(0)
    assert squares(page, ":has(.pencilled)") == ["r2c3"]


def test_marks_by_keyboard_are_told_to_a_screen_reader(visitor, lodge):
    page, _ = sit_at_lodge(visitor(), lodge)
    square(page, "r1c1").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "d", "ArrowDown", "Home", "x", "ArrowDown", "Shift+V"):
        page.keyboard.press(key)
    expect(square(page, "r4c1")).to_have_accessible_name(re.compile("pencilled for .*Vera"))
    expect(square(page, "r3c1")).to_have_accessible_name(re.compile("crossed out"))
    told = "Row 2, column 3, kitchen, wall to the south and west, .*Doctor is here"
    expect(square(page, "r2c3")).to_have_accessible_name(re.compile(told))
    page.keyboard.press("Control+z")
    expect(page.locator(".pencilled")).to_have_count(0)
    expect(square(page, "r4c1")).to_be_focused()


def test_markup_in_a_case_stays_text(visitor, lodge):
    page, welcome = sit_at_lodge(visitor(phone=True), lodge)
    with JsonClient(lodge.port) as friend:
        friend.join(welcome["invites"]["play"], name=MARKUP)
        friend.type("place colonel r1c1")
        expect(page.locator(".status")).to_contain_text(f"{MARKUP}: {MARKUP} is placed")
    for place in ("h1", ".room-names", ".testimony", ".furniture-key"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    button(page, "Accuse").tap()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert page.locator("[onerror]").count() == 0
    assert fits_its_window(page)


def test_an_expert_case_fits_a_phone_and_a_watcher_sees_the_verdicts(visitor, server):
    page, welcome = sit(visitor(phone=True), server, tier="expert", seed=7)
    watcher = visit(visitor(), server, f"#watch={welcome['invites']['watch']}")
    expect(page.get_by_role("grid")).to_be_in_viewport(ratio=1)
    assert square(page, "r9c9").bounding_box()["width"] >= 32
    assert fits_its_window(page)
    button(page, "Lie").first.tap()
    expect(button(watcher, "Lie").first).to_have_attribute("aria-pressed", "true")
    expect(button(watcher, "Accuse")).to_have_count(0)


def test_all_generated_furniture_has_a_picture():
    drawn = {path.stem for path in (PRESENTATION.pages / "furniture").glob("*.svg")}
    wanted = {piece.id for name in bundled.NAMES for piece in bundled.theme(name).furniture if not piece.picture}
    listed = re.search(r"DRAWN = (\[.*?\])", (PRESENTATION.pages / "house.js").read_text(), re.S)[1]
    assert wanted <= drawn == set(re.findall(r"\w+", listed))
