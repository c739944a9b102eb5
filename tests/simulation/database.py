"""A store for several servers, in memory, whose calls take time and may fail before or after they take effect."""

import contextlib
import itertools

import trio

from eventgame.store import Conflict, News, NotFound, Outage, Replaced, SharedStore, StoreError, Visit


class Tables:
    def __init__(self):
        self.logs = {}
        self.visits = {}  # by number: (store, match, player)
        self.numbers = itertools.count(1)
        self.nursery = None  # which outlives the servers


class FakeSharedStore(SharedStore):
    def __init__(self, tables, life, chaos):
        self._tables, self._life, self._chaos = tables, life, chaos
        self._departed = []
        self.heard = trio.current_time()

    async def _query(self, work, *, commits=False):
        chaos = self._chaos
        with trio.CancelScope(shield=True):
            await trio.sleep(chaos.delay(0.002))
            if not self._life.alive or chaos.strikes("failed query"):
                raise StoreError("the query failed")
            if seconds := chaos.stall(8 if commits else 1):
                await trio.sleep(seconds)
                if commits and chaos.toss():
                    self._give_up_on(work)
            result = work()
            if chaos.strikes("kill in a query"):
                self._life.end(power_cut=False)
            await trio.sleep(chaos.delay(0.002))
            if not self._life.alive or (commits and chaos.strikes("commit with its answer lost")):
                raise StoreError("the answer was lost")
        return result

    def _give_up_on(self, work):
        """The deadline has passed. The database may still do the work when it wakes, behind the server's back."""

        async def do_late(seconds):
            await trio.sleep(seconds)
            with contextlib.suppress(StoreError, Replaced):
                work()
                self._chaos.note("commit after its deadline")

        self._tables.nursery.start_soon(do_late, self._chaos.delay(0.05))
        raise Outage("the database gave no answer in time")

    def _log(self, match):
        if match not in self._tables.logs:
            raise NotFound(match)
        return self._tables.logs[match]

    async def create(self, match, frames):
        await self._query(lambda: self._tables.logs.setdefault(match, [*frames]), commits=True)

    async def read(self, match, seq):
        return await self._query(lambda: self._log(match)[seq : seq + 8])

    async def append(self, match, seq, frame, visit=None):
        def insert():
            if visit is not None and visit not in self._tables.visits:
                self._chaos.note("command for a seat that had moved")
                raise Replaced
            if seq != len(self._log(match)):
                self._chaos.note("race between servers")
                raise Conflict(match)
            self._log(match).append(frame)

        await self._query(insert, commits=True)

    async def arrive(self, match, player):
        def insert():
            for earlier, (_, *seat) in [*self._tables.visits.items()]:
                if player is not None and seat == [match, player]:
                    del self._tables.visits[earlier]
            self._tables.visits[number := next(self._tables.numbers)] = (self, match, player)
            return number

        return await self._query(insert)

    def depart(self, visit):
        self._departed.append(visit)

    async def news(self, seen):
        def poll():
            self.heard = trio.current_time()
            while self._departed:
                self._tables.visits.pop(self._departed.pop(), None)
            visits = {}
            for number, (store, match, player) in self._tables.visits.items():
                if store is not self and store.heard > self.heard - 5:
                    visits[match] = (*visits.get(match, ()), Visit(number, player))
            return News([match for match, seq in seen.items() if len(self._log(match)) > seq + 1], visits)

        return await self._query(poll) if seen or self._departed else News((), {})

    async def list(self):
        return sorted(self._tables.logs)

    async def delete(self, match):
        del self._tables.logs[match]

    async def release(self, match):
        pass

    async def aclose(self):
        pass

    def locate(self, match=None):
        return "the simulated database"
