"""The funnel and the tables, on matches small enough to count by eye."""

import random

import pytest

from eventgame.engine.recorder import Recorder
from eventgame.mystery.play.messages import Place
from eventgame.report import words
from eventgame.story.rules.all_actions import every_action
from tests.report.matches import HOUR, NOW, columns, go_on, played, report, story
from tests.report.playtest import mystery

# The file's order is not the order of play.
HOUSE = """
vars = { power = false, petted = false, time = { max = 30, clock = true }, steps = { max = 99 } }
rooms.hall.exits.north = { to = "study", when = "open(door)", otherwise = "Locked." }
rooms.study = { name = "Study", exits.south = "hall" }
things.box = { in = "study", lock = { code = "1903", replies.1936 = "Near.", when = "power", otherwise = "Dead." } }
things.door = { in = ["hall", "study"], lock.key = "key" }
things.key = { in = "hall", portable = true }
things.lever.in = "study"
things.cat = { in = "hall", text = "Asleep." }
things.diary = { in = "study", text = "Born on 19/03." }
rules = [
    { on = "pull lever", do = ["power = true"] },
    { on = "pet cat", do = ["petted = true"] },
    { after = "*", do = ["time += 1"] },
    { after = "go *", do = ["steps += 1"] },
]
endings = [{ id = "out", when = "open(box)", win = true }, { id = "late", when = "time == 30", win = false }]
hints = [{ id = "dial", when = "power", stages = ["Think.", "1903"] }]
"""
TO_THE_STUDY = ("take key", "use key on door", "north")
WIN = (*TO_THE_STUDY, "pull lever", "1903")


@pytest.fixture(scope="module")
def house():
    return story(HOUSE)


def test_the_funnel_is_in_the_order_of_play_and_says_who_stopped_where(house):
    (game,) = report(
        played(house, *WIN),
        played(house, "pet cat", *WIN),
        played(house),
        played(house, "open door"),  # it was tried, but the key comes first
        played(house, *TO_THE_STUDY, "pull lever", "1936", 60, "1111"),
        played(house, *TO_THE_STUDY, at=NOW - HOUR),
        played(house, *["wait"] * 30),
    )["games"]
    assert columns([game], "started", "finished", "won", "lost", "gave_up", "playing") == [(7, 3, 2, 1, 3, 1)]
    assert columns(game["funnel"], "step", "optional", "reached", "gave_up", "playing") == [
        ("pet cat", True, 1, 0, 0),
        ("take key", False, 4, 1, 0),
        ("open door", False, 4, 0, 0),
        ("pull lever", False, 3, 0, 1),
        ("open box", False, 2, 1, 0),
        ("win", False, 2, 0, 0),
    ]
    assert game["never_played"] == 1
    assert game["funnel"][4]["giving_up"] == {
        "median_seconds": 80,
        "never_played": 0,
        "places": [{"place": "Study", "matches": 1}],
        "last_commands": [{"command": "1111", "matches": 1}],
    }
    assert columns(game["endings"], "ending", "win", "matches") == [("out", True, 2), ("late", False, 1)]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["wait"], "open left"),
        (["enter 9 on right"], "open right"),  # others have opened it first
        (["enter 9 on box"], "open left"),  # nobody has opened it without the other two
        (["enter 3 on box"], "open box"),  # the right code
    ],
)
def test_a_match_is_counted_at_the_puzzle_that_held_it_up(commands, expected):
    locks = story("""
        things.left = { in = "hall", lock.code = "1" }
        things.right = { in = "hall", lock.code = "2" }
        things.box = { in = "hall", lock = { code = "3", when = "open(left) and open(right)" } }
    """)
    left, right, box = "enter 1 on left", "enter 2 on right", "enter 3 on box"
    winners = [played(locks, *order) for order in [(left, right, box), (left, right, box), (right, left, box)]]
    (game,) = report(*winners, played(locks, *commands))["games"]
    assert [step["step"] for step in game["funnel"] if step["gave_up"]] == [expected]


def test_time_runs_from_the_last_progress_and_a_night_away_is_not_thought(house):
    matches = [played(house, *TO_THE_STUDY, pause, "pull lever", "1903", 999, "look") for pause in (0, 30, 40_000)]
    (game,) = report(*matches)["games"]
    (lever,) = [step for step in game["funnel"] if step["step"] == "pull lever"]
    assert columns([lever], "median_seconds", "p90_seconds", "median_commands") == [(50, 610, 2)]
    assert (game["median_seconds"], game["commands"]) == (80, 15)


def test_hints_clues_codes_and_phrases(house):
    at_the_box = (*TO_THE_STUDY, "pull lever")
    (game,) = report(
        played(house, "hint", *at_the_box, "hint", "hint", "hint", "19-36", "7", "7", "7", "Juggle  CAT"),
        played(house, *at_the_box, "hint", "read diary", "1936", "take lever", "juggle cat", "1903"),
        played(house, "x cat"),
    )["games"]
    assert columns(game["hints"], "hint", "matches", "times", "to_the_answer") == [
        ("dial", 2, 4, 1),
        ("(none on offer)", 1, 1, 0),
    ]
    assert columns(game["wrong_codes"], "code", "decoy", "matches", "times") == [
        ("1936", True, 2, 2),
        ("7", False, 1, 3),
    ]
    assert columns(game["misunderstood"], "phrase", "matches") == [("juggle cat", 2)]
    assert columns(game["unanswered"], "command") == [("take lever",)]
    keys = ("thing", "why", "in_reach", "skipped", "gave_up_after_skipping", "gave_up_after_reading")
    assert columns(game["clues"], *keys) == [("diary", "it holds a code", 2, 1, 1, 0)]


