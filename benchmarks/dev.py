"""How soon `eventgame dev` shows a change. It needs Chromium."""

import os
import shutil
import statistics
import time
from pathlib import Path

from benchmarks.common import say
from eventgame.engine import catalog
from tests.story.dev.process import DevProcess, edit

SAVES = 10
# `shown` is the time of the first frame with the words and the whole transcript or, with no words, a new picture.
WATCH = """(words) => {
    const game = document.querySelector("iframe").contentDocument;
    const picture = () => game.querySelector(".scene .picture-base img:last-child");
    const told = () => game.querySelectorAll(".entry .echo").length;
    const [old, moves] = [picture().src, told()];
    const hasWords = () => told() === moves && game.body.textContent.includes(words);
    const isShown = () => (words ? hasWords() : picture()?.naturalWidth && picture().src !== old);
    window.shown = new Promise(function look(resolve) {
        requestAnimationFrame(() => (isShown() ? resolve(Date.now()) : look(resolve)));
    });
}"""


def dev(scratch: Path) -> None:
    """From a save to the change being on the page, one move before the end of an honest walk"""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for bundled in catalog.find_kind("story").bundled():
            shutil.copytree(bundled.file.with_suffix(""), scratch / bundled.id)
            with DevProcess(shutil.copy(bundled.file, scratch)) as process:
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.goto(process.address)
                _measure(page, process.story, bundled.title)
                page.close()
                process.stop()
        browser.close()
    say("load average over the last minute", f"{os.getloadavg()[0]:.1f}")


def _measure(page, path: Path, title: str) -> None:
    page.get_by_role("button", name="Play a winning walk").click(timeout=120_000)
    page.get_by_text("to the win").wait_for()
    page.get_by_role("button", name="Step back").click()
    page.get_by_text("Took back").wait_for()
    moves = page.frame_locator("iframe").locator(".echo")
    picture = page.frame_locator("iframe").locator(".scene .picture-base img").last
    time.sleep(1)
    story = catalog.open_game(str(path)).edition
    file = next(path.parent / file for file, name in story.images.items() if name in picture.get_attribute("src"))

    # This rule's words are in the reply to every move.
    path.write_text(path.read_text(encoding="utf-8") + '\n[[rules]]\nafter = "*"\nsay = "Save 0."\n', encoding="utf-8")
    page.frame_locator("iframe").get_by_text("Save 0.").last.wait_for()
    delays: dict[str, list[float]] = {"words": [], "a picture": []}
    for number in range(1, SAVES + 1):
        for what, seconds in delays.items():
            time.sleep(0.5 + 0.137 * number)  # so that saves meet each stage of the proof that the last one began
            page.evaluate(WATCH, f"Save {number}." if what == "words" else "")
            saved = time.time()
            if what == "words":
                edit(path, f"Save {number - 1}.", f"Save {number}.")
            else:
                file.write_bytes(file.read_bytes() + b"\n")
            seconds.append(page.evaluate("shown") / 1000 - saved)
    for what, seconds in delays.items():
        figure = f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
        say(f"{title}, after {moves.count()} moves: {what}", figure)
