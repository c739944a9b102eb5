"""The way into a match: starting one, checking tokens and invites, and carrying an old one to the served edition."""

import contextlib
import math
import weakref
from collections.abc import AsyncIterator, Sequence

import attrs
import structlog
import trio

from eventgame.data.source import suggest
from eventgame.data.vocabulary import Data
from eventgame.engine import messages, tokens
from eventgame.engine.catalog import Offer
from eventgame.engine.match import SEED_BYTES, AddPlayer, first_frames
from eventgame.engine.tokens import Opens
from eventgame.formats.protocol import Code, Entrance, Join, JoinTeam, LimitReached, ProtocolError, Resume, Start
from eventgame.kind import BadOptions, Game
from eventgame.reducer import LogFault
from eventgame.runtime.contests import Contests
from eventgame.runtime.editions import Editions
from eventgame.runtime.hosting import Hosting
from eventgame.runtime.limits import Bucket
from eventgame.runtime.match import STORAGE_FAILED, LiveMatch
from eventgame.runtime.registry import Registry
from eventgame.runtime.services import Services, log_bug
from eventgame.store import Conflict, Locked, StoreError

log = structlog.get_logger()

_FORGET_ADDRESSES_SECONDS = 60
# How many finished matches a player who asks to play again is led past, to the one that the team is playing now.
_MAX_MATCHES_BEHIND = 20
_BAD_INVITE = "That invite opens no match on this server."
_BAD_TOKEN = "That token opens no match on this server."


@attrs.frozen
class Seat:
    match: LiveMatch
    player: int | None  # none for a watcher
    token: str


