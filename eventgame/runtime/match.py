"""A match on a server: the engine's `Match`, with a store to write to and listeners to tell.

One lock orders everything. The engine prepares a record and every listener's message before the store sees it. Only
when the record is durable does the state change and anyone hear of it.
"""

import contextlib
import itertools
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import structlog
import trio

from eventgame.contest.rules import Contest
from eventgame.contest.teams import next_to_catch_up
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog, messages
from eventgame.engine.match import AddPlayer, Carry, Chat, Match, Play, Prepared, Request
from eventgame.events import Key, Reseated
from eventgame.formats.protocol import Code, Command, LimitReached, ProtocolError
from eventgame.kind import Outcome, Stranded
from eventgame.reducer import LogFault, Replay, Rules
from eventgame.runtime.limits import Bucket
from eventgame.runtime.log_chunks import LogChunks
from eventgame.runtime.services import Services, log_bug
from eventgame.runtime.subscribers import SEAT_GONE, SEAT_REPLACED, Listener, Subscribers
from eventgame.runtime.timers import Timers
from eventgame.store import Conflict, NotFound, Replaced, SharedStore, StoreError, Visit
from eventgame.timekeeping import Phase

log = structlog.get_logger()

STORAGE_FAILED = ProtocolError(Code.STORAGE, "The server's storage failed. Resume to see what was recorded.")


