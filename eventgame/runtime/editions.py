"""Gets the edition for a new match. One that many matches share, such as a daily puzzle, is generated once."""

import attrs
import trio

from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.engine.catalog import Offer
from eventgame.reducer import Rules
from eventgame.runtime.services import Services

# Room for each day's puzzles, and for those that many classes were each given by number.
_SHARED_EDITIONS = 256


@attrs.define
class _Shared:
    generating: trio.Lock = attrs.Factory(trio.Lock)
    rules: Rules | None = None


class Editions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._shared: dict[tuple[str, str], _Shared] = {}  # by game and key, the least lately used first

    async def for_new_match(self, offer: Offer, options: Data, seed: bytes) -> Rules:
        """Raises `BadOptions`."""
        if offer.rules is not None:
            return offer.rules
        at = self._services.now()
        shared = self._find(offer.id, offer.game.with_setup(offer.setup).edition_key(offer.id, options, at))
        async with shared.generating:
            if shared.rules is None:
                kind, run = offer.game.kind, self._services.run_in_worker
                saved = await run(catalog.generate, kind, offer.id, options, seed, at, offer.setup)
                shared.rules = catalog.load_rules(kind, saved)
            return shared.rules

    def _find(self, game: str, key: str | None) -> _Shared:
        if key is None:
            return _Shared()
        shared = self._shared[game, key] = self._shared.pop((game, key), _Shared())
        if len(self._shared) > _SHARED_EDITIONS:
            del self._shared[next(iter(self._shared))]
        return shared
