import itertools
import pickle
import random

import pytest

from eventgame.data.source import Source
from eventgame.story.rules import decide
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.codes import fold, fold_with_marks
from eventgame.story.rules.commands import Do, EnterCode, Go, Take, Use, Wait
from eventgame.story.rules.events import (
    Acted,
    CounterSet,
    Ended,
    Examined,
    FlagSet,
    HintGiven,
    LockOpened,
    Moved,
    Opened,
    Reason,
    Refused,
    Taken,
    Waited,
    Went,
)
from tests.story.playing import GAME, Play
from tests.story.prover.tangles import tangle
from tests.story.prover.tangles_2 import tangle_2
from tests.story.prover.writing import to_toml

HOUSE = """
[vars]
power = false
lever = ["off", "on"]
fuel = { max = 3, start = 2 }
[rooms]
hall = { exits = { east = "study", down = "pit", up = { to = "study", when = "power" } } }
study = { exits = { west = "hall" } }
pit = { dark = "not has(lamp)", exits = { up = "hall" } }
[things]
box = { in = "hall", openable = true }
key = { in = "box", portable = true }
tray = { in = "hall", portable = true }
cup = { in = "tray", portable = true }
lamp = { in = "study", portable = true }
bone = { in = "pit", portable = true }
ghost = { in = "player", visible = "power" }
door = { in = ["hall", "study"], lock = { key = "key", do = ["remove key"] } }
safe = { in = "hall", lock = { code = ["0451", "Red Fox"] } }
gem = { portable = true }
"""


def house(extra="", *walk):
    return Play(HOUSE + extra, *walk)


def rule(**keys):
    return "[[rules]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def test_the_built_ins():
    game = house()
    assert game.send("open box") == [Opened("box")]
    assert game.send("take key") == [Taken("key")]
    assert game.send("examine key") == [Examined("key")]
    assert game.send("wait") == [Waited()]
    assert game.send("enter 0451 on safe") == [LockOpened("safe")]
    assert game.send("go east") == [Went("study", "east")]
    assert game.send("use key on door") == [LockOpened("door"), Moved("key", "nowhere")]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Take("key"), Reason.NOT_HERE),
        (Take("lamp"), Reason.NOT_HERE),
        (Take("gem"), Reason.NOT_HERE),
        (Take("unicorn"), Reason.NOT_HERE),
        (Take("hall"), Reason.NOT_HERE),
        (Do("examine", "ghost"), Reason.NOT_HERE),
        (Take("box"), Reason.FIXED),
        (Do("open", "tray"), Reason.NOT_OPENABLE),
        (Do("open", "safe"), Reason.LOCKED),
        (Use("tray", "tray"), Reason.SAME_THING),
        (Use("tray", "door"), Reason.NOT_HELD),
        (Use("box", "door"), Reason.WRONG_KEY),
        (Use("box", "safe"), Reason.NOTHING_HAPPENS),
        (Use("box"), Reason.NOTHING_HAPPENS),
        (EnterCode("door", "0451"), Reason.NO_KEYPAD),
        (EnterCode("safe", "451"), Reason.WRONG_CODE),
        (EnterCode("safe", "1", folded="0451"), Reason.WRONG_CODE),
        (Go("north"), Reason.NO_EXIT),
        (Go("sideways"), Reason.NO_EXIT),
        (Go("up"), Reason.EXIT_SHUT),
        (Do("dance"), Reason.NOT_UNDERSTOOD),
        (Do("go", "east"), Reason.NOT_UNDERSTOOD),
        (Do("enter", "box", "safe"), Reason.NOT_UNDERSTOOD),
        (Do("use", None, "safe"), Reason.NOT_UNDERSTOOD),
    ],
)
def test_refusals(command, reason):
    assert house().refusal(command) is reason


def test_what_is_done_cannot_be_done_again():
    game = house("", "open box", "take key", "enter 0451 on safe")
    assert game.refusal("open box") is game.refusal("enter 0451 on safe") is Reason.ALREADY_OPEN
    assert game.refusal("take key") is Reason.ALREADY_HELD


