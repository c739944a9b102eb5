"""`check`, `map` and `new`, as real processes."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from tests.processes import EVENTGAME, FIXTURES, eventgame, replay_json
from tests.story.prover.mansions import mansion
from tests.story.prover.writing import to_toml

WITHDRAWN, HALF_FIXED = FIXTURES / "upstairs-withdrawn.toml", FIXTURES / "upstairs-half-fixed.toml"
FAULTS = Path(__file__).parent / "faults"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc or limits the address space")


def check(*args):
    result = eventgame("check", *args, "--json")
    return result.returncode, json.loads(result.stdout)


def written(folder, story):
    (file := folder / "story.toml").write_text(to_toml(story))
    return file


@pytest.fixture
def endless(tmp_path):
    """Too large for any budget that a test would wait for."""
    return written(tmp_path, mansion(0, 300))


@pytest.mark.parametrize("old", [None, "withdrawn", "half-fixed", "3"])
def test_upstairs_is_proved(old):
    status, report = check("upstairs", *(["--from", FIXTURES / f"upstairs-{old}.toml"] if old else []))
    assert (status, report["verdict"], report["findings"], report["warnings"]) == (0, "proved", [], [])


def test_the_solution_wins_in_play(tmp_path):
    eventgame("play", "upstairs", "--save", tmp_path / "save", typed=check("upstairs")[1]["solution"])
    assert replay_json(tmp_path / "save")["view"]["ending"]["win"] is True


def test_the_withdrawn_build_is_refuted_at_its_lock_and_its_trace_shows_the_bug(tmp_path):
    status, report = check(WITHDRAWN, "--save-traces", tmp_path / "traces")
    lock, hint = report["findings"]
    assert (status, lock["kind"], lock["subject"], hint["kind"]) == (1, "hidden-lock", "box", "broken-hint")
    assert "seen(calendar)" in WITHDRAWN.read_text().split("\n")[lock["line"] - 1]
    log = tmp_path / "traces" / "hidden-lock-box.msgpack"
    assert (replay := replay_json(log))["ok"]
    assert replay["commands"] == len(lock["trace"])
    assert replay_json(log, "--rules", "upstairs")["error"]["code"] == "diverged"


def test_the_half_fixed_build_breaks_its_invariant():
    result = eventgame("check", HALF_FIXED)
    assert result.returncode == 1
    assert re.match(rf"{re.escape(str(HALF_FIXED))}:\d+: broken-invariant \(", result.stdout)
    assert "    > enter 1903 on box\n" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("refuted: 1 finding")


def test_a_saved_trace_ends_at_the_first_refusal_and_overwrites_nothing(tmp_path):
    file = tmp_path / "story.toml"
    file.write_text((FAULTS / "revisit-dead-end.toml").read_text() + '[invariants]\n"../shy" = "not looked"\n')
    for _ in range(2):
        _, report = check(file, "--save-traces", tmp_path / "traces")
    assert len(report["findings"][0]["trace"]) == 2
    assert replay_json(tmp_path / "traces" / "softlock.msgpack")["commands"] == 1
    assert {path.stem for path in (tmp_path / "traces").iterdir()} == {
        *("softlock", "softlock.2", "broken-invariant-shy", "broken-invariant-shy.2")
    }


def test_the_trace_of_a_stranded_save_is_carried(tmp_path):
    check(FAULTS / "save-id-changed.toml", "--from", FAULTS / "save-id-changed.old.toml", "--save-traces", tmp_path)
    replay = replay_json(tmp_path / "stranded-save.msgpack")
    assert (replay["ok"], replay["commands"], replay["view"]["inventory"]) == (True, 2, [])


def test_an_old_edition_needs_no_pictures(tmp_path):
    story = {"format": 1, "id": "a", "title": "A", "start": "hall", "rooms": {"hall": {"image": "gone.png"}}}
    assert check("upstairs", "--from", written(tmp_path, story))[0] == 0
    assert eventgame("check", tmp_path / "story.toml").returncode == 2


@pytest.mark.parametrize("command", ["check", "map"])
@pytest.mark.parametrize(("game", "words"), [("mystery", "is for stories"), ("missing.toml", "No such file")])
def test_what_is_no_story_gets_one_line(command, game, words):
    result = eventgame(command, game)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_past_its_budget_it_is_incomplete(endless):
    status, report = check(endless, "--budget", 1.5)
    assert (status, report["verdict"], report["stopped"]) == (3, "incomplete", "the budget of 1.5 s ran out")


@on_linux
def test_past_its_memory_it_is_incomplete(tmp_path):
    # With every `a` tested before any `b`, this ending alone takes 2**30 nodes.
    flags = [f"{side}{number}" for side in "ab" for number in range(30)]
    story = {
        "format": 1,
        "id": "a",
        "title": "A",
        "start": "hall",
        "rooms": {"hall": {}},
        "vars": dict.fromkeys(flags, False),
        "rules": [{"on": f"set_{flag}", "do": [f"{flag} = true"]} for flag in flags],
        "endings": [{"id": "pair", "when": " or ".join(f"a{n} and b{n}" for n in range(30)), "win": True}],
    }
    limited = ["sh", "-c", 'ulimit -v 200000 && exec "$@"', "sh", *EVENTGAME]
    result = subprocess.run([*limited, "check", written(tmp_path, story)], capture_output=True, text=True)
    assert result.returncode == 3
    assert re.fullmatch("incomplete: .* memory.*\n", result.stdout)


@on_linux
def test_the_search_does_not_outlive_a_killed_check(endless):
    def wait_for(condition):
        deadline = time.monotonic() + 30
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    def maps(pid):
        try:
            return Path(f"/proc/{pid}/maps").read_text()
        except OSError:
            return ""

    def searcher():
        pids = (path.parent.name for path in Path("/proc").glob("[0-9]*/cmdline") if is_ours(path))
        return next((pid for pid in pids if "oxidd" in maps(pid)), None)

    def is_ours(cmdline):
        try:
            return f"PPid:\t{parent.pid}\n" in cmdline.with_name("status").read_text(errors="replace")
        except OSError:
            return False

    with subprocess.Popen([*EVENTGAME, "check", endless], stderr=subprocess.DEVNULL) as parent:
        try:
            child = wait_for(searcher)
        finally:
            parent.kill()
    assert wait_for(lambda: not maps(child))


def arrows(chart):
    labels = dict(re.findall(r'(step_\d+)\["([^"]*)"\]', chart))
    return {(labels[first], labels[then]) for first, then in re.findall(r"(step_\d+) --> (step_\d+)", chart)}


def test_the_map_of_upstairs():
    chart = eventgame("map", "upstairs").stdout
    assert chart.startswith("flowchart")
    assert 'room_corridor -.->|"up<br>if power"| room_landing' in chart
    assert {("open drawer", "get photograph<br>(optional)"), ("open steel box", "get fuse")} <= arrows(chart)
    assert [then for first, then in arrows(chart) if "get photograph" in first] == []
    clues = {first for first, then in arrows(chart) if then == "open steel box"}
    assert clues == {"examine photograph", "examine calendar"}
    assert [first for first, then in arrows(chart) if then == "power"] == ["get fuse"]


def test_the_map_keeps_names_as_text(tmp_path):
    story = {"format": 1, "id": "a", "title": "A", "start": "end", "rooms": {"end": {"name": '"]\n<b>`_x_`%%;\x1b'}}}
    chart = eventgame("map", written(tmp_path, story), "--only", "rooms").stdout
    assert 'room_end["#34;#93; #60;b#62;#96;#95;x#95;#96;#37;#37;#59;#92;x1b<br>(start)"]' in chart
    assert "Puzzles" not in chart


def test_the_map_keeps_a_name_that_mermaid_would_take_for_a_statement(tmp_path):
    story = {"format": 1, "id": "a", "title": "A", "start": "end", "rooms": {"end": {"name": "Wind direction TB"}}}
    assert '"Wind directio#110; TB<br>' in eventgame("map", written(tmp_path, story), "--only", "rooms").stdout


@pytest.mark.parametrize(
    ("name", "file", "story_id"),
    [
        ("Café-9", "Café-9.toml", "cafe_9"),
        ('1 "$x".toml', '1 "$x".toml', "story_1_x"),
        ("灯台", "灯台.toml", "story_fb5e3fab"),
    ],
)
def test_a_new_story_is_proved_with_no_warning(tmp_path, name, file, story_id):
    assert "check" in eventgame("new", name, cwd=tmp_path).stdout
    assert f'id = "{story_id}"' in (tmp_path / file).read_text("utf-8")
    status, report = check(tmp_path / file)
    assert (status, report["warnings"]) == (0, [])


def test_two_new_stories_share_neither_saves_nor_an_export(tmp_path):
    names = ["Маяк", "Замок"]
    for name in names:
        assert f"--out '{name}.html'" in eventgame("new", name, cwd=tmp_path).stdout
    assert len({tomllib.loads((tmp_path / f"{name}.toml").read_text("utf-8"))["id"] for name in names}) == 2


@pytest.mark.parametrize("name", ["mine", "", "no/such/folder"])
def test_new_loses_nothing(tmp_path, name):
    (tmp_path / "mine.toml").write_text("precious")
    assert eventgame("new", name, cwd=tmp_path).returncode == 2
    assert (os.listdir(tmp_path), (tmp_path / "mine.toml").read_text()) == (["mine.toml"], "precious")
