"""Typed text in a story whose own verbs, ids and codes are words that the parser has other uses for."""

import pytest

from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import Do, EnterCode, Examine, Go, Take, Use, Wait, Which, canonical, things_named
from eventgame.story.rules.decide import attempt, in_reach
from eventgame.story.rules.events import LockOpened, Reason
from tests.story.playing import Play, story

CLASHES = story("""
[vars]
done = false
[rooms.hall]
exits = { west = "yard", north = { to = "yard", when = "open(portal)" }, pass = "yard" }
[rooms.yard]
[things]
a = { in = "player", portable = true }
class = { in = "hall", portable = true }
padlock = { in = "hall", portable = true }
flower = { in = "hall" }
mat = { in = "hall" }
west_window = { in = "hall" }
waiter = { name = "tall man", in = "hall" }
cook = { name = "short man", in = "hall" }
portal = { in = "hall", openable = true, open = true }
[things.terminal]
in = "hall"
lock.code = ["cat on mat", "12"]
lock.replies = { password = "Too obvious.", "pin 12" = "That was last year's." }
[things.red_box]
in = "yard"
lock = { code = [" Open  Sesame ", "*#", "Stop."], exact = true }
[things.redbox]
in = "yard"
lock = { code = "password", when = "done", otherwise = "No power." }
[[rules]]
on = ["pick padlock", "pick flower", "walk mat", "turn mat", "help", "x", "enter code 12 on mat"]
do = ["done = true"]
[[rules]]
on = ["enter portal", "enter number 7 on terminal"]
refuse = "Not yet."
""")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("pick up class", Take("class")),
        ("pick the class up", Take("class")),
        ("pick up the padlock", Take("padlock")),
        ("pick the padlock", Do("pick", "padlock")),
        ("pick the class", Do("pick", "class")),
        ("pick up the flower", Do("pick", "flower")),
        ("turn over the flower", Examine("flower")),
        ("turn over the mat", Do("turn", "mat")),
        ("walk west", Go("west")),
        ("walk on the mat", Do("walk", "mat")),
        ("help", Do("help")),
        ("enter portal", Do("enter", "portal")),
        ("enter the code 12 on terminal.", EnterCode("terminal", "12", "12")),
        ('Enter "12" on TERMINAL', EnterCode("terminal", "12", "12")),
    ],
)
def test_a_storys_words_and_the_usual_ones_both_keep_their_meaning(text, command):
    assert Play(CLASHES).parse(text) == command


@pytest.mark.parametrize("walk", [[], ["go west"], ["help", "go pass"]])
def test_the_canonical_form_gives_the_commands_own_events(walk):
    game = Play(CLASHES, *walk)
    for action in every_action(CLASHES):
        outcome = attempt(CLASHES, game.state, action)
        is_known_to_story = not outcome.refused or outcome.stopped_by is not None
        if is_known_to_story and all(in_reach(CLASHES, game.state, thing) for thing in things_named(action)):
            parsed = game.parse(canonical(action))
            if isinstance(action, EnterCode):  # an exact code is typed without its outer spaces
                assert (parsed.thing, parsed.tried) == (action.thing, action.tried)
            else:
                assert parsed == action


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("enter password on terminal", "Too obvious."),
        ("enter password on the terminal", "Too obvious."),
        ("enter pin 12 on terminal", "That was last year's."),
        ("enter number 7 on terminal", "Not yet."),
    ],
)
def test_a_decoy_that_begins_like_a_preamble_gets_its_own_refusal(text, reply):
    assert Play(CLASHES).says(text) == reply


def test_a_code_may_end_in_the_name_of_a_thing():
    game = Play("""
        [things]
        mat = { in = "hall" }
        safe = { in = "hall", lock = { code = "cat on mat" } }
        """)
    assert game.parse("type password") == Which("enter", on="safe")
    assert game.send("type cat on mat") == [LockOpened("safe")]


def test_a_question_does_not_take_a_command_for_its_answer():
    game = Play(CLASHES)
    assert game.refusal("examine man") is Reason.AMBIGUOUS
    assert game.parse("wait") == Wait()


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("take the key from the tray", Take("key")),
        ("look at the key on the tray", Examine("key")),
        ("unlock door with pin", Use("pin", "door")),
        ("enter the door", Go("north")),
    ],
)
def test_a_rule_for_every_command_does_not_change_what_text_means(text, command):
    game = Play("""
        [vars]
        asleep = false
        [rooms.hall]
        exits.north = { to = "hall", when = "open(door)", otherwise = "Shut." }
        [things]
        tray = { in = "hall" }
        key = { in = "tray", portable = true }
        pin = { in = "player", portable = true }
        door = { in = "hall", lock = { key = "key" } }
        [[rules]]
        on = "*"
        when = "asleep"
        do = ["asleep = false"]
        """)
    assert game.parse(text) == command


def test_a_wildcard_may_stand_for_go():
    game = Play('[[rules]]\non = "* north"\nrefuse = "Too cold."')
    assert game.says("n") == "Too cold."
    assert game.refusal("s") is Reason.NO_EXIT


def test_a_verb_alone_is_that_verb():
    game = Play("""
        [rooms.hall]
        exits.take = "hall"
        [things]
        window = { name = "open window", in = "hall" }
        ring = { in = "hall" }
        [[rules]]
        on = "ring window"
        """)
    assert [game.parse(verb) for verb in ("open", "take", "ring")] == [Which("open"), Which("take"), Which("ring")]
    keypad = Play('[things.safe]\nin = "hall"\nlock.code = "1"\n[[rules]]\non = "*"')
    assert keypad.parse("enter") == Do("enter")
