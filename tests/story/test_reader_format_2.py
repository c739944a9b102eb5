"""Each mistake that format 2 makes possible is reported once, on its own line."""

import collections
import random
import re

import pytest
import tomli

from eventgame.data.source import Malformed, Source
from tests.story.playing import GAME, ROOT, Play, source
from tests.story.prover.writing import inline

WORLD = """
[secrets]
pin = { digits = 4 }
pet = { one_of = [{ name = "Rex", legs = 4 }, { name = "?", legs = "some" }] }
[vars]
power = false
lens = ["clear", "blue"]
fuel = { max = 3 }
time = { max = 3, clock = true }
[conditions]
late = "time > 1"
[rooms.hall]
[things.coin]
portable = true
[things.safe]
lock = { code = "{pin}" }
"""
LOCK = "[things.box]\nlock = "
RULE = '[[rules]]\non = "zap"\n'
HINT = '[[hints]]\nid = "h"\nstages = ["."]\n'


def problems(body, format=2):
    with pytest.raises(Malformed) as raised:
        GAME.read(source(body, format))
    return raised.value.problems


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (LOCK + '{ code = "1", number = "1" }', "not both"),
        (LOCK + "{ number = 2.5 }", "Quote it"),
        (LOCK + '{ number = "two" }', "is not a number"),
        (LOCK + '{ number = "2", within = "-1" }', "not negative"),
        (LOCK + '{ number = "{pet.legs}" }', 'can be drawn as "some"'),
        (LOCK + '{ number = "2", within = "1", replies = { "2.5" = "." } }', "equal to the lock's own"),
        (LOCK + '{ code = "2", within = "1" }', "for a lock with a number"),
        (LOCK + '{ number = "2", exact = true }', "for a lock with a code"),
        (LOCK + '{ key = "coin", clues = "true" }', "this lock has a key"),
        (LOCK + '{ code = "{pet.name}" }', "would be empty"),
        (LOCK + '{ code = "{fuel}" }', "not the variable"),
        (LOCK + '{ code = "1", replies = { "{pin}" = "." } }', "a decoy cannot hold"),
        (LOCK + '{ code = "1", clues = [] }', 'write "true"'),
        (LOCK + '{ code = "1", clues = "take coin" }', '{ on = "take coin" }'),
        (LOCK + '{ code = "1", clues = "late" }', "is a clock"),
        (LOCK + '{ code = "1", clues = { on = "exmine coin" } }', 'Did you mean "examine"?'),
        (LOCK + '{ code = "1", cooldown = { after = 3 } }', '"seconds" is missing'),
        (LOCK + '{ sequence = "up up" }', "must be a list"),
        (LOCK + "{ sequence = [] }", "empty list"),
        (LOCK + '{ sequence = ["."] }', "would be empty"),
        (LOCK + '{ sequence = ["lft"], buttons = ["left"] }', 'Did you mean "left"?'),
        (LOCK + '{ sequence = ["{pin.1}"], buttons = ["0", "1"] }', 'can be drawn as "2"'),
        (LOCK + '{ sequence = ["a"], buttons = ["a", "A"] }', "the same choice"),
        (LOCK + '{ sequence = ["a", "b"], dials = [["a", "b"]] }', "one wheel for each step"),
        (LOCK + '{ sequence = ["a", "a"], dials = [["a"], ["b"]] }', "not one of the choices"),
        (LOCK + '{ sequence = ["a"], dials = [["a"]], buttons = ["a"] }', "not both"),
        (RULE + 'say = "{pin"', 'write "{{"'),
        (RULE + 'say = "{pinn}"', 'Did you mean "pin"?'),
        (RULE + 'say = "{pin.5}"', "has 4 digits"),
        (RULE + 'say = "{pet}"', '"{pet.name}"'),
        (RULE + 'say = "{power}"', "is a flag"),
        (RULE + 'when = "pin == 1"', "That is a secret"),
        (RULE + 'when = "late"', "is a clock"),
        (RULE + 'when = "fuel + time > 1"', "is a clock"),
        (RULE + 'when = "fuel + 1"', "expected a comparison"),
        (RULE + 'when = "fuel + power > 1"', "if(CONDITION, 1, 0)"),
        (RULE + 'when = "min(fuel) > 1"', 'expected ","'),
        (RULE + 'do = "fuel = if(late, 1, 0)"', "is a clock"),
        (RULE + 'do = "power = late"', "is a clock"),
        (RULE + 'do = "late = true"', "That is a named condition"),
        (RULE + 'do = "cycle power"', '"power = not power"'),
        (RULE + 'do = "fuel = ' + "(" * 60 + "1" + ")" * 60 + '"', "50 deep"),
        (RULE + 'sound = "a.wav"', "caption"),
        (RULE + 'image = { file = "a.wav" }', "must be an .svg"),
        (RULE + 'image = "{pet.legs}.svg"', 'cannot read "4.svg"'),
        (RULE + 'image = "{pin}.svg"', "more than 1,000 ways"),
        ('[[rules]]\non = "enter {pin} on safe"', "a pattern cannot hold"),
        ('[[rules]]\non = "enter 1234 on safe"', "differs from match to match"),
        ('[[rules]]\non = "enter 1234 on *"', "differs from match to match"),
        ('[[rules]]\non = "ask coin about tea"', 'only a bare "*"'),
        (HINT + 'promise = "enter 1234 on safe"', "differs from match to match"),
        (HINT + 'promise = "ask coin about tea"', 'no topic of coin called "tea"'),
        ('[things.bag]\nholds = "safe"', "not portable"),
        ('[things.bag]\nportable = true\nholds = "bag"', "inside itself"),
        ("[things.bag]\ncapacity = 1", '"holds"'),
        ('[things.bag]\nverbs = ["zap"]', 'no verb "zap"'),
        ("[things.bag]\nspot = { x = 1, y = 1, width = 101 }", "from 0 to 100"),
        ("[things.pin]", "already a"),
        ('[[tests]]\nname = "a"\ncommands = ["!"]', "must not be empty"),
    ],
)
def test_a_mistake_is_reported_once_with_its_line(body, message):
    (problem,) = problems(WORLD + body)
    assert message in problem.message
    is_a_clash = body == "[things.pin]"
    assert problem.line == (6 if is_a_clash else 4 + (WORLD + body).count("\n"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('[conditions]\na = "b"\nb = "not a"', "a needs b needs a"),
        ("[secrets]\na = { digits = 0 }", "from 1 to 20"),
        ("[secrets]\na = {}", "must be { digits = 4 }"),
        ('[secrets]\na = { one_of = ["x", { b = "y" }] }', "all be strings"),
    ],
)
def test_a_bad_secret_or_a_ring_of_conditions_is_reported(body, message):
    (problem,) = problems(body)
    assert message in problem.message


