from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import (
    AskHint,
    Do,
    EnterCode,
    Examine,
    Go,
    Help,
    Inventory,
    Look,
    Open,
    Several,
    Take,
    Trouble,
    Unclear,
    Use,
    Wait,
    Which,
    canonical,
    things_named,
)
from eventgame.story.rules.decide import attempt, in_reach
from eventgame.story.rules.events import LockOpened, Reason, Taken
from tests.story.playing import GAME, Play, story

SHOP = story("""
[rooms.hall]
exits = { north = "kitchen", up = "loft", west = { to = "yard", when = "open(door)", otherwise = "Shut." } }
[rooms.kitchen]
exits = { south = "hall", rope_bridge = "yard", down = { to = "vault", when = "has(gem)" } }
[rooms.loft]
[rooms.yard]
[rooms.vault]
[things]
iron_key = { in = "player", portable = true }
tin_key = { in = "hall", portable = true }
glass_key = { in = "hall", portable = true }
door = { name = "oak door", in = ["hall", "yard"], lock = { key = "iron_key" } }
safe = { in = "hall", lock = { code = "1903" } }
gem = { in = "safe", portable = true }
photograph = { names = ["snap"], in = "hall", portable = true }
handle = { in = "player", portable = true }
blade = { in = "player", portable = true }
lever = { name = "Élan's lever", in = "hall" }
till = { in = "kitchen", lock = { code = "open on sunday" } }
locker = { in = "kitchen", lock = { code = "22" } }
wardrobe = { in = "kitchen" }
[verbs]
pull = ["tug", "haul on", "grab"]
[[rules]]
on = ["pull lever", "use handle on blade", "cut blade on photograph", "sing", "turn_on lever", "enter wardrobe"]
""")


def code(text, thing="safe"):
    return EnterCode(thing, text, text.replace(" ", ""))


MEANINGS = {
    Go("north"): "n, N., north, go north, walk north, go to kitchen, go to the kitchen, kitchen, enter the kitchen",
    Go("up"): "u, climb up, go upstairs, climb the stairs, go up the stairs, go up to the loft",
    Go("west"): "walk west, go through the door, enter door, go into the yard",
    Look(): "l, look, look around, look at the room, examine hall",
    Inventory(): "i, inv, inventory",
    Wait(): "z, wait, wait a moment",
    AskHint(): "hint, I'm stuck",
    Help(): "help, ?",
    Examine("photograph"): "x photo, look at the snap, read PHOTOGRAPH., look under photo, turn the photo over, photo",
    Examine("lever"): "x elan's lever, search lever",
    Take("tin_key"): "get tin, take the tin key, pick up tin-key, pick the tin key up, please take tin_key from safe",
    Use(
        "iron_key", "door"
    ): "unlock door with iron key, open door, unlock oak, open the door with key, put key in door",
    Use("handle", "blade"): "combine handle with blade, combine blade with handle, combine blade and handle",
    Use("blade", "handle"): "use blade on handle",
    Open("safe"): "open safe, unlock safe",
    Do("pull", "lever"): "pull lever, yank lever, tug the lever, haul on lever, grab lever",
    Do("turn_on", "lever"): "turn on lever, turn the lever on, turn_on lever",
    Do("cut", "blade", "photograph"): "cut photo with blade, cut blade on photograph",
    Do("sing"): "sing, Sing!",
    code("1903"): (
        "1903, 1903., type 1903, dial 1903, enter 1903, enter code 1903, enter the code 1903 into the safe, try 1903, "
        'type in "1903", enter 1903 on keypad, set the dial to 1903, open safe with 1903, use 1903 on safe, '
        "the code is 1903, code is 1903, type the code is 1903, it's 1903, is it 1903"
    ),
    code("19 03"): "19 03, enter 19 03 on safe",
    Unclear(Trouble.NOT_HERE, "take"): "take gem, take unicorn, take wardrobe",
    Unclear(Trouble.NOT_HERE, "enter"): "enter 22 on locker, enter 1903 on unicorn",
    Unclear(Trouble.NO_EXIT, "go"): "go to vault, go to narnia",
    Unclear(Trouble.MISSPELT, "examine"): "exmaine door, examin door",
    Unclear(Trouble.MISSPELT, "take", "photograph"): "take photograhp",
    Unclear(Trouble.UNUSED_VERB, "drop"): "drop blade, put down blade, put the blade down",
    Several((Take("tin_key"), Take("glass_key"), Take("photograph"))): "take all, get everything",
    Several((Take("photograph"), Go("north"))): "take photo then go north, take photo. n",
    Unclear(): "xyzzy, , ..., the",
}


@pytest.mark.parametrize(("text", "command"), [(t, c) for c, texts in MEANINGS.items() for t in texts.split(", ")])
def test_text_as_people_type_it(text, command):
    assert Play(SHOP).parse(text) == command


@pytest.mark.parametrize("walk", [[], ["go north"], ["enter 1903 on safe", "take gem", "go north"]])
def test_the_canonical_form_does_what_the_command_does(walk):
    game = Play(SHOP, *walk)
    for action in every_action(SHOP):
        if action != Open("door") and all(in_reach(SHOP, game.state, thing) for thing in things_named(action)):
            typed = game.parse(canonical(action))
            assert attempt(SHOP, game.state, typed).after == attempt(SHOP, game.state, action).after, action
            assert typed == action or attempt(SHOP, game.state, action).refused


