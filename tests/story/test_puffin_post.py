import itertools
import math
import re
import runpy
from xml.etree import ElementTree

import pytest

from eventgame.kind import Outcome
from eventgame.story.prover import prove
from eventgame.story.rules.events import LockOpened
from tests.story.playing import GAME, ROOT, Play, story

FILE = ROOT / "eventgame" / "story" / "games" / "puffin_post.toml"
STORY = story(FILE)
SEEDS = [bytes([number]) for number in range(40)]
WALK = next(test for test in STORY.tests if test.name == "an honest walk-through")
CODE_LOCKS = {"till", "crate", "saddlebag", "cabinet", "locker", "desk", "box", "hatch", "helm"}
TAPS = ("round", "square", "star", "heart")


def started(seed):
    game = Play(STORY)
    game.state = GAME.start(STORY, seed)
    return game


def walk_through(game):
    return [command.shown(game.state) for command, _ in WALK.commands]


def played_until(prefix, seed=b""):
    game = started(seed)
    return game.walk(*itertools.takewhile(lambda command: not command.startswith(prefix), walk_through(game)))


def close_up(game, thing):
    return next(event["close_up"] for event in game.shown(f"examine {thing}").events if "close_up" in event)


def written_on(image):
    """The words in a picture, in the order that they are drawn."""
    return [text.text for text in ElementTree.fromstring(STORY.assets[image]).iterfind(".//{*}text")]


def lettering(game, thing):
    return written_on(close_up(game, thing)["picture"]["image"])


def figures(game, thing):
    """The digits that are laid over a close-up, row by row."""
    layers = sorted(close_up(game, thing)["layers"], key=lambda layer: (layer["y"], layer["x"]))
    return [digit for layer in layers for digit in written_on(layer["image"])]


# ---- A player who knows no answers, and works each out from what a terminal shows. The pictures must agree.


def till_code(game):
    wanted = re.findall(r"\ban? (fish|anchor|crab|star|shell|boat)", game.says("examine till"))
    prices = dict(re.findall(r"(\w+) (\d)\b", game.says("examine stamps")))
    assert figures(game, "stamps") == [prices[name] for name in ("crab", "star", "fish", "anchor")]
    return "".join(prices[name] for name in wanted)


def saddlebag_code(game):
    postmarks = re.findall(r"(\d{4}) (up|down|left|right)", game.says("examine framed"))
    assert lettering(game, "framed")[:-1] == [year for year, _ in postmarks]
    return " ".join(way for _, way in sorted(postmarks))


def crate_code(game):
    painted = re.search(r"\d{4}", game.says("examine crate"))[0]
    return painted[::-1].translate(str.maketrans("69", "96"))


def box_code(game):
    stamps = re.findall(r"(\d): .*?smoke.*?(left|right), flag.*?(left|right)", game.says("examine sheet"))
    assert len(stamps) == 9
    return " ".join(number for number, smoke, flag in stamps if smoke != flag)


def hatch_code(game):
    notes = {"top": "high", "second": "middle", "bottom": "low"}
    return " ".join(notes[wire] for wire in re.findall("top|second|bottom", game.says("examine gulls")))


def sails(game):
    by_boat = dict(re.findall(r"(\w+): (red|yellow|green|blue|purple)", game.says("examine telescope")))
    assert lettering(game, "telescope") == list(by_boat)
    return by_boat


def cabinet_code(game, by_boat):
    report = game.says("examine gazette")
    second, last = re.search(r"(\w+) led", report)[1], re.search(r"(\w+) stopped", report)[1]
    behind, ahead = re.search(r"(\w+) came in right behind (\w+)", report).groups()
    (order,) = (
        order
        for order in itertools.permutations(by_boat)
        if (order[1], order[-1]) == (second, last) and order.index(behind) == order.index(ahead) + 1
    )
    return " ".join(by_boat[boat] for boat in order)


def weight(game, thing):
    """In tenths of a kilogram."""
    return int("".join(re.search(r"(\d)\.(\d) kg", game.says(f"examine {thing}")).groups()))


def desk_code(game):
    note = "".join(lettering(game, "note"))
    game.walk("put note in window envelope")
    pieces = re.findall(r"\b[A-Z]{2,}\b", game.says("examine window envelope"))
    assert lettering(game, "window envelope") == pieces
    assert re.search(".*".join(pieces), note)
    return "".join(pieces)


