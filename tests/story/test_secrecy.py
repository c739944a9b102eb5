"""`view` and `show` are all that stands between a story and its players."""

import json

import pytest

from eventgame.story.rules.commands import Do, EnterCode, Go, Take, Trouble, Unclear, Use, Which
from eventgame.story.rules.events import Reason
from tests.story.playing import GAME, Play, story

VAULT = story("""
[vars]
zz_armed = false
[rooms.hall]
text = "A hall."
exits.north = { to = "zz_den", when = "zz_armed" }
exits.zz_chute = { to = "zz_den", when = "zz_armed" }
exits.east = { to = "zz_den", when = "open(safe)", otherwise = "Barred." }
exits.down = "pit"
[rooms.zz_den]
[rooms.pit]
text = "A zz_bone lies here."
dark = "true"
[things]
pin = { in = "player", portable = true }
charm = { in = "player", visible = "zz_armed" }
tray = { in = "hall" }
cup = { in = "tray", portable = true }
zz_gem = { in = "safe", portable = true }
zz_panel = { in = "hall", visible = "zz_armed" }
zz_bone = { in = "pit", portable = true }
zz_hatch = { in = "zz_den", openable = true }
safe = { in = "hall", lock = { code = "7391", when = "zz_armed", wrong = "Buzz.", replies = { 1111 = "Close." } } }
till = { in = "hall", lock = { code = "zz word", when = "zz_armed", otherwise = "No power.", wrong = "Beep." } }
chest = { in = "hall", lock = { key = "pin", when = "zz_armed" } }
[[rules]]
on = "pull tray"
do = ["open zz_hatch", "move zz_bone to zz_hatch", "remove pin", "move cup to player"]
[[rules]]
on = "sing"
do = ["zz_armed = true"]
[[hints]]
id = "zz_hint"
stages = ["Think."]
[invariants]
sane = "zz_armed or not has(zz_gem)"
""")


def test_the_view():
    verbs = ["examine", "use", "pull"]
    closed = {"verbs": ["examine", "open", "use", "pull"], "open": False, "locked": True}
    view = Play(VAULT).view
    assert view["room"] == {"id": "hall", "name": "hall", "text": "A hall.", "dark": False, "image": None}
    assert view["exits"] == [
        {"id": "east", "name": "east", "shut": True},
        {"id": "down", "name": "down", "shut": False},
    ]
    assert view["inventory"] == [
        {"id": "pin", "name": "pin", "verbs": verbs},
        {"id": "charm", "name": "charm", "verbs": []},
    ]
    assert view["things"] == [
        {"id": "tray", "name": "tray", "verbs": verbs},
        {"id": "cup", "name": "cup", "verbs": ["examine", "take", "use", "pull"], "in": "tray"},
        {"id": "safe", "name": "safe", **closed, "keypad": {"kind": "digits"}},
        {"id": "till", "name": "till", **closed, "keypad": {"kind": "text"}},
        {"id": "chest", "name": "chest", **closed},
    ]
    assert (view["bare_verbs"], view["hints"], view["ending"]) == (["wait", "sing"], True, None)


@pytest.mark.parametrize(
    "command",
    [
        *(
            "look",
            "hint",
            "help",
            "pull tray",
            "go down",
            "take gem",
            "take zz_gen",
            "x safe",
            "take all",
            "go zz_chute",
        ),
        *(Take("zz_gem"), Use("pin", "zz_panel"), Do("zz_verb"), EnterCode("zz_hatch", "1"), Go("zz_chute")),
        *(Which("take", ("zz_gem", "cup")), Which("go", ("zz_chute",)), Which("zz_verb")),
        *(
            Unclear(Trouble.MISSPELT, "take", "zz_gem"),
            Unclear(Trouble.MISSPELT, "zz"),
            Unclear(Trouble.NOT_HERE, "zz"),
        ),
    ],
    ids=str,
)
def test_nothing_hidden_is_shown(command):
    game = Play(VAULT)
    shown = game.shown(command)
    sent = json.dumps([shown.events, shown.text, shown.action, game.view, GAME.greet(VAULT, game.state, 1, True)])
    assert "zz" not in sent
    assert "7391" not in sent


