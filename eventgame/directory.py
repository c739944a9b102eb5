"""The store that keeps one file a match in a directory, for one server."""

import itertools
import resource
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import trio

from eventgame.disk import Disk
from eventgame.logfolder import Append, LogFolder
from eventgame.store import Batcher, Hop, NotFound, Store, StoreError

_Job = Append | Callable[[], Any]

SUFFIX = ".msgpack"
# Reopening a file costs a few microseconds beside its sync, so only the busiest logs are kept open.
MAX_OPEN_FILES = 1024


def files_for_logs() -> int:
    """How many descriptors a directory store takes: at most a quarter of what the process may have."""
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MAX_OPEN_FILES if allowed < 0 else min(MAX_OPEN_FILES, allowed // 4)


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
        hop: Hop = trio.to_thread.run_sync,
    ) -> None:
        self._path, self._suffix = path, suffix
        max_open_files = max_open_files or files_for_logs()
        self._folder = LogFolder(disk or Disk(), path, read_only=read_only, max_open_files=max_open_files)
        self._batcher: Batcher[_Job] = Batcher(self._run_all, hop)

    async def claim(self) -> None:
        """Make the directory if need be, and keep other servers out until `aclose`. Raises `Locked`."""
        await self._call(None, self._folder.claim)

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        await self._call(match, partial(self._folder.create, self._name(match), frames))

    async def read(self, match: str, seq: int) -> list[bytes]:
        frames: list[bytes] = await self._call(match, partial(self._folder.read, self._name(match), seq))
        return frames

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        await self._call(match, Append(self._name(match), seq, frame))

    async def list(self) -> Sequence[str]:
        names = await self._call(None, self._folder.names)
        return sorted(name.removesuffix(self._suffix) for name in names if name.endswith(self._suffix))

    async def delete(self, match: str) -> None:
        await self._call(match, partial(self._folder.delete, self._name(match)))

    async def release(self, match: str) -> None:
        await self._call(match, partial(self._folder.release, self._name(match)))

    async def aclose(self) -> None:
        await self._call(None, self._folder.close)

    def locate(self, match: str | None = None) -> str:
        return str(self._path if match is None else self._path / (match + self._suffix))

    def _name(self, match: str) -> str:
        if "/" in match or "\0" in match:
            raise NotFound(f"there is no match {match!r}")
        return match + self._suffix

    async def _call(self, match: str | None, job: _Job) -> Any:
        try:
            return await self._batcher.submit(job)
        except OSError as error:
            raise StoreError(f"{self.locate(match)}: {error.strerror}") from error

    def _run_all(self, jobs: Sequence[_Job]) -> Sequence[Any]:
        """In order, with each run of appends taken together."""
        results: list[Any] = []
        for is_append, run in itertools.groupby(jobs, lambda job: isinstance(job, Append)):
            group: Any = [*run]
            results += self._folder.append_all(group) if is_append else map(_outcome, group)
        return results


def _outcome(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except Exception as error:
        return error
