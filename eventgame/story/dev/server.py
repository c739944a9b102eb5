"""Serves the workbench: watches the files, proves each edition, keeps the game on a server, and tells the panel."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import trio

from eventgame.data.vocabulary import Data
from eventgame.engine import tokens
from eventgame.formats import logfile
from eventgame.formats.protocol import ProtocolError
from eventgame.net.channel import Channel
from eventgame.net.web import Web
from eventgame.net.web.page_files import files_in, page_files
from eventgame.net.web.site import PAGE_POLICY, Site
from eventgame.runtime.limits import Limits
from eventgame.runtime.services import Services
from eventgame.server import Server
from eventgame.storage.memory import MemoryStore
from eventgame.story import prover
from eventgame.story.dev import files, panel
from eventgame.story.dev.play import Play
from eventgame.story.dev.workbench import Workbench
from eventgame.story.prover.runner import own_fault
from eventgame.story.rules.model import Story
from eventgame.system.child_process import ChildDied
from eventgame.system.workers import WorkerPool

_PAGES = Path(__file__).parent / "pages"
# The page is drawn before a proof takes the processor, and an editor that saves at every key starts few proofs.
_PROOF_DELAY_SECONDS = 0.5


class _WatchedStore(MemoryStore):
    def __init__(self, on_append: Callable[[str, int, bytes], None]) -> None:
        super().__init__()
        self._on_append = on_append

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        await super().append(match, seq, frame)
        self._on_append(match, seq, frame)


class DevServer:
    def __init__(self, path: Path, budget: float, tell: Callable[[str], None]) -> None:
        """`tell` is given lines for the terminal."""
        self._path, self._budget, self._tell = path, budget, tell
        self._web, self._workers = Web(), WorkerPool()
        self._services = Services(_WatchedStore(self._record_stored), Limits(rate=0), self._web.meter)
        self._server = Server(self._services, [])
        self._site = Site(self._server, self._web.meter)
        self.bench = Workbench(self._services.now)
        self._served: Play | None = None  # the game that `_seat` is in
        self._seat: Data | None = None
        self._matches: list[str] = []  # in the store, the newest last
        self._changed = trio.Event()

    async def run(
        self, listeners: Sequence[trio.SocketListener], task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED
    ) -> None:
        """Runs until it is cancelled, and has then ended its child processes."""
        self._add_pages()
        self._server.listen(listeners, self._web.private_handler(self._server, self._site, {"/dev/ws": self._talk}))
        reading = files.read(self._path)
        async with contextlib.aclosing(self._workers), trio.open_nursery() as nursery:
            nursery.start_soon(self._server.run)
            task_status.started()
            await self._watch(reading, nursery)

    def _add_pages(self) -> None:
        """The panel takes the place of the front page, and frames the game's."""
        own, game = files_in(_PAGES, "/dev"), page_files()["/index.html"]
        game = game.replace(b'src="main.js"></script>', b'src="dev/game.js"></script>')
        game = game.replace(b"</head>", b'<link rel="stylesheet" href="dev/game.css"></head>')
        self._site.add_pages({"/game.html": game}, PAGE_POLICY.replace("ancestors 'none'", "ancestors 'self'"))
        self._site.add_pages({"/index.html": own.pop("/dev/index.html")}, f"{PAGE_POLICY}; frame-src 'self'")
        self._site.add_pages(own)

    async def _watch(self, reading: files.Reading, nursery: trio.Nursery) -> None:
        proving = trio.CancelScope()
        while True:
            number = self.bench.edition_number
            self._take(reading)
            if (edition := self.bench.edition) is not None and self.bench.edition_number != number:
                self._site.add_assets(edition.story.assets)  # the old ones stay, for a transcript that was carried
                proving.cancel()
                proving = trio.CancelScope()
                nursery.start_soon(self._search, edition.story, proving)
            await self._publish(after_save=True)
            reading = await files.read_when_changed(self._path, reading)

    def _take(self, reading: files.Reading) -> None:
        had_problems = bool(self.bench.problems)
        try:
            self.bench.take_reading(reading)
        except Exception as error:
            self.bench.problems = files.as_problems(self._path, error)
        for problem, _ in self.bench.problems:
            self._tell(str(problem))
        if had_problems and not self.bench.problems:
            self._tell(f"{self._path} has no errors now.")

    async def _search(self, story: Story, scope: trio.CancelScope) -> None:
        """Prove an edition and chart it, side by side. Cancelling `scope` ends both processes."""

        def take_report(report: prover.Report | str) -> None:
            self.bench.report = prover.Report(stopped=report) if isinstance(report, str) else report

        async def work(take: Callable[[Any], None], search: Callable[..., object], *args: object) -> None:
            """`take` is given what the search found, or why it stopped."""
            try:
                found = await self._workers.run(search, story, *args)
            except prover.Stopped as stop:
                found = str(stop)
            except ChildDied:
                found = "the search was cut off"
            except Exception as error:
                found = own_fault(error)
            if not scope.cancel_called:
                take(found)
                await self._publish()

        with scope:
            await trio.sleep(_PROOF_DELAY_SECONDS)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(work, take_report, prover.prove, None, self._budget)
                nursery.start_soon(work, self.bench.take_walks, prover.milestones_and_walks, self._budget)

    async def _publish(self, *, after_save: bool = False) -> None:
        """Give the workbench's game a match if it has none, and have every panel drawn again."""
        if (play := self.bench.play) is not None and play is not self._served:
            match = tokens.new_match_id(self._services.entropy)
            token = tokens.new_token(match, self._services.entropy)
            await self._services.store.create(match, play.frames(tokens.player_keys(token)))
            follows = panel.follows(self._served, self._matches[-1]) if after_save and self._served else {}
            self._served, self._seat = play, panel.seat_in(play, match, token) | follows
            self._matches.append(match)
        self._wake_panels()
        # The page is still in the match before, until it hears of this one.
        while len(self._matches) > 2:
            await self._server.lobby.matches.delete(self._matches.pop(0))

    def _record_stored(self, match: str, seq: int, frame: bytes) -> None:
        if match == self._matches[-1] and self._served is self.bench.play:
            self.bench.take_record(logfile.decode(frame, seq))
            self._wake_panels()

    def _wake_panels(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def _talk(self, channel: Channel) -> None:
        """Hold one panel's conversation."""
        sending = trio.Lock()

        async def send(message: Data) -> None:
            async with sending:
                with contextlib.suppress(trio.BrokenResourceError):
                    await channel.send([channel.encode(message)])

        async def keep_drawn() -> None:
            while True:
                changed = self._changed
                await send(panel.state(self.bench, self._seat) | {"file": self._path.name})
                await changed.wait()

        async with contextlib.aclosing(channel), trio.open_nursery() as nursery:
            nursery.start_soon(keep_drawn)
            with contextlib.suppress(ProtocolError):
                while (request := await channel.receive()) is not None:
                    if (answer := panel.answer(self.bench, request)) is None:
                        await self._publish()
                    else:
                        await send(answer)
            nursery.cancel_scope.cancel()
