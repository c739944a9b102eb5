"""The example kind: installed by pip, and served by an `eventgame` that has never heard of it."""

import ast
import contextlib
import json
import re
import runpy
import subprocess
import sys

import attrs
import pytest

import eventgame as package
from eventgame import BadOptions, Context, Turn
from tests.processes import ROOT, JsonClient, ServerProcess, eventgame

EXAMPLE = ROOT / "examples" / "liars-dice"
dice = runpy.run_path(str(EXAMPLE / "liars_dice.py"))
Bid, Told, Lifted, Table, GAME = dice["Bid"], dice["Told"], dice["Lifted"], dice["Table"], dice["LiarsDice"]()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a Python that has the example."""
    target = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, EXAMPLE], check=True)
    return {"PYTHONPATH": target}


def test_the_example_imports_only_public_names():
    tree = ast.parse((EXAMPLE / "liars_dice.py").read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    (ours,) = [node for node in imports if "eventgame" in ast.unparse(node)]
    assert ours.module == "eventgame"
    assert {alias.name for alias in ours.names} <= set(package.__all__)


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
    command = GAME.parse(4, table, player, text, ())
    (event,) = GAME.decide(4, table, Context(player, 0), command)
    return Turn(player, table, command, (event,), GAME.evolve(4, table, event))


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


@pytest.mark.parametrize("options", [{"dice": 0}, {"dice": True}, {"dice": "3"}, {"die": 3}])
def test_bad_options_are_refused(options):
    with pytest.raises(BadOptions):
        GAME.generate("dice", options, bytes(32), 0)


def test_what_a_viewer_is_told_does_not_depend_on_a_cup_that_is_not_theirs():
    def all_told(table, viewer):
        told = [GAME.greet(4, table, viewer, True)]
        for player, text in [(1, "help"), (2, "1 2"), (1, "liar"), (1, "2 3"), (2, "1 3"), (2, "3 3")]:
            turn = play(table, player, text)
            table = turn.after
            told += [GAME.show(4, turn, viewer), GAME.view(4, table, viewer)]
        return repr(told)

    tables = [Table(bytes([number]) * 32, (2, 2)) for number in range(100)]
    for viewer in (1, 2, None):
        own_cups = {tuple(table.cup(viewer)) if viewer else () for table in tables}
        assert len({all_told(table, viewer) for table in tables}) == len(own_cups) < len(tables)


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
    assert eventgame("replay", log, "--html", tmp_path / "dice.html", env=installed).returncode == 0
    assert '"liars_dice" is not installed' in eventgame("replay", log).stdout
