"""The servers of a run: each is started, killed or stopped, and started again."""

import contextlib
import functools
import math
from pathlib import Path

import attrs
import trio

from eventgame.engine import catalog
from eventgame.kind import Outcome, Verdict
from eventgame.runtime.limits import Limits
from eventgame.runtime.services import Services
from eventgame.server import Server
from eventgame.storage.directory.store import SUFFIX, DirectoryStore
from eventgame.store import StoreError
from tests.simulation import alarms
from tests.simulation.database import FakeSharedStore, Tables
from tests.simulation.disk import Drive, FakeDisk
from tests.simulation.network import FakeStream

HOST_KEY = "the host key"
_SAVES = Path("/srv/games/saves")


@functools.cache
def _offers(release):
    """The bundled games, with the story's revision raised by `release`."""

    def revised(offer):
        if offer.rules is None:
            return offer
        old, revision = offer.rules.saved, offer.rules.saved.revision + release
        text = old.content["text"].replace(f"revision = {old.revision}", f"revision = {revision}")
        saved = attrs.evolve(old, revision=revision, content=old.content | {"text": text})
        return attrs.evolve(offer, rules=catalog.load_rules(offer.game.kind, saved))

    return [*map(revised, catalog.bundled_games()), alarms.offer()]


@functools.cache
def _case(kind, game, tier, seed):
    """Held, so that the catalog keeps it loaded from one run to the next."""
    return catalog.load_rules(kind, catalog.generate(kind, game, {"tier": tier, "seed": seed}, b"", 0))


class Life:
    """One server process."""

    def __init__(self, site):
        self.alive = True
        self.server = None  # while it is listening
        self.streams = []
        self.scope = trio.CancelScope()
        self._site = site

    def end(self, *, power_cut):
        if not self.alive:
            return
        self.alive, self.server = False, None
        self.scope.cancel()
        for stream in self.streams:
            stream.cut(silently=power_cut and self._site.chaos.toss())
        if power_cut:
            self._site.drive.root.lose_power()


class Site:
    """One server with a directory, or two that share a database."""

    def __init__(self, chaos, *, shared, skipped_syncs, steady_clock=False):
        self.chaos = chaos
        self.drive = Drive(chaos, skipped_syncs)
        self.tables = Tables() if shared else None
        self.lives = [None] * (2 if shared else 1)
        self._release = 0
        self._clock_error, self._steady_clock = 0, steady_clock
        dice = chaos.dice
        # Servers that poll make simulated time costly, so their clients are not left to wait for a timeout.
        self._silence_seconds = 1 if shared else dice.choice((3, math.inf))
        self._max_open_files = dice.choice((1, 1, 8))
        self._limits = Limits(
            rate=dice.choice((0, 0, 20)),
            burst=dice.choice((2, 40)),
            idle_seconds=dice.choice((1, 60)) if self._silence_seconds < math.inf else 60,
            max_backlog_bytes=dice.choice((6000, 1 << 20, 1 << 20)),
            max_message_bytes=4096,
            max_players=1000,  # a join whose welcome is lost leaves a seat behind
        )

    async def dial(self):
        await trio.sleep(self.chaos.delay(0.002))
        life = self.chaos.dice.choice(self.lives)
        if life is None or life.server is None:
            raise ConnectionRefusedError
        ours, theirs = FakeStream.pair(self.chaos, self._silence_seconds)
        life.streams.append(theirs)
        life.nursery.start_soon(life.server.serve_stream, theirs, "127.0.0.1")
        return ours

    async def keep_running(self, slot):
        while True:
            life = self.lives[slot] = Life(self)
            with life.scope:
                await self._serve(life)
            await trio.sleep(self.chaos.delay(0.1))
            if not self.chaos.calm and self.chaos.toss():
                self._release = min(self._release + 1, 2)
                self._clock_error = self.chaos.dice.randint(-5000, 5000) * (not self._steady_clock)

    async def disturb(self):
        """Ends a server now and then, between its calls of the store."""
        dice = self.chaos.dice
        for _ in range(dice.randint(0, 5)):
            await trio.sleep(self.chaos.delay(0.2))
            life = dice.choice(self.lives)
            if self.chaos.calm:
                return
            if life is None or life.server is None:
                continue
            self.chaos.note(how := dice.choice(("power cut", "kill", "clean shutdown")))
            if how == "clean shutdown":
                life.server.stop()
            else:
                life.end(power_cut=how == "power cut")

    async def _serve(self, life):
        disk = FakeDisk(self.drive, life, self.chaos)
        if self.tables is None:
            store = DirectoryStore(_SAVES, disk=disk, run_blocking=self._hop, max_open_files=self._max_open_files)
        else:
            store = FakeSharedStore(self.tables, life, self.chaos)
        store.release = functools.partial(self._counted_release, store.release)
        with contextlib.suppress(StoreError):
            if self.tables is None:
                await store.claim()
            services = Services(
                store,
                self._limits,
                run_in_worker=self._slowly,
                now=self._now,
                entropy=self.chaos.dice.randbytes,
                host_key=HOST_KEY,
            )
            server = Server(services, _offers(self._release))
            async with trio.open_nursery() as life.nursery:
                life.server = server if life.alive else None
                await server.run()
                life.server = None
                life.nursery.cancel_scope.deadline = trio.current_time() + self.chaos.dice.choice((0.003, 5))
        await store.aclose()
        assert not (life.alive and disk.open_files), "the store leaked a descriptor"
        life.end(power_cut=False)

    async def _counted_release(self, release, match):
        self.chaos.note("match left memory")
        await release(match)

    async def _hop(self, work):
        await trio.sleep(self.chaos.delay(0.001) + self.chaos.stall())
        result = work()
        await trio.sleep(self.chaos.delay(0.002))
        return result

    async def _slowly(self, function, *args):
        """The prover and the generator are not under test here: only the time that they take is."""
        await trio.sleep(self.chaos.delay(0.02))
        if function is catalog.vet:
            return Verdict(Outcome.PROVED)
        kind, game, options = args[:3]
        return _case(kind, game, **options).saved

    def _now(self):
        return 1_800_000_000_000 + int(trio.current_time() * 1000) + self._clock_error

    def pull_the_plug(self):
        """Returns every log that survives, by match."""
        for life in self.lives:
            life.end(power_cut=False)
        if self.tables is not None:
            return {match: b"".join(frames) for match, frames in self.tables.logs.items()}
        self.drive.root.lose_power()
        try:
            files = self.drive.find(_SAVES).entries
        except FileNotFoundError:
            return {}
        return {name.removesuffix(SUFFIX): bytes(file.cache) for name, file in files.items() if name.endswith(SUFFIX)}
