"""Contests on a server: opening one, letting players into its teams, and keeping those teams up with it.

A contest's log is the truth, and a team's match catches up with it before it decides anything (`LiveMatch`). All that
is done here beyond that is to have it done promptly.
"""

import contextlib
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TypeVar

import attrs
import structlog
import trio

from eventgame.contest import KIND, teams
from eventgame.contest.rules import AddTeam, Contest, Settings, name_key
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog, tokens
from eventgame.engine.match import SEED_BYTES, AddPlayer, Match, first_frame, first_frames
from eventgame.engine.tokens import Opens
from eventgame.events import Key
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.reducer import LogFault, Rules
from eventgame.runtime.limits import Bucket
from eventgame.runtime.match import LiveMatch
from eventgame.runtime.registry import Registry
from eventgame.runtime.services import Services
from eventgame.store import Conflict, NotFound, SharedStore, StoreError
from eventgame.timekeeping import Phase

T = TypeVar("T")

log = structlog.get_logger()

# A class mistypes its code a few dozen times. Past that, each try from its address waits, but never for long.
_WRONG_CODES_AT_ONCE, _WRONG_CODES_A_SECOND, _LONGEST_WAIT_SECONDS = 20, 2, 2
# How often a server looks for a change that another server made to a contest, and did not live to pass on.
_FOLLOW_SECONDS = 1
# Appends that wait side by side are synced together.
_TEAMS_AT_ONCE = 100
_BAD_CODE = "That code opens no contest on this server."


def settings_of(contest: LiveMatch) -> Settings:
    settings: Settings = contest.replay.rules.edition
    return settings


def state_of(contest: LiveMatch) -> Contest:
    state: Contest = contest.replay.state
    return state


def game_of(contest: LiveMatch) -> Rules:
    return catalog.load_rules(settings_of(contest).kind, settings_of(contest).edition)


def summary(contest: LiveMatch, at: int) -> Data:
    """What anyone who has the code may know."""
    rules, clock = game_of(contest), state_of(contest).clock
    left, cover = clock.left_at(at), rules.game.about(rules.edition).cover
    return {
        "code": settings_of(contest).code,
        "game": rules.saved.game,
        "kind": rules.game.kind,
        "title": rules.saved.title,
        "language": rules.language.code,
        "phase": clock.phase.value,
        "left_ms": None if left is None else max(0, left),
        **({"cover": cover} if cover else {}),
    }


