import json

import pytest

from eventgame.engine.recorder import Recorder
from eventgame.mystery import report
from eventgame.mystery.play.messages import Reason
from eventgame.mystery.solver.steps import Technique
from eventgame.reducer import Rules
from tests.mystery.support import GAME, generated
from tests.processes import eventgame


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """Three hints to their last stage, one to its second, and a refusal."""
    recorder = Recorder(Rules.of(GAME, generated("hard", 1)))
    for command in ["clear", *["hint", "hint", "hint", "apply"] * 3, "hint", "hint"]:
        recorder.send(command)
    path = tmp_path_factory.mktemp("report") / "match.msgpack"
    path.write_bytes(recorder.log())
    return path


def test_hints_are_counted_as_the_game_counts_them_and_json_keeps_ids(log):
    (game,) = json.loads(eventgame("report", "--json", log).stdout)["games"]
    assert sum(row["times"] for row in game["hints"]) == 4
    assert (game["hints"][0]["hint"], game["hints"][0]["to_the_answer"]) == ("mask", 1)
    assert [row["reason"] for row in game["refusals"]] == ["no_change"]


def test_the_text_and_the_page_have_words_for_ids(log):
    page = log.with_suffix(".html")
    eventgame("report", log, "--html", page)
    for text in (eventgame("report", log).stdout, page.read_text(encoding="utf-8")):
        assert "the move changed no mark" in text
        assert "a claim about a place" in text
        assert "no_change" not in text
        assert "mask" not in text


def test_every_reason_and_technique_has_words():
    assert set(Reason) == report._REASONS.keys()
    assert set(Technique) <= report._TECHNIQUES.keys()
