"""The commands that need neither trio nor oxidd, so that `make test-wine` can run them on Windows' own Python."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def eventgame(tmp_path):
    def run(*args, status=0):
        command = [sys.executable, "-m", "eventgame", *args]
        done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout.decode()

    return run


@pytest.mark.parametrize("command", ["play", "serve", "connect", "matches"])
def test_a_command_that_needs_trio_can_be_imported(eventgame, command):
    assert f"eventgame {command}" in eventgame(command, "--help")


def test_a_new_story_is_proved_and_mapped(eventgame, tmp_path):
    eventgame("new", "lighthouse")
    (story,) = tmp_path.rglob("*.toml")
    assert json.loads(eventgame("check", story, "--json"))["verdict"] == "proved"
    assert "flowchart" in eventgame("map", story)


def test_piped_output_is_utf8(eventgame, tmp_path):
    eventgame("new", "lighthouse")
    (story,) = tmp_path.rglob("*.toml")
    story.write_bytes(story.read_bytes().replace(b'\nname = "', '\nname = "灯台 '.encode()))
    assert "灯台" in eventgame("map", story)


def test_the_withdrawn_build_replays_and_diverges_from_its_fix(eventgame):
    assert "1903" in eventgame("replay", FIXTURES / "withdrawn-build.msgpack")
    eventgame("replay", FIXTURES / "withdrawn-build.msgpack", "--rules", "upstairs", status=1)


def test_a_fork_of_a_whole_save_replays_the_same(eventgame):
    told = eventgame("replay", FIXTURES / "shortest-path.msgpack", "--until", "5")
    eventgame("replay", FIXTURES / "shortest-path.msgpack", "--until", "5", "--fork", "fork.msgpack")
    assert eventgame("replay", "fork.msgpack").splitlines()[1:-1] == told.splitlines()[1:-1] != []


def test_a_report_is_written_as_a_page_and_written_again(eventgame, tmp_path):
    for _ in range(2):
        eventgame("report", FIXTURES / "shortest-path.msgpack", "--html", "report.html")
        assert "Upstairs" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_generated_mysteries_are_solved(eventgame, tmp_path):
    eventgame("mystery", "generate", "--tier", "easy", "--seed", "1", "--count", "2", "--out", "cases")
    cases = sorted((tmp_path / "cases").iterdir())
    assert [case.name for case in cases] == ["easy-1.toml", "easy-2.toml"]
    for case in cases:
        eventgame("mystery", "solve", case)
