"""Lines and answers as players type them. The cases in `typed/` are model-written."""

import random
from pathlib import Path

import pytest
import tomli

from eventgame.story.parser.language import grammar_of
from eventgame.story.rules.commands import EnterCode, Several, Unclear, canonical
from eventgame.story.rules.decide import hints_on_offer
from eventgame.story.rules.events import LockOpened, Reason, Refused
from tests.story.playing import UPSTAIRS, Play, story
from tests.story.walks import SHORTEST, to_the_box

TYPED = Path(__file__).with_name("typed")
ARCADE = story(TYPED / "arcade.toml")
LINES = tomli.loads((TYPED / "lines.toml").read_text(encoding="utf-8"))["cases"]
LOCKS = tomli.loads((TYPED / "answers.toml").read_text(encoding="utf-8"))["locks"]
FILLER = sorted(" ".join(phrase) for phrase in grammar_of(ARCADE.language).words["filler"])
UNKNOWN = ["not", "never", "sideways", "backwards", "without", "fake", "zorp", "minus", "or", "unless"]


def vault(lock, more="", format=1):
    return Play(story(f'[things.vault]\nin = "hall"\nlock = {lock}\n{more}', format))


@pytest.mark.parametrize("case", LINES, ids=lambda case: case["typed"][-1])
def test_a_line_does_what_it_says_or_nothing(case):
    game = Play(ARCADE)
    for line in case["typed"]:
        shown = game.shown(line)
    found = {"room": game.state.room, "has": sorted(game.ids("inventory")), "open": sorted(game.state.opened)}
    assert {key: found[key] for key in found if key in case} == {key: case[key] for key in found if key in case}
    assert game.state.ending is None
    assert [event for event in shown.events if event.get("reason") in case.get("never", ())] == []


@pytest.mark.parametrize("case", LOCKS, ids=lambda case: case["lock"])
def test_the_same_answer_in_other_words_opens_the_lock_and_no_other_does(case):
    for format in range(case["format"], 3):
        # As typed, and as the keypad of a page sends it.
        for given in (lambda answer: f"enter {answer} on vault", lambda answer: EnterCode("vault", answer)):
            answers = [*case["opens"], *case.get("stays_shut", ())]
            events = [vault(case["lock"], format=format).send(given(answer)) for answer in answers]
            assert [each for each, got in zip(answers, events, strict=True) if got == [LockOpened("vault")]] == case[
                "opens"
            ]


def test_a_decoy_typed_as_written_wins_over_the_same_answer_in_other_words():
    game = vault('{ code = "candle", replies = { "a candle" = "Which one?" } }')
    assert game.says("enter a candle on vault") == "Which one?"
    assert game.send("enter the candle on vault") == [LockOpened("vault")]


@pytest.mark.parametrize("typed", ["Zoe\u0308", "  Zo\xeb "])
def test_an_exact_lock_ignores_outer_spaces_and_how_an_accent_is_composed(typed):
    game = vault('{ code = "Zo\xeb", exact = true }')
    assert game.refusal(EnterCode("vault", "Zoe")) is Reason.WRONG_CODE
    assert game.send(EnterCode("vault", typed)) == [LockOpened("vault")]


@pytest.mark.parametrize("code", ["now and then", "salt then pepper", "Stop. Look.", "north", "take all", "please"])
@pytest.mark.parametrize("lines", [["enter {} on vault"], ["say {}"], ["type {} please"], ["enter code", "{}"]])
def test_a_code_may_be_made_of_words_that_the_parser_has_a_use_for(code, lines):
    game = vault(f'{{ code = "{code}" }}', '[rooms.hall]\nexits.north = "yard"\n[rooms.yard]')
    assert [game.send(line.format(code)) for line in lines][-1] == [LockOpened("vault")]


@pytest.mark.parametrize("lines", [["hello"], ["xyzzy"], ["enter code", "look"], ["enter code", "north"]])
def test_a_stray_word_or_a_known_command_costs_no_guess(lines):
    game = vault('{ code = "candle" }', '[rooms.hall]\nexits.north = "yard"\n[rooms.yard]')
    for line in lines:
        game.send(line)
    assert not any(isinstance(command, EnterCode) for command in game.recent)


def test_one_line_is_one_guess_at_a_lock():
    game = vault('{ code = "12" }', '[[rules]]\non = "enter 11 on vault"\nsay = "Warm."')
    assert game.send("enter 11 on vault then enter 12 on vault")[-1] == Refused(Reason.SECOND_GUESS)
    assert game.state.opened == frozenset()


def test_a_line_stops_at_the_first_refusal_and_says_what_was_left():
    game = Play(ARCADE)
    text = game.says("take coin, then go west, then take ticket")
    assert isinstance(game.recent[-1], Several)
    assert game.ids("inventory") == ["coin"]
    assert "You take the coin." in text
    assert "You can't go that way." in text
    assert "Left undone: take ticket." in text


