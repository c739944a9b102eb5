"""Follows docs/tutorial.md: makes each edit, runs each command, and expects what the page says it prints."""

import re
import shlex

from tests.processes import ROOT, eventgame


def edit(file, diff):
    lines = diff.splitlines()
    before, after = ("".join(f"{line[1:]}\n" for line in lines if not line.startswith(sign)) for sign in "+-")
    text = file.read_text()
    assert text.count(before) == 1, before
    file.write_text(text.replace(before, after))


def run(folder, session):
    """A line of three dots stands for any lines."""
    for command, shown in re.findall(r"^\$ eventgame (.*)\n((?:(?!\$).*\n)*)", session, re.MULTILINE):
        printed = eventgame(*shlex.split(command), cwd=folder).stdout
        pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
        assert re.fullmatch(pattern, printed), f"eventgame {command} printed:\n{printed}"
        yield printed


def test_the_tutorial(tmp_path):
    printed = []
    page = (ROOT / "docs" / "tutorial.md").read_text()
    for sort, block in re.findall(r"^```(diff|console)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        if sort == "diff":
            edit(tmp_path / "river.toml", block)
        else:
            printed += run(tmp_path, block)
    verdicts = re.findall(r"^(proved|refuted):", "".join(printed), re.MULTILINE)
    assert verdicts == ["proved", *["refuted", "proved"] * 3]
