"""The frozen logs: the proof that old saves still load, and the withdrawn build's bug."""

import hashlib
import json
import re
import shlex
from typing import get_args

import pytest

from eventgame.contest.results import results
from eventgame.contest.teams import next_to_catch_up
from eventgame.engine import catalog
from eventgame.events import Played, Timekeeping
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Replay
from fixtures import make
from tests.processes import FIXTURES, ROOT, eventgame, replay_json

# A log is never made again. If one of these stops loading, the change that did it has broken players' saves.
DIGESTS = {
    "several-in-a-line": "c82cf0ea8a12f4e7a289f5042858a393e67f493269c35c57fc35006aff855701",
    "at-a-marked-lock": "93f4360337e3c4bd869955a5cd26081bc50ed4c5d7e34dc0302169b1039afe2d",
    "broken": "ed90aaf9bb9c5296d66858616bcc29bc2274348099673545e20b52e1e3ef844d",
    "carried-across-the-fix": "d8e820799e7345e63b2a3a30fa8085dc294244bc6c47a3a0aa48b449567668a2",
    "contest": "9447c59d5ac76cab4f05b25512d8ed2c25dfa4221dd417bc4e7255c5db7b5fd9",
    "contest-team": "6492fd98abd6ce5e1e57165949e98c423980881dcd6d12c18336835c1966efa6",
    "out-of-time": "3ac59f6f08c9581ed0f3871bf6a2b4afac0757785f13a62c3c52e2dd040c6cb0",
    "every-format-2-event": "86882a1d23748e2530ca7b1636c899d89aee1132de954dac9595f4daac9b5737",
    "every-story-event": "b69f7f93e0525aefbef50d3dce70d7c1a948fa8eecede7a3d7390abc3607f5d5",
    "future-version": "3701cdb1e448d7330ab7ffbb07154a6c943c756aad687da0c583212f09b93fa4",
    "mystery-solved": "f2c2c48916a2600f58a13f2b707c3ec36be820121a1d6a8bcf58f2000c1962c3",
    "mystery-stale-hint": "8596ce65efd4d8844333355ee4f113f78bb76bdb46b86bf34a84fada5163cac8",
    "mystery-undone": "7d8f1a3c54d9ae1d7fb3421a60b92b44503d58cc01e6c72d389d53ca4ecb4b6d",
    "shortest-path": "644f405266e7533bf1b06d5c5d76d1be290846fdcaacf66da1de20be8dad1c5e",
    "starts-upstairs": "f299f191d9c2fde9642976d3c60637a96b4e20fa1f141aa8781b054ae72bea2b",
    "withdrawn-build": "fb66736df92618db9b311bbef67cab4952604508ae440e52f40630edfd7973af",
}
WITHDRAWN, HALF_FIXED = FIXTURES / "upstairs-withdrawn.toml", FIXTURES / "upstairs-half-fixed.toml"


def log(name):
    return FIXTURES / f"{name}.msgpack"


def played(data):
    return [record for record in LogReader.of(data) if isinstance(record, Played)]


def replayed(name):
    reader = LogReader.of(log(name).read_bytes())
    replay = Replay(reader.header, catalog.load_rules)
    for record in reader:
        replay.apply(record)
    return replay


def dialled(name):
    return [record for record in played(log(name).read_bytes()) if record.command.get("folded") == "1903"]


def test_the_bytes_are_frozen():
    found = {path.stem: hashlib.sha256(path.read_bytes()).hexdigest() for path in FIXTURES.glob("*.msgpack")}
    assert found == DIGESTS


