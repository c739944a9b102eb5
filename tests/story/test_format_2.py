"""Play in format 2, but for its locks: logic, texts, putting, talk, hints, pictures and carrying."""

import itertools
import json
import random

import attrs
import pytest

from eventgame.engine import catalog
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import Ask, AskHint, Do, Examine
from eventgame.story.rules.events import HintGiven, LockOpened, Put, Reason, Refused
from eventgame.story.rules.lowering import could_succeed
from tests.story.playing import GAME, ROOT, Play, story

EVERY_KEY = story(ROOT / "fixtures" / "every-key-2.toml")
NUMBERS = """
[vars]
a = { max = 9, start = 7 }
b = { max = 4, start = 3 }
max = { max = 20 }
on_fire = false
dial = ["a", "b", "far_end"]
[conditions]
odd = "big and not on_fire"
big = "a > b"
"""


def play(body, *walk, seed=b""):
    return Play(story(body, format=2), *walk, seed=seed)


@pytest.mark.parametrize(
    ("effects", "variable", "value"),
    [
        (["max = a + b - 1"], "max", 9),
        (["max = b - a + 10"], "max", 6),  # not clamped on the way
        (["b = a"], "b", 4),
        (["b -= a"], "b", 0),
        (["b = 99"], "b", 4),
        (["a -= b - 5"], "a", 9),
        (["max = max(a, max) - min(-b, 1)"], "max", 10),
        (["max = a - (b - 1)"], "max", 5),
        (["max += if(odd, a, 0) + if(not big, 1, 2)"], "max", 9),
        (["on_fire = (a + b) == 10 and (odd or b > 9)"], "on_fire", True),
        (["on_fire = not on_fire", "on_fire = odd == false"], "on_fire", True),
        (["dial = b", "on_fire = dial == b"], "on_fire", True),
        (["cycle b"], "b", 4),
        (["cycle b"] * 2, "b", 0),
        (["cycle dial"] * 4, "dial", "b"),
    ],
)
def test_effects_are_worked_out_exactly_and_then_clamped(effects, variable, value):
    assert play(f'{NUMBERS}[[rules]]\non = "zap"\ndo = {json.dumps(effects)}', "zap").value(variable) == value


def test_a_text_shows_variables_braces_and_the_parts_that_hold():
    parts = '{ text = "{{{a}}}" }, { when = "on_fire", text = "Hot." }, { when = "big", text = "{dial}." }, '
    parts += '{ text = "\\nSo." }'
    rule = f'[[rules]]\non = "zap"\ndo = ["dial = far_end"]\nsay = {{ parts = [{parts}] }}'
    assert play(NUMBERS + rule).says("zap") == "{7} far end.\nSo."


def test_format_1_keeps_its_braces_and_has_no_close():
    game = Play('[things.tin]\nin = "hall"\nopenable = true\nopen = true\ntext = "{a} {{"')
    assert game.says("x tin") == "{a} {{"
    assert game.refusal(Do("close", "tin")) is Reason.NOT_UNDERSTOOD
    assert game.says("close tin") == "There is no need to close anything."


SHELVES = """
[things]
sun = { in = "player", portable = true }
moon = { in = "player", portable = true }
key = { in = "player", portable = true }
star = { in = "hall", portable = true }
niche = { in = "hall", holds = ["sun", "moon", "star"], capacity = 1 }
box = { in = "hall", openable = true, holds = "sun" }
chest = { in = "hall", holds = ["key", "sun"], lock = { key = "key" } }
"""


def test_a_thing_is_put_where_it_belongs_if_that_is_open_and_has_room():
    game = play(SHELVES)
    assert game.refusal("put key in niche") is Reason.NOTHING_HAPPENS
    assert game.refusal("put star in niche") is Reason.NOT_HELD
    assert game.refusal("put sun in box") is Reason.CLOSED
    assert game.send("place the sun into the niche") == [Put("sun", "niche")]
    assert game.refusal("put moon in niche") is Reason.FULL
    game.walk("take sun from niche", "put moon in niche", "open box", "put sun in box", "shut the box")
    assert (game.place("sun"), game.place("moon"), "sun" in game.ids("things")) == ("box", "niche", False)


def test_several_things_are_put_in_one_line():
    events = play(SHELVES).send("put the moon and the sun in the niche")
    assert events == [Put("moon", "niche"), Refused(Reason.FULL)]


def test_a_key_opens_its_chest_before_it_can_be_put_in_and_a_lock_is_never_closed_by_hand():
    game = play(SHELVES)
    assert game.refusal("put sun in chest") is Reason.WRONG_KEY
    assert [game.send("use key on chest") for _ in range(2)] == [[LockOpened("chest")], [Put("key", "chest")]]
    reasons = [game.refusal(f"close {thing}") for thing in ("chest", "niche", "box")]
    assert reasons == [Reason.NOT_CLOSABLE, Reason.NOT_CLOSABLE, Reason.ALREADY_CLOSED]


