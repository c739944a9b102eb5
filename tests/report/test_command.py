"""`eventgame report` and `replay --html`, as real processes."""

import json
import re
import shutil

import pytest

from tests.processes import FIXTURES, JsonClient, ServerProcess, eventgame
from tests.report.matches import MARKUP, columns, hostile_match
from tests.report.playtest import write_store
from tests.story.walks import OPEN_THE_BOX, SHORTEST, TO_THE_BOX

WITHDRAWN = FIXTURES / "withdrawn-build.msgpack"


def report_json(*args):
    result = eventgame("report", *args, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_the_withdrawn_builds_refusal_comes_first_without_being_asked():
    result = eventgame("report", WITHDRAWN)
    lines = [line.strip() for line in result.stdout.splitlines() if line]
    assert result.returncode == 0
    assert lines[:3] == [
        "A right code or key was refused 2 times, in 1 match.",
        "Upstairs, revision 1: steel box refused its code (1903). No reason was given.",
        'Told: "You set the four wheels and pull. The lid stays down."',
    ]
    assert re.fullmatch(r"Cause: line \d+: the lock also wants has\(photograph\)", lines[3])
    assert lines[4].startswith(f'{WITHDRAWN}, record 13: Player 1 typed "enter 1903 on box"')
    assert lines[5].startswith(f'{WITHDRAWN}, record 15: Player 1 typed "dial 19 03"')


def test_a_playtest_shows_the_trouble_that_was_planted_in_it(tmp_path):
    write_store(tmp_path)
    text = eventgame("report", tmp_path).stdout
    assert text.startswith("A right code or key was refused")
    fixed = text[text.index("== Upstairs, revision 4") : text.index("== Upstairs, revision 1")]
    assert 'The step that loses most is "open steel box"' in fixed
    assert "calendar" in fixed.partition("Clues skipped\n")[2].splitlines()[1]
    assert "1936 (a decoy)" in fixed.partition("Wrong codes\n")[2].splitlines()[1]
    assert "== Generated mysteries, hard" in text


def test_damaged_logs_are_named_and_skipped_and_nothing_is_touched(tmp_path):
    for name in ("broken", "future-version", "starts-upstairs", "shortest-path"):
        shutil.copy(FIXTURES / f"{name}.msgpack", tmp_path)
    (tmp_path / "torn.msgpack").write_bytes(WITHDRAWN.read_bytes()[:-9])
    (tmp_path / "empty.msgpack").touch()
    (tmp_path / "text.msgpack").write_text("hello")
    (tmp_path / "notes.txt").write_text("not a log")
    (tmp_path / "folder.msgpack").mkdir()
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    result = report_json(tmp_path, tmp_path / "torn.msgpack")
    assert [(each["log"].rpartition("/")[2], each["code"]) for each in result["skipped"]] == [
        ("broken.msgpack", "damaged"),
        ("empty.msgpack", "damaged"),
        ("future-version.msgpack", "unsupported-version"),
        ("starts-upstairs.msgpack", "diverged"),
        ("text.msgpack", "unreadable"),
    ]
    assert (result["matches"], len(result["right_codes_refused"])) == (2, 1)
    assert f"Skipped {tmp_path / 'broken.msgpack'}: damaged: record 5" in eventgame("report", tmp_path).stdout
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        (["report", "."], 0, "There are no matches."),
        (["report", "nowhere"], 2, "nowhere: No such file"),
        (["report", FIXTURES / "broken.msgpack"], 1, "No log could be read."),
        (["report", "mysql://db"], 2, "a directory or a postgresql:// URL"),
        (["report", ".", "--quiet-hours", "nan"], 2, "wants a number"),
        (["report", ".", "--html", "no/page.html"], 2, "there is no folder no"),
        (["report", WITHDRAWN, "--html", "my.save"], 2, "my.save is a save"),
        (["replay", "my.save", "--html", "my.save"], 2, "my.save is a save"),
        (["replay", FIXTURES / "future-version.msgpack", "--html", "page.html"], 1, "page.html was not written"),
    ],
)
def test_slips_get_a_plain_answer_and_lose_nothing(tmp_path, args, status, said):
    shutil.copy(WITHDRAWN, tmp_path / "my.save")
    result = eventgame(*args, cwd=tmp_path)
    assert (result.returncode, said in result.stdout + result.stderr) == (status, True), result
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"my.save": WITHDRAWN.read_bytes()}


@pytest.mark.parametrize("store", ["directory", "postgres"])
def test_a_store_is_read_beside_its_running_server(store, tmp_path, request):
    location = tmp_path if store == "directory" else request.getfixturevalue("database_url")
    server = ServerProcess(location, FIXTURES / "upstairs-withdrawn.toml", "--unchecked", "--rate", 0)
    with server, JsonClient(server.port) as client:
        match = client.start(name="Ada")["match"]
        for command in (*TO_THE_BOX, OPEN_THE_BOX):
            client.type(command)
        result = report_json(location)
        assert columns([result], "matches", "playing", "gave_up") == [(1, 1, 0)]
        assert columns(result["right_codes_refused"], "name", "code", "outcome") == [("Ada", "1903", "playing")]
        assert match in result["right_codes_refused"][0]["log"]
        assert report_json(location, "--quiet-hours", 0)["gave_up"] == 1
        assert client.type(SHORTEST[-1])["type"] == "events"


def test_markup_and_escapes_stay_text_on_a_terminal(tmp_path):
    (tmp_path / "a\x1b[2J.msgpack").write_bytes(hostile_match().log())
    (tmp_path / "b\x1b[2J.msgpack").touch()
    log = tmp_path / "a\x1b[2J.msgpack"
    for args in (["report", tmp_path], ["report", tmp_path, "--json"], ["replay", log]):
        result = eventgame(*args)
        assert MARKUP in result.stdout
        assert "[2J" in result.stdout  # spelt out, where click alone would have dropped it from a pipe
        assert not re.search("[\x1b\x07\x9b\u202e]", result.stdout + result.stderr)


def test_the_recorded_side_is_told_in_the_words_of_the_logs_own_edition():
    result = eventgame("replay", WITHDRAWN, "--rules", "upstairs")
    recorded, _, now = result.stdout.partition("Recorded:")[2].partition("Under these rules:")
    assert "The lid stays down." in recorded
    assert "the lid lifts" in now
