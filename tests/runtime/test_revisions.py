"""When a game changes under its saves."""

import pytest
from structlog.testing import capture_logs

from eventgame.storage.memory import MemoryStore
from tests.harness import serving, types
from tests.processes import FIXTURES
from tests.story.walks import BOX_TO_THE_END, OPEN_THE_BOX, TO_THE_BOX

BRIDGE = """
format = 1
id = "bridge"
title = "Bridge"
revision = {revision}
start = "bank"
rooms.bank.exits.east = "island"
rooms.island.text = "{text}"
things.oar = {{ in = "bank", portable = true }}
things.boat = {{ in = "island", {boat} }}
endings = [{{ id = "away", when = "open(boat)", win = true }}]
invariants = {{ {invariants} }}
"""


@pytest.fixture
def edition(tmp_path):
    def write(revision, text="Reeds.", boat="openable = true", invariants=""):
        path = tmp_path / f"{revision}-{text}toml"
        path.write_text(BRIDGE.format(revision=revision, text=text, boat=boat, invariants=invariants))
        return path

    return write


def held(message):
    return [thing["id"] for thing in message["view"]["inventory"]]


async def resumed(old, new, commands):
    """The welcome after a restart onto another edition, and the warnings for the operator."""
    store = MemoryStore()
    async with serving(old, store=store) as server:
        client, welcome = await server.player("bridge")
        await client.type(*commands)
    with capture_logs() as logged:
        async with serving(new, store=store) as server:
            again = await (await server.client()).resume(welcome["token"])
    return again, [entry["event"] for entry in logged if entry["log_level"] == "warning"]


async def test_a_player_refused_by_the_withdrawn_build_wins_on_the_fixed_one():
    store = MemoryStore()
    async with serving(FIXTURES / "upstairs-withdrawn.toml", store=store) as server:
        client, welcome = await server.player()
        refused = await client.type(*TO_THE_BOX, OPEN_THE_BOX)
        assert types(refused) == ["refused"]
    async with serving("upstairs", store=store) as server:
        client = await server.client()
        again = await client.resume(welcome["token"], after=refused["seq"])
        assert (again["revision"], held(again)) == (4, held(refused))
        assert (await client.next())["events"] == [{"type": "edition_changed", "revision": 4}]
        assert (await client.type(OPEN_THE_BOX, *BOX_TO_THE_END))["view"]["ending"]["win"] is True


async def test_a_match_of_upstairs_in_format_1_goes_on_in_format_2():
    store = MemoryStore()
    async with serving(FIXTURES / "upstairs-3.toml", store=store) as server:
        client, welcome = await server.player()
        await client.type(*TO_THE_BOX, "examine calendar")
    async with serving("upstairs", store=store) as server:
        client = await server.client()
        again = await client.resume(welcome["token"])
        assert (again["revision"], again["view"]["format"], again["view"]["room"]["id"]) == (4, 2, "bedroom")
        assert held(again) == ["torch", "key", "screwdriver"]
        assert (await client.type(OPEN_THE_BOX, *BOX_TO_THE_END))["view"]["ending"]["win"] is True


async def test_a_higher_revision_is_taken_up(edition):
    again, warnings = await resumed(edition(1), edition(2, "Rushes."), ["east"])
    assert (again["revision"], again["view"]["room"]["text"], warnings) == (2, "Rushes.", [])


@pytest.mark.parametrize("change", [{"boat": 'lock.key = "oar"'}, {"invariants": 'a = "at(bank) or has(oar)"'}])
async def test_a_match_that_would_be_stranded_keeps_its_edition(edition, change):
    again, warnings = await resumed(edition(1), edition(2, **change), ["east"])
    assert (again["revision"], again["seq"], warnings) == (1, 2, ["match keeps its own edition"])
    again, warnings = await resumed(edition(1), edition(2, **change), ["take oar", "east"])
    assert (again["revision"], warnings) == (2, [])


async def test_a_finished_match_keeps_its_edition(edition):
    again, warnings = await resumed(edition(1), edition(2), ["east", "open boat"])
    assert (again["revision"], warnings) == (1, [])


async def test_a_lower_revision_is_not_taken_up(edition):
    again, warnings = await resumed(edition(2), edition(1, "Rushes."), ["east"])
    assert (again["view"]["room"]["text"], warnings) == ("Reeds.", [])


async def test_a_changed_file_with_the_same_revision_gets_a_warning(edition):
    again, [warning] = await resumed(edition(1), edition(1, "Rushes."), ["east"])
    assert (again["view"]["room"]["text"], "raise its revision" in warning) == ("Reeds.", True)
