"""The protocol, as a client sees it."""

import json

import msgpack
import pytest
import trio
import trio.testing
from structlog.testing import capture_logs

from eventgame.formats.protocol import Encoding
from eventgame.storage.memory import MemoryStore
from eventgame.store import StoreError
from eventgame.story import StoryGame
from tests.harness import serving, types
from tests.story.walks import OPEN_THE_BOX, SHORTEST, TO_THE_BOX


@pytest.mark.parametrize("encoding", Encoding)
async def test_upstairs_is_won_in_either_encoding(encoding):
    async with serving() as server:
        client = await server.client(encoding)
        (game,) = (await client.ask(type="games"))["games"]
        assert [game[key] for key in ("id", "kind", "title")] == ["upstairs", "story", "Upstairs"]
        welcome = await client.start(name="One")
        assert [welcome[key] for key in ("role", "player", "seq", "last_id")] == ["player", 1, 1, 0]
        last = await client.type(*SHORTEST)
        assert (last["seq"], last["id"], last["view"]["ending"]["win"]) == (len(SHORTEST) + 1, len(SHORTEST), True)


async def test_another_protocol_gets_one_readable_line():
    async with serving() as server:
        stream = await server.dial()
        await stream.send_all(b"GET / HTTP/1.1\r\n\r\n")
        reply = b"".join([data async for data in stream])
        assert (reply.count(b"\n"), b"eventgame connect" in reply) == (1, True)


@pytest.mark.parametrize(
    "forged", [{"type": "take", "thing": "fuse"}, {"type": "enter_code", "thing": "box", "code": "1903"}]
)
async def test_a_forged_move_is_recorded_as_refused_and_changes_nothing(forged):
    async with serving() as server:
        client, welcome = await server.player()
        answer = await client.ask(type="command", command=forged)
        assert (answer["seq"], types(answer), answer["view"]) == (2, ["refused"], welcome["view"])


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"type": "dance"}, "bad-message"),
        ({"type": "start", "game": "upstairs"}, "bad-message"),
        ({"type": "start", "protocol": "1", "game": "upstairs"}, "bad-message"),
        ({"type": "start", "protocol": 2}, "unsupported-protocol"),
        ({"type": "start", "protocol": 1, "game": "downstairs"}, "unknown-game"),
        ({"type": "start", "protocol": 1, "game": "upstairs", "name": "n" * 65}, "too-long"),
        ({"type": "start", "protocol": 1, "game": "upstairs", "options": {"a": b"bytes"}}, "bad-message"),
        ({"type": "join", "protocol": 1, "invite": "../../etc/passwd"}, "bad-invite"),
        ({"type": "resume", "protocol": 1, "token": f"{'0' * 16}.{'0' * 40}"}, "bad-token"),
        ({"type": "resume", "protocol": 1, "token": "", "after": -1}, "bad-message"),
        ({"type": "command", "text": "look"}, "not-seated"),
    ],
)
async def test_a_bad_opening_is_an_error_and_the_connection_goes_on(message, code):
    async with serving() as server:
        client = await server.client()
        assert (await client.ask(**message))["code"] == code
        assert (await server.store.list(), len(server.server.lobby.matches)) == ([], 0)
        assert (await client.start(unknown_field=1))["type"] == "welcome"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "bad-message"),
        ({"text": "look", "command": {"type": "look"}}, "bad-message"),
        ({"text": 5}, "bad-message"),
        ({"text": "x" * 501}, "too-long"),
        ({"command": {"type": "take", "thing": "x" * 501}}, "too-long"),
        ({"command": {"type": "take", "thing": 5}}, "bad-command"),
        ({"command": {"type": "lock_opened", "thing": "box"}}, "bad-command"),
    ],
)
async def test_a_bad_command_records_nothing_and_uses_no_id(fields, code):
    async with serving() as server:
        client, _ = await server.player()
        error = await client.ask(type="command", id=1, **fields)
        assert (error["code"], error["id"]) == (code, 1)
        assert (await client.ask(type="command", id=1, text="look"))["seq"] == 2


