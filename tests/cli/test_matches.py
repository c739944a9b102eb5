"""Pruning and deleting matches, and naming one by the start of its id."""

import time

import pytest

from eventgame.engine.recorder import Recorder
from tests.harness import rules
from tests.processes import FIXTURES, eventgame
from tests.story.walks import SHORTEST

DAY = 86_400_000


@pytest.fixture
def matches(tmp_path):
    """Runs `eventgame matches` on four saves. Returns the result, and the ids that are left."""
    for name, days, commands in [("aa-won", 100, SHORTEST), ("ab-left", 100, ["look"]), ("new", 80, SHORTEST)]:
        recorder = Recorder(rules(), at=int(time.time() * 1000) - days * DAY)
        for command in commands:
            recorder.send(command)
        (tmp_path / f"{name}.msgpack").write_bytes(recorder.log())
    (tmp_path / "broken.msgpack").write_bytes((FIXTURES / "broken.msgpack").read_bytes())

    def run(*args):
        return eventgame("matches", *args, "--store", tmp_path), {path.stem for path in tmp_path.glob("*.msgpack")}

    return run


@pytest.mark.parametrize(
    ("flags", "named", "left"),
    [
        ([], 2, {"new", "broken"}),
        (["--finished"], 1, {"ab-left", "new", "broken"}),
        (["--dry-run"], 2, {"aa-won", "ab-left", "new", "broken"}),
    ],
)
def test_prune_deletes_only_what_is_old_and_verifies(matches, flags, named, left):
    result, found = matches("prune", "--older-than", "90d", *flags)
    assert (result.returncode, len(result.stdout.splitlines()), found) == (0, named, left)
    assert "match broken was left" in result.stderr


@pytest.mark.parametrize("age", ["90", "3m", "-1d", "soon"])
def test_an_age_that_could_be_misread_is_refused(matches, age):
    result, left = matches("prune", "--older-than", age)
    assert (result.returncode, len(left), "such as 90d" in result.stderr) == (2, 4, True)


def test_delete_goes_on_past_a_refusal_and_names_what_it_left(matches):
    result, left = matches("delete", "a", "zz", "ne")
    assert (result.returncode, left) == (2, {"aa-won", "ab-left", "broken"})
    assert '2 matches begin with "a"' in result.stderr
    assert "Not deleted: a, zz." in result.stderr


def test_export_takes_the_start_of_an_id(matches, tmp_path):
    assert matches("export", "ab", tmp_path / "out")[0].stdout.endswith("out, 2 records.\n")
