"""Using the pages as a player does: by what things are called."""

import contextlib
import importlib

SMALL_SCREENS = [(375, 553), (320, 480), (740, 330)]
LAYOUT_FAULTS = """async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const faults = document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["too wide"] : [];
    for (const each of within.querySelectorAll("button, input, select, summary, a, [role=spinbutton]")) {
        const { offsetWidth, offsetHeight } = each.matches("[type=radio]") ? each.closest("label") : each;
        if (each.checkVisibility() && Math.min(offsetWidth, offsetHeight) < 44) faults.push(`small: ${each.outerHTML}`);
    }
    const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), word = new Range();
    while (texts.nextNode()) {
        for (const { 0: letters, index } of texts.currentNode.data.matchAll(/(?<!\\S)\\p{L}{2,12}(?!\\S)/gu)) {
            word.setStart(texts.currentNode, index);
            word.setEnd(texts.currentNode, index + letters.length);
            if (new Set([...word.getClientRects()].map(({ top }) => top)).size > 1) faults.push(`split: ${letters}`);
        }
    }
    return faults;
}"""


def expect(subject):
    """Imported late, so that without Playwright these tests are still collected, and skip."""
    return importlib.import_module("playwright.sync_api").expect(subject)


def address(server, fragment=""):
    return f"http://127.0.0.1:{server.web_port}/{fragment}"


def visit(context, server, fragment=""):
    page = context.new_page()
    page.goto(address(server, fragment))
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def start(context, server, title="Upstairs", name=""):
    page = visit(context, server)
    page.get_by_label("Your name").fill(name)
    button(page, f"Play {title}").click()
    expect(page.get_by_label("Type a command")).to_be_attached()
    return page


def join(context, server, invite, name=""):
    page = visit(context, server, f"#play={invite}")
    page.get_by_label("Your name").fill(name)
    button(page, "Join the game").click()
    expect(transcript(page)).to_have_attribute("aria-live", "polite")  # the history has all been told
    return page


def invite(page, purpose):
    page.get_by_role("button", name="Invite").click()
    link = page.get_by_role("textbox", name=f"Link to {purpose}").input_value()
    button(page, "Close").click()
    return link.partition(f"#{purpose}=")[2]


def transcript(page):
    return page.locator("[role=log]")


def shelf(page, name):
    return page.get_by_role("group", name=name, exact=True)


@contextlib.contextmanager
def answered(page):
    """Waits for the one entry that the block's command adds to the transcript."""
    entries = transcript(page).locator(".entry")
    before = entries.count()
    yield
    expect(entries).to_have_count(before + 1)


def say(page, *lines):
    for line in lines:
        with answered(page):
            page.get_by_label("Type a command").fill(line)
            page.keyboard.press("Enter")


def stop_stopwatch(page, *, after_seconds=0):
    """A page judges a tap by how long ago the screen changed. This keeps the machine's speed out of that."""
    page.evaluate(
        "now => void (performance.now = () => now)", page.evaluate("performance.now()") + after_seconds * 1000
    )


def echoes(page):
    """What the transcript says was done."""
    return transcript(page).locator(".echo")


def fits_its_window(page):
    return page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("main, .tray, .file, .transcript")]
            .every((element) => element.scrollWidth <= Math.min(element.clientWidth, innerWidth) + 1)"""
    )


def small_screens(page):
    """Gives the page each small size in turn, and then its own again."""
    own = page.viewport_size
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        yield f"{width}x{height}"
    page.set_viewport_size(own)


def layout_faults(page):
    """On each small screen: a page that is too wide, targets under 44 px, and ordinary words split over two lines."""
    return [f"{size} {fault}" for size in small_screens(page) for fault in page.evaluate(LAYOUT_FAULTS)]