async def test_pipelined_ids_are_applied_once_and_in_order_also_after_a_restart():
    store = MemoryStore()
    async with serving(store=store) as server:
        client, welcome = await server.player()
        await client.send(*({"type": "command", "id": n, "text": "look"} for n in (1, 2, 2, 4, None, 0)))
        answers = [await client.next() for _ in range(6)]
        assert [(answer.get("code"), answer["id"]) for answer in answers] == [
            *[(None, 1), (None, 2), ("duplicate", 2)],
            *[("out-of-order", 4), (None, 3), ("duplicate", 0)],
        ]
    async with serving(store=store) as server:
        client = await server.client()
        again = await client.resume(welcome["token"])
        assert (again["last_id"], again["seq"], again["invites"]) == (3, 4, welcome["invites"])
        assert (await client.ask(type="command", id=3, text="look"))["code"] == "duplicate"


async def test_catching_up_repeats_what_was_said_live_but_for_the_view():
    async with serving() as server:
        client, welcome = await server.player()
        live = [await client.type(line) for line in SHORTEST * 20]
        later = await server.client()
        assert (await later.resume(welcome["token"], after=4))["view"] == live[-1]["view"]
        assert [await later.next() for _ in live[3:]] == [
            {key: value for key, value in message.items() if key != "view"} for message in live[3:]
        ]
        assert [message["code"] for message in await client.rest()] == ["replaced"]


async def test_records_made_during_a_catch_up_follow_it_with_no_gap():
    async with serving(max_backlog_bytes=64_000) as server:
        player, welcome = await server.player()
        await player.type(*["look"] * 300)
        token = (await (await server.client()).join(welcome["invites"]["watch"]))["token"]
        slow = await server.client(buffered=False)
        await slow.resume(token, after=0)
        await player.type(*["wait"] * 5)
        assert [(await slow.next())["seq"] for _ in range(306)] == list(range(1, 307))


async def test_a_client_ahead_of_the_log_is_told_that_it_was_rewound():
    async with serving() as server:
        _, welcome = await server.player()
        assert "rewound" not in await (await server.client()).resume(welcome["token"], after=1)
        assert (await (await server.client()).resume(welcome["token"], after=2))["rewound"] is True


async def test_a_team_shares_one_order_and_a_tried_code_goes_only_to_its_players():
    async with serving() as server:
        one, welcome = await server.player(name="One")
        await one.type(*TO_THE_BOX)
        two, watcher = await server.client(), await server.client()
        joined = await two.join(welcome["invites"]["play"], name="Two")
        watching = await watcher.join(welcome["invites"]["watch"])
        assert (joined["player"], "invites" in joined) == (2, False)
        assert (watching["role"], watching["player"], watching["seq"]) == ("watcher", None, joined["seq"])
        assert (await one.next())["events"] == [{"type": "player_joined", "player": 2, "name": "Two"}]

        own = await two.type(OPEN_THE_BOX)
        assert (own["typed"], types(own)) == (OPEN_THE_BOX, ["lock_opened"])
        for other in (one, watcher):
            heard = await other.next()
            assert (heard["seq"], heard["player"], heard["name"]) == (own["seq"], 2, "Two")
            assert heard["events"][0].pop("tried", None) == ("1903" if other is one else None)
            assert "1903" not in json.dumps(heard | {"at": 0})
        assert (await watcher.type("look"))["code"] == "watching"


async def test_everyone_is_told_who_is_there():
    async with serving() as server:
        one, welcome = await server.player(name=" One \n Two ")
        two = await server.client()
        await two.join(welcome["invites"]["play"])
        await (await server.client()).join(welcome["invites"]["watch"])
        await two.aclose()
        heard = [await one.receive() for _ in range(4)]
        assert [([p["here"] for p in m["players"]], m["watchers"]) for m in heard[1:]] == [
            ([True, True], 0),
            ([True, True], 1),
            ([True, False], 1),
        ]
        assert [player["name"] for player in heard[-1]["players"]] == ["One Two", "Player 2"]


