"""An author's loop in `eventgame dev`, in a real browser."""

import re

import pytest

from eventgame.story import prover
from eventgame.story.dev import files
from tests.net.web.driving import button, expect, fits_its_window
from tests.net.web.test_accessibility import audit, axe_source  # noqa: F401
from tests.processes import eventually
from tests.story.dev.authoring import PICTURE, new_story
from tests.story.dev.process import DevProcess, edit

COLOUR_OF_PICTURE = """async (image) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    await image.decode();
    context.drawImage(image, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data];
}"""


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def copied(page, what):
    button(page, f"Copy the {what}").click()
    expect(page.get_by_role("tabpanel").get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_from_a_broken_file_to_a_story_with_a_spot_and_a_test(visitor, audit, tmp_path):  # noqa: F811
    path = new_story(tmp_path)
    edit(path, 'start = "study"', 'start = "<b>study"')
    with DevProcess(path) as dev:
        page = visitor(permissions=["clipboard-read", "clipboard-write"]).new_page()
        page.goto(dev.address)
        game, errors = page.frame_locator("iframe"), page.get_by_role("group", name="Errors")
        log, line = game.get_by_role("log"), game.get_by_label("Type a command")
        number = path.read_text().split("\n").index('start = "<b>study"') + 1
        expect(errors).to_contain_text(f"study.toml:{number} ")
        expect(errors).to_contain_text('start = "<b>study"')
        audit(page, "errors")

        # A save keeps the game, the open close-up and what was being typed.
        edit(path, "<b>", "")
        line.fill("light lamp")
        line.press("Enter")
        expect(log).to_contain_text("flickers on")
        line.fill("enter")
        button(game, "lamp").click()
        pin = re.search(r"\d{4}", game.get_by_role("dialog").get_by_text("Four figures").inner_text())[0]
        edit(path, "green shade", "yellow shade")
        expect(game.get_by_role("dialog")).to_contain_text(f"yellow shade: {pin}")
        expect(line).to_have_value("enter")
        button(game, "Close").click()
        expect(tab(page, "State").get_by_role("row", name="pin")).to_contain_text(pin)
        audit(page, "state")

        old_address = (picture := game.locator(".scene .picture-base img").last).get_attribute("src")
        (tmp_path / "study.svg").write_text(PICTURE.replace("teal", "red"))
        expect(picture).not_to_have_attribute("src", old_address)
        assert picture.evaluate(COLOUR_OF_PICTURE) == [255, 0, 0, 255]

        # A finding is played up to, and stepped back from.
        edit(path, 'do = ["lamp_lit = true"]', 'do = ["lamp_lit = true", "move key to nowhere"]')
        proof = tab(page, "Proof")
        button(proof.get_by_role("listitem").filter(has_text="softlock"), "Play up to it").click()
        expect(log.locator(".echo")).to_have_text(["light lamp"])
        audit(page, "findings")
        button(page, "Step back").click()
        expect(log).not_to_contain_text("flickers on")
        edit(path, ', "move key to nowhere"', "")
        expect(proof).to_contain_text("Proved")

        # The charts, by keyboard.
        page.get_by_role("tab", name="Proof").press("ArrowRight")
        page.get_by_role("tabpanel").get_by_role("button", name="Garden").press("Enter")
        expect(log).to_contain_text("You are away")
        audit(page, "rooms")
        tab(page, "Puzzles").get_by_role("button", name="get brass key").press("Enter")
        expect(log.locator(".echo").last).to_have_text("take key")
        audit(page, "puzzles")
        expect(tab(page, "Moves").get_by_role("listitem")).to_have_count(4)
        audit(page, "moves")

        tab(page, "Spots").get_by_label("Place").select_option(label="things.lamp (no spot)")
        canvas = page.locator(".canvas").bounding_box()
        for act, x, y in ((page.mouse.down, 0.2, 0.3), (page.mouse.up, 0.4, 0.6)):
            page.mouse.move(canvas["x"] + x * canvas["width"], canvas["y"] + y * canvas["height"])
            act()
        expect(page.get_by_text("spot = { x = 30, y = 45, width = 20, height = 30 }")).to_be_visible()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Shift+ArrowUp")
        expect(page.get_by_text("spot = { x = 30.5, y = 45, width = 20, height = 29.5 }")).to_be_visible()
        spot = copied(page, "line")
        audit(page, "spots")
        expect(tab(page, "Test")).to_contain_text("enter {pin} on desk")
        entry = copied(page, "test")
        page.set_viewport_size({"width": 360, "height": 700})
        audit(page, "test, narrow")
        assert fits_its_window(page)

        path.write_text(path.read_text().replace("[things.lamp]", f"[things.lamp]\n{spot}") + f"\n{entry}")
        expect(game.locator(".marker[data-key='thing lamp']")).to_be_attached()
        story = files.read(path).edition.story
        assert (len(story.tests), prover.prove(story).verdict) == (2, "proved")

        assert dev.stop() == 0
        expect(page.get_by_text("eventgame dev has stopped")).to_be_visible()
        assert "Traceback" not in dev.stderr


class Delay:
    """Stands between a page and one of its server's sockets, and keeps messages back on request."""

    def __init__(self, page, address):
        self._held = {}
        page.route_web_socket(address, self._connect)

    def hold(self, direction):
        self._held[direction] = []

    def release(self, direction):
        for socket, message in self._held.pop(direction):
            socket.send(message)

    def has(self, direction, text):
        return any(text in message for _, message in self._held[direction])

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda message: self._pass("up", server_end, message))
        server_end.on_message(lambda message: self._pass("down", page_end, message))

    def _pass(self, direction, socket, message):
        if direction in self._held:
            self._held[direction].append((socket, message))
        else:
            socket.send(message)