class LiveMatch:
    """Call `refresh` first. The other methods raise `ProtocolError` for a request that was not recorded.

    After a `StoreError` or `LogFault` the match is `broken`: its listeners are dismissed, and it must be released
    from the store and read afresh. A cancel never falls between a write and its being published.
    """

    def __init__(
        self, services: Services, timers: Timers, match_id: str, find_contest: Callable[[str], Awaitable[Contest]]
    ) -> None:
        self.id = match_id
        self.broken: StoreError | LogFault | None = None
        self.rate_limiters: dict[int, Bucket] = {}  # kept here so that a player cannot reconnect to a full bucket
        self._services, self._timers = services, timers
        self._find_contest = find_contest
        self._core: Match | None = None
        self._is_read = False
        self._subscribers = Subscribers()
        self._lock = trio.Semaphore(1)  # as fair as a `Lock`, with no owner to keep track of
        self._visit_numbers = itertools.count(1)
        self._shared_visits: dict[Listener, int] = {}  # those that other servers know of

    @property
    def core(self) -> Match:
        assert self._core is not None, "the log has not been read yet"
        return self._core

    @property
    def replay(self) -> Replay:
        return self.core.replay

    @property
    def has_listeners(self) -> bool:
        return bool(self._subscribers.visits)

    @property
    def is_ready(self) -> bool:
        """Whether its log has been read, and nothing has broken it since."""
        return self._is_read and self.broken is None

    def present(self) -> list[int | None]:
        return self._subscribers.present()

    async def wait_for_writes(self) -> None:
        if not self._lock.value:
            async with self._lock:
                pass
        if self.broken is not None:
            raise self.broken

    async def close(self, why: StoreError) -> None:
        """Let nothing more be recorded, and send every listener away for good."""
        async with self._lock:
            self.broken = why
            self._subscribers.dismiss_all(SEAT_GONE)

    async def refresh(self) -> None:
        """Read and publish whatever the store has that this match has not: at first, the whole log."""
        async with self._lock:
            with self._using_store():
                await self._catch_up()
            self._is_read = True

    async def give_due_commands(self) -> None:
        """Record every command that has fallen due, unless another server does so first."""
        async with self._lock:
            await self._record_due()

    async def join(self, name: str | None, keys: tuple[Key, ...]) -> int:
        """Add a player, and return their number."""
        async with self._lock:
            await self._record(AddPlayer(name, keys))
            return len(self.replay.players)

    async def give(self, command: Any) -> None:
        """Record a command of the server's."""
        async with self._lock:
            await self._record(Play(None, command))

    async def give_as_needed(self, needed: Callable[[Any], Any]) -> None:
        """Record what `needed` gives for the state as it stands, until that is none."""
        async with self._lock:
            while (command := needed(self.replay.state)) is not None:
                await self._try_to_record(Play(None, command))

    async def reseat(self, player: int, keys: tuple[Key, ...], moved_to: str | None = None) -> None:
        async with self._lock:
            await self._record(Reseated(0, 0, player, keys, moved_to))
            self._subscribers.announce_presence(self.replay.seated())

    async def pause(self, listener: Listener, *, paused: bool) -> None:
        """Stop the countdown of a match outside any contest, or start it again."""
        async with self._lock:
            if (visit := self._subscribers.visits.get(listener)) is None or visit.player is None:
                raise ProtocolError(Code.WATCHING, "A watcher cannot stop the clock.")
            if self.replay.clock is None or self.replay.team is not None:
                raise ProtocolError(Code.BAD_COMMAND, "This match has no clock that its players can stop.")
            await self._record_due()
            await self._move_clock(*((Phase.RUNNING, Phase.PAUSED) if paused else (Phase.PAUSED, Phase.RUNNING)))

    async def stop_clock_if_deserted(self) -> None:
        """Call this when a player has left. If the server dies instead, the clock stops at the last record."""
        if self.is_ready and self.replay.clock is not None and self.replay.team is None:
            async with self._lock:
                if not any(self.present()):
                    await self._move_clock(Phase.RUNNING, Phase.AWAY)

    async def _move_clock(self, before: Phase, after: Phase, as_at: int | None = None) -> None:
        while (change := self.core.clock_change(before, after, self._services.now(), as_at)) is not None:
            await self._try_to_record(change)

    async def _keep_time(self) -> None:
        """Bring the clock up to date, before anything is decided by it."""
        if self.replay.clock is None:
            return
        if (team := self.replay.team) is None:
            if not any(self.present()):  # no server saw the last player leave
                await self._move_clock(Phase.RUNNING, Phase.AWAY, as_at=self.replay.at)
            return
        while True:
            try:
                contest = await self._find_contest(team.enrolled.contest)
            except NotFound:
                raise ProtocolError(Code.NOT_RUNNING, "This team's contest has been deleted.") from None
            if (record := next_to_catch_up(contest, self.replay, 0)) is None:
                return
            await self._try_to_record(record)

    async def enter(self, listener: Listener, player: int | None, *, first: bool) -> Data:
        """Returns the welcome. From then on the listener hears of every record past the welcome's `seq`."""
        store, subscribers = self._services.store, self._subscribers
        async with self._lock:
            if player is None and subscribers.watchers >= self._services.limits.max_watchers:
                message = f"This match has its full {subscribers.watchers} watchers."
                raise LimitReached("max_watchers", Code.MATCH_FULL, message)
            if isinstance(store, SharedStore):
                number = self._shared_visits[listener] = await store.arrive(self.id, player)
            else:
                number = next(self._visit_numbers)
            with self._using_store():
                if self._shared_visits:
                    await self._catch_up()
            await self._record_due()
            if player is not None:
                await self._move_clock(Phase.AWAY, Phase.RUNNING)
            welcome = messages.welcome(self.replay, self.id, player, first=first, now=self._services.now())
            subscribers.visits[listener] = Visit(number, player)
            subscribers.dismiss_replaced()
            subscribers.announce_presence(self.replay.seated(), newcomer=listener)
            return welcome | subscribers.presence(self.replay.seated())

    def leave(self, listener: Listener) -> None:
        """Call this after every call of `enter`, however that ended."""
        if listener in self._shared_visits and isinstance(self._services.store, SharedStore):
            self._services.store.depart(self._shared_visits.pop(listener))
        if self._subscribers.visits.pop(listener, None):
            self._subscribers.announce_presence(self.replay.seated())

    def update_remote_visitors(self, visits: tuple[Visit, ...]) -> None:
        """Take in who is connected to this match on other servers."""
        if visits != self._subscribers.remote_visits:
            self._subscribers.remote_visits = visits
            self._subscribers.dismiss_replaced()
            self._subscribers.announce_presence(self.replay.seated())

    async def play(self, listener: Listener, request: Command) -> None:
        """Record a listener's command, and tell everyone what came of it."""
        began = trio.current_time()
        try:
            self._lock.acquire_nowait()  # spares a turn of the event loop; receiving the request has just taken one
        except trio.WouldBlock:
            await self._lock.acquire()
        try:
            if (visit := self._subscribers.visits.get(listener)) is None:
                return  # dismissed while it waited: the seat's next connection has been told `last_id` without it
            if visit.player is None:
                raise ProtocolError(Code.WATCHING, "A watcher cannot send commands.")
            command = request.text if request.command is None else request.command
            asked = (
                Play(visit.player, command, request.id)
                if request.chat is None
                else Chat(visit.player, request.chat, request.id, request.to_host)
            )
            prepared = await self._record(asked, self._shared_visits.get(listener))
        except Replaced:
            listener.dismiss(SEAT_REPLACED)
            self.leave(listener)
            return
        finally:
            self._lock.release()
        verified = prepared.verified
        if verified.turn is None:
            return
        self._services.meter.command_recorded(verified.rules.saved.game, trio.current_time() - began)
        command_type = verified.rules.game.commands.tag(verified.turn.command)
        log.debug("command", match=self.id, seq=verified.record.seq, player=visit.player, type=command_type)

    async def carry(self, new: Rules, *, must_be_winnable: bool = True) -> str | None:
        """Move to another edition. Returns why the match must keep its own, if it must."""
        async with self._lock:
            replay, old = self.replay, self.replay.rules
            await self._record_due()
            while replay.rules is old:  # until this server, or another, has carried it
                if replay.finished:
                    return "it is finished"
                try:
                    state = new.game.carry(old.edition, new.edition, replay.state)
                except Stranded as error:
                    return str(error)
                if must_be_winnable:
                    verdict = await self._services.run_in_worker(catalog.vet, new.game.kind, new.saved, state)
                    if verdict.outcome is not Outcome.PROVED:
                        return verdict.why or "it could not be won there"
                await self._try_to_record(Carry(new))
        return None

    async def _record(self, request: Request, visit: int | None = None) -> Prepared:
        while True:
            if self.replay.clock is not None:
                await self._keep_time()
            if (prepared := await self._try_to_record(request, visit)) is not None and not prepared.was_due:
                return prepared

    async def _record_due(self) -> None:
        """A kind that fails here is logged. It is not asked again until somebody enters the match or plays."""
        with contextlib.suppress(ProtocolError):
            await self._keep_time()
            while (at := self._due_at()) is not None and at <= max(self._services.now(), self.replay.at):
                await self._try_to_record(None)
            self._timers.set(self.id, at)

    async def _try_to_record(self, request: Request | None, visit: int | None = None) -> Prepared | None:
        """Store the next record on the way to a request or, with no request, a command that is due.

        Returns none if another server took the record's number. This match has then caught up, and can try again.
        """
        core, subscribers, store = self.core, self._subscribers, self._services.store
        now, viewers = self._services.now(), subscribers.viewers()
        try:
            prepared = core.prepare_due(now, viewers) if request is None else core.prepare(request, now, viewers)
            if prepared is None:
                return None
            outgoing = subscribers.encode(prepared.messages, prepared.announcements)
            prepared.messages.clear()  # or every match that waits for the store would hold a view
        except ProtocolError:
            raise
        except Exception as error:
            log_bug("a kind failed on a command", error, match=self.id)
            raise ProtocolError(Code.INTERNAL, "The game failed on that command. Nothing was recorded.") from error
        verified, seq = prepared.verified, prepared.verified.record.seq
        if self.broken is not None:
            raise self.broken
        try:
            if visit is not None and isinstance(store, SharedStore):
                await store.append(self.id, seq, prepared.frame, visit)
            else:
                await store.append(self.id, seq, prepared.frame)
        except (StoreError, LogFault) as error:
            with self._using_store():
                if isinstance(error, Conflict):
                    await self._catch_up()
                    if core.replay.seq >= seq:  # or else the store has lost records that this match has seen
                        return None
                raise
        core.commit(prepared)
        subscribers.deliver(outgoing)
        subscribers.dismiss_reseated(verified.record)
        self._timers.set(self.id, self._due_at())
        if verified.turn and (name := verified.rules.game.broken_invariant(verified.turn.events)):
            log.warning("the game refused a command to keep an invariant", match=self.id, seq=seq, name=name)
        return prepared

    def _due_at(self) -> int | None:
        try:
            return self.core.due_at()
        except Exception as error:
            log_bug("a kind could not say what is due", error, match=self.id)
            return None

    async def _catch_up(self) -> None:
        limits, has_read = self._services.limits, False
        async for frames in LogChunks(self._services, self.id, 0 if self._core is None else self.replay.seq + 1):
            if self._core is None:
                self._core = Match(frames.pop(0), max_players=limits.max_players, max_records=limits.max_records)
            for frame in frames:
                before = self.replay.copy() if self.has_listeners else None
                verified = self._core.load(frame)
                if before is not None:
                    self._subscribers.publish_stored(before, verified)
            has_read = True
        if has_read:
            self._timers.set(self.id, self._due_at())
        if self.has_listeners:  # a player may have joined on another server
            self._subscribers.announce_presence(self.replay.seated())

    @contextlib.contextmanager
    def _using_store(self) -> Iterator[None]:
        if self.broken is not None:
            raise self.broken
        try:
            yield
        except (StoreError, LogFault) as error:
            self.broken = error
            self._subscribers.dismiss_all(STORAGE_FAILED)
            raise