async def test_each_secret_opens_only_its_own_door_and_none_is_kept_or_logged():
    with capture_logs() as logged:
        async with serving() as server:
            player, welcome = await server.player()
            await player.type(*SHORTEST)
            token, play, watch = welcome["token"], welcome["invites"]["play"], welcome["invites"]["watch"]
            watcher = (await (await server.client()).join(watch))["token"]
            client = await server.client()
            assert {(await client.resume(each))["code"] for each in (play, watch, welcome["match"])} == {"bad-token"}
            assert {(await client.join(each))["code"] for each in (token, watcher, welcome["match"])} == {"bad-invite"}
            kept = b"".join(await server.store.read(welcome["match"], 0)) + msgpack.packb(logged)
    for secret in (each.partition(".")[2] for each in (token, play, watch, watcher)):
        assert secret.encode() not in kept
        assert bytes.fromhex(secret) not in kept
    assert "1903" not in str(logged).replace(welcome["match"], "")


@pytest.mark.parametrize("method", ["parse", "decide", "evolve", "show", "view"])
async def test_an_exception_in_a_kind_fails_that_one_command(method, monkeypatch):
    def fail(*_):
        raise RuntimeError("the code is " + str(1900 + 3))

    async with serving() as server:
        client, _ = await server.player()
        with monkeypatch.context() as patch, capture_logs() as logged:
            patch.setattr(StoryGame, method, fail)
            assert (await client.type("go west"))["code"] == "internal"
        assert (logged[-1]["error"], "1903" in str(logged[-1] | {"match": ""})) == ("RuntimeError", False)
        answer = await client.type("go west")
        assert (answer["seq"], answer["id"], answer["view"]["room"]["id"]) == (2, 1, "kitchen")


class GatedStore(MemoryStore):
    """Appends wait until they are let through, and may then fail after writing."""

    def __init__(self):
        super().__init__()
        self.gate, self.fails = trio.Event(), False

    async def append(self, match, seq, frame):
        with trio.CancelScope(shield=True):
            await self.gate.wait()
        await super().append(match, seq, frame)
        if self.fails:
            raise StoreError("the disk is full")


async def test_nobody_hears_of_a_record_before_it_is_durable(autojump_clock):
    async with serving(store=GatedStore()) as server:
        client, _ = await server.player()
        await client.send({"type": "command", "text": "go west"})
        with pytest.raises(trio.TooSlowError), trio.fail_after(5):
            await client.next()
        server.store.gate.set()
        assert types(await client.next()) == ["went"]


async def test_after_a_failed_write_the_match_is_read_again_from_the_store():
    async with serving(store=GatedStore()) as server:
        client, welcome = await server.player()
        watcher = await server.client()
        await watcher.join(welcome["invites"]["watch"])
        server.store.gate.set()
        server.store.fails = True
        await client.send({"type": "command", "id": 1, "text": "go west"})
        assert [(m["code"], m.get("id")) for m in await client.rest()] == [("storage", 1)]
        assert [m["code"] for m in await watcher.rest()] == ["storage"]
        again = await (await server.client()).resume(welcome["token"])
        assert (again["last_id"], again["view"]["room"]["id"]) == (1, "kitchen")


async def test_a_shutdown_answers_the_command_under_way_and_then_says_goodbye():
    async with serving(store=GatedStore()) as server:
        client, _ = await server.player()
        await client.send(*[{"type": "command", "text": "wait"}] * 2)
        await trio.testing.wait_all_tasks_blocked()
        server.server.stop()
        server.store.gate.set()
        assert [message.get("code", message["type"]) for message in await client.rest()] == ["events", "shutting-down"]


async def test_a_damaged_save_is_refused_and_disturbs_no_other():
    store = MemoryStore()
    async with serving(store=store) as server:
        _, welcome = await server.player()
    [_, joined] = await store.read(welcome["match"], 0)
    await store.append(welcome["match"], 2, joined)
    async with serving(store=store) as server:
        other, _ = await server.player()
        assert (await (await server.client()).resume(welcome["token"]))["code"] == "unloadable"
        assert types(await other.type("go west")) == ["went"]
