"""The matches of one server: starting them, letting the right people in, and letting idle ones go."""

import contextlib
from collections.abc import AsyncIterator, Sequence

import attrs
import structlog
import trio

from eventgame.data.source import suggest
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog, tokens
from eventgame.engine.catalog import Offer
from eventgame.engine.tokens import Opens
from eventgame.events import Joined
from eventgame.formats.protocol import Code, Join, ProtocolError, Resume, Start
from eventgame.kind import BadOptions
from eventgame.reducer import LogFault, Rules
from eventgame.runtime.limits import Bucket
from eventgame.runtime.match import STORAGE_FAILED, Match, create_log
from eventgame.runtime.services import Services, log_bug
from eventgame.store import Locked, NotFound, SharedStore, StoreError

log = structlog.get_logger()

# Players on two servers are to hear each other within 250 ms, the query and the catching up included.
_FOLLOW_SECONDS = 0.08
SEED_BYTES = 32


@attrs.frozen
class Seat:
    match: Match
    player: int | None
    token: str


@attrs.define
class _Held:
    match: Match
    users: int = 0
    idle_since: float = 0
    compared: bool = False  # with the edition that is being served
    comparing: trio.Lock = attrs.Factory(trio.Lock)
    following: bool = False


async def deal(services: Services, offer: Offer, options: Data, seed: bytes) -> Rules:
    """The edition for a new match. Raises `BadOptions`."""
    if offer.rules is not None:
        return offer.rules
    saved = await services.run_in_worker(catalog.generate, offer.game.kind, offer.id, options, seed, services.now())
    return catalog.load_rules(offer.game.kind, saved)


def explain(error: StoreError | LogFault) -> ProtocolError:
    """What a client is told of a store's trouble. The details, with their paths, are for the operator's log."""
    if isinstance(error, LogFault):
        return ProtocolError(Code.UNLOADABLE, f"This match's save does not load ({error.code} at record {error.seq}).")
    if isinstance(error, Locked):
        return ProtocolError(Code.LOCKED, "This match's save is in use by another program.")
    return STORAGE_FAILED


