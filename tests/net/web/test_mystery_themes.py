"""A mystery's themes in Chromium, against a real server."""

import shutil

import pytest

from tests.mystery.support import GRIM
from tests.net.web.driving import button, expect, fits_its_window, join, visit
from tests.processes import JsonClient, ServerProcess

MARKUP = "<img src=x onerror=alert(1)>"
CLASS = f"""
based_on = "cake"
title = "Class 4"
suspects = ["Zoë", "Mark", "Ivy", "Hal", "{MARKUP}"]
victims = [{{ name = "the pie", picture = "pie.svg" }}]
"""
PIE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
# All that is read or heard, whether or not it is on the screen just now.
WORDS = """() => [
    document.title,
    document.body.textContent,
    ...[...document.querySelectorAll("*")].flatMap((each) => ["aria-label", "title", "alt", "placeholder"].map(
        (name) => each.getAttribute(name) ?? "")),
].join(" ")"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    (folder / "class.toml").write_text(CLASS, encoding="utf-8")
    (folder / "pie.svg").write_text(PIE)
    args = ("mystery", "--theme", "farm", "--theme", folder / "class.toml", "--host-key", "key")
    with ServerProcess(folder / "saves", *args) as running:
        yield running


def solve(page, look=lambda: None):
    """Accuses everybody in turn."""
    button(page, "Accuse").click()
    closed = page.get_by_role("heading", name="Case closed")
    for choice in page.locator("dialog .suspects label").all():
        choice.click()
        button(page, "Make the accusation").click()
        expect(closed.or_(choice.and_(page.locator(".wrong")))).to_be_visible()
        look()
        if closed.is_visible():
            return


def test_a_class_chooses_a_gentle_theme_and_keeps_it_and_never_reads_of_murder(school, visitor):
    page, read = visit(visitor(phone=True), school), []

    def look():
        read.append(page.evaluate(WORDS))

    expect(page.get_by_role("heading", name="Who Hid the Prize?")).to_be_visible()
    farm_cover = page.locator(".game > img").get_attribute("src")
    assert farm_cover.startswith("pictures/")
    look()
    page.get_by_label("Expert").check()
    page.get_by_label("Theme").select_option("class")
    expect(page.get_by_role("heading", name="Class 4")).to_be_visible()
    assert page.locator(".game > img").get_attribute("src") != farm_cover
    expect(page.get_by_label("Easy")).to_be_checked()
    expect(page.get_by_label("Medium")).to_be_disabled()
    look()
    button(page, "New case").click()
    expect(page.locator(".testimony")).to_contain_text(MARKUP)
    assert fits_its_window(page)
    button(page, "Hint").click()
    button(page, "Tell me more").click()
    button(page, "Rules").click()
    look()
    button(page, "Close").click()
    solve(page, look)
    assert " ate the pie in " in read[-1]
    assert GRIM.findall(" ".join(read)) == []
    button(page, "Play again").click()
    expect(page.get_by_role("heading", name="Case closed")).to_have_count(0)
    expect(page.locator(".testimony")).to_contain_text("The pie")


def test_a_host_chooses_the_theme(school, visitor):
    page = visit(visitor(), school, "#host")
    page.get_by_label("Host key").fill("key")
    page.get_by_label("Theme").select_option("class")
    assert GRIM.findall(page.evaluate(WORDS)) == []
    button(page, "Open the contest").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("School")


def test_a_save_brings_its_pictures_to_a_server_without_its_theme(school, visitor, tmp_path):
    with JsonClient(school.port) as starter:
        welcome = starter.start("mystery", options={"theme": "class"})
    with ServerProcess(shutil.copytree(school.store, tmp_path / "saves"), "mystery", "--theme", "farm") as other:
        page = join(visitor(), other, welcome["invites"]["play"])
        portrait = page.locator("[data-person=pie] img")
        expect(portrait).to_have_js_property("complete", True)
        assert portrait.evaluate("image => image.naturalWidth") > 0
        reply = page.request.get(portrait.evaluate("image => image.src"))
        assert reply.text() == PIE
        assert "sandbox" in reply.headers["content-security-policy"]
        solve(page)
        button(page, "Play again").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Farm")


def test_furniture_whose_picture_does_not_come_is_named(school, visitor):
    with JsonClient(school.port) as starter:
        welcome = starter.start("mystery", options={"seed": 1})
    context = visitor()
    context.route("**/pictures/*", lambda route: route.abort())
    page = join(context, school, welcome["invites"]["play"])
    pictured = [thing for thing in welcome["view"]["board"]["objects"] if thing["picture"]]
    expect(page.locator(".house .plaque")).to_have_count(sum(len(thing["squares"]) for thing in pictured))
    context.unroute("**/pictures/*")
    expect(page.locator(".house .plaque")).to_have_count(0)
