"""What a team needs of the server: chat, invitations, names that differ, and playing again together."""

import contextlib
import json

import pytest
import trio

from eventgame.engine import catalog
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Replay
from tests.harness import serving
from tests.processes import JsonClient, ServerProcess, eventgame
from tests.story.walks import SHORTEST


async def team(server, *names):
    """A client and its welcome for each name, all in one match, with nothing left to read."""
    members = [await server.player(name=names[0])]
    for name in names[1:]:
        client = await server.client()
        welcome = await client.join(members[0][1]["invites"]["play"], name=name)
        for other, _ in members:
            await other.next()
        members.append((client, welcome))
    return members


async def test_a_line_of_chat_is_recorded_once_for_the_players_and_kept_from_watchers(tmp_path):
    async with serving() as server:
        (one, welcome), (two, _) = await team(server, "One", "Two")
        watcher = await server.client()
        await watcher.join(welcome["invites"]["watch"])
        own = await one.ask(type="command", id=1, chat="try\n1903 <b>")
        heard, watched = await two.next(), await watcher.next()
        assert own == heard
        assert (own["name"], own["id"], own["events"]) == ("One", 1, [{"type": "chat", "text": "try 1903 <b>"}])
        assert (watched["seq"], watched["events"], "1903" in json.dumps(watched | {"at": 0})) == (own["seq"], [], False)

        refused = [
            await one.ask(type="command", **more)
            for more in ({"id": 1, "chat": "a"}, {"chat": " "}, {"chat": "a" * 9999})
        ]
        assert [each["code"] for each in refused] == ["duplicate", "bad-message", "too-long"]
        assert (await watcher.ask(type="command", chat="boo"))["code"] == "watching"
        assert (await one.ask(type="command", id=2, text="look"))["id"] == 2

        late = await server.client()
        await late.resume(welcome["token"], after=own["seq"] - 1)
        assert (await late.next())["events"] == own["events"]
        log = b"".join(await server.store.read(welcome["match"], 0))
    reader = LogReader.of(log)
    replay = Replay(reader.header, catalog.load_rules)
    for record in reader:
        replay.apply(record)
    assert (replay.commands, replay.players[1].last_id) == (1, 2)
    (tmp_path / "log.msgpack").write_bytes(log)
    assert "One says: try 1903 <b>" in eventgame("replay", tmp_path / "log.msgpack").stdout
    assert eventgame("replay", tmp_path / "log.msgpack", "--html", tmp_path / "a.html").returncode == 0
    assert eventgame("report", tmp_path / "log.msgpack").returncode == 0


async def test_two_players_of_one_name_can_be_told_apart():
    async with serving() as server:
        *_, (_, welcome) = await team(server, "Sam", "sam", "Sam")
        assert [player["name"] for player in welcome["players"]] == ["Sam", "sam (2)", "Sam (3)"]


async def test_an_invite_can_be_looked_at_without_taking_a_seat():
    async with serving() as server:
        one, welcome = await server.player(name="One")
        guest = await server.client()
        seen = await guest.ask(type="peek", invite=welcome["invites"]["play"])
        assert [seen[key] for key in ("title", "players", "role", "finished")] == ["Upstairs", ["One"], "player", False]
        await one.type(*SHORTEST)
        seen = await guest.ask(type="peek", invite=welcome["invites"]["watch"])
        assert [seen[key] for key in ("players", "role", "finished")] == [["One"], "watcher", True]
        for secret in (welcome["token"], "nonsense"):
            assert (await guest.ask(type="peek", invite=secret))["code"] == "bad-invite"


async def test_a_qr_code_is_a_square_with_its_three_corners_marked():
    async with serving() as server:
        client = await server.client()
        rows = (await client.ask(type="qr_code", text="http://127.0.0.1:7412/#play=" + "a" * 57))["rows"]
        assert {len(row) for row in rows} == {len(rows)}
        assert [rows[0][:7], rows[0][-7:], rows[-1][:7], rows[1][:8]] == ["1111111"] * 3 + ["10000010"]
        assert (await client.ask(type="qr_code", text="é" * 129))["code"] == "too-long"


async def test_a_team_that_plays_again_all_at_once_gets_one_match_and_one_seat_each():
    async with serving() as server:
        members, seats = await team(server, "One", "Two", "Three"), []

        async def again(welcome):
            name = welcome["players"][welcome["player"] - 1]["name"]
            seats.append((await server.player(name=name, again=welcome["token"]))[1])

        async with trio.open_nursery() as nursery:
            for _, welcome in members * 2:  # each of them taps twice
                nursery.start_soon(again, welcome)
        assert len({seat["match"] for seat in seats} - {members[0][1]["match"]}) == 1
        assert sorted(seat["player"] for seat in seats) == [1, 1, 2, 2, 3, 3]
        assert len(await server.store.list()) == 2


async def test_a_latecomer_is_led_past_a_finished_match_and_only_a_player_may_ask():
    async with serving() as server:
        (_, one), (_, two) = await team(server, "One", "Two")
        client, second = await server.player(again=one["token"])
        await client.type(*SHORTEST)
        _, third = await server.player(again=second["token"])
        assert (await server.player(again=two["token"]))[1]["match"] == third["match"]
        watching = await (await server.client()).join(one["invites"]["watch"])
        for secret in (watching["token"], one["invites"]["play"], "nonsense"):
            assert (await server.player(again=secret))[1]["code"] == "bad-token"


@pytest.mark.parametrize("store", ["directory", "postgres"])
def test_playing_again_finds_the_team_through_a_real_store(request, tmp_path, store):
    where = tmp_path if store == "directory" else request.getfixturevalue("database_url")
    with ServerProcess(where, "--unchecked", "--no-web") as server, contextlib.ExitStack() as stack:

        def enter(**request):
            return stack.enter_context(JsonClient(server.port)).ask(protocol=1, **request)

        first = enter(type="start", game="upstairs")
        second = enter(type="join", invite=first["invites"]["play"])
        again = [enter(type="start", game="upstairs", again=each["token"]) for each in (second, first)]
        assert (again[0]["match"], [each["player"] for each in again]) == (again[1]["match"], [1, 2])
