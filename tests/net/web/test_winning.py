"""Puffin Post is won in Chromium by taps alone, and by keyboard alone.

The moves are the story's own walk-through, with the codes that the match's seed gives.
"""

import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.formats.logfile import LogReader
from eventgame.story.rules.commands import Ask, Do, EnterCode, Examine, Go, Open, Take, Use
from eventgame.story.rules.sequences import words_of
from tests.net.web.driving import address, answered, button, expect
from tests.processes import ROOT, ServerProcess

STORY = ROOT / "eventgame" / "story" / "games" / "puffin_post.toml"
KEY_NAMES = {".": "Decimal point", "-": "Minus"}
WAY_TO = """target => target === document.activeElement ? null
    : document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab"
"""


class Fingers:
    def __init__(self, page):
        self.page = page

    def press(self, target):
        target.tap()

    def choose(self, key):
        """In the picture, if it is there."""
        self.press(self.page.locator(f".story [data-key='{key}']").first)

    def leave(self):
        self.press(self.page.locator("dialog").last.locator("header [aria-label=Close]"))

    def enter(self, lock, keypad, code):
        if keypad == "text":
            self.press(lock.get_by_label("Code"))
            self.page.keyboard.insert_text(code)  # as a phone's own keyboard does
        else:
            for character in code:
                self.press(button(lock, KEY_NAMES.get(character, character)))

    def turn(self, lock, number):
        self.press(button(lock, f"Turn dial {number} forward"))


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, target):
        element = target.element_handle()
        for _ in range(60):
            if (key := element.evaluate(WAY_TO)) is None:
                return
            self.page.keyboard.press(key)
        pytest.fail(f"Tab never reaches {target}")

    def press(self, target):
        self.reach(target)
        self.page.keyboard.press("Enter")

    def choose(self, key):
        self.press(self.page.locator(f".story .chip[data-key='{key}']"))

    def leave(self):
        self.page.keyboard.press("Escape")

    def enter(self, lock, keypad, code):
        self.page.keyboard.type(code)

    def turn(self, lock, number):
        self.reach(lock.get_by_role("spinbutton", name=f"Dial {number}"))
        self.page.keyboard.press("ArrowUp")


class Player:
    """Makes a story's commands on the page, with one pair of hands."""

    def __init__(self, hands, story):
        self.hands, self.page, self.story = hands, hands.page, story
        self.close_up = self.page.locator(".close-up")

    def play(self, command):
        match command:
            case Go(way):
                self.leave_dialogs()
                with answered(self.page):
                    self.hands.choose(f"exit {way}")
            case Examine(thing):
                self.look_at(thing)
            case Take(thing) | Open(thing) | Use(thing, None):
                self.press_in(thing, f"verb {type(command).__name__.lower()}")
            case Do(verb, thing, None):
                self.press_in(thing, f"verb {verb}")
            case Use(tool, thing):
                self.press_in(thing, f"tool use {tool}")
            case Ask(thing, topic):
                self.press_in(thing, f"topic {topic}")
            case EnterCode(thing, code):
                self.enter(thing, code)
            case _:
                pytest.fail(f"there is no way here to play {command}")

    def leave_dialogs(self):
        dialogs = self.page.locator("dialog[open]")
        for left in reversed(range(dialogs.count())):
            self.hands.leave()
            expect(self.page.locator("dialog")).to_have_count(left)

    def look_at(self, thing):
        if self.page.locator("dialog[open]").evaluate_all("all => all.map(each => each.ariaLabel.toLowerCase())") != [
            self.story.things[thing].name.lower()
        ]:
            self.leave_dialogs()
            with answered(self.page):
                self.hands.choose(f"thing {thing}")

    def press_in(self, thing, key):
        self.look_at(thing)
        if (folded := self.close_up.locator(f"details:not([open]):has([data-key='{key}']) summary")).count():
            self.hands.press(folded)
        with answered(self.page):
            self.hands.press(self.close_up.locator(f"[data-key='{key}']"))

    def enter(self, thing, code):
        self.look_at(thing)
        lock, form = self.story.things[thing].lock, self.close_up.locator(".lock")
        names = {choice.id: choice.name for choice in lock.choices}
        if lock.buttons:
            for step in words_of(code):
                self.hands.press(button(form, names[step]))
        elif lock.dials:
            for number, (dial, step) in enumerate(zip(lock.dials, words_of(code), strict=True), 1):
                for _ in range([choice.id for choice in dial].index(step)):
                    self.hands.turn(form, number)
        else:
            self.hands.enter(form, "digits" if form.locator(".keys").count() else "text", code)
        with answered(self.page):
            self.hands.press(button(form, "Enter"))


@pytest.mark.parametrize("hands", [Fingers, Keyboard])
@pytest.mark.long
def test_puffin_post_is_won_on_a_phone(visitor, tmp_path, hands):
    with ServerProcess(tmp_path, STORY, "--unchecked") as server:
        page = visitor(phone=True).new_page()
        page.set_viewport_size({"width": 390, "height": 720})
        page.goto(address(server))
        hands(page).press(button(page, "Play Puffin Post"))
        expect(page.locator(".marker").first).to_be_visible()

        (log,) = tmp_path.glob("*.msgpack")
        header = LogReader.of(log.read_bytes()).header
        rules = catalog.load_rules(header.kind, header.edition)
        twin, player = Recorder(rules, seed=header.seed), Player(hands(page), rules.edition)
        for line, _ in rules.edition.tests[0].commands:
            player.play(twin.send(line.shown(twin.replay.state)).command)
        expect(page.get_by_role("dialog", name="The end. You have won.")).to_be_visible()
