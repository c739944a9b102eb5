"""Matches of one story share what is worked out from a scene, but never anything that a caller could change."""

import pytest

from tests.story.playing import GAME, UPSTAIRS, Play, story
from tests.story.walks import SHORTEST

EDITION = story(UPSTAIRS)
IMMUTABLE = (str, int, float, bool, type(None))


def mutable_parts(value):
    """Every dict and list in a value, at any depth. Anything else in it must be immutable."""
    if isinstance(value, IMMUTABLE):
        return []
    assert type(value) in (dict, list)
    return [
        value,
        *(part for item in (value.values() if type(value) is dict else value) for part in mutable_parts(item)),
    ]


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_two_matches_in_step_share_no_dict_or_list(viewer):
    one, other = Play(EDITION), Play(EDITION)
    for command in ("open the", "take", "hint", "xyzzy", "enter 1 on coat", *SHORTEST):
        told = [[game.shown(command, viewer).events, game.view] for game in (one, other)]
        assert told[0] == told[1]
        parts = mutable_parts(told)
        assert len({id(part) for part in parts}) == len(parts), command
    assert one.view["ending"]["win"]


def test_what_is_added_to_one_view_reaches_no_other():
    game = Play(EDITION)
    shown = game.shown("take")
    for part in mutable_parts([game.view, shown.events]):
        part.update(secret="scribble") if type(part) is dict else part.append("scribble")
    assert "scribble" not in repr([Play(EDITION).view, GAME.show(EDITION, game.turn, None)])