def test_open_door_is_itself_where_a_rule_names_it():
    game = Play("""
        [things]
        key = { in = "player", portable = true }
        door = { in = "hall", lock = { key = "key" } }
        [[rules]]
        on = "open door"
        refuse = "No handle."
        """)
    assert game.says("open the door") == "No handle."
    assert game.send("unlock door") == [LockOpened("door")]


@pytest.mark.parametrize("answer", ["glass", "the glass one", "glass key", "second", "2", "take glass key"])
def test_which_do_you_mean(answer):
    game = Play(SHOP)
    assert game.says("take key") == "Which do you mean: the tin key or the glass key?"
    assert game.send(answer) == [Taken("glass_key")]


def test_a_question_can_be_ignored():
    game = Play(SHOP)
    assert game.refusal("take key") is Reason.AMBIGUOUS
    assert game.parse("n") == Go("north")
    assert game.says("take") == "Take what?"
    assert (game.parse("photo"), game.parse("look")) == (Take("photograph"), Look())


def test_use_alone_may_be_finished_by_the_next_line():
    game = Play(SHOP)
    assert game.says("use iron key") == "Nothing happens. Try using the iron key on something."
    assert game.parse("door") == game.parse("on the door") == Use("iron_key", "door")
    assert game.parse("n") == Go("north")


def test_two_doubts_are_settled_one_after_the_other():
    game = Play(SHOP, "take tin key", "take glass key")
    game.send("use key on key")
    game.send("tin")
    assert game.parse("iron") == Use("tin_key", "iron_key")


def test_a_code_waits_while_the_keypad_is_chosen():
    game = Play(SHOP, "go north")
    assert game.parse("22") == Which("enter", ("till", "locker"), code="22")
    game.send("22")
    assert game.send("locker") == [LockOpened("locker")]
    assert game.says("enter code") == "What code?"
    assert game.parse("sunday") == code("sunday", "till")
    assert game.send("type open on sunday") == [LockOpened("till")]


def test_enter_also_means_walking_in():
    assert Play(SHOP, "go north").parse("enter the wardrobe") == Do("enter", "wardrobe")


def test_a_verb_that_is_like_the_storys_own_means_it_unless_the_story_has_both():
    button = '[things.button]\nin = "hall"\n[[rules]]\n'
    assert Play(button + 'on = "push button"').parse("press the button") == Do("push", "button")
    both = Play(button + 'on = ["push button", "press button"]')
    assert [both.parse(f"{verb} the button").verb for verb in ("push", "press")] == ["push", "press"]


def test_a_code_may_begin_with_is():
    game = Play('[things.door]\nin = "hall"\nlock.code = "is open"\n[[rules]]\non = "say"')
    for text in ("say is open", "type is open", "the password is is open"):
        assert game.parse(text) == EnterCode("door", "is open", "isopen")


def test_a_verb_that_takes_no_thing_says_so_whatever_follows_it():
    assert {Play(SHOP).says(f"sing {word}") for word in ("a song", "wardrobe")} == {'Try "sing" on its own.'}


def test_north_takes_an_exit_that_is_called_n():
    game = Play('[rooms.hall]\nexits.n = "yard"\n[rooms.yard]')
    assert [game.parse(text) for text in ("n", "north", "walk north")] == [Go("n")] * 3


def test_it_again_and_back():
    game = Play(SHOP)
    assert game.parse("again") == Unclear(Trouble.NOTHING_TO_REPEAT)
    game.walk("x photo", "look")
    assert game.send("take it") == [Taken("photograph")]
    game.walk("pull lever").send("xyzzy")
    assert game.parse("g") == Do("pull", "lever")
    game.walk("n")
    assert game.parse("pull it") == Unclear(Trouble.NOT_HERE, "pull")
    assert (game.parse("go back"), game.parse("rope bridge")) == (Go("south"), Go("rope_bridge"))


WORDS = sorted(
    {word for texts in MEANINGS.values() for word in texts.replace(",", " ").split()} | {"it", "again", "of"}
)
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.text(max_size=20)


@settings(max_examples=300)
@given(st.lists(SENTENCES, max_size=8))
def test_any_text_gets_a_reply_and_names_nothing_out_of_reach(sentences):
    game = Play(SHOP)
    for text in sentences:
        assert all(in_reach(SHOP, game.state, thing) for thing in things_named(game.parse(text)))
        game.send(text)
        assert GAME.show(SHOP, game.turn, 1).text


@settings(max_examples=300)
@given(st.lists(SENTENCES | st.sampled_from(["take it", "again", "back", "leave", "n", "x photo", "hint"]), max_size=8))
def test_a_remembered_meaning_is_what_the_whole_state_and_history_give(sentences):
    game = Play(SHOP)
    for text in sentences:
        with mock.patch("eventgame.story.parser.parse._parse_alone", return_value=None):
            afresh = game.parse(text)
        assert game.parse(text) == afresh
        game.send(text)
