"""A format 2 story in Chromium: close-ups, locks, the notebook, sound and hints."""

import re

import pytest

from tests.net.web.driving import (
    LAYOUT_FAULTS,
    SMALL_SCREENS,
    address,
    answered,
    button,
    expect,
    invite,
    say,
    shelf,
    start,
    transcript,
    visit,
)
from tests.net.web.workshop import MILLISECONDS, write_workshop
from tests.processes import JsonClient, ServerProcess

pytestmark = pytest.mark.long

RECORD_SOUNDS = """
window.played = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
    played.push(Math.round(this.buffer.duration * 1000));
    start.apply(this, when);
};
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    story = write_workshop(tmp_path_factory.mktemp("workshop"))
    with ServerProcess(tmp_path_factory.mktemp("saves"), story, "--unchecked") as running:
        yield running
        assert "Traceback" not in running.stderr


@pytest.fixture
def page(visitor, server):
    context = visitor(phone=True)
    context.add_init_script(RECORD_SOUNDS)
    return start(context, server, "Workshop")


def dialog(page, name):
    return page.get_by_role("dialog", name=name, exact=True)


def look_at(page, thing):
    with answered(page):
        page.locator(f".chip[data-key='thing {thing}']").click()
    expect(page.locator(".close-up:not(.loading)")).to_be_visible()
    return dialog(page, thing.capitalize())


def press(within, *names):
    for name in names:
        button(within, name).click()


def leave(within):
    within.locator("header").get_by_role("button", name="Close").click()
    expect(within).to_have_count(0)


def expect_open(page, thing):
    expect(page.locator(f".chip[data-key='thing {thing}']")).to_have_text(f"{thing} open")


def expect_played(page, *names):
    lengths = sorted(MILLISECONDS[name] for name in names)
    for _ in range(100):
        if sorted(page.evaluate("played")) == lengths:
            return
        page.wait_for_timeout(100)
    assert sorted(page.evaluate("played")) == lengths


def test_the_home_page_shows_a_storys_own_cover_author_and_blurb(visitor, server):
    card = visit(visitor(), server).get_by_role("form", name="Workshop")
    expect(card).to_contain_text("By A. TesterOne lock of every sort.")
    expect(card.locator("img")).to_have_attribute("src", re.compile(r"^pictures/\w{64}\.svg$"))
    expect(card.locator("img")).to_have_js_property("naturalWidth", 200)


def test_the_picture_is_as_wide_as_the_phone_and_changes_as_the_room_does(page):
    picture = page.get_by_role("img", name="A bench under a window.").bounding_box()
    coin = page.get_by_role("img", name="A gold coin.").bounding_box()
    assert picture["width"] == pytest.approx(page.viewport_size["width"], abs=1)
    assert coin["width"] == pytest.approx(picture["width"] / 10, abs=1)
    assert coin["x"] + coin["width"] / 2 == pytest.approx(picture["width"] * 0.6, abs=1)
    expect(transcript(page).locator("p:not(.unseen)", has_text="A bench under")).to_have_count(0)

    page.locator(".marker", has_text="lamp").tap()
    lamp = dialog(page, "Lamp")
    expect(lamp.get_by_role("img", name="An unlit lamp.")).to_be_visible()
    press(lamp, "Push")
    expect(lamp.get_by_role("img", name="A lit lamp.")).to_be_visible()
    expect(lamp).to_contain_text(re.compile("It is burning.*The switch clicks."))
    leave(lamp)
    layer = page.locator(".scene .picture-layers img").bounding_box()
    assert (layer["x"], layer["width"]) == pytest.approx((picture["width"] * 0.1, picture["width"] * 0.3), abs=1)

    page.locator(".marker", has_text="north").tap()
    expect(page.locator(".scene:not(.pictured)")).to_contain_text("Yard")
    press(look_at(page, "gate"), "Open")
    ending = dialog(page, "The end. You have won.")
    expect(ending.get_by_role("img", name="The open road.")).to_be_visible()
    press(ending, "Continue")
    expect(page.locator(".scene").get_by_role("img", name="The open road.")).to_be_visible()
    expect(button(page, "Play again")).to_be_visible()


def test_a_tap_takes_a_loose_thing_which_can_then_be_put_down_or_used(page):
    page.locator(".marker", has_text="coin").tap()
    expect(dialog(page, "Coin").get_by_role("status")).to_have_text("You take the coin.")
    leave(dialog(page, "Coin"))
    expect(button(shelf(page, "Held"), "coin").locator("img")).to_be_visible()
    expect(page.get_by_role("img", name="A gold coin.")).to_have_count(0)

    board = look_at(page, "shelf")
    press(shelf(board, "Put on it"), "coin")
    press(shelf(board, "On it"), "coin")
    expect(dialog(page, "Coin")).to_contain_text("It has two heads.")
    press(page, "Back to: shelf", "Take: coin")
    leave(board)

    press(look_at(page, "coin"), "Use on…")
    expect(page.get_by_text("Use coin on what?")).to_be_visible()
    press(page, "parrot")
    expect(page.get_by_role("dialog").get_by_role("img", name="A map of the yard.")).to_be_visible()


def test_a_drawer_opens_shows_what_is_in_it_and_closes(page):
    drawer = look_at(page, "drawer")
    press(drawer, "Open")
    expect(button(drawer, "Take: pencil")).to_be_visible()
    press(shelf(drawer, "Verbs"), "Close")
    expect(button(drawer, "Take: pencil")).to_have_count(0)


def test_topics_are_tapped_or_typed(page):
    parrot = look_at(page, "parrot")
    expect(shelf(parrot, "Ask about").get_by_role("button")).to_have_text(["the weather"])
    press(parrot, "the weather")
    expect(parrot.get_by_role("status")).to_have_text("'Wet!'")
    parrot.get_by_label("Ask about something else").fill("treasure")
    page.keyboard.press("Enter")
    expect(parrot.get_by_role("status")).to_have_text("'Under the floor!'")


CLICKS = {
    "safe": ["1", "9", "7", "Delete", "0", "3"],
    "telephone": ["*", "1", "2", "#"],
    "scales": ["Minus", "2", "Decimal point", "5"],
    "padlock": ["up", "up", "down", "Delete", "left"],
    "paintbox": ["red", "blue"],
    "chimes": ["E", "C"],
    "till": ["heads", "tails"],
    "cryptex": ["Turn dial 1 forward", "Turn dial 2 back", "Turn dial 3 forward"],
}
KEYS = {
    "safe": [*"1903"],
    "telephone": [*"*12#"],
    "scales": [*"-2.5"],
    "diary": [*"a rather long password"],
    "padlock": ["ArrowUp", "ArrowUp", "ArrowDown", "Backspace", "ArrowLeft"],
    "paintbox": [*"rb"],
    "chimes": [*"ec"],
    "cryptex": ["ArrowUp", "ArrowRight", "3", "ArrowUp"],
}


def test_every_lock_opens_by_clicks_and_enter_then_adds_no_press(page):
    for thing, names in CLICKS.items():
        close_up = look_at(page, thing)
        press(close_up, *names)
        page.keyboard.press("Enter")
        expect_open(page, thing)
        expect(close_up.locator(".lock")).to_have_count(0)
        page.keyboard.press("Escape")


def test_every_lock_opens_by_keyboard(visitor, server):
    page = start(visitor(), server, "Workshop")
    for thing, keys in KEYS.items():
        button(shelf(page, "Here"), thing).press("Enter")
        expect(page.locator(".lock")).to_be_visible()
        for key in (*keys, "Enter"):
            page.keyboard.press(key)
        expect_open(page, thing)
        page.keyboard.press("Escape")
        expect(button(shelf(page, "Here"), f"{thing} open")).to_be_focused()


def test_a_dial_is_dragged_and_says_where_it_stands_and_its_code_can_be_typed(page):
    cryptex = look_at(page, "cryptex")
    dial = cryptex.get_by_role("spinbutton", name="Dial 1")
    box = dial.bounding_box()
    dial.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2 + 35, steps=5)
    page.mouse.up()
    expect(dial).to_have_attribute("aria-valuetext", "moon")
    with answered(page):
        press(cryptex, "Enter")
    expect(dial).to_have_attribute("aria-valuetext", "moon")
    press(cryptex, "Type it instead")
    page.keyboard.type("moon 3 b\n")
    expect_open(page, "cryptex")


def test_a_wrong_code_with_effects_is_wrong_and_a_wait_is_counted_down(page):
    telephone = look_at(page, "telephone")
    for _ in range(2):
        with answered(page):
            press(telephone, "7", "Enter")
        expect(telephone.get_by_label("Code")).to_have_value("")
    expect(telephone.get_by_role("status")).to_contain_text("It shocks you.")
    expect(telephone.get_by_role("timer")).to_have_text("Try again in 1 s.")
    expect(telephone.get_by_role("timer")).to_be_empty()


def test_the_notebook_is_read_at_a_lock_and_outlasts_a_reload(page):
    letter = "SAFE    1 9 0 3\n\n  <b>burn this</b>"
    assert look_at(page, "letter").locator("pre").inner_text() == letter
    leave(dialog(page, "Letter"))
    page.reload()
    assert transcript(page).locator("pre").inner_text() == letter
    assert transcript(page).inner_text().count("burn this") == 1

    safe = look_at(page, "safe")
    press(safe, "1", "9", "Notebook")
    notebook = dialog(page, "Notebook")
    expect(notebook.get_by_role("listitem")).to_have_count(2)
    press(notebook, "Letter")
    assert notebook.locator("pre").inner_text() == letter
    press(notebook, "Keep beside the lock")
    expect(safe.locator("pre")).to_be_in_viewport()
    expect(safe.get_by_label("Code")).to_have_value("19")
    leave(safe)
    press(look_at(page, "safe"), "0", "3", "Enter")
    expect(safe.get_by_role("status")).to_have_text("The safe swings open.")
    expect(safe).to_contain_text("It is green")


def test_a_close_up_and_a_document_zoom(page):
    for thing, lens, content in (("safe", "picture", ".picture"), ("letter", "document", "pre")):
        press(look_at(page, thing), f"Zoom in on the {lens}")
        shown = page.locator(f".zoom {content}")
        width = shown.bounding_box()["width"]
        expect(shown).to_be_in_viewport(ratio=0.99)
        press(page, "Zoom in")
        page.keyboard.press("+")
        assert shown.bounding_box()["width"] == pytest.approx(width * 2.25, rel=0.05)
        leave(page.locator(".zoom"))
        leave(page.locator(".close-up"))


def test_two_fingers_zoom_and_one_drags(page):
    press(page, "Zoom in on the room")
    shown, screen = page.locator(".zoom .picture"), page.context.new_cdp_session(page)

    def gesture(*steps):
        for kind, places in zip(("touchStart", "touchMove", "touchEnd"), (*steps, []), strict=True):
            fingers = [{"id": number, "x": x, "y": 350} for number, x in enumerate(places)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        return shown.bounding_box()

    before = shown.bounding_box()
    pinched = gesture([150, 200], [150, 250])
    assert pinched["width"] == pytest.approx(before["width"] * 2, rel=0.02)
    assert gesture([200], [140])["x"] == pytest.approx(pinched["x"] - 60, abs=1)


def test_sounds_play_with_captions_but_not_when_muted_or_caught_up_on(page):
    expect(transcript(page)).to_contain_text("♪ Rain on the roof")
    expect_played(page, "rain")
    bell = look_at(page, "bell")
    expect_played(page, "rain", "bell")
    press(bell, "Play the sound: Two short rings")
    expect_played(page, "rain", "bell", "bell")
    leave(bell)
    chimes = look_at(page, "chimes")
    press(chimes, "D")
    expect(chimes).to_contain_text("A middle note")
    expect_played(page, "rain", "bell", "bell", "d")
    leave(chimes)

    page.reload()
    expect(transcript(page)).to_contain_text("examine chimes")
    say(page, "push lamp")
    expect_played(page, "rain", "click")
    press(page, "Mute the sound")
    page.reload()
    expect(button(page, "Mute the sound")).to_have_attribute("aria-pressed", "true")
    expect(transcript(page)).to_contain_text("The switch clicks.")
    say(page, "push lamp")
    expect(button(transcript(page), "Play the sound: A click")).to_have_count(2)
    press(page, "Mute the sound")
    expect_played(page, "rain")


def test_a_sound_is_served_by_its_digest(visitor, server):
    with JsonClient(server.port) as client:
        name = client.start("workshop")["view"]["room"]["ambience"]["sound"]
    requests = visitor().request
    assert requests.get(address(server, f"sounds/{name}")).headers["content-type"] == "audio/wav"
    assert requests.get(address(server, f"pictures/{name}")).status == 404


def test_a_hint_asks_for_its_topic(page):
    press(page, "Hint")
    hints = dialog(page, "Hint")
    press(hints, "The safe")
    expect(hints.get_by_role("status")).to_contain_text("Read the letter.")
    press(hints, "Tell me more")
    expect(hints.get_by_role("status")).to_contain_text("Enter 1903.")
    expect(button(hints, "Tell me more")).to_have_count(0)
    press(hints, "Choose another topic", "The padlock")
    expect(hints.get_by_role("status")).to_contain_text("Start by going up.")


def test_a_teammates_moves_leave_my_close_up_and_my_code_alone(page, server):
    with JsonClient(server.port) as friend:
        friend.join(invite(page, "play"), name="Grace")
        expect(transcript(page)).to_contain_text("Grace")
        safe = look_at(page, "safe")
        press(safe, "1", "9")
        for line in ("take coin", "examine bell", "north"):
            friend.type(line)
        expect(safe).to_contain_text("This is out of reach now.")
        friend.type("south")
        expect(safe).not_to_contain_text("This is out of reach now.")
        expect(safe.get_by_label("Code")).to_have_value("19")
        expect(button(safe, "9")).to_be_focused()
        assert MILLISECONDS["bell"] not in page.evaluate("played")
        friend.type("enter 1903 on safe")
        expect(safe.get_by_role("status")).to_contain_text(re.compile("Grace.*The safe swings open."))


def test_a_watcher_sees_the_close_ups_and_reads_the_notebook(page, visitor, server):
    watcher = visit(visitor(), server, f"#watch={invite(page, 'watch')}")
    expect(watcher.get_by_role("img", name="A gold coin.")).to_be_visible()
    look_at(page, "lamp")
    expect(transcript(watcher).get_by_role("img", name="An unlit lamp.")).to_be_visible()
    expect(watcher.locator(".marker, dialog, .chip:enabled")).to_have_count(0)
    press(watcher, "Notebook", "Lamp")
    expect(dialog(watcher, "Notebook")).to_contain_text("It is cold.")


@pytest.mark.parametrize(("width", "height"), SMALL_SCREENS)
def test_a_small_screen_has_everything_in_sight_and_large_enough_to_tap(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for name in ("Hint", "Notebook"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    assert page.evaluate(LAYOUT_FAULTS) == []

    page.locator(".tray").get_by_role("button", name="more").click()
    expect(shelf(page, "Here").locator(".chip").nth(4)).to_be_in_viewport(ratio=1)
    assert page.evaluate(LAYOUT_FAULTS) == []
    for thing in ("safe", "scales", "padlock", "cryptex"):
        close_up = look_at(page, thing)
        expect(close_up).not_to_contain_text("enter CODE")
        expect(page.locator(".tray.unfolded")).to_have_count(0)
        for part in close_up.locator(".display, .wheel, .key").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(LAYOUT_FAULTS) == []
        leave(close_up)
