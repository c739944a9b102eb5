import contextlib
import hashlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.data.source import Malformed, Source
from eventgame.data.vocabulary import BadData
from eventgame.kind import Context
from eventgame.story.file.limits import MAX_IMAGE_BYTES
from eventgame.story.rules import codes
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.events import LockOpened
from tests.story.playing import GAME, HEAD, ROOT, WITHDRAWN, Play, source, story

WORLD = """
[vars]
power = false
lever = ["left", "right"]
fuel = { max = 3 }
time = { max = 3, clock = true }
[rooms.hall]
[things.drawer]
in = "hall"
openable = true
[things.key]
in = "drawer"
portable = true
"""
RULE = '[[rules]]\non = "wait"\n'
SAFE = "[things.safe]\n"
HINT = '[[hints]]\nid = "h"\nstages = ["x"]\n'


def problems(given):
    with pytest.raises(Malformed) as caught:
        GAME.read(source(given) if isinstance(given, str) else given)
    return caught.value.problems


# The mistake is on the last line of each.
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAFE + 'in = "drawr"', 'things.safe.in: there is no room or thing "drawr". Did you mean "drawer"?'),
        (SAFE + "portible = true", 'unknown key "portible". Did you mean "portable"?'),
        (SAFE + 'portable = "yes"', "must be true or false, not a string"),
        (SAFE + "open = true", "Add openable = true"),
        (SAFE + 'portable = true\nin = ["hall", "yard"]', 'there is no room "yard"'),
        (SAFE + 'in = "safe"', 'could put "safe" inside itself'),
        (SAFE + "text = 3", "must be a string, or a list"),
        (SAFE + 'text = [{ when = "powr", text = "x" }]', 'Did you mean "power"?'),
        (SAFE + "spot = [40, 101]", "two numbers from 0 to 100"),
        (SAFE + "spot = { x = nan, y = 1 }", "two numbers from 0 to 100"),
        (SAFE + "lock.code = 451", "Quote it"),
        (SAFE + 'lock.code = "--"', "would be empty"),
        (SAFE + "lock.code = []", "must not be an empty list"),
        (SAFE + 'lock.code = "1903"\nlock.replies."19 03" = "No."', "equal to the lock's own code"),
        (SAFE + 'lock = { code = "1", key = "key" }', "not both"),
        (SAFE + 'lock = { wrong = "No." }', 'needs a "key" or a "code"'),
        (SAFE + 'lock.key = "kay"', 'Did you mean "key"?'),
        ("[things.player]", "reserved word"),
        ("[things.Big-Box]", 'Did you mean "big_box"?'),
        ("[things.power]", "already a variable"),
        ('[rooms.yard]\nexits.north = "hal"', 'Did you mean "hall"?'),
        ('[rooms.yard]\nexits.north = { when = "power" }', 'the key "to" is missing'),
        ('[rooms.yard]\nimage = "yard.gif"', ".svg, .png, .jpg or .webp"),
        ('[rooms.yard]\nimage = "yard.png"', 'cannot read "yard.png"'),
        (RULE + 'when = "has(key"', 'expected ")"'),
        (RULE + 'when = "power && true"', 'Did you mean "and"?'),
        (RULE + 'when = "lever = left"', 'Did you mean "=="?'),
        (RULE + 'when = "lever == lefft"', 'Did you mean "left"?'),
        (RULE + 'when = "lever < left"', "only == and !="),
        (RULE + 'when = "fuel"', "is not a flag"),
        (RULE + 'when = "fuel == 4"', "runs from 0 to 3"),
        (RULE + 'when = "hass(key)"', 'Did you mean "has"?'),
        (RULE + 'when = "at(key)"', "That is a thing"),
        (RULE + 'when = "open(key)"', "does not open"),
        (RULE + 'when = "time > 1"', "is a clock"),
        (RULE + "when = \"__import__('os')\"", "there is no test"),
        (RULE + f'when = "{"(" * 5000}power{")" * 5000}"', "at most 50 deep"),
        (RULE + f'when = "{"not " * 5000}power"', "at most 50 deep"),
        (RULE + f'do = ["fuel = {"9" * 5000}"]', "runs from 0 to 3"),
        (RULE + 'do = [\n"power = true",\n"remov key"]', 'Did you mean "remove"?'),
        (RULE + 'do = ["power += 1"]', "is not a counter"),
        (RULE + 'do = ["move drawer to key"]', "inside itself"),
        (RULE + 'after = "wait"', "not both"),
        (RULE + 'refuse = "No."\ndo = ["power = true"]', "a refusal changes nothing"),
        ('[[rules]]\nafter = "wait"\nrefuse = "No."', 'only an "on" rule can refuse'),
        ('[[rules]]\non = "read key"', 'built-in "examine"'),
        ('[[rules]]\non = "unlock drawer"', 'built-in "use"'),
        ('[[rules]]\non = "look"', "is free"),
        ('[[rules]]\non = "go nort"', 'Did you mean "north"?'),
        ('[[rules]]\non = "use key with drawer"', "is not a command"),
        ('[[rules]]\non = "pull key"\n[verbs]\npul = ["tug"]', 'Did you mean "pull"?'),
        ('[verbs]\ntake = ["steal"]\n[[rules]]\non = "steal key"', 'Write "take"'),
        ('[[endings]]\nid = "e"\nwin = true\nwhen = "not power"', "already holds at the start"),
        ('[[endings]]\nid = "e"\nwin = true\nwhen = "time == 3"', "is a clock"),
        (HINT + 'promise = ["take *"]', "one exact command"),
        (HINT + 'promise = ["tak key"]', 'Did you mean "take"?'),
        (HINT + '[[hints]]\nstages = ["x"]\nid = "h"', "used twice"),
        ('[renamed]\nkey = "drawer"', "still in use"),
        ('[renamed]\nold = "kay"', 'Did you mean "key"?'),
        ("[[upgrades]]\nrevision = 2", "past the story's own revision"),
        ('[waive]\n"softlock:key" = "why"', "can be waived"),
        ('[waive]\n"hidden-lock:drawr" = "why"', 'Did you mean "drawer"?'),
        ('[waive]\n"hidden-lock:drawer" = ""', "must not be empty"),
        ("[rules]", "double brackets"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_gets_its_line_and_its_cause(text, message):
    (problem,) = problems(WORLD + text)
    assert message in problem.message
    assert (problem.file, problem.line) == ("test.toml", source(WORLD + text).text.count("\n") + 1)


@pytest.mark.parametrize("value", ["3", "[]", '["a", "a"]', "{ max = 2, start = 3 }", "{ max = -1 }", "{ start = 0 }"])
def test_a_wrong_variable_is_reported_once_however_often_it_is_used(value):
    assert [problem.line for problem in problems(f'[vars]\nv = {value}\n{RULE}when = "v == 1"\ndo = ["v = 1"]')] == [6]


def test_all_mistakes_are_reported_at_once():
    found = problems(f'intor = "x"\n{SAFE}in = "hal"\n{RULE}when = "has(a) or has(b)"\ndo = ["go c"]')
    assert [problem.line for problem in found] == [5, 7, 10, 10, 11]


def test_the_heading_is_required():
    assert len(problems(Source("empty.toml", ""))) == 4
    assert "Upgrade" in problems(Source("next.toml", "format = 3\nnovelty = 1"))[0].message


def test_deep_nesting_is_refused_without_recursion():
    chain = "".join(f't{n} = {{ in = "t{n + 1}" }}\n' for n in range(3000))
    assert "at most 100 deep" in problems(f'[things]\n{chain}t3000 = {{ in = "hall" }}')[0].message


def test_an_error_never_carries_control_characters():
    assert all(problem.message.isprintable() for problem in problems('[things."a\\u001b[2J\\n"]\n"\\u0007" = 1'))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_story_reads_the_same_as_editors_save_it(encoding):
    data = WITHDRAWN.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    assert GAME.dump(GAME.read(Source.decode("x", data))) == GAME.dump(story(WITHDRAWN))


LINES = [line for line in (WORLD + RULE + HINT).splitlines() if line]
KEYS = "in name names text lock lock.code lock.key lock.replies exits exits.up when do on promise stages id spot image"
VALUES = ["1", "1.5", "true", '""', '"*"', '"key"', "[]", "[1]", "[[]]", "[{}]", "{}", "{ a = 1 }", "2020-01-01"]


@settings(max_examples=400)
@given(
    st.lists(st.tuples(st.integers(0, len(LINES)), st.sampled_from(KEYS.split()), st.sampled_from(VALUES)), max_size=3)
)
def test_any_value_anywhere_gives_a_story_or_malformed(insertions):
    lines = list(LINES)
    for index, key, value in insertions:
        lines.insert(index, f"{key} = {value}")
    with contextlib.suppress(Malformed):
        assert Play("\n".join(lines)).view["room"]["id"] == "hall"


def test_loading_a_saved_story_never_folds_again(monkeypatch):
    saved = GAME.dump(story('[things.safe]\nin = "hall"\nlock.code = "Café"'))
    assert saved["codes"] == {"Café": "cafe"}
    monkeypatch.setattr(codes, "fold", None)
    loaded = GAME.load(saved, 1)
    assert GAME.decide(loaded, loaded.start, Context(1, 0), EnterCode("safe", "?", "cafe")) == (LockOpened("safe"),)
    for damaged in ({}, {**saved, "codes": {}}, {**saved, "codes": {"Café": 1}}):
        with pytest.raises(BadData):
            GAME.load(damaged, 1)


def test_a_picture_is_known_by_its_digest_and_is_not_saved():
    text = HEAD + '[rooms.hall]\nimage = "art/hall.SVG"\n[things.rug]\nin = "hall"\nspot = [40, 55.5]'
    edition = GAME.read(Source("x", text, {"art/hall.SVG": b"<svg/>"}.__getitem__))
    name = hashlib.sha256(b"<svg/>").hexdigest() + ".svg"
    assert GAME.assets(edition) == {name: b"<svg/>"}
    view = Play(GAME.load(GAME.dump(edition), 1)).view
    assert (view["room"]["image"], view["things"][0]["spot"]) == (name, {"x": 40, "y": 55.5})
    assert "too large" in problems(Source("x", text, lambda _: bytes(MAX_IMAGE_BYTES + 1)))[0].message


def test_the_story_in_the_manual_can_be_won():
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "stories.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    game = Play(GAME.read(Source("manual", text)), "read log", "dial 0712", "get crank", "use crank on lamp")
    assert game.view["ending"]["win"]


def test_an_id_with_a_capital_is_one_error_however_often_it_is_named():
    rules = '[[rules]]\non = "use torch"\nwhen = "has(torch)"\n[[rules]]\non = "take Torch"\ndo = ["remove Torch"]\n'
    (problem,) = problems('[things.Torch]\nin = "hall"\nportable = true\n' + rules)
    assert (problem.line, '"torch"' in problem.message) == (5, True)