def test_the_dark_hides_the_room_but_not_what_is_held():
    game = house("", "take tray", "go down")
    assert (game.ids("things"), game.ids("inventory")) == (["cup"], ["tray", "ghost"])
    assert game.refusal(Take("bone")) is Reason.NOT_HERE
    game.walk("go up", "go east", "take lamp", "go west", "go down", "take bone")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("true or false and false", True),
        ("(true or false) and false", False),
        ("not false and false", False),
        ("not power and lever == off and lever != on", True),
        ("fuel == 2 and fuel != 1 and fuel < 3 and fuel <= 2 and fuel > 1 and fuel >= 2", True),
        ("fuel < 2 or fuel > 2", False),
        ("has(tray) and not has(cup)", True),
        ("at(hall) and not at(study)", True),
        ("open(box) or seen(box)", False),
        ("inside(cup, tray) and inside(gem, nowhere) and inside(tray, player)", True),
        ("inside(key, hall)", False),
        ("inside(door, study) and inside(door, here) and not inside(door, pit)", True),
    ],
)
def test_conditions(condition, holds):
    game = house(rule(on="sing", when=condition), "take tray")
    assert game.send(Do("sing")) == [Acted() if holds else Refused(Reason.NOTHING_HAPPENS)]


def test_effects_run_in_order_and_counters_stop_at_their_bounds():
    effects = ["fuel += 9", "fuel -= 2", "lever = on", "move gem to here", "go pit", "move cup to here", "open safe"]
    game = house(rule(on="sing", do=effects) + rule(on="hum", do=["fuel -= 2", "close safe"]), "sing")
    assert (game.value("fuel"), game.value("lever")) == (1, "on")
    assert (game.place("gem"), game.place("cup"), game.state.room, game.state.opened) == (
        "hall",
        "pit",
        "pit",
        {"safe"},
    )
    game.walk("hum")
    assert (game.value("fuel"), game.state.opened) == (0, set())


def test_ids_may_be_the_words_of_the_language():
    game = Play('[vars]\nopen = false\nhas = true\n[things.pass]\nin = "hall"\n' + rule(on="wait", do=["open = true"]))
    assert game.send("wait") == [Acted(), FlagSet("open", True)]
    assert game.send("examine pass") == [Examined("pass")]


def test_on_rules_are_tried_in_order_and_act_instead_of_the_built_in():
    game = house(
        rule(on="take tray", when="power", refuse="Hot.")
        + rule(on="take *", when="fuel == 2", otherwise="Spent.", do=["fuel = 0"], say="Whoosh.")
        + rule(on="take tray", say="Never.")
    )
    assert game.says("take tray") == "Whoosh."
    assert game.place("tray") == "hall"
    assert game.says("take tray") == "Spent."
    assert game.turn.events == (Refused(Reason.RULE),)


@pytest.mark.parametrize(
    ("pattern", "met", "missed"),
    [
        ("*", [Wait(), Go("north"), Take("box"), Do("take"), EnterCode("box", "1")], [Go("sideways"), Do("dance")]),
        ("* box", [Take("box"), Do("wait", "box")], [Take("safe"), Use("box", "safe"), EnterCode("box", "1")]),
        ("go *", [Go("east"), Go("west"), Go("south")], [Wait()]),
        ("use * on safe", [Use("box", "safe")], [Use("box"), Use("safe", "box"), Use("tray", "safe")]),
        ("* * on safe", [Use("box", "safe"), EnterCode("safe", "1")], [Take("safe")]),
        ("enter 12 ab on *", [EnterCode("safe", "12AB"), EnterCode("box", "１２-ab")], [EnterCode("safe", "12")]),
    ],
)
def test_patterns(pattern, met, missed):
    for command in [*met, *missed]:
        assert (house(rule(on=pattern, refuse="No.")).send(command) == [Refused(Reason.RULE)]) == (command in met)


def test_after_rules_follow_only_successes_and_see_each_others_work():
    game = house(
        rule(after="*", do=["fuel -= 1"])
        + rule(after="examine box", when="seen(box) and fuel == 1", do=["power = true"], say="Click.")
    )
    game.refusal("take box")
    game.walk("look", "inventory")
    assert game.send("examine box") == [Examined("box"), CounterSet("fuel", 1), FlagSet("power", True)]


def test_a_thing_is_seen_after_a_rule_acts_on_it_but_not_after_one_refuses():
    first_time = '[[rules]]\non = "examine box"\nsay = [{ when = "seen(box)", text = "Again." }, { text = "New." }]\n'
    game = house(first_time + rule(on="examine tray", refuse="No."))
    assert [game.says("examine box"), game.says("examine box")] == ["New.", "Again."]
    game.refusal("examine tray")
    assert game.state.seen == {"box"}


def test_say_is_read_after_its_own_do_and_before_later_rules():
    says = (
        '[[rules]]\non = "sing"\ndo = ["power = true"]\nsay = [{ when = "power", text = "On." }, { text = "Off." }]\n'
    )
    assert house(says + rule(after="sing", do=["power = false"])).says("sing") == "On."


