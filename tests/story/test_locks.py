"""The locks of format 2: numbers, sequences, secrets, the cost of a wrong answer, and cooldowns."""

import pytest

from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.events import CounterSet, Ended, GuessCounted, LockOpened, Reason, Refused, WrongAnswer
from tests.story.playing import Play, story

SECRETS = """
[secrets]
pin = { digits = 4 }
one = { digits = 1 }
pet = { one_of = [{ name = "Zoë", legs = 4 }, { name = "the Misha", legs = 2 }] }
way = { one_of = ["up", "far left"] }
[vars]
slips = { max = 9 }
ready = true
"""
OPENED = [LockOpened("vault")]


def vault(lock, more="", seed=b""):
    things = f'[things.vault]\nin = "hall"\nlock = {{ {lock} }}\n[things.gem]\nin = "vault"\nportable = true\n'
    return Play(story(SECRETS + things + more, format=2), seed=seed)


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[("2,500", "2500"), ("2.500", "2.5"), ("2,5", "2.5"), ("2 500", "2500"), ("1.234.567", "1234567")],
        *[("1.234,5", "1234.5"), ("1,234.5", "1234.5"), ("1 234,50 €", "1234.5"), ("0,500", "0.5"), (".5", "0.5")],
        *[("-$5", "-5"), ("$-5", "-5"), ("− 40°", "-40"), ("12%", "12"), ("007", "7"), ("-0", "0"), ("２．５", "2.5")],
        *[("1234,567", "1234.567"), ("100", "100"), ("0.10000000000000000000000000000001",) * 2],
    ],
)
def test_a_number_is_read_as_people_write_it(typed, number):
    assert vault(f'number = "{number}"').send(f"enter {typed} on vault") == OPENED
    assert vault('number = "5"').refusal(f"enter {typed} on vault") is Reason.WRONG_CODE


@pytest.mark.parametrize(
    "typed", ["lots", "two and a half", "2.5 pints", "1/2", "1,2,3", "12 34", "5²", "1e3", "9" * 101]
)
def test_what_is_no_number_is_asked_for_again_and_costs_nothing(typed):
    game = vault('number = "2.5", wrong = "No.", wrong_do = ["slips += 1"], cooldown = { after = 1, seconds = 9 }')
    assert game.refusal(f"enter {typed} on vault") is Reason.NOT_A_NUMBER
    assert "in digits" in game.says(EnterCode("vault", typed))


def test_a_rule_that_names_a_number_meets_it_however_it_is_written_and_all_that_is_near_enough():
    rules = (
        '[[rules]]\nafter = "enter 3.140 on *"\ndo = ["slips = 1"]\n[[rules]]\non = "enter 3 on vault"\nsay = "Nearly."'
    )
    for typed in ("3,14", "3.13", "3.15"):
        game = vault('number = "3.14", within = "0.01"', rules).walk(f"enter {typed} on vault")
        assert game.value("slips") == 1
    assert vault('number = "3.14"', rules).says("enter 3.0 on vault") == "Nearly."


@pytest.mark.parametrize(
    ("lock", "opens", "stays_shut"),
    [
        ('sequence = ["C", "E", "G"], buttons = ["C", "E", "G"]', ["ceg", "C-E/G", "ce g"], ["cge", "ce"]),
        ('sequence = ["C", "E"], buttons = ["C", "C#", "E"]', ["c e"], ["ce", "c# e"]),
        ('sequence = ["up", "up", "left"]', ["Up, up and left", "up then up then left"], ["upupleft", "up left"]),
        ('sequence = ["big dipper", "bear"]', ["big dipper, bear", "big dipper bear"], ["big bear"]),
        (
            'sequence = ["a", "b"], dials = [[{ id = "a", name = "red fox" }], ["b", "c"]]',
            ["red fox, b", "ab"],
            ["b a"],
        ),
        ('sequence = ["x", "x", "y"], any_order = true', ["y x x"], ["x y", "x y y"]),
    ],
)
def test_a_sequence_takes_its_steps(lock, opens, stays_shut):
    for typed in opens:
        assert vault(lock).send(f"enter {typed} on vault") == OPENED
    for typed in stays_shut:
        assert vault(lock).refusal(f"enter {typed} on vault") is Reason.WRONG_CODE


@pytest.mark.parametrize("line", ["{}", "press {}", "try {} please", "type {} into the vault", "the code is {}"])
def test_steps_that_are_directions_are_a_guess_and_not_a_walk(line):
    lock = 'sequence = ["up", "up", "left"], buttons = ["up", "down", "left"], wrong_do = ["slips += 1"]'
    assert vault(lock).send(line.format("up, up, left")) == OPENED
    assert vault(lock).send(line.format("up, down, left"))[0] == WrongAnswer("vault")


@pytest.mark.parametrize(
    ("lock", "typed"),
    [
        ('code = "{pin}"', "{pin.1} {pin.2} {pin.3} {pin.4}"),
        ('code = "#{pin.4}-{one}"', "#{pin.4}{one}"),
        ('code = "{pet.name}"', "{pet.name}!"),
        ('code = "{pet.name}", exact = true', "{pet.name}"),
        ('number = "{one}.{pet.legs}", within = "0.01"', "{one},{pet.legs}1"),
        ('sequence = ["{pin.2}", "{pin.1}"]', "{pin.2}{pin.1}"),
        ('sequence = ["{way}", "down"], buttons = ["up", "far left", "down"], any_order = true', "down, {way}"),
    ],
)
def test_each_match_opens_with_its_own_secret_and_with_no_other(lock, typed):
    games = [vault(lock, seed=bytes([seed])) for seed in range(12)]
    answers = [game.secret(typed) for game in games]
    assert len(set(answers)) > 1
    for game, answer in zip(games, answers, strict=True):
        other = next(each for each in answers if each != answer)
        assert game.refusal(EnterCode("vault", other)) is Reason.WRONG_CODE
        assert game.send(f"enter {answer} on vault") == OPENED


