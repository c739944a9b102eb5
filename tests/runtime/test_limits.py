"""Each limit, on a clock that the test owns."""

import socket

import pytest
import trio
import trio.testing
from structlog.testing import capture_logs

from eventgame.engine.recorder import Recorder
from eventgame.formats import logfile
from eventgame.formats.protocol import Encoding
from eventgame.runtime.log_chunks import LogChunks
from eventgame.runtime.services import Services
from eventgame.server import open_listeners
from eventgame.storage.memory import MemoryStore
from tests.harness import Client, rules, serving

LOOK = {"type": "command", "text": "look"}


async def test_a_fast_player_is_slowed_and_not_dropped_even_across_connections(autojump_clock):
    async with serving(rate=10, burst=5) as server:
        client, welcome = await server.player()
        await client.send(*[LOOK] * 24)
        assert [(await client.next())["id"] for _ in range(24)] == list(range(1, 25))
        assert trio.current_time() == pytest.approx(2)
        client = await server.client()
        await client.resume(welcome["token"])
        await client.type(*["look"] * 10)
        assert trio.current_time() >= 2.99


async def test_new_matches_are_limited_for_each_address(autojump_clock):
    async def start(address):
        return (await (await server.client(address=address)).start()).get("code")

    async with serving(rate=20, matches_per_minute=2) as server:
        assert [await start(address) for address in "aaab"] == [None, None, "too-many-matches", None]
        await trio.sleep(31)
        assert [await start("a"), await start("a")] == [None, "too-many-matches"]


async def test_a_school_starts_at_once_and_a_flood_is_told_its_true_wait_and_logged(autojump_clock):
    async def start():
        return await (await server.client(address="school")).start()

    async with serving(rate=20) as server:
        assert {(await start())["type"] for _ in range(400)} == {"welcome"}
        with capture_logs() as lines:
            assert {(await start())["code"] for _ in range(20)} == {"too-many-matches"}
        assert [(line["flag"], line["address"]) for line in lines] == [("--matches-per-minute", "school")]
    async with serving(rate=20, matches_per_minute=3) as server:
        *_, refused = [await start() for _ in range(4)]
        assert "in 20 s" in refused["message"]
        await trio.sleep(20)
        assert (await start())["type"] == "welcome"


async def test_a_rate_of_zero_lifts_both_limits(autojump_clock):
    async with serving(rate=0, burst=1, matches_per_minute=1) as server:
        await server.player()
        client, _ = await server.player()
        assert (await client.type(*["look"] * 50))["id"] == 50
        assert trio.current_time() == 0


async def test_a_message_too_large_ends_the_connection():
    async with serving(max_message_bytes=256) as server:
        client = await server.client()
        await client.send({"type": "ping", "padding": "x" * 256})
        assert [message["code"] for message in await client.rest()] == ["too-large"]


async def test_connections_are_limited_and_given_back(autojump_clock):
    async with serving(max_connections=1) as server:
        first, _ = await server.player()
        assert (await server.player())[1]["code"] == "server-full"
        await first.aclose()
        await trio.sleep(2)
        assert (await server.player())[1]["type"] == "welcome"


async def test_players_watchers_and_records_are_limited():
    async with serving(max_players=2, max_watchers=1, max_records=3) as server:
        client, welcome = await server.player()
        for invite in welcome["invites"].values():
            assert [(await (await server.client()).join(invite)).get("code") for _ in "12"] == [None, "match-full"]
        await client.next()
        assert [(await client.type("look")).get("code") for _ in "12"] == [None, "log-full"]


@pytest.mark.parametrize(
    ("sent", "seconds"), [(b"", 10), (b"\0\0\0\x09\x81", 10), (b"\0\0\0\x0b\x81\xa4type\xa4ping", 600)]
)
async def test_a_connection_that_enters_no_match_is_closed(sent, seconds, autojump_clock):
    async with serving() as server:
        stream = await server.dial()
        await stream.send_all(sent)
        assert b"timeout" in b"".join([data async for data in stream])
        assert trio.current_time() == seconds


async def test_a_slow_reader_is_dropped_with_no_gap_and_holds_nobody_up(autojump_clock):
    async with serving(max_backlog_bytes=20_000) as server:
        player, welcome = await server.player()
        slow = await server.client(buffered=False)
        await slow.join(welcome["invites"]["watch"])
        assert (await player.type(*["look"] * 100))["seq"] == 101
        assert trio.current_time() == 0
        *heard, farewell = await slow.rest()
        assert farewell["code"] == "too-slow"
        assert [message["seq"] for message in heard] == list(range(2, len(heard) + 2))


async def test_a_player_who_pipelines_past_the_backlog_is_only_slowed(autojump_clock):
    async with serving(max_backlog_bytes=20_000) as server:
        client = await server.client(buffered=False)
        await client.start()
        await client.send(*[LOOK] * 100)
        await trio.sleep(30)
        assert [(await client.next())["id"] for _ in range(100)] == list(range(1, 101))


async def test_a_client_that_reads_nothing_is_closed_and_its_match_leaves_memory(autojump_clock):
    async with serving(stall_seconds=5, idle_seconds=20) as server:
        client = await server.client(buffered=False)
        welcome = await client.start()
        await client.send({"type": "command", "text": "go west"})
        await trio.sleep(10)
        assert (server.server.connections, len(server.server.lobby.matches)) == (0, 1)
        await trio.sleep(25)
        assert len(server.server.lobby.matches) == 0
        assert (await (await server.client()).resume(welcome["token"]))["view"]["room"]["id"] == "kitchen"
        await trio.sleep(1000)
        assert len(server.server.lobby.matches) == 1


async def test_a_long_log_loads_a_slice_at_a_time():
    recorder, store, slices = Recorder(rules()), MemoryStore(), []
    for _ in range(1000):
        recorder.send("wait")
    await store.create("m", list(logfile.encode_all(recorder.records)))
    reader = LogChunks(Services(store), "m", 0)
    while sum(slices) < 1002:
        with trio.testing.assert_checkpoints():
            slices.append(len(await anext(reader)))
    assert (sum(slices), max(slices), await anext(reader, None)) == (1002, 128, None)


async def test_messages_that_a_full_socket_takes_in_parts_arrive_whole_and_in_order():
    async with serving() as server, trio.open_nursery() as nursery:
        [listener] = await open_listeners(0)
        async with listener:
            ours = trio.socket.socket()
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            await ours.connect(listener.socket.getsockname())
            theirs = await listener.accept()
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
        nursery.start_soon(server.server.serve_stream, theirs, "here")
        watcher = Client(trio.SocketStream(ours), Encoding.MSGPACK)
        player, welcome = await server.player()
        await watcher.join(welcome["invites"]["watch"])
        for first in (2, 22):
            last = await player.type(*["look"] * 20)
            heard = [await watcher.next() for _ in range(20)]
            assert [(each["seq"], each["view"]) for each in heard] == [(first + n, last["view"]) for n in range(20)]
        await watcher.aclose()
