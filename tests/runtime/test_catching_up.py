from unittest import mock

import pytest

from eventgame.reducer import Replay
from tests.harness import serving


@pytest.mark.parametrize("missed", [1, 3, 32, 33, 200, 599, 600])
async def test_catching_up_tells_what_was_missed_and_replays_little_more(missed):
    async with serving() as server:
        client, welcome = await server.player()
        heard = [await client.type(("west", "east", "x coat")[number % 3]) for number in range(600)]
        returning = await server.client()
        with mock.patch.object(Replay, "verify", autospec=True, side_effect=Replay.verify) as verify:
            await returning.resume(welcome["token"], after=601 - missed)
            told = [await returning.next() for _ in range(missed)]
        assert [(each["seq"], each["text"]) for each in told] == [
            (each["seq"], each["text"]) for each in heard[-missed:]
        ]
        assert missed <= verify.call_count <= 2 * missed + 64
