"""What a server asks of the prover, and what it does with the answer."""

import pytest

from eventgame.story import StoryGame
from eventgame.story.prover import prove, vet
from eventgame.story.rules.decide import attempt
from tests.processes import FIXTURES, JsonClient, ServerProcess, eventgame
from tests.story.prover.mansions import mansion
from tests.story.prover.writing import compiled, to_toml

# Won by taking the coin and then going down, within the turns.
WELL = {
    "format": 1,
    "id": "well",
    "title": "Well",
    "start": "top",
    "vars": {"turns": {"max": 9, "start": 9, "clock": True}},
    "rooms": {"top": {"exits": {"down": "bottom"}}, "bottom": {"exits": {"up": "top"}}},
    "things": {"coin": {"in": "top", "portable": True}},
    "rules": [{"after": "*", "do": ["turns -= 1"]}],
    "endings": [
        {"id": "wish", "when": "at(bottom) and has(coin)", "win": True},
        {"id": "dusk", "when": "turns == 0", "win": False},
    ],
}
# Fair to a new player, but not to one who is at the bottom without the coin.
ONE_WAY = WELL | {
    "revision": 2,
    "rooms": {"top": {"exits": {"down": {"to": "bottom", "when": "has(coin)"}}}, "bottom": {}},
}


def test_a_revision_is_judged_with_the_saves_of_the_old_edition():
    game, old, new = StoryGame(), compiled(WELL), compiled(ONE_WAY)
    assert game.vet(new).outcome == game.vet_revision(old, old).outcome == "proved"
    verdict = game.vet_revision(old, new)
    assert verdict.outcome == "refuted"
    assert "stranded-save" in verdict.why


@pytest.mark.parametrize(("intro", "told"), [("{turns} turns.", "9 turns."), ("Remember {pin}.", "")])
def test_an_intro_is_told_before_a_match_only_if_it_holds_no_secret(intro, told):
    story = compiled(WELL | {"format": 2, "secrets": {"pin": {"digits": 4}}, "intro": intro})
    assert StoryGame().about(story).intro == told


@pytest.mark.parametrize(("turns", "outcome"), [(2, "proved"), (1, "refuted")])
def test_a_state_is_judged_with_its_clocks_running(turns, outcome):
    story = compiled(WELL)
    assert vet(story, story.start._replace(values=(turns,))).outcome == outcome


@pytest.mark.parametrize(("turns", "ending", "outcome"), [(5, "wish", "proved"), (0, "dusk", "refuted")])
def test_a_state_that_has_just_ended(turns, ending, outcome):
    story = compiled(WELL)
    place = "player" if ending == "wish" else "top"
    state = story.start._replace(room="bottom", places=(place,), values=(turns,), ending=ending)
    assert vet(story, state).outcome == outcome


def test_a_state_that_breaks_an_invariant_is_refuted_by_its_name():
    story = compiled(WELL | {"invariants": {"dry": "not at(bottom)"}})
    verdict = vet(story, story.start._replace(room="bottom"))
    assert (verdict.outcome, verdict.why) == ("refuted", 'it would break the invariant "dry"')


def test_the_states_of_a_large_story_either_side_of_a_softlock():
    story = compiled(mansion(0, 21, "softlock"))
    report = prove(story)
    states = [story.start]
    for action in report.findings[0].trace.actions:
        states.append(attempt(story, states[-1], action).after)
    assert [vet(story, state).outcome for state in states[-2:]] == ["proved", "refuted"]


def test_a_trace_that_the_rules_do_not_bear_out_is_never_shown(monkeypatch):
    monkeypatch.setattr("eventgame.story.prover.explicit.Tree.path_to", lambda self, goal: (story.start, []))
    story = compiled(ONE_WAY | {"rooms": WELL["rooms"] | {"bottom": {}}})
    verdict = vet(story)
    assert verdict.outcome == "incomplete"
    assert "a trace does not lead where it should" in verdict.why


def test_serve_refuses_a_refuted_story_unless_unchecked(tmp_path):
    withdrawn = FIXTURES / "upstairs-withdrawn.toml"
    result = eventgame("serve", withdrawn, "--store", tmp_path, "--port", 0, "--web-port", 0)
    assert result.returncode == 1
    assert "upstairs-withdrawn.toml:" in result.stderr
    assert "hidden-lock (box)" in result.stderr
    with ServerProcess(tmp_path, withdrawn, "--unchecked") as server, JsonClient(server.port) as client:
        assert client.start()["type"] == "welcome"


def test_a_match_is_carried_only_if_it_can_still_be_won(tmp_path):
    file = tmp_path / "well.toml"
    file.write_text(to_toml(WELL))
    tokens = {}
    with ServerProcess(tmp_path / "saves", file) as server:
        for command in ("wait", "go down"):
            with JsonClient(server.port) as client:
                tokens[command] = client.start("well")["token"]
                client.type(command)

    file.write_text(to_toml(ONE_WAY))
    with ServerProcess(tmp_path / "saves", file) as server:
        with JsonClient(server.port) as client:
            client.resume(tokens["wait"])
            assert client.type("go down")["events"][0]["type"] == "refused"
        assert "could no longer be won" not in server.stderr
        with JsonClient(server.port) as client:
            client.resume(tokens["go down"])
            assert client.type("go up")["events"][0]["type"] == "went"
        assert "could no longer be won" in server.stderr
