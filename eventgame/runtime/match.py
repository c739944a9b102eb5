"""One match: its order of commands, its players and its listeners.

One lock orders everything. A record is decided, encoded, read back and verified, and every listener's message is
made, before the store sees it. Only when it is durable does the state change and anyone hear of it.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

import structlog
import trio

from eventgame.data.vocabulary import BadData, Data
from eventgame.engine import catalog, messages
from eventgame.events import LOG_FORMAT, Carried, Header, Joined, Key, Played, Record
from eventgame.formats import logfile
from eventgame.formats.protocol import Code, Command, ProtocolError
from eventgame.kind import Context, Outcome, Stranded
from eventgame.reducer import LogFault, Replay, Rules, Verified
from eventgame.runtime.limits import Bucket
from eventgame.runtime.loader import History
from eventgame.runtime.services import Services, log_bug
from eventgame.runtime.subscribers import Audience, Listener
from eventgame.store import Conflict, SharedStore, StoreError, Visit

log = structlog.get_logger()

R = TypeVar("R", bound=Record)


async def create_log(
    services: Services, match_id: str, rules: Rules, options: Data, seed: bytes, first: Joined
) -> None:
    header = Header(LOG_FORMAT, first.at, rules.game.kind, options, seed, rules.saved)
    Replay(header, catalog.load_rules).apply(first)  # a log that would not load is never written
    await services.store.create(match_id, [*logfile.encode_all([header, first])])


class Match:
    """Methods raise `ProtocolError` when nothing was recorded.

    After a `StoreError` or `LogFault` the match is `broken`: its listeners are dismissed, and it must be released
    from the store and read afresh. A cancel never falls between a write and its being published.
    """

    def __init__(self, services: Services, match_id: str) -> None:
        self.id = match_id
        self.broken: StoreError | LogFault | None = None
        self.keys: dict[bytes, tuple[str, int]] = {}  # by digest: what it opens, and whose it is
        self.rate_limiters: dict[int, Bucket] = {}  # kept here so that a player cannot reconnect to a full bucket
        self._services = services
        self._history = History(services, match_id)
        self._audience = Audience()
        self._lock = trio.Semaphore(1)  # as fair as a `Lock`, with no owner to keep track of
        self._visit_numbers = itertools.count(1)
        self._shared: dict[Listener, int] = {}  # the visits that other servers know of

    @property
    def replay(self) -> Replay:
        return self._history.replay

    @property
    def is_heard(self) -> bool:
        return bool(self._audience.visits)

    async def refresh(self) -> None:
        """Read and publish whatever the store has that this match has not: at first, the whole log."""
        async with self._lock:
            with self._using_store():
                await self._catch_up()

    async def join(self, name: str | None, keys: tuple[Key, ...]) -> int:
        def joined() -> Joined:
            player = len(self.replay.players) + 1
            if player > min(self._services.limits.max_players, self.replay.rules.game.max_players or player):
                raise ProtocolError(Code.MATCH_FULL, f"This match has its full {player - 1} players.")
            return Joined(self.replay.seq + 1, self._time(), player, name or f"Player {player}", keys)

        async with self._lock:
            return (await self._record(joined)).player

    async def enter(self, listener: Listener, player: int | None, *, first: bool) -> Data:
        """Returns the welcome. From then on the listener hears of every record past its `seq`."""
        store, audience = self._services.store, self._audience
        async with self._lock:
            if player is None and audience.watchers >= self._services.limits.max_watchers:
                raise ProtocolError(Code.MATCH_FULL, f"This match has its full {audience.watchers} watchers.")
            if isinstance(store, SharedStore):
                number = self._shared[listener] = await store.arrive(self.id, player)
            else:
                number = next(self._visit_numbers)
            with self._using_store():
                if self._shared:
                    await self._catch_up()
            welcome = messages.welcome(self.replay, self.id, player, first=first)
            audience.visits[listener] = Visit(number, player)
            audience.dismiss_replaced()
            audience.announce(self.replay.players, newcomer=listener)
            return welcome | audience.presence(self.replay.players)

    def leave(self, listener: Listener) -> None:
        """Due after every call of `enter`, however that ended."""
        if listener in self._shared and isinstance(self._services.store, SharedStore):
            self._services.store.depart(self._shared.pop(listener))
        if self._audience.visits.pop(listener, None):
            self._audience.announce(self.replay.players)

    def meet(self, elsewhere: tuple[Visit, ...]) -> None:
        """Take in who is connected to this match on other servers."""
        if elsewhere != self._audience.elsewhere:
            self._audience.elsewhere = elsewhere
            self._audience.dismiss_replaced()
            self._audience.announce(self.replay.players)

    async def play(self, listener: Listener, request: Command) -> None:
        """Record a listener's command, and tell everyone what came of it."""
        began = trio.current_time()
        try:
            self._lock.acquire_nowait()  # spares a turn of the event loop; receiving the request has just taken one
        except trio.WouldBlock:
            await self._lock.acquire()
        try:
            if (visit := self._audience.visits.get(listener)) is None:
                return  # dismissed while it waited: the seat's next connection has been told `last_id` without it
            if (player := visit.player) is None:
                raise ProtocolError(Code.WATCHING, "A watcher cannot send commands.")
            record = await self._record(lambda: self._decide(player, request))
        finally:
            self._lock.release()
        saved = self.replay.rules.saved
        self._services.meter.command_recorded(saved.game, trio.current_time() - began)
        log.debug("command", match=self.id, seq=record.seq, player=player, type=record.command["type"])

    async def carry(self, new: Rules, *, must_be_winnable: bool = True) -> str | None:
        """Move to another edition. Returns why the match must keep its own, if it must."""
        async with self._lock:
            replay, old = self.replay, self.replay.rules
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
                await self._try_record(Carried(replay.seq + 1, self._time(), new.saved))
        return None

    def _decide(self, player: int, request: Command) -> Played:
        replay = self.replay
        seat = replay.players[player]
        if request.id is not None and request.id <= seat.last_id:
            raise ProtocolError(Code.DUPLICATE, f"Command {request.id} is not past the last one, {seat.last_id}.")
        if request.id is not None and request.id > seat.last_id + 1:
            raise ProtocolError(Code.OUT_OF_ORDER, f"The next command is {seat.last_id + 1}, not {request.id}.")
        try:
            command = request.text if request.command is None else replay.rules.game.commands.recall(request.command)
        except BadData as error:
            raise ProtocolError(Code.BAD_COMMAND, f"The command is not valid: {error}.") from None
        return replay.play(Context(player, self._time()), command)

    def _time(self) -> int:
        return max(self.replay.at, self._services.now())

    async def _record(self, make: Callable[[], R]) -> R:
        """A server that loses the race for a number has caught up, and makes its record again."""
        while True:
            try:
                record = make()
            except ProtocolError:
                raise
            except Exception as error:
                raise self._failed_alone(error) from error
            if await self._try_record(record):
                return record

    async def _try_record(self, record: Record) -> bool:
        if record.seq > (most := self._services.limits.max_records):
            raise ProtocolError(Code.LOG_FULL, f"This match has reached its limit of {most:,} records.")
        try:
            frame = logfile.encode(record, self._history.chain)
            verified = self.replay.verify(logfile.decode(frame, record.seq))
            letters = self._audience.compose(self.replay, verified, strict=True)
        except Exception as error:
            raise self._failed_alone(error) from error
        with self._using_store():
            try:
                await self._services.store.append(self.id, record.seq, frame)
            except Conflict:
                await self._catch_up()
                if self.replay.seq < record.seq:
                    raise  # the store has lost records that this match has seen
                return False
        self._history.commit(verified, frame)
        self._note(verified)
        self._audience.deliver(letters)
        if verified.turn and (name := verified.rules.game.broken_invariant(verified.turn.events)):
            log.warning("the game refused a command to keep an invariant", match=self.id, seq=record.seq, name=name)
        return True

    def _failed_alone(self, error: Exception) -> ProtocolError:
        """An exception in a kind fails that one command."""
        log_bug("a kind failed on a command", error, match=self.id)
        return ProtocolError(Code.INTERNAL, "The game failed on that command. Nothing was recorded.")

    async def _catch_up(self) -> None:
        while await self._history.advance(self._publish):
            pass
        if self.is_heard:  # a player may have joined on another server
            self._audience.announce(self.replay.players)

    def _publish(self, verified: Verified) -> None:
        self._note(verified)
        if self.is_heard:
            self._audience.deliver(self._audience.compose(self.replay, verified, strict=False))

    def _note(self, verified: Verified) -> None:
        if isinstance(record := verified.record, Joined):
            self.keys |= {key.digest: (key.opens, record.player) for key in record.keys}

    @contextlib.contextmanager
    def _using_store(self) -> Iterator[None]:
        if self.broken is not None:
            raise self.broken
        try:
            yield
        except (StoreError, LogFault) as error:
            self.broken = error
            self._audience.dismiss_all(STORAGE_FAILED)
            raise


STORAGE_FAILED = ProtocolError(Code.STORAGE, "The server's storage failed. Resume to see what was recorded.")