@pytest.mark.parametrize("exact", ["true", "false"])
def test_a_placeholder_is_no_code_however_it_is_sent(exact):
    game = vault(f'code = "{{pin}}", exact = {exact}')
    for command in (EnterCode("vault", "{pin}"), EnterCode("vault", "{pin}", "{{pin}}", "{pin}")):
        assert game.refusal(command) is Reason.WRONG_CODE


def test_a_right_code_that_equals_a_decoy_opens_the_lock():
    replies = ", ".join(f'replies.{digit} = "Close."' for digit in range(10))
    game = vault(f'code = "{{one}}", {replies}')
    assert game.says(f"enter {(int(game.secret('{one}')) + 1) % 10} on vault") == "Close."
    assert game.send(game.secret("enter {one} on vault")) == OPENED


COSTLY = 'wrong = "Slip {slips}.", wrong_do = ["slips += 1"], when = "ready", otherwise = "Dead."'
AFTERWARDS = """
[things]
pin_key = { in = "player", portable = true }
spoon = { in = "player", portable = true }
pillar = { in = "hall" }
[[rules]]
on = "snap"
do = ["ready = not ready"]
[[rules]]
after = "*"
when = "slips == 2"
say = "Steps approach."
[[endings]]
id = "caught"
when = "slips == 2"
win = false
"""


@pytest.mark.parametrize(
    ("lock", "wrong", "free"),
    [
        ('code = "12", replies.21 = "Turned."', "enter 99 on vault", "enter 21 on vault"),
        ('key = "pin_key"', "use spoon on vault", "use pillar on vault"),
    ],
)
def test_a_wrong_answer_acts_but_a_decoy_a_fixed_thing_or_a_dead_lock_costs_nothing(lock, wrong, free):
    game = vault(f"{lock}, {COSTLY}", AFTERWARDS)
    game.refusal(free)
    game.walk("snap").refusal(wrong)
    assert game.walk("snap").says(f"{wrong}, then wait") == "Slip 1.\n\nLeft undone: wait."
    assert game.says(wrong).startswith("Slip 2.\n\nSteps approach.")
    assert list(game.turn.events) == [WrongAnswer("vault"), CounterSet("slips", 2), Ended("caught", False)]


def test_a_cooldown_holds_off_every_code_and_tells_nothing_of_it():
    game = vault('code = "12", replies.21 = "Turned.", cooldown = { after = 2, seconds = 30 }')
    for code in ("21", "21", "98"):
        assert "seconds" not in game.says(f"enter {code} on vault")
    assert game.shown("enter 99 on vault").events[-1] == {"type": "lock_cooling", "thing": "vault", "seconds": 30}
    game.at = 29_001
    for line in ("enter {} on vault", "{}", "enter {} on vault, then take gem"):
        told = [game.shown(line.format(code), viewer=None) for code in ("12", "21", "99")]
        assert [each.text for each in told] == [told[0].text] * 3
        assert [each.events for each in told] == [
            [{"type": "refused", "reason": "cooling", "thing": "vault", "seconds": 1}]
        ] * 3
    game.at = 30_000
    assert game.send("enter 99 on vault")[1] == GuessCounted("vault", 1)
    assert game.send("enter 12 on vault") == OPENED


@pytest.mark.parametrize("cost", ['wrong_do = ["slips += 1"]', "cooldown = { after = 9, seconds = 9 }"])
@pytest.mark.parametrize("line", ["{}", "{} please", "say {}", "use {}", "is it {}?", "open vault with {}", "enter {}"])
def test_where_guesses_are_counted_no_wording_is_a_free_guess(cost, line):
    right, wrong = (vault(f'code = "otter", {cost}') for _ in range(2))
    has_opened = right.send(line.format("otter")) == OPENED
    was_counted = any(isinstance(event, WrongAnswer | GuessCounted) for event in wrong.send(line.format("badger")))
    assert has_opened == was_counted
    assert has_opened or "enter CODE" in right.says(line.format("otter")) or line not in ("{}", "enter {}")


@pytest.mark.parametrize(
    ("lock", "keypad"),
    [
        ('code = "{pin}"', {"kind": "digits"}),
        ('code = "*{pet.legs}"', {"kind": "digits", "marks": True}),
        ('code = "{pet.name}"', {"kind": "text"}),
        ('number = "4"', {"kind": "number"}),
        ('sequence = ["a", "b"]', {"kind": "text"}),
        ('sequence = ["a", "a"], buttons = ["a"]', {"kind": "buttons", "buttons": [{"id": "a", "name": "a"}]}),
        (
            'sequence = ["a"], dials = [[{ id = "a", name = "A" }]]',
            {"kind": "dials", "dials": [[{"id": "a", "name": "A"}]]},
        ),
    ],
)
def test_the_view_says_what_a_lock_looks_like(lock, keypad):
    assert vault(lock).view["things"][0]["keypad"] == keypad


def test_a_code_with_no_lock_named_goes_to_the_one_that_could_take_it():
    others = '[things.pad]\nin = "hall"\nlock = { sequence = ["red", "blue"], buttons = ["red", "blue"] }'
    assert vault('code = "12"', others).send("blue red") == [Refused(Reason.WRONG_CODE)]
    assert vault('code = "12"', others).send("12") == OPENED