@attrs.define
class _RevisionCheck:
    """A match is compared with the served edition once each time that it comes into memory."""

    lock: trio.Lock = attrs.Factory(trio.Lock)
    is_done: bool = False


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
        self.matches = Registry(services)
        self._editions = Editions(services)
        self.contests = Contests(services, self.matches)
        self.hosting = Hosting(services, self.matches, self.contests, self._editions, self.offers)
        self._start_limiters: dict[str, Bucket] = {}  # by address
        self._revision_checks = weakref.WeakKeyDictionary[LiveMatch, _RevisionCheck]()
        self._following_locks = weakref.WeakValueDictionary[str, trio.Lock]()  # by the id of a match that may be new
        self._warned: set[str] = set()  # games whose file changed under the same revision

    async def run(self) -> None:
        """A server's work in the background. Runs until it is cancelled."""
        timed = {offer.game.kind for offer in self.offers.values() if type(offer.game).due is not Game.due}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.matches.run)
            nursery.start_soon(self.contests.run)
            if timed:
                nursery.start_soon(self.matches.find_timers, timed)
            while True:
                await trio.sleep(_FORGET_ADDRESSES_SECONDS)
                now, limiters = trio.current_time(), self._start_limiters.items()
                self._start_limiters = {address: bucket for address, bucket in limiters if not bucket.is_full(now)}

    async def create(self, match_id: str, offer: Offer, options: Data, starter: AddPlayer) -> None:
        """Store a new match with its first player. Raises `StoreError`, or `ProtocolError` for bad options."""
        seed = self.services.entropy(SEED_BYTES)
        try:
            rules = await self._editions.for_new_match(offer, options, seed)
        except BadOptions as error:
            raise ProtocolError(Code.BAD_OPTIONS, str(error)) from None
        await self.services.store.create(match_id, first_frames(rules, options, seed, self.services.now(), starter))

    @contextlib.asynccontextmanager
    async def seat(self, request: Entrance, address: str) -> AsyncIterator[Seat]:
        """The seat that a request opens. Its match stays in memory while the block runs.

        Raises `ProtocolError` for a request that is refused, and `StoreError` or `LogFault`.
        """
        credential, refusal = await self._credential(request, address)
        ways = (Opens.PLAY, Opens.WATCH) if isinstance(request, Join) else (Opens.SEAT, Opens.WATCHER)
        async with self.matches.opened_by(credential, ways, refusal) as (match, opens, player):
            await self._check_revision(match)
            if isinstance(request, Join) and opens == Opens.PLAY:
                credential = tokens.new_token(match.id, self.services.entropy)
                player = await match.join(
                    self.services.limits.checked_name(request.name), tokens.player_keys(credential)
                )
            elif opens != Opens.SEAT:
                player = None
                credential = tokens.derive(credential, Opens.WATCHER) if opens == Opens.WATCH else credential
            yield Seat(match, player, credential)

    async def peek(self, invite: str) -> Data:
        """The `invitation` message. Raises as `seat` does."""
        refusal = ProtocolError(Code.BAD_INVITE, _BAD_INVITE)
        async with self.matches.opened_by(invite, (Opens.PLAY, Opens.WATCH), refusal) as (match, opens, _):
            return messages.invitation(match.replay, to_play=opens == Opens.PLAY)

    async def _credential(self, request: Entrance, address: str) -> tuple[str, ProtocolError]:
        """The secret to go in by, and the one answer for every way in which it can be wrong."""
        if isinstance(request, Join):
            return request.invite, ProtocolError(Code.BAD_INVITE, _BAD_INVITE)
        if isinstance(request, JoinTeam):
            team, name = map(self.services.limits.checked_name, (request.team, request.name))
            if not team:
                raise ProtocolError(Code.BAD_MESSAGE, "A team needs a name.")
            token = await self.contests.join(request.code, team, name, address)
        else:
            token = request.token if isinstance(request, Resume) else await self._start(request, address)
        return token, ProtocolError(Code.BAD_TOKEN, _BAD_TOKEN)

    async def _start(self, request: Start, address: str) -> str:
        if (offer := self.offers.get(request.game)) is None:
            hint = suggest(request.game, self.offers) or f" The games are: {', '.join(self.offers)}."
            raise ProtocolError(Code.UNKNOWN_GAME, f'There is no game "{request.game[:64]}".{hint}')
        if request.again is not None and (token := await self._follow(offer, request, request.again, address)):
            return token
        entropy = self.services.entropy
        return await self._create_for(tokens.new_token(tokens.new_match_id(entropy), entropy), offer, request, address)

    async def _follow(self, offer: Offer, request: Start, token: str, address: str) -> str | None:
        """A seat in the match that follows the token's. Whichever of the team asks first starts it."""
        refusal = ProtocolError(Code.BAD_TOKEN, _BAD_TOKEN)
        async with self.matches.opened_by(token, [Opens.SEAT], refusal) as (match, _, _):
            if match.replay.rules.saved.game != offer.id:
                raise ProtocolError(Code.BAD_TOKEN, f'That token is for a match of another game than "{offer.id}".')
            seed = match.replay.header.seed
        for _ in range(_MAX_MATCHES_BEHIND):
            token = tokens.following_token(token, seed)
            match_id = str(tokens.match_of(token))
            async with self._following_locks.setdefault(match_id, trio.Lock()):
                with contextlib.suppress(Conflict):  # another server has just made it
                    if not await self.matches.exists(match_id):
                        return await self._create_for(token, offer, request, address)
                async with self.matches.open(match_id) as match:
                    if not match.replay.finished:
                        if tokens.digest(token) not in match.core.keys:
                            await match.join(self.services.limits.checked_name(request.name), tokens.player_keys(token))
                        return token
                    seed = match.replay.header.seed
        return None

    async def _create_for(self, token: str, offer: Offer, request: Start, address: str) -> str:
        name, match_id = self.services.limits.checked_name(request.name), str(tokens.match_of(token))
        self._count_start(address)
        options = request.options or {} if offer.rules is None else {}
        await self.create(match_id, offer, options, AddPlayer(name, tokens.starter_keys(token)))
        self.services.meter.match_started(offer.id)
        log.info("match started", match=match_id, game=offer.id)
        return token

    def _count_start(self, address: str) -> None:
        limits, now = self.services.limits, trio.current_time()
        if not limits.rate:
            return
        most = limits.matches_per_minute
        bucket = self._start_limiters.setdefault(address, Bucket(most / 60, most))
        if (wait := bucket.wait(now)) > 0:
            message = f"Too many new matches from this address. Try again in {math.ceil(wait)} s."
            raise LimitReached("matches_per_minute", Code.TOO_MANY_MATCHES, message)
        bucket.take(now)

    async def _check_revision(self, match: LiveMatch) -> None:
        check = self._revision_checks.setdefault(match, _RevisionCheck())
        async with check.lock:
            if not check.is_done:
                await self._carry_to_served_edition(match)
                check.is_done = True

    async def _carry_to_served_edition(self, match: LiveMatch) -> None:
        own = match.replay.rules
        offer = self.offers.get(own.saved.game)
        if match.replay.team is not None:  # all the teams of a contest play one edition
            return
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
        elif new.saved.revision == own.saved.revision and new.saved != own.saved and offer.id not in self._warned:
            self._warned.add(offer.id)
            log.warning("the game's file has changed: raise its revision, or saves will keep the old one", **fields)
