"""The example kind: installed by pip, and served by an `eventgame` that has never heard of it."""

import ast
import contextlib
import json
import re
import subprocess
import sys

import attrs
import pytest
from liars_dice import Bid, ClockSet, LiarsDice, Lifted, Setup, Table, Tick, TimedOut, Told

import eventgame as package
from eventgame import BadOptions, Context, Turn
from eventgame.testing import Scenario, check_secret
from tests.processes import ROOT, JsonClient, ServerProcess, eventgame

EXAMPLE = ROOT / "examples" / "liars-dice"
GAME, FOUR = LiarsDice(), Setup(4)


def test_the_example_imports_only_public_names():
    nodes = [node for file in EXAMPLE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    ours = [
        node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom) and "eventgame" in ast.unparse(node)
    ]
    used = {f"python {node.module}.{alias.name}" for node in ours for alias in node.names}
    assert {"python eventgame.Due", "python eventgame.report.Segment"} <= used
    assert used <= set((ROOT / "tests" / "public.txt").read_text().splitlines())


def test_the_public_names_are_documented_and_cost_nothing_until_used():
    script = """if True:
        import sys, eventgame
        assert not {"attrs", "eventgame.reducer"} & set(sys.modules)
        assert not hasattr(eventgame, "Replay") and "Game" in dir(eventgame)
        from eventgame import *
        assert "trio" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], check=True)
    page = (ROOT / "docs" / "kinds.md").read_text(encoding="utf-8")
    members = [name for name in vars(package.Game) if not name.startswith("_")]
    assert [name for name in (*package.__all__, *members) if not re.search(rf"`{name}\b", page)] == []


def play(table, player, text):
    command = GAME.parse(FOUR, table, player, text, ())
    (event,) = GAME.decide(FOUR, table, Context(player, 0), command)
    return Turn(player, table, command, (event,), GAME.evolve(FOUR, table, event))


@pytest.mark.parametrize(
    ("bid", "player", "text", "event"),
    [
        (None, 1, "bid 2 5s", Bid(2, 5)),
        (None, 1, "0 6", Told("low")),
        (None, 1, "2 1", Told("low")),
        (None, 1, "Liar!", Told("early")),
        (None, 2, "2 5", Told("wait")),
        (None, 2, "what?", Told("help")),
        (Bid(2, 5), 1, "2 5", Told("low")),
        (Bid(2, 5), 1, "2 6", Bid(2, 6)),
        (Bid(2, 5), 1, "3 x 2", Bid(3, 2)),
        (Bid(2, 5), 1, "3 7", Told("low")),
    ],
)
def test_bidding(bid, player, text, event):
    assert play(Table(bytes(32), (4, 4), bid=bid), player, text).events == (event,)


@pytest.mark.parametrize(("over", "loser", "left"), [(0, 1, (3, 4)), (1, 2, (4, 3))])
def test_a_call_counts_wild_ones_and_costs_whoever_was_wrong_a_die(over, loser, left):
    table = Table(bytes(32), (4, 4))
    both = table.cup(1) + table.cup(2)
    assert 1 in both
    found = both.count(4) + both.count(1)
    turn = play(attrs.evolve(table, bid=Bid(found + over, 4)), 1, "liar")
    assert (turn.events, turn.after.dice, turn.after.turn) == ((Lifted(found, loser),), left, loser)


@pytest.mark.parametrize("options", [{"dice": 0}, {"dice": True}, {"dice": "3"}, {"die": 3}, {"seconds": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(BadOptions):
        GAME.generate("dice", options, bytes(32), 0)


def test_what_a_viewer_is_told_does_not_depend_on_a_cup_that_is_not_theirs():
    def played(seed):
        game = Scenario(GAME, Setup(2), players=2, seed=seed)
        for player, text in [(1, "help"), (2, "1 2"), (1, "liar"), (1, "2 3"), (2, "1 3"), (2, "3 3")]:
            game.send(text, player)
        return game

    games = [played(seed) for seed in range(40)]
    check_secret(games, None)
    for player in (1, 2):
        check_secret(games, player, may_know=lambda game, player=player: tuple(game.state.cup(player)))
        with pytest.raises(AssertionError, match="gives a secret away"):
            check_secret(games, player)


def test_the_clock_starts_with_the_second_player_and_costs_a_slow_one_a_die():
    game = Scenario(GAME, options={"dice": 2, "seconds": 30})
    assert game.advance(1000) == []
    game.join()
    assert game.advance(29) == []
    game.expect("2 5", [Bid(2, 5), ClockSet(game.now + 30_000)])
    game.expect(Tick(), [Told("help")])
    began = game.now
    assert game.advance(29.999) == []
    assert game.advance(1000) == [TimedOut(2), ClockSet(began + 60_000), TimedOut(2)]
    assert game.view(1)["ending"]["win"]
    game.check_replays()


def test_a_save_from_before_the_clock_has_none():
    game = Scenario(GAME, GAME.load({"dice": 3}, 1), players=2)
    game.expect("2 5", [Bid(2, 5)])
    assert game.advance(10**6) == []


def cups_in(message):
    """Every run of dice in a message, whether it is data or narration."""
    message = message | {"view": {**message.get("view", {}), "dice": None}}  # how many are left is no secret
    return [json.loads(found) for found in re.findall(r"\[[1-6](?:, [1-6])*\]", json.dumps(message))]


def test_a_match_is_served_with_its_secrets_kept_and_its_save_replays(installed, tmp_path):
    store = tmp_path / "saves"
    with ServerProcess(store, "dice", "--rate", 0, env=installed) as server, contextlib.ExitStack() as stack:
        clients = {viewer: stack.enter_context(JsonClient(server.port)) for viewer in (1, 2, None)}
        assert clients[1].start("dice", options={"dice": 10})["code"] == "bad-options"
        welcomes = {1: clients[1].start("dice", name="Ada", options={"dice": 5})}
        welcomes[2] = clients[2].join(welcomes[1]["invites"]["play"], name="Ben")
        assert clients[None].join(welcomes[1]["invites"]["play"])["code"] == "match-full"
        welcomes[None] = clients[None].join(welcomes[1]["invites"]["watch"])
        assert clients[1].receive()["text"] == "Ben joins the game."
        heard, cups = dict(welcomes), {player: welcomes[player]["view"]["cup"] for player in (1, 2)}
        may_know = {(2, viewer): [cups[viewer]] if viewer else [] for viewer in clients}  # by record and viewer
        assert all(cup in may_know[2, viewer] for viewer in clients for cup in cups_in(welcomes[viewer]))

        while player := heard[None]["view"]["turn"]:
            for actor, text in [(player, "help"), (player, "2 4"), (3 - player, "liar")]:
                clients[actor].send(type="command", text=text)
                heard = {viewer: client.receive() for viewer, client in clients.items()}
                lifted = [cups[1], cups[2]] if text == "liar" else []
                cups = {player: heard[player]["view"]["cup"] for player in (1, 2)}
                for viewer, message in heard.items():
                    allowed = may_know[message["seq"], viewer] = [*lifted, cups.get(viewer)]
                    assert all(cup in allowed for cup in cups_in(message))
            assert cups_in(heard[None]) == lifted  # what the players had been shown is what was on the table

        last = heard[1]["seq"]
        for viewer, welcome in welcomes.items():
            with JsonClient(server.port) as again:
                again.resume(welcome["token"], after=2)
                for message in [again.receive() for _ in range(2, last)]:
                    assert all(cup in may_know[message["seq"], viewer] for cup in cups_in(message))

    assert sorted(heard[player]["view"]["ending"]["win"] for player in (1, 2)) == [False, True]
    (log,) = store.glob("*.msgpack")
    replayed = json.loads(eventgame("replay", log, "--json", env=installed).stdout)
    assert (replayed["ok"], replayed["commands"], replayed["view"]) == (True, last - 2, heard[1]["view"])
    (game,) = json.loads(eventgame("report", store, "--json", env=installed).stdout)["games"]
    assert (game["kind"], game["finished"], game["lost"], game["commands"]) == ("liars_dice", 1, 0, last - 2)
    assert {row["type"]: row["times"] for row in game["commands_by_type"]} == {
        "ask": 2 * (last - 2) / 3,
        "bid": (last - 2) / 3,
    }
    assert sum(row["times"] for row in game["rounds"]) == (last - 2) / 3
    assert "How rounds ended" in eventgame("report", store, env=installed).stdout
    assert "--seconds" in eventgame("play", "--help", env=installed).stdout
    assert eventgame("replay", log, "--html", tmp_path / "dice.html", env=installed).returncode == 0
    assert '"liars_dice" is not installed' in eventgame("replay", log).stdout
