"""Follows docs/tutorial.md: makes each edit, runs each command, and expects what the page says it prints."""

import contextlib
import re
import shlex

from tests.export.support import CACHE, need_runtime
from tests.net.web.conftest import chromium, visitor
from tests.net.web.driving import button, expect, say, transcript
from tests.processes import ROOT, eventgame
from tests.story.dev.process import DevProcess

__all__ = ["chromium", "visitor"]


def edit(file, diff):
    lines = diff.splitlines()
    before, after = ("".join(f"{line[1:]}\n" for line in lines if not line.startswith(sign)) for sign in "+-")
    text = file.read_text()
    assert text.count(before) == 1, before
    file.write_text(text.replace(before, after))


def run(folder, command, shown):
    """A line of three dots stands for any lines."""
    env = {"XDG_CACHE_HOME": CACHE, "EVENTGAME_RUNTIME": need_runtime()}
    printed = eventgame(*shlex.split(command), cwd=folder, env=env).stdout
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    assert re.fullmatch(pattern, printed), f"eventgame {command} printed:\n{printed}"
    return printed


def test_the_tutorial(tmp_path, visitor):
    story, verdicts, page = tmp_path / "river.toml", [], visitor().new_page()
    text = (ROOT / "docs" / "tutorial.md").read_text()
    with contextlib.ExitStack() as running:
        for sort, block in re.findall(r"^```(diff|svg|console)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            command, _, shown = block.removeprefix("$ eventgame ").partition("\n")
            if sort == "diff":
                edit(story, block)
            elif sort == "svg":
                (tmp_path / "study.svg").write_text(block)
            elif command == "dev river.toml":
                page.goto(running.enter_context(DevProcess(story)).address)
            elif found := re.search("^(proved|refuted):.*", run(tmp_path, command, shown), re.MULTILINE):
                verdicts.append(found[1])
                expect(page.locator(".verdict")).to_contain_text(found[0].partition(": ")[2])
        assert verdicts == ["refuted", "refuted", "proved"]
        for name in re.findall(r"\*\*(\w+)\*\*\s+tab", text):
            expect(page.get_by_role("tab", name=name)).to_be_visible()

    page.goto((tmp_path / "river.html").as_uri())
    button(page, "Play River").click()
    expect(page.locator(".picture-base img")).not_to_have_js_property("naturalWidth", 0)
    say(page, "light lamp", "examine lamp")
    (pin,) = re.search(r"shade: (\d{4})", transcript(page).text_content()).groups()
    page.keyboard.press("Escape")
    say(page, f"enter {pin} on desk", "take key", "unlock door", "east", "enter 1871 on gate", "south")
    expect(page.get_by_role("dialog", name="The end. You have won.")).to_be_visible()
