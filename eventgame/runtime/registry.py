"""The matches that a server has in memory: loading them, waking them when a command is due, and letting them go."""

import contextlib
from collections.abc import AsyncIterator, Container

import attrs
import structlog
import trio

from eventgame.formats import logfile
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
    async def open(self, match_id: str, *, keep: bool = True) -> AsyncIterator[LiveMatch]:
        """A match, read to the end of its log. Raises `StoreError` or `LogFault`.

        It stays in memory while the block runs and, with `keep`, for a while after.
        """
        while (entry := self._entries.get(match_id)) is not None and entry.match.broken:
            await self._drop(entry)
        if entry is None:
            entry = self._entries[match_id] = _Entry(LiveMatch(self._services, self._timers, match_id))
        else:
            keep = True
        entry.users += 1
        try:
            await entry.match.refresh()
            yield entry.match
        finally:
            entry.users -= 1
            entry.idle_since = trio.current_time()
            if entry.match.broken or not (keep or entry.users):
                await self._drop(entry)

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