def test_events_do_not_depend_on_prose_or_on_the_order_of_unrelated_rules():
    one, other = rule(after="wait", do=["power = true"]), rule(after="wait", do=["move gem to box"], say="Plop.")
    assert house(one + other).send("wait") == house(rule(after="*", say="Tick.") + other + one).send("wait")


def test_the_first_ending_that_holds_ends_the_game():
    endings = "".join(f'[[endings]]\nid = "{name}"\nwhen = "at(study)"\nwin = true\n' for name in ("one", "two"))
    game = house(endings)
    assert game.send("go east") == [Went("study", "east"), Ended("one", True)]
    assert GAME.finished(game.story, game.state)
    assert {game.refusal(text) for text in ("go west", "wait", "hint", "xyzzy")} == {Reason.FINISHED}


def test_hints_go_by_stages_that_are_kept_by_id():
    game = house(
        '[[hints]]\nid = "a"\nwhen = "at(hall)"\nstages = ["One.", "Two."]\n'
        '[[hints]]\nid = "b"\nwhen = "at(study)"\nstages = ["Only."]\n'
    )
    assert game.says("hint") == "Hint 1 of 2: One."
    assert game.walk("go east").says("hint") == "Hint: Only."
    assert game.walk("go west").send("hint") == game.send("hint") == [HintGiven("a", 2)]
    assert game.walk("go down").refusal("hint") is Reason.NO_HINT


def test_an_invariant_is_a_layer_above_the_rules():
    game = house('[invariants]\nleave_it = "not has(tray)"\n')
    assert decide.attempt(game.story, game.state, Take("tray")).events == (Taken("tray"),)
    assert game.refusal("take tray") is Reason.INVARIANT
    assert GAME.broken_invariant(game.turn.events) == "leave_it"
    assert "fault of the story" in game.says("take tray")


def test_a_clock_runs_in_play_and_can_be_held_still():
    game = Play(
        "[vars]\ntime = { max = 1, clock = true }\n"
        + rule(after="*", do=["time += 1"])
        + '[[endings]]\nid = "late"\nwhen = "time == 1"\nwin = false\n'
    )
    assert decide.attempt(game.story, game.state, Wait(), clocks=False).after == game.state
    assert game.send("wait")[-1] == Ended("late", False)


@pytest.mark.parametrize("code", ["0451", "04 51", "０４５１", "٠٤٥١", "0-4-5-1.", "red fox", "RÉD-FOX!", "redfox"])
def test_codes_match_however_they_are_written(code):
    assert house().send(EnterCode("safe", code)) == [LockOpened("safe")]


def test_folding_keeps_what_spells_another_word():
    assert fold("Straße") == fold("STRASSE")
    assert fold("Łódź") == "lodz"
    assert fold("かぎ") != fold("かき")
    assert fold("♠♥") != fold("♥♠")


@pytest.mark.parametrize("folding", [fold, fold_with_marks])
def test_ascii_folds_the_same_alone_as_beside_any_other_letter(folding):
    for pair in map("".join, itertools.product(map(chr, range(128)), repeat=2)):
        assert folding(pair) + "e" == folding(pair + "é"), pair


@pytest.mark.parametrize("make", [tangle, tangle_2])
def test_the_list_of_things_in_reach_agrees_with_asking_of_each(make):
    held_inside = 0
    for seed in range(60):
        story, dice = GAME.read(Source("tangle.toml", to_toml(make(seed)))), random.Random(seed)
        state, actions = GAME.start(story, b""), [*every_action(story)]
        for action in dice.choices(actions, k=400):
            if (after := decide.guarded(story, state, action).after) is not state:
                state, things = after, story.things
                wanted = [thing for name, thing in things.items() if decide.in_reach(story, state, name)]
                assert decide.reach(story, state) == wanted, seed
                held_inside += any(state.places[thing.slot] in things for thing in wanted)
    assert held_inside > 50


def test_an_exact_lock_takes_its_code_only_as_written():
    game = Play('[things.safe]\nin = "hall"\nlock = { code = "Red  Fox", exact = true }')
    assert {game.refusal(f"enter {code} on safe") for code in ("red  fox", "Red Fox")} == {"wrong_code"}
    assert game.send("Enter Red  Fox on safe") == [LockOpened("safe")]


def test_stories_and_states_survive_pickling():
    game = house("", "open box", "take key")
    story, state = pickle.loads(pickle.dumps((game.story, game.state)))
    assert {state} == {game.state}
    assert decide.decide(story, state, Use("key", "door"))[0] == LockOpened("door")