def test_the_reply_says_what_was_and_was_not_understood():
    assert (
        Play(ARCADE).says("take coin sideways") == 'I understood "take coin", but not "sideways", so nothing was done.'
    )


def test_an_unknown_word_never_turns_a_command_into_another():
    commands = ["take coin", "take all except idol", "push the red button", "go north", "turn wheel", "put on scarf"]
    commands += ["get in booth", "examine the idol", "take coin and ticket", "take coin then go north", "wait"]
    for command in commands:
        words = command.split()
        for place in range(len(words) + 1):
            for unknown in UNKNOWN:
                game = Play(ARCADE)
                before, line = game.state, " ".join([*words[:place], unknown, *words[place:]])
                game.send(line)
                assert (line, game.state) == (line, before)


WAYS = ["enter {}", "try {}", "set dial to {} on box", "type {} on the box", "the code is {}", "{}", "say {}"]


def test_a_right_code_with_any_known_filler_opens_the_lock():
    at_the_box, chance = Play(UPSTAIRS, *to_the_box()), random.Random(1)
    start = at_the_box.state
    for filler in FILLER:
        for way in WAYS:
            other = chance.choice(FILLER)
            lines = [f"{filler} {way}", f"{way} {filler}", f"{other}, {way}, {filler}", way.format(f"{{}} {filler}")]
            at_the_box.state, line = start, chance.choice(lines).format("1903")
            assert (line, at_the_box.send(line)[0]) == (line, LockOpened("box"))


@pytest.mark.parametrize(("right", "wrong"), [("1903", "1904"), ("candle", "handle"), ("red fox", "red hen")])
def test_with_unknown_words_round_it_a_code_is_not_judged(right, wrong):
    for way in ["enter {}", "enter {} on vault", "type {}", "try {}", "say {}", "{}", "the code is {}"]:
        for padded in [pattern for word in UNKNOWN for pattern in (f"{word} CODE", f"CODE {word}")]:
            replies = []
            for code in (right, wrong):
                game, line = vault(f'{{ code = "{right}" }}'), way.format(padded.replace("CODE", code))
                shown = game.shown(line)
                assert isinstance(game.recent[-1], Unclear), line
                replies.append((shown.text.replace(code, "CODE"), shown.events))
            assert replies[0] == replies[1]


def test_every_last_hint_can_be_typed_as_it_is_worded():
    game = Play(UPSTAIRS)
    worded = set()
    for step in SHORTEST:
        (hint,), before = hints_on_offer(game.story, game.state), game.state
        game.send(hint.stages[-1].shown(game.state))
        if hint not in hints_on_offer(game.story, game.state) or game.state.ending:
            worded.add(hint.id)
        game.state = before
        game.send(step)
    assert worded == set(game.story.hints)


@pytest.mark.parametrize(
    ("walk", "line", "meant"),
    [
        (0, "check the pockets of the coat", "examine coat"),
        (0, "could you take a good look at the clock, please", "examine clock"),
        (0, "try the bedroom door", "open door"),
        (0, "try opening the bedroom door", "open door"),
        (0, "search the coat for a light", "examine coat"),
        (0, "what should I do now?", "hint"),
        (1, "head down the steps to the cellar", "go down"),
        (3, "go back the way I came", "go up"),
        (3, "climb back up and then into the kitchen", "go up, then go west"),
        (5, "use the screwdriver to lever the drawer open", "use screwdriver on drawer"),
        (8, "unlock the bedroom door with the brass key and go in", "use key on door, then go east"),
        (10, "what does the calendar say?", "examine calendar"),
        (14, "put the fuse into the empty socket", "use fuse on fuse_box"),
    ],
)
def test_whole_sentences_are_understood(walk, line, meant):
    assert canonical(Play(UPSTAIRS, *SHORTEST[:walk]).parse(line)) == meant


def test_the_words_of_a_description_are_known():
    game = Play('[rooms.hall]\ntext = "Cold pipes run to a steel cabinet."\n[things.cabinet]\nin = "hall"')
    assert canonical(game.parse("inspect the steel cabinet")) == "examine cabinet"
    assert game.says("look at the pipes") == "You find nothing there that would help just now."
    assert game.says("look at the unicorn") == "You see no such thing here."
    assert isinstance(game.parse("inspect the cold cabinet"), Unclear)


SACK = """
[rooms.hall]
exits.down = "pit"
[rooms.pit]
dark = "true"
[things]
sack = { in = "player", portable = true }
apple = { in = "sack", portable = true }
altar = { in = "hall" }
psalter = { in = "hall" }
"""


def test_what_is_in_a_carried_sack_is_not_the_rooms():
    game = Play(SACK)
    assert "apple" not in game.says("look") + game.says("down")
    assert "apple (with the sack)" in game.says("inventory")


def test_a_name_within_another_is_not_taken_for_it():
    game = Play(SACK)
    assert [game.parse(f"x {name}").thing for name in ("altar", "psalter")] == ["altar", "psalter"]
    assert game.says("x alter").endswith("Did you mean the altar?")