PORTER = """
[vars]
asked = false
turns = { max = 9 }
[things.porter]
in = "hall"
topics = [
    { id = "cellar", when = "not asked", do = ["asked = true"], say = "First.", names = ["wine vault"] },
    { id = "cellar", say = "Again." },
    { id = "zz_ghost", when = "asked", listed = false, say = "Boo." },
]
[[rules]]
after = "*"
do = ["turns += 1"]
[[rules]]
on = ["ask porter", "* porter"]
when = "turns > 8"
refuse = "Busy."
"""


@pytest.mark.parametrize(
    "lines",
    [
        ["ask porter about cellar"],
        ["ask the porter about the old cellar please"],
        ["talk to the porter about the wine vault"],
        ["ask about cellar"],
        ["speak to porter", "the cellar"],
        [{"type": "ask", "thing": "porter", "topic": "cellar"}],
    ],
)
def test_asking_runs_the_first_topic_that_holds_and_takes_a_turn(lines):
    game = play(PORTER)
    assert [game.says(line) for line in lines][-1] == "First."
    assert (game.says("ask porter about vault"), game.value("turns")) == ("Again.", 2)


def test_a_topic_that_is_not_on_offer_is_refused_as_one_that_never_was_and_an_unlisted_one_must_be_typed():
    game = play(PORTER)
    for asks in (
        [Ask("porter", "zz_ghost"), Ask("porter", "zz_none")],
        ["ask porter about ghost", "ask porter about tea"],
    ):
        first, second = (game.shown(each, viewer=2) for each in asks)
        assert (first, first.events[0]["reason"]) == (second, "no_topic")
    game.walk("ask porter about cellar")
    assert "zz_" not in json.dumps(game.view) + game.says("x porter")
    assert game.says("ask porter about ghost") == "Boo."


def test_only_a_bare_star_matches_asking():
    game = play(PORTER.replace("turns > 8", "true"))
    assert (game.says("x porter"), game.says("ask porter about cellar")) == ("Busy.", "First.")


def test_hints_ask_for_a_topic_only_when_several_are_on_offer():
    game = Play(EVERY_KEY)
    assert game.shown("hint").events[0]["topics"] == [
        {"id": "The safe", "name": "The safe"},
        {"id": "", "name": "Something else"},
    ]
    assert game.send("the safe") == [HintGiven("safe", 1)]
    for given in ("hint safe", "hint 1", "give me a hint about the steel safe", AskHint("safe")):
        assert game.send(given) == [HintGiven("safe", 2)]
    assert game.secret("{pin}#") in game.says("hint safe")
    assert game.send("hint something else") == game.send(AskHint("")) == [HintGiven("rest", 1)]
    game.walk(game.secret("enter {pin}# on safe"))
    assert game.refusal("hint safe") is Reason.NO_HINT
    assert game.send("hint") == [HintGiven("rest", 1)]


def test_scenery_can_only_be_examined_and_takes_no_turn():
    room = '[rooms.hall]\ndark = "asked"\nscenery = { wall = "Damp.", "star charts" = "Old." }\n'
    game = play(f'{PORTER}{room}[things.wallet]\nin = "hall"\ntext = "Empty."')
    assert [game.says(each) for each in ("x wall", Examine("wall"), "look at the charts")] == ["Damp.", "Damp.", "Old."]
    assert (game.value("turns"), game.says("x wallet")) == (0, "Empty.")
    assert "charts" not in json.dumps(game.view)
    assert game.refusal("take charts") is Reason.NOT_HERE
    assert game.walk("ask about cellar").refusal(Examine("wall")) is Reason.NOT_HERE


def test_the_page_is_offered_only_the_verbs_that_belong_to_a_thing():
    offered = {thing["id"]: thing["verbs"] for thing in Play(EVERY_KEY, "open tin").view["things"]}
    assert offered["lamp"] == ["examine", "push", "turn"]
    assert offered["scales"] == ["examine", "tip", "shake"]
    assert (offered["slate"], offered["tin"]) == (["examine"], ["examine", "close"])


def test_the_text_holds_what_a_terminal_cannot_draw_or_play():
    game = Play(EVERY_KEY, "push lamp", "turn lamp")
    assert game.says("x slate") == game.secret("  {pin.1} {pin.2}\n{pin.3} {pin.4}")
    assert game.says("x portrait") == game.secret("[A pet called {pet.name}.]\n\n[♪ The frame rattles.]")
    assert "[A bright hall.]\n\n[♪ A hum.]" in game.says("look")
    assert "[Dial 1: C, D. Dial 2: F, F# (♪ Sharp.).]" in game.says("x gate")


def test_the_notebook_keeps_each_document_as_it_was_seen():
    game = Play(EVERY_KEY, "x slate", "x tin", "push lamp", "turn lamp")
    assert [page["document"] for page in game.view["notebook"]] == ["Blank."]
    game.walk("x slate", "x slate", "push lamp", "x slate")
    assert [page["document"] for page in game.view["notebook"]] == [
        "Blank.",
        game.secret("  {pin.1} {pin.2}\n{pin.3} {pin.4}"),
    ]


