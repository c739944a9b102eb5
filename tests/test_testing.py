"""The test kit must be able to fail."""

import itertools

import pytest
from liars_dice import Bid, LiarsDice, Setup, Told

from eventgame import Due
from eventgame.story import StoryGame
from eventgame.testing import Scenario, check_log, check_secret
from tests.processes import FIXTURES
from tests.story.walks import SHORTEST


def test_it_plays_a_bundled_game_to_its_end():
    game = Scenario(StoryGame())
    game.expect({"type": "take", "thing": "torch"}, [{"type": "taken", "thing": "torch"}])
    game.given(*SHORTEST)
    assert (game.finished, game.view()["ending"]["win"]) == (True, True)
    game.check_replays()


def test_other_events_than_those_expected_fail():
    with pytest.raises(AssertionError, match=r"'2 5' gave \[Bid\(count=2, face=5\)\], not \[Told"):
        Scenario(LiarsDice()).expect("2 5", [Told("low")])


def test_a_log_fails_under_rules_that_have_changed():
    class Strict(LiarsDice):
        def decide(self, edition, state, context, command):
            return (Told("low"),)

    game = Scenario(LiarsDice())
    game.expect("2 5", [Bid(2, 5)])
    assert check_log(game.log(), LiarsDice()) == game.state
    with pytest.raises(AssertionError, match=r"diverged.*record 2"):
        check_log(game.log(), Strict())
    assert check_log(FIXTURES / "shortest-path.msgpack").ending is not None


def test_a_start_with_chance_of_its_own_does_not_replay():
    class Careless(LiarsDice):
        count = itertools.count()

        def start(self, edition, seed):
            return super().start(edition, bytes([next(self.count)]))

    with pytest.raises(AssertionError, match="the log replays to"):
        Scenario(Careless()).check_replays()


def test_a_view_that_cannot_be_sent_fails():
    class Careless(LiarsDice):
        def view(self, edition, state, viewer):
            return super().view(edition, state, viewer) | {"faces": {1, 2}}

    with pytest.raises(AssertionError, match="cannot be sent"):
        Scenario(Careless()).check_replays()


def test_a_secret_in_a_greeting_is_found_and_one_scenario_checks_nothing():
    class Careless(LiarsDice):
        def greet(self, edition, state, viewer, first=False):
            return str(state.cup(1))

    with pytest.raises(AssertionError, match='"text" at record 1 gives a secret away'):
        check_secret([Scenario(Careless(), seed=seed) for seed in range(3)], None)
    with pytest.raises(AssertionError, match="nothing was checked"):
        check_secret([Scenario(LiarsDice()), Scenario(LiarsDice())], None)


def test_a_due_command_that_changes_nothing_is_given_once():
    class Nagging(LiarsDice):
        def due(self, edition, state):
            return Due(1_700_000_005_000, Bid(1, 2))

    game = Scenario(Nagging(), Setup(4))
    assert [game.advance(seconds) for seconds in (4, 1, 100)] == [[], [Told("wait")], []]
