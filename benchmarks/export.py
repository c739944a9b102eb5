"""An exported game in Chromium: how much is fetched, how soon it can be played, and how long a move takes."""

import shutil
import statistics
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import latencies, say
from tests.export.support import StaticHost, exported
from tests.story.walks import SHORTEST

VISITS = 5
# All times are the page's own, from the start of its navigation. The player presses Play as soon as it shows.
WATCH_THE_START = """
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
window.until = async (isDone) => {
    while (!isDone()) await new Promise(requestAnimationFrame);
    await painted();
    return performance.now();
};
const isLoaded = (selector) => document.querySelector(selector)?.naturalWidth > 0;
window.started = (async () => {
    const cover = await until(() => isLoaded(".game img") && document.querySelector(".intro p"));
    await until(() => document.querySelector("form.game button"));
    document.querySelector("form.game button").click();
    return [cover, await until(() => isLoaded(".picture-base img"))];
})();
"""
# From sending a line until its answer is in the transcript, by which time its record is stored.
TIME_A_MOVE = """(line) => new Promise((resolve) => {
    const [log, form] = [document.querySelector("[role=log]"), document.querySelector(".command-line")];
    const [before, began] = [log.querySelectorAll(".entry").length, performance.now()];
    new MutationObserver(() => log.querySelectorAll(".entry").length > before && resolve(performance.now() - began))
        .observe(log, { childList: true, subtree: true });
    form.querySelector("input").value = line;
    form.requestSubmit();
})"""


def export(scratch: Path) -> None:
    """Upstairs, exported, on a first visit with an empty profile"""
    for name in ("upstairs.zip", "upstairs.html"):
        say(name, f"{exported('upstairs', scratch / name).stat().st_size / 1e6:.2f} MB")
    exported("upstairs", scratch / "folder")
    with StaticHost(scratch) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, address in (("folder", f"{host.address}/folder/"), ("file", (scratch / "upstairs.html").as_uri())):
            covers, rooms, moves = zip(*(_visit(browser, address) for _ in range(VISITS)), strict=True)
            for what, times in (("cover and intro", covers), ("first room", rooms)):
                say(f"{name}: {what}", f"median {statistics.median(times):.2f} s, at worst {max(times):.2f} s")
            say(f"{name}: a move", latencies([seconds for walk in moves for seconds in walk]))
        browser.close()


def _visit(browser: Browser, address: str) -> tuple[float, float, list[float]]:
    """The seconds to the cover, to the first room, and for each move of the shortest win."""
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        context.add_init_script(WATCH_THE_START)
        page = context.new_page()
        page.wait_for_timeout(1500)  # for the new window to finish opening, as a player's has
        page.goto(address)
        cover, room = page.evaluate("window.started")
        moves = []
        for line in SHORTEST:
            page.wait_for_timeout(500)  # a player reads between moves
            moves.append(page.evaluate(TIME_A_MOVE, line) / 1000)
        page.get_by_role("dialog", name="The end. You have won.").wait_for()
    return cover / 1000, room / 1000, moves
