import pytest

from eventgame.kind import Stranded
from tests.story.playing import GAME, Play, story

OLD = """
[vars]
power = false
lever = ["left", "middle", "right"]
fuel = { max = 9 }
[rooms]
hall = { exits.east = "study" }
study = {}
[things]
box = { in = "hall", openable = true }
bag = { in = "hall", portable = true }
key = { in = "hall", portable = true }
[[rules]]
on = "sing"
do = ["power = true", "lever = right", "fuel = 8", "move key to box"]
[[hints]]
id = "first"
stages = ["One.", "Two.", "Three."]
"""


def carried(walk, changes=None, extra=""):
    text = OLD
    for before, after in (changes or {}).items():
        assert before in text
        text = text.replace(before, after)
    old, new = Play(OLD, *walk), Play("revision = 2\n" + text + extra)
    new.state = GAME.carry(old.story, new.story, old.state)
    return new


def test_progress_is_kept():
    walk = ["sing", "open box", "take bag", "examine key", "hint", "go east"]
    assert carried(walk).state == Play(OLD, *walk).state


NEW_STARTS = {
    "power = false": "power = true",
    '["left", "middle"': '["middle", "left"',
    "max = 9": "max = 9, start = 4",
    'key = { in = "hall"': 'key = { in = "study"',
    "openable = true": "openable = true, open = true",
}


def test_what_was_untouched_takes_the_new_start():
    game = carried([], NEW_STARTS)
    assert game.state == game.story.start


def test_what_was_changed_is_kept_over_the_new_start():
    game = carried(["sing"], NEW_STARTS)
    assert (game.state.values, game.place("key")) == ((True, "right", 8), "box")


def test_what_no_longer_exists_takes_its_start_and_a_counter_is_clamped():
    changes = {"right": "far", "max = 9": "max = 5", "fuel = 8": "fuel = 5", "box": "crate", "study": "den"}
    game = carried(["sing", "open box", "examine box", "go east"], changes)
    assert (game.state.values, game.place("key"), game.state.room) == ((True, "left", 5), "hall", "hall")
    assert game.state.opened == game.state.seen == set()


def test_a_flag_that_became_a_counter_starts_afresh():
    game = carried(["sing"], {"power = false": "power = { max = 2, start = 2 }", "power = true": "power = 1"})
    assert game.value("power") == 2


def test_renamed_ids_keep_their_progress():
    changes = {"box": "crate", "study": "den", "power": "mains", "first": "opening"}
    renamed = "[renamed]\n" + "".join(f'{old} = "{new}"\n' for old, new in changes.items())
    game = carried(["sing", "open box", "examine box", "hint", "go east"], changes, renamed)
    assert (game.state.room, game.place("key"), game.value("mains")) == ("den", "crate", True)
    assert game.state.opened == game.state.seen == {"crate"}
    assert game.says("hint") == "Hint 2 of 3: Two."


def test_a_hint_that_lost_stages_gives_its_last():
    assert carried(["hint"] * 3, {', "Two.", "Three."': ""}).says("hint") == "Hint: One."


def test_upgrades_run_in_order_for_older_saves_and_then_endings_are_tested():
    upgrade = '[[upgrades]]\nrevision = {}\nwhen = "{}"\ndo = ["fuel += {}"]\n'.format
    upgrades = upgrade(1, "true", 5) + upgrade(2, "true", 1) + upgrade(2, "fuel == 1", 2) + upgrade(2, "power", 4)
    game = carried([], extra=upgrades + '[[endings]]\nid = "full"\nwhen = "fuel == 3"\nwin = true\n')
    assert (game.value("fuel"), game.state.ending) == (3, "full")
    with pytest.raises(Stranded, match="finished"):
        GAME.carry(game.story, story(OLD), game.state)


def test_a_thing_inside_itself_strands_the_save():
    with pytest.raises(Stranded, match="inside itself"):
        carried(["sing"], {'box = { in = "hall"': 'box = { in = "key"', ', "move key to box"': ""})


def test_a_broken_invariant_strands_the_save():
    with pytest.raises(Stranded, match="no_power"):
        carried(["sing"], extra='[invariants]\nno_power = "not power"\n')