def test_the_script_still_makes_every_log_and_plays_the_stories_alike(tmp_path):
    make.main(tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == DIGESTS.keys() - {"at-a-marked-lock"}
    for name in (
        "withdrawn-build",
        "shortest-path",
        "carried-across-the-fix",
        "starts-upstairs",
        "every-format-2-event",
    ):
        assert played((tmp_path / log(name).name).read_bytes()) == played(log(name).read_bytes())


@pytest.mark.parametrize(
    ("name", "won"),
    [
        ("withdrawn-build", False),
        ("shortest-path", True),
        ("carried-across-the-fix", True),
        ("mystery-solved", True),
        ("mystery-stale-hint", True),
        ("mystery-undone", False),
        ("every-story-event", True),
        ("every-format-2-event", True),
        ("several-in-a-line", False),
        ("at-a-marked-lock", False),
        ("out-of-time", False),
        ("contest-team", False),
    ],
)
def test_a_true_log_verifies(name, won):
    result = replay_json(log(name))
    assert (result["ok"], result["torn"], result["commands"]) == (True, False, len(played(log(name).read_bytes())))
    assert (result["view"]["ending"] or {"win": False})["win"] is won


def test_the_right_code_is_refused_by_the_withdrawn_build_and_opens_the_box_once_carried():
    assert [record.events[0]["type"] for record in dialled("withdrawn-build")] == ["refused"] * 2
    assert [record.events[0]["type"] for record in dialled("carried-across-the-fix")] == [
        *["refused"] * 2,
        "lock_opened",
    ]


def test_the_frozen_mystery_has_every_command_and_event():
    records = [record for name in ("mystery-solved", "mystery-undone") for record in played(log(name).read_bytes())]
    game = catalog.find_kind("mystery")
    assert {record.command["type"] for record in records} == game.commands.classes.keys()
    assert {event["type"] for record in records for event in record.events} == game.events.classes.keys()


@pytest.mark.parametrize("typed", ["enter 4.5# on cabinet", "enter 4.5# please", "4.5#"])
def test_an_old_save_at_a_lock_with_a_marked_code_still_opens_it(tmp_path, typed):
    save = tmp_path / "old.msgpack"
    save.write_bytes(log("at-a-marked-lock").read_bytes())
    assert "You have won." in eventgame("play", FIXTURES / "marked-code.toml", "--save", save, typed=[typed]).stdout
    assert replay_json(save)["commands"] == 4


def test_a_report_lists_the_right_code_that_an_old_build_misread():
    result = json.loads(eventgame("report", "--json", log("at-a-marked-lock")).stdout)
    assert [each["typed"] for each in result["right_codes_refused"]] == ["enter 4.5# please"]


def test_the_frozen_stories_have_every_command_and_event():
    names = ("every-story-event", "several-in-a-line", "every-format-2-event", "out-of-time")
    records = [record for name in names for record in played(log(name).read_bytes())]
    game = catalog.find_kind("story")
    assert {record.command["type"] for record in records} == game.commands.classes.keys()
    assert {event["type"] for record in records for event in record.events} == game.events.classes.keys()


def test_the_frozen_contest_has_every_command_and_record_and_gives_the_same_results():
    contest, team = (replayed(name) for name in ("contest", "contest-team"))
    commands = {record.command["type"] for record in played(log("contest").read_bytes())}
    assert commands == catalog.find_kind("contest").commands.classes.keys()
    assert {type(record) for record in LogReader.of(log("contest-team").read_bytes())} >= set(get_args(Timekeeping))
    assert next_to_catch_up(contest.state, team, 0) is None
    result = {"rank": 1, "team": "Larks", "players": ["One"], "outcome": "out-of-time", "seconds": 520}
    result |= {"steps": 1, "of_steps": 3, "hints": 1, "wrong_codes": 2}
    assert results(contest.state, [team], contest.at) == {"phase": "over", "teams": [result]}


def test_the_shortest_path_skips_both_clues():
    assert not re.search("photograph|calendar", str(played(log("shortest-path").read_bytes())))


@pytest.mark.parametrize(
    ("name", "rules", "code", "cause"),
    [
        ("withdrawn-build", "upstairs", "diverged", "holds refused, but the rules give lock_opened"),
        ("shortest-path", WITHDRAWN, "diverged", "holds lock_opened, but the rules give refused"),
        ("shortest-path", HALF_FIXED, "invariant", '"box_needs_the_clues"'),
    ],
)
def test_other_rules_part_from_a_log_at_the_dial(name, rules, code, cause):
    error = replay_json(log(name), "--rules", rules)["error"]
    assert (error["code"], error["seq"], cause in error["message"]) == (code, dialled(name)[0].seq, True)


@pytest.mark.parametrize("name", ["withdrawn-build", "shortest-path", "carried-across-the-fix", "several-in-a-line"])
def test_todays_upstairs_judges_a_log_as_revision_3_does(name):
    now, then = (replay_json(log(name), "--rules", rules) for rules in ("upstairs", FIXTURES / "upstairs-3.toml"))
    for key in ("ok", "commands", "error"):
        assert now.get(key) == then.get(key)


@pytest.mark.parametrize(
    ("name", "code", "seq"),
    [("broken", "damaged", 5), ("future-version", "unsupported-version", 0), ("starts-upstairs", "diverged", 2)],
)
def test_a_tampered_log_is_refused(name, code, seq):
    result = replay_json(log(name))
    assert (result["ok"], result["error"]["code"], result["error"]["seq"]) == (False, code, seq)


def test_replay_stops_where_it_is_told():
    result = replay_json(log("broken"), "--until", 3)
    assert (result["ok"], result["commands"], result["view"]["room"]["id"]) == (True, 2, "cellar")


def pasted():
    """The commands that the two READMEs run on the fixtures, with what their comments say will happen."""
    text = (FIXTURES / "README.md").read_text() + (ROOT / "README.md").read_text()
    return sorted(set(re.findall(r"^eventgame (\w+ fixtures/[^#\n]*?) *(?:# (?:exits 1: ([\w-]+))?.*)?$", text, re.M)))


@pytest.mark.parametrize(("command", "fault"), pasted())
def test_the_readmes_commands_do_what_they_say(command, fault):
    result = eventgame(*shlex.split(command), cwd=ROOT)
    assert (result.returncode, fault in result.stdout) == (1 if fault else 0, True)
