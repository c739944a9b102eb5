"""The matches that a server has in memory: loading them, waking them when a command is due, and letting them go."""

import contextlib
from collections.abc import AsyncIterator, Container, Sequence

import attrs
import structlog
import trio

from eventgame.contest.rules import Contest
from eventgame.engine import tokens
from eventgame.engine.tokens import Opens
from eventgame.formats import logfile
from eventgame.formats.protocol import ProtocolError
from eventgame.reducer import LogFault
from eventgame.runtime.match import LiveMatch
from eventgame.runtime.services import Services
from eventgame.runtime.timers import Timers
from eventgame.store import NotFound, Outage, SharedStore, StoreError

log = structlog.get_logger()

# Players on two servers are to hear each other within 250 ms, the query and the catching up included.
_POLL_SECONDS = 0.08
# How soon work that nobody is waiting for is tried again, when the store has failed it.
_RETRY_SECONDS = 5


@attrs.define
class _Entry:
    match: LiveMatch
    users: int = 0
    idle_since: float = 0
    is_catching_up: bool = False


class Registry:
    def __init__(self, services: Services) -> None:
        self.logs_faults = True  # false where whoever opens a match is told of its faults anyway
        self._services = services
        self._timers = Timers(services.now)  # which outlast their matches' time in memory
        self._entries: dict[str, _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    async def run(self) -> None:
        """Give commands as they fall due, drop idle matches, and follow other servers. Runs until it is cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._drop_idle_matches)
            nursery.start_soon(self._timers.run, self._give_due_commands)
            if isinstance(self._services.store, SharedStore):
                await self._poll(self._services.store, nursery)

    @contextlib.asynccontextmanager
    async def open(self, match_id: str, *, keep: bool = True, is_current: bool = False) -> AsyncIterator[LiveMatch]:
        """A match, read to the end of its log. Raises `StoreError` or `LogFault`.

        It stays in memory while the block runs and, with `keep`, for a while after. With `is_current`, the store is
        not asked for more of a match that is in memory already.
        """
        while (entry := self._entries.get(match_id)) is not None and entry.match.broken:
            await self._drop(entry)
        if entry is None:
            entry = self._entries[match_id] = _Entry(LiveMatch(self._services, self._timers, match_id, self.contest))
        else:
            keep = True
        entry.users += 1
        try:
            if not (is_current and entry.match.is_ready):
                await entry.match.refresh()
            yield entry.match
        finally:
            entry.users -= 1
            entry.idle_since = trio.current_time()
            if entry.match.broken or not (keep or entry.users):
                await self._drop(entry)

    @contextlib.asynccontextmanager
    async def opened_by(
        self, credential: str, ways: Sequence[Opens], refusal: ProtocolError
    ) -> AsyncIterator[tuple[LiveMatch, str, int | None]]:
        """The match that a secret opens in one of these ways, with the way and the player whose secret it is."""
        if (match_id := tokens.match_of(credential)) is None:
            raise refusal
        async with contextlib.AsyncExitStack() as stack:
            digest, passed = tokens.digest(credential), set()
            while True:  # a token goes on working when the host of a contest moves its player to another team
                passed.add(match_id)
                try:
                    match = await stack.enter_async_context(self.open(match_id))
                except NotFound:
                    raise refusal from None
                match_id = match.core.moved.get(digest, match_id)
                if digest in match.core.keys or match_id in passed:
                    break
            opens, player = match.core.keys.get(digest, ("", None))
            if opens not in ways:
                raise refusal
            yield match, opens, player

    async def exists(self, match_id: str) -> bool:
        with contextlib.suppress(NotFound):
            async with self.open(match_id):
                return True
        return False

    def loaded(self, match_id: str) -> LiveMatch | None:
        """A match if it is in memory, where it then stays for a while. Another server may have added to it."""
        if (entry := self._entries.get(match_id)) is None or not entry.match.is_ready:
            return None
        entry.idle_since = trio.current_time()
        return entry.match

    async def contest(self, contest_id: str) -> Contest:
        """A contest as it stands, once any change that is being written here is done."""
        async with self.open(contest_id, is_current=not isinstance(self._services.store, SharedStore)) as match:
            await match.wait_for_writes()
            state: Contest = match.replay.state
            return state

    def teams_being_played(self) -> dict[str, list[LiveMatch]]:
        """By contest: the teams' matches that have somebody connected here."""
        found: dict[str, list[LiveMatch]] = {}
        for match in (entry.match for entry in self._entries.values() if entry.match.has_listeners):
            if match.replay.team is not None:
                found.setdefault(match.replay.team.enrolled.contest, []).append(match)
        return found

    async def delete(self, match_id: str) -> None:
        """Delete a match for good, and send away whoever is in it here. Raises `StoreError`."""
        if (entry := self._entries.get(match_id)) is not None:
            await entry.match.close(NotFound(f"match {match_id} was deleted"))
            await self._drop(entry)
        await self._services.store.delete(match_id)

    async def find_timers(self, kinds: Container[str]) -> None:
        """Read every stored match of these kinds once, since a command may have been due when the server stopped."""
        store, unread = self._services.store, None
        while True:
            with contextlib.suppress(StoreError):
                unread = await store.list() if unread is None else unread
                unread = [match_id for match_id in unread if not await self._find_timer(match_id, kinds)]
                if not unread:
                    return
            await trio.sleep(_RETRY_SECONDS)

    async def _find_timer(self, match_id: str, kinds: Container[str]) -> bool:
        """Returns false if the store failed, so that the match is worth trying again."""
        store = self._services.store
        try:
            try:
                header = logfile.decode_header((await store.read(match_id, 0))[0])
            finally:
                if match_id not in self._entries:
                    await store.release(match_id)
            if header.kind in kinds:
                async with self.open(match_id, keep=False):
                    pass  # reading it sets its timer
        except (NotFound, LogFault):
            pass
        except StoreError:
            return False
        return True

    async def _give_due_commands(self, match_id: str) -> None:
        try:
            async with self.open(match_id) as match:
                await match.give_due_commands()
        except (NotFound, LogFault):
            pass
        except StoreError:
            self._timers.set(match_id, self._services.now() + _RETRY_SECONDS * 1000)

    async def _drop(self, entry: _Entry) -> None:
        """A store takes its calls in order, so the release comes before any read for the match's next life."""
        match = entry.match
        if self._entries.get(match.id) is not entry:
            return
        del self._entries[match.id]
        if self.logs_faults and match.broken and not isinstance(match.broken, NotFound | Outage):
            log.error("a match left memory", save=self._services.store.locate(match.id), cause=str(match.broken))
        with contextlib.suppress(StoreError):
            await self._services.store.release(match.id)

    async def _drop_idle_matches(self) -> None:
        idle_seconds = self._services.limits.idle_seconds
        while True:
            await trio.sleep(idle_seconds / 4)
            now = trio.current_time()
            for entry in [*self._entries.values()]:
                if not entry.users and now - entry.idle_since >= idle_seconds:
                    await self._drop(entry)

    async def _poll(self, store: SharedStore, nursery: trio.Nursery) -> None:
        while True:
            await trio.sleep(_POLL_SECONDS)
            watched = {match_id: entry for match_id, entry in self._entries.items() if entry.match.has_listeners}
            try:
                news = await store.news({match_id: entry.match.replay.seq for match_id, entry in watched.items()})
            except StoreError:
                continue  # the store logs its own outages
            for match_id, entry in watched.items():
                entry.match.update_remote_visitors(news.visits.get(match_id, ()))
            for entry in (watched[match_id] for match_id in news.moved):
                if not entry.is_catching_up:
                    entry.is_catching_up = True
                    nursery.start_soon(self._catch_up, entry)

    async def _catch_up(self, entry: _Entry) -> None:
        try:
            await entry.match.refresh()
        except (StoreError, LogFault):
            await self._drop(entry)
        entry.is_catching_up = False