class Contests:
    def __init__(self, services: Services, matches: Registry) -> None:
        self._services, self._matches = services, matches
        self._guess_limiters: dict[str, Bucket] = {}  # by address
        self._dealers = weakref.WeakKeyDictionary[LiveMatch, teams.Dealer]()
        self._locks = weakref.WeakValueDictionary[str, trio.Lock]()  # by the id of a team's match

    async def run(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await trio.sleep(_FOLLOW_SECONDS)
            now, limiters = trio.current_time(), self._guess_limiters.items()
            self._guess_limiters = {address: bucket for address, bucket in limiters if not bucket.is_full(now)}
            for contest_id, members in self._matches.teams_being_played().items():
                with contextlib.suppress(StoreError, LogFault):
                    await self._pass_on(await self._matches.contest(contest_id), members)

    async def open(self, settings: Settings, after_key: str | None = None) -> str:
        """Store a new contest under a new code, and return its key. That of a next class follows from `after_key`."""
        services, game = self._services, catalog.find_kind(KIND)
        while True:
            settings = attrs.evolve(settings, code=teams.new_code(services.entropy(8)))
            contest_id = teams.contest_id(settings.code)
            key = (
                tokens.following_key(after_key, contest_id)
                if after_key
                else tokens.new_token(contest_id, services.entropy)
            )
            host = AddPlayer("Host", tokens.host_keys(key))
            frames = first_frames(Rules.of(game, settings), {}, services.entropy(SEED_BYTES), services.now(), host)
            with contextlib.suppress(Conflict):
                if not await self._matches.exists(contest_id):
                    await services.store.create(contest_id, frames)
                    log.info("contest opened", contest=contest_id, game=settings.edition.game)
                    return key

    @contextlib.asynccontextmanager
    async def by_code(self, code: str, address: str) -> AsyncIterator[LiveMatch]:
        """The contest that a code names, unless it has ended. Raises `ProtocolError`."""
        limiter = self._guess_limiters.get(address)
        if limiter is not None and self._services.limits.rate:  # before looking, or a quick answer would mean "right"
            await trio.sleep(min(limiter.wait(trio.current_time()), _LONGEST_WAIT_SECONDS))
        async with contextlib.AsyncExitStack() as stack:
            contest = None
            with contextlib.suppress(NotFound):
                contest = await stack.enter_async_context(self._matches.open(teams.contest_id(code)))
            if contest is None or contest.replay.header.kind != KIND or contest.replay.finished:
                fresh = Bucket(_WRONG_CODES_A_SECOND, _WRONG_CODES_AT_ONCE)
                limiter = self._guess_limiters.setdefault(address, fresh)
                if limiter.wait(trio.current_time()) < _LONGEST_WAIT_SECONDS * 5:  # so that a flood is soon forgiven
                    limiter.take(trio.current_time())
                raise ProtocolError(Code.BAD_INVITE, _BAD_CODE)
            yield contest

    async def peek(self, code: str, address: str) -> Data:
        async with self.by_code(code, address) as contest:
            size, rows = settings_of(contest).team_size or self._services.limits.max_players, []
            is_open = state_of(contest).clock.phase is Phase.WAITING
            for team in await self.team_matches(contest) if is_open else ():
                assert team.replay.team is not None
                players = len(team.replay.seated())
                rows.append({"team": team.replay.team.name, "players": players, "full": players >= size})
            return {"type": "contest_invitation", **summary(contest, self._services.now()), "teams": rows}

    async def join(self, code: str, team_name: str, name: str | None, address: str) -> str:
        """Seat a player in a team, which is made if need be, and return their token. Raises `ProtocolError`."""
        async with self.by_code(code, address) as contest:
            number = await self._find_or_add(contest, team_name)
            async with self.team_match(contest, number) as team, self._lock(team.id):
                if state_of(contest).clock.phase is not Phase.WAITING and team.replay.seated():
                    why = "The contest has begun. To join that team, ask one of its players or the host to let you in."
                    raise ProtocolError(Code.BAD_INVITE, why)
                return await self.seat_in(team, name)

    async def seat_in(self, team: LiveMatch, name: str | None) -> str:
        token = tokens.new_token(team.id, self._services.entropy)
        await team.join(name, tokens.starter_keys(token))  # so that every player of a team can invite
        return token

    async def _find_or_add(self, contest: LiveMatch, name: str) -> int:
        if contest not in self._dealers:
            self._dealers[contest] = teams.Dealer(game_of(contest), contest.replay.header.seed)
        dealer, key = self._dealers[contest], name_key(name)
        await contest.give_as_needed(lambda state: None if key in state.numbers else AddTeam(name, dealer.deal(state)))
        return state_of(contest).numbers[key]

    def _lock(self, name: str) -> trio.Lock:
        return self._locks.setdefault(name, trio.Lock())

    @contextlib.asynccontextmanager
    async def team_match(self, contest: LiveMatch, number: int) -> AsyncIterator[LiveMatch]:
        """A team's match. It is made here if it is missing, so a crash just after a team was added loses nothing."""
        match_id = teams.match_id(contest.replay.header.seed, number)
        if self._matches.loaded(match_id) is None:
            async with self._lock(f"new {match_id}"):
                with contextlib.suppress(Conflict):
                    if not await self._matches.exists(match_id):
                        await self._services.store.create(match_id, self._first_frames(contest, number))
                        self._services.meter.match_started(settings_of(contest).edition.game)
        async with self._matches.open(match_id) as match:
            yield match

    def _first_frames(self, contest: LiveMatch, number: int) -> list[bytes]:
        settings, state, seed, now = (
            settings_of(contest),
            state_of(contest),
            contest.replay.header.seed,
            self._services.now(),
        )
        own_seed = teams.match_seed(seed, number, state.teams[number - 1].deal)
        frames = [first_frame(game_of(contest), settings.options, own_seed, now)]
        match, watching = Match(frames[0]), Key(Opens.WATCHER.value, tokens.digest(teams.watch_token(seed, number)))
        for record in (teams.enrolment(settings, contest.id, number, now, (watching,)), None):
            wanted = record or teams.next_to_catch_up(state, match.replay, now)
            assert wanted is not None
            match.commit(prepared := match.prepare(wanted, now))
            frames.append(prepared.frame)
        return frames

    async def team_matches(self, contest: LiveMatch) -> list[LiveMatch]:
        """Every team's match, read to its end and caught up with the contest."""
        seed, store = contest.replay.header.seed, self._services.store
        numbers = range(1, len(state_of(contest).teams) + 1)
        found = {number: self._matches.loaded(teams.match_id(seed, number)) for number in numbers}
        stale = {number for number, match in found.items() if match is None}
        if isinstance(store, SharedStore):  # one query tells which of them other servers have added to
            loaded = {number: match for number, match in found.items() if match is not None}
            news = await store.news({match.id: match.replay.seq for match in loaded.values()})
            moved = set(news.moved)
            stale.update(number for number, match in loaded.items() if match.id in moved)
            for match in loaded.values():
                match.update_remote_visitors(news.visits.get(match.id, ()))

        async def read(number: int) -> None:
            async with self.team_match(contest, number) as found[number]:
                pass

        await _for_each(read, sorted(stale))
        matches = [match for match in found.values() if match is not None]
        await self._pass_on(state_of(contest), matches)
        return matches

    async def _pass_on(self, state: Contest, members: Sequence[LiveMatch]) -> None:
        async def catch_up(match: LiveMatch) -> None:
            async with self._matches.open(match.id, is_current=True) as current:
                await current.give_due_commands()

        now = self._services.now()
        known = [
            match for match in members if match.replay.team and match.replay.team.enrolled.team <= len(state.teams)
        ]
        await _for_each(catch_up, [match for match in known if teams.next_to_catch_up(state, match.replay, now)])


async def _for_each(work: Callable[[T], Awaitable[None]], items: Sequence[T]) -> None:
    """Do them side by side. One that the store fails does not stop the others, and the first such fault is raised."""
    limiter, faults = trio.CapacityLimiter(_TEAMS_AT_ONCE), list[Exception]()

    async def one(item: T) -> None:
        async with limiter:
            try:
                await work(item)
            except (StoreError, LogFault) as error:
                faults.append(error)

    async with trio.open_nursery() as nursery:
        for item in items:
            nursery.start_soon(one, item)
    if faults:
        raise faults[0]
