"""`Session` against a real server, at the places where it is hard to stay in step."""

import contextlib

import pytest
import trio
import trio.testing

from eventgame.client import Session
from eventgame.formats.protocol import Encoding, ProtocolError
from eventgame.storage.memory import MemoryStore
from eventgame.store import StoreError
from tests.harness import serving

TOO_DEEP = {"type": "look", "deep": [[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]}


@contextlib.asynccontextmanager
async def seated(dial, encoding=Encoding.MSGPACK, **more):
    async with contextlib.aclosing(Session(dial, encoding, **more)) as session:
        await session.start("upstairs")
        yield session


async def answers(session, *commands):
    """Pipelines the commands. Returns each one's id, with its text or its error."""
    for command in commands:
        await session.send(command)
    told = []
    while session.unanswered:
        if (message := await session.receive())["type"] in ("events", "error"):
            told.append((message["id"], message.get("typed") or message["code"]))
    return told


@pytest.mark.parametrize("encoding", Encoding)
@pytest.mark.parametrize(
    ("bad", "code"),
    [
        ({"type": "juggle"}, "bad-command"),
        ("x" * 501, "too-long"),
        (TOO_DEEP, "bad-message"),
        ("x" * 70_000, "too-large"),
    ],
    ids=["unknown", "long", "deep", "large"],
)
async def test_each_bad_command_in_a_pipeline_gets_one_error(autojump_clock, bad, code, encoding):
    async with serving() as running, seated(running.dial, encoding) as session:
        told = await answers(session, "look", bad, "wait", bad, bad, "take torch")
    assert told == [(1, "look"), (2, code), (2, "wait"), (3, code), (3, code), (3, "take torch")]


async def test_a_store_that_keeps_failing_is_tried_ever_less_often(autojump_clock):
    class FullForAMinute(MemoryStore):
        failures = 0

        async def append(self, match, seq, frame):
            if trio.current_time() < 60:
                self.failures += 1
                raise StoreError("no space")
            await super().append(match, seq, frame)

    async with serving(store=FullForAMinute()) as running, seated(running.dial) as session:
        assert await answers(session, "take torch") == [(1, "take torch")]
        assert 30 < running.store.failures < 70


async def test_a_resume_that_arrives_late_does_not_cost_the_seat(autojump_clock):
    async def dial():
        return dead_ends.pop() if dead_ends else await running.dial()

    dead_ends = []
    async with serving() as running, seated(dial) as session:
        ours, theirs = trio.testing.memory_stream_pair()
        await theirs.send_eof()
        dead_ends.append(ours)
        await session.aclose()
        assert (await session.receive())["type"] == "welcome"
        await (await running.dial()).send_all(await theirs.receive_some())
        await trio.sleep(0.1)
        assert await answers(session, "look") == [(1, "look")]


async def test_a_seat_taken_by_another_client_is_given_up(autojump_clock):
    async with serving() as running, seated(running.dial) as session:
        await (await running.client()).resume(session.welcome["token"])
        with pytest.raises(ProtocolError, match="another connection"):
            await answers(session, "look")


async def test_patience_runs_out(autojump_clock):
    async def dial():
        if trio.current_time() > 1:
            raise ConnectionRefusedError
        return await running.dial()

    async with serving() as running, seated(dial, patience_seconds=30) as session:
        await trio.sleep(2)
        await session.aclose()
        with pytest.raises(ConnectionError, match="did not come back"):
            await session.receive()
        assert 32 < trio.current_time() < 35