@pytest.mark.parametrize("instant", ["unanswered", "on its way", "in the old match", "while the page is drawn again"])
def test_a_move_that_is_sent_as_the_file_is_saved_is_played_once(visitor, tmp_path, instant):
    with DevProcess(path := new_story(tmp_path)) as dev:
        page = visitor().new_page()
        to_panel, to_game = Delay(page, f"**:{dev.web_port}/dev/ws"), Delay(page, f"**:{dev.web_port}/ws")
        page.goto(dev.address)
        game = page.frame_locator("iframe")
        echoes = game.get_by_role("log").locator(".echo")

        def until(holds):
            eventually(lambda: page.wait_for_timeout(10) or holds())

        game.get_by_label("Type a command").click()
        page.keyboard.type("examine desk\n")
        expect(echoes).to_have_text(["examine desk"])
        match instant:
            case "unanswered":
                to_game.hold("down")
                page.keyboard.type("light lamp\nexa")
                until(lambda: to_game.has("down", "flickers on"))
                edit(path, "flickers on", "glows")
                until(lambda: to_game.has("down", "welcome"))
                to_game.release("down")
            case "on its way":
                to_game.hold("up")
                page.keyboard.type("light lamp\nexa")
                edit(path, "flickers on", "glows")
                until(lambda: to_game.has("up", "resume"))
                to_game.release("up")
            case "in the old match":
                to_panel.hold("down")
                edit(path, "flickers on", "glows")
                until(lambda: to_panel.has("down", "Your change is in play"))
                page.keyboard.type("light lamp\nexa")
                expect(game.get_by_role("log")).to_contain_text("flickers on")
                to_panel.release("down")
            case "while the page is drawn again":
                page.keyboard.type("light")
                to_game.hold("up")
                edit(path, "flickers on", "glows")
                until(lambda: to_game.has("up", "resume"))
                page.keyboard.type(" lamp\nexa")
                to_game.release("up")
        expect(game.get_by_role("log")).to_contain_text("The lamp glows")
        page.keyboard.type("mine lamp\n")
        expect(echoes).to_have_text(["examine desk", "light lamp", "examine lamp"])
        button(page, "Step back").click()
        expect(echoes).to_have_text(["examine desk", "light lamp"])
