"""A `go` that names the room that it was aimed from."""

import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.story.rules.commands import COMMANDS, Go, Several, Trouble, Unclear

STALE = Unclear(Trouble.MOVED_ON, "go")


@pytest.fixture
def match():
    return Recorder(catalog.open_game("puffin_post").rules)


def test_from_the_teams_room_it_is_recorded_as_any_other_go(match):
    assert COMMANDS.dump(match.send(Go("west", "shop")).command) == {"type": "go", "exit": "west"}
    assert match.replay.state.room == "quay"


@pytest.mark.parametrize("room", ["quay", "no such room", ""])
def test_from_any_other_room_nothing_moves(match, room):
    assert match.send(Go("west", room)).command == STALE
    assert match.send(Several((Go("west", room), Go("west")))).command.commands[0] == STALE
    assert match.replay.state.room == "shop"
