"""The store that keeps one file a match in a directory, for one server."""

import functools
from collections.abc import Awaitable, Callable, Sequence
from operator import methodcaller
from pathlib import Path
from typing import Any

import structlog
import trio

from eventgame.storage.batching import Batcher
from eventgame.storage.directory.disk import Disk
from eventgame.storage.directory.folder import Append, BatchResult, Job, LogFolder
from eventgame.store import Locked, NotFound, Store, StoreError
from eventgame.system import compat
from eventgame.system.child_process import ChildDied
from eventgame.system.workers import Worker

log = structlog.get_logger()

# Runs blocking work off the event loop. A simulation passes one that uses no thread.
RunBlocking = Callable[[Callable[[], BatchResult]], Awaitable[BatchResult]]

SUFFIX = ".msgpack"
# Reopening a file costs a few microseconds beside its sync, so only the busiest logs are kept open.
_MAX_OPEN_FILES = 1024
# Were one batch to take every match's command, the disk and the event loop would each wait for the other.
_BATCH_JOBS = 32
# Time for the worker of a server that has just been killed to finish.
_LAST_BATCH_SECONDS = 1


def _files_for_logs() -> int:
    """At most a quarter of the descriptors that a process may have."""
    allowed = compat.open_file_limit()
    return _MAX_OPEN_FILES if allowed is None else min(_MAX_OPEN_FILES, allowed // 4)


def _this_disk() -> Disk:
    if compat.IS_UNIX:
        return Disk()
    from eventgame.storage.directory.portable_disk import PortableDisk

    return PortableDisk()


class DirectoryStore(Store):
    """With `read_only` it takes no lock and mends nothing, so it can look at the logs of a running server."""

    def __init__(
        self,
        path: Path,
        *,
        suffix: str = SUFFIX,
        read_only: bool = False,
        max_open_files: int | None = None,
        disk: Disk | None = None,
        run_blocking: RunBlocking = trio.to_thread.run_sync,
    ) -> None:
        self._path, self._suffix, self._run_blocking = path, suffix, run_blocking
        max_open_files = max_open_files or _files_for_logs()
        self._folder = LogFolder(disk or _this_disk(), path, read_only=read_only, max_open_files=max_open_files)
        self._batcher: Batcher[Job] = Batcher(self._work, _BATCH_JOBS)

    async def claim(self) -> None:
        """Make the directory if need be, and keep other servers out until `aclose`. Raises `Locked`."""
        await self._call(None, methodcaller("claim"))

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        await self._call(match, methodcaller("create", self._name(match), frames))

    async def read(self, match: str, seq: int) -> list[bytes]:
        frames: list[bytes] = await self._call(match, methodcaller("read", self._name(match), seq))
        return frames

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        await self._call(match, Append(self._name(match), seq, frame))

    async def list(self) -> Sequence[str]:
        names = await self._call(None, methodcaller("names"))
        return sorted(name.removesuffix(self._suffix) for name in names if name.endswith(self._suffix))

    async def delete(self, match: str) -> None:
        await self._call(match, methodcaller("delete", self._name(match)))

    async def release(self, match: str) -> None:
        await self._call(match, methodcaller("release", self._name(match)))

    async def aclose(self) -> None:
        await self._call(None, methodcaller("close"))

    async def probe(self) -> None:
        await self._call(None, methodcaller("probe"))

    def locate(self, match: str | None = None) -> str:
        return str(self._path if match is None else self._path / (match + self._suffix))

    def _name(self, match: str) -> str:
        if not compat.is_file_name(match):
            raise NotFound(f"there is no match {match!r}")
        return match + self._suffix

    async def _call(self, match: str | None, job: Job) -> Any:
        try:
            return await self._batcher.submit(job)
        except OSError as error:
            raise StoreError(f"{self.locate(match)}: {error.strerror}") from error

    async def _work(self, jobs: Sequence[Job]) -> Sequence[Any]:
        done = await self._run_all(jobs)
        for seq, aside in done.set_aside:
            log.warning("a torn last record was set aside", record=seq, kept_in=str(aside))
        return done.results

    async def _run_all(self, jobs: Sequence[Job]) -> BatchResult:
        return await self._run_blocking(functools.partial(self._folder.run_all, jobs))


class ServedDirectoryStore(DirectoryStore):
    """For a server: once the directory is claimed, its logs are read and written by a worker process.

    A thread needs the interpreter back after each call to the disk, and a busy event loop seldom lets it go.

    Both processes hold the claim. So a worker that dies can be replaced, and the next learns what it needs from the
    files; and no server starts while the worker of a killed one is still writing.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._worker: Worker | None = None

    async def claim(self) -> None:
        try:
            claim = await self._call(None, methodcaller("claim"))
        except Locked:
            await trio.sleep(_LAST_BATCH_SECONDS)
            claim = await self._call(None, methodcaller("claim"))
        if not compat.IS_UNIX:  # a child process cannot share the claim, so a thread does the work
            return
        self._worker = Worker(holding=[claim])
        await self._call(None, methodcaller("close"))  # so that a worker that cannot start stops the server now

    async def aclose(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            await worker.aclose()
        await super().aclose()

    async def _run_all(self, jobs: Sequence[Job]) -> BatchResult:
        if self._worker is None:
            return await super()._run_all(jobs)
        try:
            return await self._worker.run(_run_in_worker, str(self._path), jobs)
        except ChildDied:
            raise StoreError(f"{self._path}: the process that writes its logs has died") from None


def _run_in_worker(path: str, jobs: Sequence[Job]) -> BatchResult:
    return _folder_of_worker(path).run_all(jobs)


@functools.cache
def _folder_of_worker(path: str) -> LogFolder:
    return LogFolder(Disk(), Path(path), read_only=False, max_open_files=_files_for_logs())