class Lobby:
    def __init__(self, services: Services, offers: Sequence[Offer]) -> None:
        self.services = services
        self.offers = {offer.id: offer for offer in offers}
        self._held: dict[str, _Held] = {}
        self._starts: dict[str, Bucket] = {}  # by address
        self._warned: set[str] = set()  # games whose file changed under the same revision

    @property
    def matches_in_memory(self) -> int:
        return len(self._held)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._sweep)
            if isinstance(self.services.store, SharedStore):
                await self._follow(self.services.store, nursery)

    @contextlib.asynccontextmanager
    async def seat(self, request: Start | Join | Resume, address: str) -> AsyncIterator[Seat]:
        """The match stays in memory for as long as the block runs."""
        credential, refusal = await self._credential(request, address)
        if (match_id := tokens.match_of(credential)) is None:
            raise refusal
        held = await self._hold(match_id)
        try:
            try:
                await held.match.refresh()
            except NotFound:
                raise refusal from None
            opens, player = held.match.keys.get(tokens.digest(credential), (None, None))
            if opens not in ((Opens.PLAY, Opens.WATCH) if isinstance(request, Join) else (Opens.SEAT, Opens.WATCHER)):
                raise refusal
            await self._bring_up_to_date(held)
            if isinstance(request, Join) and opens == Opens.PLAY:
                credential = tokens.new_token(match_id, self.services.entropy)
                player = await held.match.join(self._name(request.name), tokens.player_keys(credential))
            elif opens != Opens.SEAT:
                player = None
                credential = tokens.derive(credential, Opens.WATCHER) if opens == Opens.WATCH else credential
            yield Seat(held.match, player, credential)
        finally:
            held.users -= 1
            held.idle_since = trio.current_time()
            if held.match.broken:
                await self._drop(held)

    async def _credential(self, request: Start | Join | Resume, address: str) -> tuple[str, ProtocolError]:
        """The secret to go in by, and the one answer for every way in which it can be wrong."""
        if isinstance(request, Join):
            return request.invite, ProtocolError(Code.BAD_INVITE, "That invite opens no match on this server.")
        token = request.token if isinstance(request, Resume) else await self._start(request, address)
        return token, ProtocolError(Code.BAD_TOKEN, "That token opens no match on this server.")

    async def _start(self, request: Start, address: str) -> str:
        services = self.services
        if (offer := self.offers.get(request.game)) is None:
            hint = suggest(request.game, self.offers) or f" The games are: {', '.join(self.offers)}."
            raise ProtocolError(Code.UNKNOWN_GAME, f'There is no game "{request.game[:64]}".{hint}')
        name = self._name(request.name) or "Player 1"
        self._count_start(address)
        options = request.options or {} if offer.rules is None else {}
        seed = services.entropy(SEED_BYTES)
        try:
            rules = await deal(services, offer, options, seed)
        except BadOptions as error:
            raise ProtocolError(Code.BAD_OPTIONS, str(error)) from None
        match_id = tokens.new_match_id(services.entropy)
        token = tokens.new_token(match_id, services.entropy)
        await create_log(
            services, match_id, rules, options, seed, Joined(1, services.now(), 1, name, tokens.starter_keys(token))
        )
        services.meter.match_started(offer.id)
        log.info("match started", match=match_id, game=offer.id)
        return token

    def _name(self, name: str | None) -> str | None:
        if name is not None and len(name) > (most := self.services.limits.max_name_chars):
            raise ProtocolError(Code.TOO_LONG, f"A name may have at most {most} characters.")
        return " ".join(name.split()) if name else None  # on one line, so that it cannot pass for narration

    def _count_start(self, address: str) -> None:
        limits, now = self.services.limits, trio.current_time()
        if not limits.rate:
            return
        bucket = self._starts.setdefault(address, Bucket(limits.matches_per_minute / 60, limits.matches_per_minute))
        if (wait := bucket.wait(now)) > 0:
            message = f"Too many new matches from this address. Try again in {wait + 1:.0f} s."
            raise ProtocolError(Code.TOO_MANY_MATCHES, message)
        bucket.take(now)

    async def _hold(self, match_id: str) -> _Held:
        while (held := self._held.get(match_id)) is not None and held.match.broken:
            await self._drop(held)
        if held is None:
            held = self._held[match_id] = _Held(Match(self.services, match_id))
        held.users += 1
        return held

    async def _drop(self, held: _Held) -> None:
        """A store takes its calls in order, so the release comes before any read for the match's next life."""
        match = held.match
        if self._held.get(match.id) is not held:
            return
        del self._held[match.id]
        if match.broken and not isinstance(match.broken, NotFound):
            log.error("a match left memory", save=self.services.store.locate(match.id), cause=str(match.broken))
        with contextlib.suppress(StoreError):
            await self.services.store.release(match.id)

    async def _bring_up_to_date(self, held: _Held) -> None:
        """Carry a match to a higher revision of its game, once each time it comes into memory."""
        async with held.comparing:
            if not held.compared:
                await self._compare(held.match)
                held.compared = True

    async def _compare(self, match: Match) -> None:
        own = match.replay.rules
        offer = self.offers.get(own.saved.game)
        if offer is None or (new := offer.rules) is None or new.game is not own.game or match.replay.finished:
            return
        fields = {"game": offer.id, "revision": new.saved.revision}
        if new.saved.revision > own.saved.revision:
            try:
                why = await match.carry(new)
            except (StoreError, LogFault):
                raise
            except Exception as error:  # the player goes on under the old edition
                log_bug("carrying a match failed", error, match=match.id)
                why = "carrying it failed"
            if why is None:
                log.info("match carried to a new revision", match=match.id, **fields)
            else:
                log.warning("match keeps its own edition", match=match.id, own=own.saved.revision, why=why, **fields)
        elif new.saved.revision == own.saved.revision and new is not own and offer.id not in self._warned:
            self._warned.add(offer.id)
            log.warning("the game's file has changed: raise its revision, or saves will keep the old one", **fields)

    async def _sweep(self) -> None:
        idle_seconds = self.services.limits.idle_seconds
        while True:
            await trio.sleep(idle_seconds / 4)
            now = trio.current_time()
            self._starts = {address: bucket for address, bucket in self._starts.items() if not bucket.is_full(now)}
            for held in [*self._held.values()]:
                if not held.users and now - held.idle_since >= idle_seconds:
                    await self._drop(held)

    async def _follow(self, store: SharedStore, nursery: trio.Nursery) -> None:
        while True:
            await trio.sleep(_FOLLOW_SECONDS)
            heard = {match_id: held for match_id, held in self._held.items() if held.match.is_heard}
            try:
                news = await store.news({match_id: held.match.replay.seq for match_id, held in heard.items()})
            except StoreError:
                continue  # the store logs its own outages
            for match_id, held in heard.items():
                held.match.meet(news.visits.get(match_id, ()))
            for held in (heard[match_id] for match_id in news.moved):
                if not held.following:
                    held.following = True
                    nursery.start_soon(self._catch_up, held)

    async def _catch_up(self, held: _Held) -> None:
        try:
            await held.match.refresh()
        except (StoreError, LogFault):
            await self._drop(held)
        held.following = False