def test_a_carried_match_is_one_match_and_keeps_its_progress_under_new_names(house):
    renamed = story(HOUSE.replace("door", "gate") + 'renamed.door = "gate"', revision=2)
    match = played(house, *TO_THE_STUDY, 50_000)
    match.carry(renamed)
    result = report(go_on(match, "pull lever", "1903"))
    assert columns([result], "matches", "finished", "gave_up") == [(1, 1, 0)]
    keys = ("revision", "started", "carried_in", "carried_on", "won", "gave_up", "median_seconds")
    assert columns(result["games"], *keys) == [(2, 0, 1, 0, 1, 0, None), (1, 1, 0, 1, 0, 0, None)]
    assert columns(result["games"][0]["funnel"], "step", "reached", "median_seconds")[:3] == [
        ("take key", 1, None),
        ("open gate", 1, None),
        ("pull lever", 1, 10),
    ]


def test_an_authors_save_carried_to_a_changed_file_stays_in_its_revision(house):
    match = played(house, "take key", "open box", "use key on door")
    match.carry(story(HOUSE.replace("Asleep.", "Awake.")))
    (game,) = report(go_on(match, "north", "pull lever", "1903"))["games"]
    assert columns([game], "started", "carried_in", "won", "median_seconds") == [(1, 0, 1, 60)]


@pytest.mark.parametrize("seed", range(3))
def test_every_match_of_random_play_is_counted_once(house, seed):
    chance, actions = random.Random(seed), list(every_action(house.edition))
    later = story(HOUSE.replace('"power", otherwise', '"seen(diary)", otherwise'), revision=2)
    matches = []
    for _ in range(25):
        match = Recorder(house, at=chance.choice([0, NOW]))
        for _ in range(chance.randrange(60)):
            go_on(match, chance.choice(chance.choice([actions, WIN])))
            if chance.random() < 0.02 and not match.replay.finished:
                match.carry(later)
        matches.append(match)
    result = report(*matches)
    assert result["finished"] == sum(match.replay.finished for match in matches) > 0
    assert sum(game["started"] for game in result["games"]) == 25
    for game in result["games"]:
        left = game["finished"] + game["gave_up"] + game["playing"] + game["carried_on"]
        assert game["started"] + game["carried_in"] == left
        assert [sum(step[key] for step in game["funnel"]) for key in ("gave_up", "playing")] == [
            game["gave_up"],
            game["playing"],
        ]
        assert game["funnel"][-1]["reached"] == game["won"]


def test_mysteries_are_grouped_by_tier_and_tell_what_stopped_a_player():
    easy, hard = mystery("easy", 1), mystery("hard", 3)
    case, solution = hard.edition.case, hard.edition.solution
    liar, names = case.people[solution.liar], case.board.grid.names
    solved = Recorder(easy)
    while not solved.replay.finished:
        go_on(solved, "hint full", "apply")
    guessed = played(mystery("easy", 2), f"accuse {mystery('easy', 2).edition.murderer}")
    astray = played(hard, f"accuse {liar}", f"honest {liar}", "eh", Place(case.people[0], names[solution.squares[1]]))
    first, second = report(astray, solved, guessed)["games"]

    assert columns([first, second], "tier", "started", "won", "gave_up") == [("easy", 2, 2, 0), ("hard", 1, 0, 1)]
    assert [step["reached"] for step in first["funnel"]] == [1, 1, 1, 1, 2]
    assert sorted(row["how"].split()[-2] for row in first["solved"]) == ["everybody", "nobody"]
    assert sum(row["times"] for row in first["hints"]) == solved.replay.commands // 2
    assert columns(second["wrong_accusations"], "accused") == [("the accomplice",)]
    assert columns(second["mistakes"], "mistake") == [
        ("believed the accomplice",),
        ("placed somebody on a wrong square",),
    ]
    assert columns(second["misunderstood"], "phrase") == [("eh",)]
    assert second["funnel"][1]["giving_up"]["places"] == [{"place": "wrong-mark", "matches": 1}]


def test_a_verb_called_win_is_not_the_win():
    rules = story("""
        vars.boasted = false
        things.box = { in = "hall", openable = true }
        rules = [{ on = "win", do = ["boasted = true"] }]
    """)
    [game] = report(played(rules, "win"))["games"]
    assert columns(game["funnel"], "step", "reached") == [("win (the command)", 1), ("win", 0)]


def test_a_friends_joining_does_not_reset_the_time_on_a_step():
    recorder = played(story('things.box = { in = "hall", lock = { code = "1" } }'), 27)
    friend = recorder.join("Friend")
    recorder.at += 3000
    recorder.send("enter 1 on box", friend)
    assert report(recorder)["games"][0]["funnel"][0]["median_seconds"] == 30


def test_straight_after_a_playtest_the_report_says_how_to_see_where_people_stopped(house):
    fresh, stale = (report(played(house, "look", at=at)) | {"quiet_hours": 24} for at in (NOW - HOUR, 0))
    assert ["--quiet-hours 0" in words.overview(each) for each in (fresh, stale)] == [True, False]
