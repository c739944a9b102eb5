"""What `--html` may overwrite, for every command that has it."""

import pytest

from tests.processes import FIXTURES, ROOT, eventgame

LOG = FIXTURES / "shortest-path.msgpack"
COMMANDS = {
    "replay": ["replay", LOG],
    "report": ["report", LOG],
    "generate": ["mystery", "generate", "--seed", 1],
    "solve": ["mystery", "solve", ROOT / "tests" / "mystery" / "cases" / "fair-1.toml"],
    "stats": ["mystery", "stats", "--count", 1],
}


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_page_replaces_a_page_and_no_save_or_game(command, tmp_path):
    precious = {"mine": (LOG.read_bytes(), "mine is a save"), "mine.toml": (b"format = 1", "mine.toml is a game file")}
    precious["README.md"] = (b"# Mine", "README.md")
    for name, (content, cause) in precious.items():
        (tmp_path / name).write_bytes(content)
        result = eventgame(*command, "--html", name, cwd=tmp_path)
        assert (result.returncode, result.stdout, cause in result.stderr) == (2, "", True)
        assert (tmp_path / name).read_bytes() == content
    (page := tmp_path / "page.html").write_text("an earlier page")
    assert eventgame(*command, "--html", page).returncode == 0
    assert page.read_text().startswith("<!doctype html>")
