"""kill -9 of a real server under load. The page cache outlives it, so power cuts are for the simulation."""

import random

import pytest
import trio

from eventgame.client import dialer
from tests.bots import GAMES
from tests.load import Load
from tests.processes import ServerProcess


@pytest.mark.parametrize("kills", [8, pytest.param(50, marks=pytest.mark.long)])
async def test_kills_under_load_lose_nothing_and_double_nothing(tmp_path, kills):
    dice = random.Random(1)
    saves, restarting = tmp_path / "saves", trio.Lock()

    async def dial():
        """Waits for the server, so that the test does not wait for clients that have backed off."""
        async with restarting:
            pass
        return await dialer(port=server.port)()

    with ServerProcess(saves, *GAMES, "--unchecked", "--no-web", "--rate", 0, "--max-players", 100) as server:
        load = Load([dial], teams=4)
        async with load.running():
            for _ in range(kills):
                await load.progress(dice.randint(10, 80))
                async with restarting:
                    server.kill()
                    await trio.to_thread.run_sync(server.start)
        server.kill()
        assert '"where"' not in server.stderr, "the server logged a bug"
    records = load.audit(lambda match: (saves / f"{match}.msgpack").read_bytes())
    assert load.cut_off >= kills, "the kills did not catch commands in flight"
    print(f"{records} records, {load.cut_off} connections lost with commands in flight")