def test_a_dark_room_shows_only_text_written_for_the_dark():
    variants = '[{ when = "lit", text = "Bones." }, { when = "not lit", text = "Drips." }]'
    room = '[vars]\nlit = false\n[rooms.hall]\ndark = "not lit"\ntext = {}'.format
    assert Play(room(variants)).view["room"]["text"] == "Drips."
    assert Play(room('"Bones."')).view["room"]["text"] == "It is too dark to see."


def test_of_a_rules_effects_players_hear_only_what_they_could_watch():
    assert Play(VAULT).shown("pull tray").events == [
        {"type": "acted"},
        {"type": "gained", "thing": "cup"},
        {"type": "lost", "thing": "pin"},
    ]
    assert Play(VAULT).shown("sing").events == [{"type": "acted"}]


@pytest.mark.parametrize(
    "commands",
    [
        ["take zz_gem", "take unicorn", "get the panel", Take("zz_gem"), Take("unicorn")],
        ["use pin on zz_panel", "use pin on unicorn", Use("pin", "zz_panel"), Use("pin", "unicorn")],
        ["enter 1 on zz_hatch", "enter 1 on unicorn", EnterCode("zz_hatch", "1"), EnterCode("unicorn", "1")],
        ["go zz_chute", "go unicorn", "go to den2", Go("zz_chute"), Go("unicorn")],
    ],
)
def test_what_is_hidden_and_what_does_not_exist_get_the_same_answer(commands):
    first, *others = [Play(VAULT).shown(command) for command in commands]
    assert others == [first] * len(others)


def test_a_secret_exit_answers_as_a_wall_does():
    secret, wall = Play(VAULT).shown("north"), Play(VAULT).shown("south")
    assert (secret.events, secret.text) == (wall.events, wall.text)
    assert Play(VAULT, "sing").ids("exits") == ["north", "zz_chute", "east", "down"]


@pytest.mark.parametrize(("right", "wrong"), [("enter 7391 on safe", "enter 0000 on safe"), ("use pin on chest", None)])
def test_a_silent_when_makes_the_right_answer_look_wrong_but_the_log_knows(right, wrong):
    game = Play(VAULT)
    refused = game.shown(right, viewer=2)
    assert game.turn.events[0].reason is Reason.NOT_READY
    other = game.shown(wrong or "use tray on chest", viewer=2)
    assert (refused.text, refused.events[0]["reason"]) == (other.text, other.events[0]["reason"])


def test_a_locks_own_replies():
    game = Play(VAULT)
    assert game.says("enter 11-11 on safe") == "Close."
    assert game.shown("enter zz word on till", viewer=None) == game.shown("enter other on till", viewer=None)
    assert game.says("enter other on till") == "No power."
    assert game.walk("sing").says("enter other on till") == "Beep."


@pytest.mark.parametrize("text", ["enter 7391 on safe", "enter 5555 on safe", "7391"])
def test_a_tried_code_goes_to_the_team_in_one_field_and_never_to_a_watcher(text):
    teammate, watcher = (Play(VAULT, "sing").shown(text, viewer) for viewer in (2, None))
    assert teammate.events[0].pop("tried", "7391") in text
    assert teammate == watcher
    assert not any(character.isdigit() for character in repr(watcher))


def test_the_author_gets_the_code_back_and_all_get_the_action():
    shown = Play(VAULT, "sing").shown("dial 7391 on safe")
    assert shown.events == [{"type": "lock_opened", "thing": "safe", "code": "7391"}]
    assert shown.action == "enter a code on safe"
    assert shown.text == "You unlock the safe.\n\nInside: zz gem."