@pytest.mark.parametrize("step", ["c{0} and c{0}", "not c{0}"])
@pytest.mark.parametrize("order", [list, reversed])
def test_named_conditions_cannot_grow_without_bound(step, order):
    lines = ['c0 = "true"', *(f'c{number + 1} = "{step.format(number)}"' for number in range(2000))]
    assert re.search("parts|deep", problems("[conditions]\n" + "\n".join(order(lines)))[0].message)


@pytest.mark.parametrize(
    "body",
    [
        'blurb = "."',
        "[secrets]",
        LOCK + '{ number = "1" }',
        LOCK + '{ code = "1", clues = "true" }',
        '[things.a]\nholds = "a"',
        "[things.a]\nspot = { x = 1, y = 1, width = 5 }",
        '[rooms.hall]\nimage = { file = "a.svg" }',
        '[rooms.hall]\nexits.up = { to = "hall", spot = [1, 1] }',
        RULE + "say = { parts = [] }",
        HINT + 'topic = "a"',
        *(f"[vars]\nn = {{ max = 3 }}\nf = false\n{RULE}{line}" for line in ('when = "n + n > 1"', 'when = "n > n"')),
        *(f'[vars]\nn = {{ max = 3 }}\nf = false\n{RULE}do = "{each}"' for each in ("cycle n", "f = not f", "n += n")),
    ],
)
def test_format_1_says_to_write_format_2(body):
    (problem,) = problems(body, format=1)
    assert "format = 2" in problem.message


@pytest.mark.long
def test_a_value_of_any_type_anywhere_gives_problems_and_no_exception():
    text = (ROOT / "fixtures" / "every-key-2.toml").read_text(encoding="utf-8")
    whole, chance = tomli.loads(text), random.Random(0)

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    outcomes = collections.Counter()
    for holder, key in list(places(whole)):
        kept = holder[key]
        for holder[key] in chance.sample([0, 1.5, True, "", "{", "{pin}", [], [[]], [1], [{}], {}, {"parts": 1}], 3):
            written = "\n".join(f"{name} = {inline(value)}" for name, value in whole.items())
            try:
                Play(GAME.read(Source("story.toml", written, lambda path: b""))).says("look")
            except Malformed:
                outcomes["refused"] += 1
            else:
                outcomes["read"] += 1
        holder[key] = kept
    assert outcomes["refused"] > outcomes["read"] > 0
