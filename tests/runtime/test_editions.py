from unittest import mock

from eventgame.engine import catalog
from tests.harness import serving


async def test_the_daily_case_is_generated_once_and_any_other_every_time():
    with mock.patch.object(catalog, "generate", wraps=catalog.generate) as generate:
        async with serving("mystery") as server:
            views = [(await server.player("mystery", options={"daily": True}))[1]["view"] for _ in range(3)]
            assert (generate.call_count, views[1:]) == (1, views[:2])
            for _ in range(2):
                await server.player("mystery", options={"tier": "easy"})
            assert generate.call_count == 3
