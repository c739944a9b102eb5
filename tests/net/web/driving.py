"""Using the pages as a player does: by what things are called."""

import contextlib
import importlib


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


def echoes(page):
    """What the transcript says was done."""
    return transcript(page).locator(".echo")


def fits_its_window(page):
    return page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("main, .tray, .file, .transcript")]
            .every((element) => element.scrollWidth <= Math.min(element.clientWidth, innerWidth) + 1)"""
    )