def test_a_close_up_follows_what_is_done_inside_it_once_it_has_been_seen():
    panel = '[things.panel]\nin = "hall"\ndocument = "{a}"\n[things.knob]\nin = "panel"\n'
    game = play(f'{NUMBERS}{panel}[[rules]]\non = "turn knob"\ndo = ["cycle a"]')
    assert "close_up" not in game.shown("turn knob").events[0]
    assert game.walk("x panel").shown("turn knob").events[0]["close_up"]["document"] == "9"
    assert [page["document"] for page in game.walk("turn knob, then turn knob").view["notebook"]] == [
        "8",
        "9",
        "0",
        "1",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_no_message_holds_a_secret_a_picture_or_a_document_before_it_is_earned(seed):
    chance, game = random.Random(seed), Play(EVERY_KEY, seed=bytes([seed]))
    pictures = {name: EVERY_KEY.images[f"every-key-2/{name}.svg"] for name in ("rex", "misha")}
    pet = game.secret("{pet.name}")
    never = [pictures["misha" if pet == "Rex" else "rex"], game.state.seed.hex() * 8, "There is none"]
    unearned = {
        "pin": [game.secret("{pin.1} {pin.2}\\n{pin.3} {pin.4}"), game.secret("{pin}#")],
        "pet": [pet, pictures[pet.lower()], "The frame rattles"],
        "colour": ["of course"],
    }
    actions = [a for a in every_action(EVERY_KEY) if could_succeed(EVERY_KEY, a) and a != Ask("porter", "cellar")]
    for _ in range(120):
        action, was_glowing = chance.choice([*actions, AskHint()]), game.value("lit") and game.value("lens") != "clear"
        told = [game.shown(action, viewer) for viewer in [chance.choice([1, 2, None])]]
        if action == Examine("slate") and was_glowing:
            unearned.pop("pin", None)
        if action == Examine("portrait"):
            unearned.pop("pet", None)
        if action == Ask("porter", "colour") and "pet" not in unearned:
            unearned.pop("colour", None)
        sent = json.dumps([*map(attrs.astuple, told), game.view, GAME.greet(EVERY_KEY, game.state, None, True)])
        assert [each for each in (*never, *itertools.chain(*unearned.values())) if each in sent] == []


def test_what_is_sent_is_the_callers_own():
    game = Play(EVERY_KEY)
    before = json.dumps([game.shown("x portrait").events, game.view])
    game.shown("x portrait").events[0]["close_up"]["picture"].clear()
    game.view["notebook"][0]["picture"].clear()
    game.view["things"][-1]["keypad"]["dials"][0].clear()
    assert json.dumps([game.shown("x portrait").events, game.view]) == before


def edition(secrets, document="{pin}"):
    return f'[secrets]\n{secrets}\n[things.note]\nin = "hall"\ndocument = "{document}"'


@pytest.mark.parametrize("seed", [bytes([number]) for number in range(6)])
def test_a_carried_save_keeps_each_secret_that_still_fits(seed):
    game = play(
        edition('pin = { digits = 6 }\npet = { one_of = [{ a = "x" }, { a = "y" }, { a = "z" }] }'), "x note", seed=seed
    )
    pin, pet = game.secret("{pin} {pet.a}").split()

    def carried(body):
        new = play(body)
        new.state = GAME.carry(game.story, new.story, game.state)
        return new

    pets = 'one_of = [{ a = "w", b = 1 }, { a = "z", b = 2 }, { a = "y", b = 3 }, { a = "x", b = 4 }]'
    kept = carried(edition(f"dog = {{ {pets} }}\npin = {{ digits = 6 }}") + '\n[renamed]\npet = "dog"')
    assert (kept.secret("{pin} {dog.a}"), kept.view["notebook"][0]["document"]) == (f"{pin} {pet}", pin)

    body = edition('pin = { digits = 7 }\npet = { one_of = ["q", "r"] }')
    redrawn = carried(body)
    assert (redrawn.state.secrets, redrawn.view["notebook"]) == (play(body, seed=seed).state.secrets, [])


def test_a_format_1_save_draws_its_secrets_from_its_own_seed_when_it_is_carried():
    old, new = story(""), story(edition("pin = { digits = 9 }"), format=2)
    for seed in (b"a", b"b"):
        assert GAME.carry(old, new, GAME.start(old, seed)).secrets == GAME.start(new, seed).secrets


def test_a_saved_edition_plays_with_no_files_and_reads_no_number_or_code_again(monkeypatch):
    saved = GAME.dump(EVERY_KEY)
    for name in ("rules.codes.fold_with_marks", "file.scope.shaped_form"):
        monkeypatch.setattr(f"eventgame.story.{name}", None)
    loaded = GAME.load(saved, 1)
    assert [thing.lock.codes for thing in loaded.things.values() if thing.lock] == [
        thing.lock.codes for thing in EVERY_KEY.things.values() if thing.lock
    ]
    assert Play(loaded).view == Play(EVERY_KEY).view


def test_the_list_of_games_has_a_storys_cover():
    listing = catalog.open_game(str(ROOT / "fixtures" / "every-key-2.toml")).listing()
    assert (listing["blurb"], listing["cover"]) == ("One of everything.", EVERY_KEY.images["every-key-2/plain.svg"])
