"""Whole games over a real socket."""

import contextlib

import pytest
import trio

from eventgame.client import Session, dialer
from eventgame.engine import catalog
from eventgame.runtime.limits import Limits
from eventgame.runtime.services import Services
from eventgame.server import Server, open_listeners, port_of
from eventgame.storage.memory import MemoryStore
from tests.bots import GAMES, STYLES, Bot, was_refused


@pytest.fixture
async def dial(nursery):
    server = Server(Services(MemoryStore(), Limits(rate=0)), catalog.bundled_games())
    listeners = await open_listeners(0)
    server.listen(listeners)
    nursery.start_soon(server.run)
    await trio.lowlevel.checkpoint()
    return dialer(port=port_of(listeners))


async def played(dial, *args, **more):
    bot = Bot(*args, **more)
    async with contextlib.aclosing(Session(dial)) as session:
        bot.hear(await session.start(bot.game, options=bot.options))
        await bot.play(session, most=3000)
    return bot


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", [1, 2])
async def test_every_bot_wins(dial, game, style, seed):
    bot = await played(dial, game, style, seed)
    assert bot.ending, bot.sent[-30:]
    assert bot.ending["win"]


async def test_hints_alone_solve_a_case_with_an_accomplice(dial):
    bot = await played(dial, "mystery", "hint-following", 1, tier="hard")
    assert bot.ending["liar"]
    assert bot.view["wrong_accusations"] == []


@pytest.mark.parametrize("game", GAMES)
async def test_no_cheat_works(dial, game):
    bot = await played(dial, game, "cheating", 3)
    assert len(bot.cheats) > 5
    assert [answer for answer in bot.cheats if not was_refused(answer)] == []


@pytest.mark.parametrize("game", GAMES)
async def test_a_seed_repeats_a_game(dial, game):
    first, again, other = [await played(dial, game, "wandering", seed) for seed in (4, 4, 5)]
    assert first.sent == again.sent != other.sent