def helm_code(game):
    rows = [row.split(", ") for row in re.findall(r"row: ([\w, ]+)", game.says("examine chart"))]
    places = {island: (x, y) for y, row in enumerate(rows) for x, island in enumerate(row)}
    assert lettering(game, "chart")[:9] == list(places)
    winds = re.findall(r"(stars|clouds|gulls|waves), (\w+)", game.says("examine wind card"))
    assert [word.lower() for word in lettering(game, "wind card")[1:]] == [word for wind in winds for word in wind]
    steps = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
    heights = {steps[way]: height for height, way in winds}
    stops = [places[stop] for stop in ["HOME", *re.findall(r"\d\. (\w+)", game.says("examine mailbag"))]]
    return " ".join(heights[to[0] - at[0], to[1] - at[1]] for at, to in itertools.pairwise(stops))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_code_can_be_worked_out_from_what_the_player_is_shown(seed):
    game = started(seed)

    def enter(code, thing):
        assert LockOpened(thing) in game.send(f"enter {code} on {thing}")

    enter(till_code(game), "till")
    directions, cat = saddlebag_code(game), weight(game, "portrait")
    assert figures(game, "portrait") == list(str(cat))
    game.walk("use key on door", "west", "use penny on telescope")
    enter(directions, "saddlebag")
    enter(crate_code(game), "crate")
    tune, by_boat = hatch_code(game), sails(game)
    game.walk("east")
    enter(cabinet_code(game, by_boat), "cabinet")
    game.walk("east")
    enter((weight(game, "scales") - cat) / 10, "locker")
    enter(desk_code(game), "desk")
    enter(box_code(game), "box")
    enter(tune, "hatch")
    game.walk("put blue letter in underwood", "put pink letter in overhill", "put green letter in infield")
    game.walk("west", "give sardines to bosun", "ask bosun about wind", "east", "up")
    game.walk("turn round tap", "turn star tap", "turn heart tap", "put mailbag in basket")
    enter(helm_code(game), "helm")
    assert game.view["ending"]["win"]


def test_the_seeds_draw_every_entry_of_every_secret():
    for secret in STORY.secrets.values():
        assert len({secret.draw(seed) for seed in SEEDS}) >= (len(secret.entries) or len(SEEDS) - 1)


def test_it_is_proved_with_no_warning_and_no_waiver():
    report = prove(STORY)
    assert report.verdict is Outcome.PROVED
    assert not report.warnings
    assert not report.waived


@pytest.mark.parametrize("seed", SEEDS)
def test_the_walk_through_wins(seed):
    game = started(seed)
    assert game.walk(*walk_through(game)).view["ending"]["win"]


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_each_lock_opens_with_no_clue_seen(seed):
    game, opened = started(seed), set()
    for command in walk_through(game):
        if not command.startswith(("examine", "read", "put penny", "put note")):
            opened |= {event.thing for event in game.send(command) if isinstance(event, LockOpened)}
    assert opened == CODE_LOCKS | {"door"}
    assert not game.state.seen
    assert game.view["ending"]["win"]


@pytest.mark.parametrize(
    ("before", "near_miss", "reply"),
    [
        ("enter 8109", "enter 6018 on crate", "standing as it should"),
        ("enter up left", "enter left up down right right left on saddlebag", "which came first"),
        ("examine cabinet", "enter red yellow green blue purple on cabinet", "moored"),
        ("examine locker", "enter 9,5 on locker", "is cat"),
        ("examine forgery box", "enter 9 3 4 on box", "make up its mind"),
        ("examine hatch", "enter high middle low low high middle on hatch", "backwards"),
    ],
)
def test_a_near_miss_gets_its_own_reply_and_costs_nothing(before, near_miss, reply):
    game = played_until(before)
    game.refusal(near_miss)
    assert reply in game.says(near_miss)


def test_the_note_shows_the_windows_as_soon_as_it_is_in_the_envelope():
    game = played_until("put note").walk("examine note")
    shown = game.shown("use window envelope on note").events[0]["close_up"]
    assert shown["picture"] == close_up(game, "window envelope")["picture"]


def test_the_helm_says_where_its_clues_are():
    game = played_until("examine mailbag").walk("put mailbag in basket")
    assert "Look at each, and your notebook keeps it. The mailbag is in the basket." in game.says("examine helm")
    game.walk("examine mailbag", "examine chart", "examine wind card")
    assert "All three are in your notebook." in game.says("examine helm")
    assert {"mailbag", "chart", "winds"} <= {page["thing"] for page in game.view["notebook"]}


def test_the_jets_follow_the_pipes_and_one_setting_lights_them_all():
    game = played_until("examine burner")
    cold, alt = game.state, close_up(game, "burner")["picture"]["alt"]
    pipes = {tap: set(re.findall(r"\d", jets)) for tap, jets in re.findall(r"(\w+) tap to (.*?)(?:from|$)", alt)}
    lighting = []
    for taps in itertools.chain.from_iterable(itertools.combinations(TAPS, size) for size in range(1, 5)):
        game.state, expected = cold, set()
        for tap in taps:
            game.walk(f"turn {tap} tap")
            expected ^= pipes[tap]
        assert set(re.findall(r"Jet (\d) is lit", game.says("examine burner"))) == expected
        lighting += [taps] * (len(expected) == 5)
    assert lighting == [("round", "star", "heart")]


def test_spots_are_a_finger_apart_on_a_phone():
    game = started(b"")
    for command in walk_through(game):
        ways = [way for way in game.view["exits"] if not way["shut"]]
        spots = [each["spot"] for each in [*game.view["things"], *ways] if "spot" in each]
        for a, b in itertools.combinations([(spot["x"] * 3.9, spot["y"] * 2.925) for spot in spots], 2):
            assert math.dist(a, b) >= 44
        game.walk(command)


def test_every_file_in_its_folder_is_used():
    files = [path for path in FILE.with_suffix("").rglob("*") if path.is_file()]
    assert [path.name for path in files if path.read_bytes() not in STORY.assets.values()] == []


def test_the_script_makes_every_sound_and_they_are_small():
    files = list((FILE.with_suffix("") / "sounds").iterdir())
    assert set(runpy.run_path(str(ROOT / "tools" / "make_sounds.py"))["sounds"]()) == {path.stem for path in files}
    assert sum(path.stat().st_size for path in files) < 1_000_000
