"""A story's countdown, outside any contest."""

import pytest
import trio

from eventgame.data.source import Malformed
from eventgame.engine import catalog
from eventgame.storage.memory import MemoryStore
from tests.contest.school import VAULT, heard, timed_serving, told, write_vault
from tests.harness import types
from tests.processes import eventgame


async def test_it_starts_with_the_first_command_rings_once_and_ends_the_game(tmp_path, autojump_clock):
    async with timed_serving(write_vault(tmp_path)) as server:
        player, welcome = await server.player("vault")
        await trio.sleep(1000)
        assert (await player.type("look"))["clock"] == {"phase": "running", "left_ms": 600_000}
        await trio.sleep(1000)
        alarm, _, end = await heard(player)
        assert (alarm["text"], alarm["clock"]["left_ms"]) == ("Footsteps.", 300_000)
        assert end["view"]["ending"] == {"id": "out-of-time", "win": False, "text": "The guards are back."}
        assert (await player.type("enter 1234 on box"))["events"][0]["reason"] == "finished"
        (log := tmp_path / "lost.msgpack").write_bytes(b"".join(await server.store.read(welcome["match"], 0)))
    assert "Lost." in eventgame("replay", log).stdout
    assert "out-of-time" in eventgame("report", log).stdout


async def test_without_out_of_time_play_goes_on(tmp_path, autojump_clock):
    async with timed_serving(write_vault(tmp_path, VAULT.replace("out_of_time =", "blurb ="))) as server:
        player, _ = await server.player("vault")
        await player.type("look")
        await trio.sleep(610)
        assert (await heard(player))[-1]["text"] == "Time is up, but you may play on."
        answer = await player.type("enter 1234 on box")
        assert (types(answer), round(answer["clock"]["left_ms"], -3)) == (["lock_opened"], -10_000)


async def test_it_stands_still_while_paused_while_nobody_is_there_and_while_no_server_runs(tmp_path, autojump_clock):
    store = MemoryStore()
    async with timed_serving(write_vault(tmp_path), store=store) as server:
        player, welcome = await server.player("vault")
        await player.type("look")
        await trio.sleep(10)
        assert (await player.ask(type="pause", paused=True))["clock"] == {"phase": "paused", "left_ms": 590_000}
        await trio.sleep(1000)
        await player.type("look")
        await trio.sleep(10)
        await player.aclose()
        await trio.sleep(1000)
        assert (await (await server.client()).resume(welcome["token"]))["clock"]["left_ms"] == 580_000
    await trio.sleep(1000)
    async with timed_serving(write_vault(tmp_path), store=store) as server:
        again = await (await server.client()).resume(welcome["token"])
        assert again["clock"] == {"phase": "running", "left_ms": 580_000}


async def test_a_player_cannot_give_the_servers_command(tmp_path, autojump_clock):
    async with timed_serving(write_vault(tmp_path)) as server:
        player, _ = await server.player("vault")
        assert types(await player.ask(type="command", command={"type": "time_up"})) == ["refused"]
        assert (await told(player, "look"))["view"]["ending"] is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minutes = 10", 'minutes = "10"', "must be a number above 0"),
        ("minutes = 10", "minutes = nan", "must be a number above 0"),
        ("minutes = 10", "minutes = 0", "must be a number above 0"),
        ("left = 300", "left = 600", "is in seconds, and the whole game has 600"),
        ('[[alarms]]\nleft = 300\ntext = "Footsteps."', "[[alarms]]\nleft = 300", "an alarm needs"),
        ("penalty = 60", "penalty = -1", "must be from 0"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(Malformed) as caught:
        catalog.open_game(str(write_vault(tmp_path, VAULT.replace(old, new))))
    (problem,) = caught.value.problems
    assert (message in problem.message, problem.line) == (True, VAULT[: VAULT.index(old)].count("\n") + 1)


def test_the_terminal_tells_the_time_and_pauses_and_the_proof_is_unmoved(tmp_path):
    played = eventgame("play", write_vault(tmp_path), typed=["time", "enter ox on safe", "pause", "time"]).stdout
    assert [line for line in played.splitlines() if "ime left" in line or "clock" in line][1:3] == [
        "Time left: 10:00.",
        "The clock has stopped.",
    ]
    assert "That cost you 60 seconds." in played
    assert eventgame("check", tmp_path / "vault.toml").returncode == 0
