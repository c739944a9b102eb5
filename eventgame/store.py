"""The contract that every store of logs keeps, and what the stores share.

A store holds frames and checks their checksums. It does not know what is in them.
"""

import abc
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs
import outcome
import trio

Job = TypeVar("Job")


class StoreError(Exception):
    """The store failed. After a write, whether it took effect is unknown until the log is released and read again."""


class NotFound(StoreError):
    pass


class Locked(StoreError):
    """Another process is writing there."""


class Conflict(StoreError):
    """The match exists already, or the record is not the next one. Nothing was written."""


class Store(abc.ABC):
    """A call that has begun runs to its end, even if it is cancelled, so a caller always learns of its own write."""

    @abc.abstractmethod
    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        """Make a log of these first frames, durably, all or nothing."""

    @abc.abstractmethod
    async def read(self, match: str, seq: int) -> list[bytes]:
        """Some frames from number `seq` on; none at the end, when all before are durable. Damage is a `LogFault`."""

    @abc.abstractmethod
    async def append(self, match: str, seq: int, frame: bytes) -> None:
        """Make frame number `seq` durable."""

    @abc.abstractmethod
    async def list(self) -> Sequence[str]:
        """The ids of the matches, sorted."""

    @abc.abstractmethod
    async def delete(self, match: str) -> None: ...

    @abc.abstractmethod
    async def release(self, match: str) -> None:
        """Let go of whatever is held or remembered of a match."""

    @abc.abstractmethod
    async def aclose(self) -> None: ...

    @abc.abstractmethod
    def locate(self, match: str | None = None) -> str:
        """Where the store or one of its logs is, for a person to read. Holds no password."""


@attrs.frozen
class Visit:
    """A player's or watcher's connection to a match. Of two visits, the later has the higher number."""

    number: int
    player: int | None


@attrs.frozen
class News:
    moved: Sequence[str]  # the matches that have records past the one seen
    visits: Mapping[str, tuple[Visit, ...]]  # on other servers, in matches that have a visit on this one


class SharedStore(Store):
    """A store that other servers write to as well."""

    @abc.abstractmethod
    async def arrive(self, match: str, player: int | None) -> int:
        """Make a visit known to the other servers, and return its number."""

    @abc.abstractmethod
    def depart(self, visit: int) -> None:
        """End a visit. The others learn of it after this server's next call for `news`."""

    @abc.abstractmethod
    async def news(self, seen: Mapping[str, int]) -> News:
        """What has happened elsewhere to the given matches, each with the last record that this server has."""


class Batcher(Generic[Job]):
    """Hands the jobs that are waiting to `work` together, one batch at a time and in order.

    `work` returns a result or an exception for each job.
    """

    def __init__(self, work: Callable[[list[Job]], Awaitable[Sequence[Any]]], most: int = sys.maxsize) -> None:
        self._work, self._most = work, most
        self._waiting: deque[tuple[Job, trio.lowlevel.Task]] = deque()
        self._running = False

    async def submit(self, job: Job) -> Any:
        self._waiting.append((job, trio.lowlevel.current_task()))
        if not self._running:
            self._running = True
            trio.lowlevel.spawn_system_task(self._drain)
        return await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)  # not to be cancelled

    async def _drain(self) -> None:
        while self._waiting:
            await self._run([self._waiting.popleft() for _ in range(min(self._most, len(self._waiting)))])
        self._running = False

    async def _run(self, batch: list[tuple[Job, trio.lowlevel.Task]]) -> None:
        try:
            results = await self._work([job for job, _ in batch])
        except Exception as error:
            results = [error] * len(batch)
        for (_, task), result in zip(batch, results, strict=True):
            ending = outcome.Error(result) if isinstance(result, Exception) else outcome.Value(result)
            trio.lowlevel.reschedule(task, ending)


class MemoryStore(Store):
    """For play that is not to be saved."""

    def __init__(self) -> None:
        self._logs: dict[str, list[bytes]] = {}

    async def create(self, match: str, frames: Sequence[bytes]) -> None:
        if match in self._logs:
            raise Conflict(f"there is a match {match} already")
        self._logs[match] = [*frames]

    async def read(self, match: str, seq: int) -> list[bytes]:
        return self._log(match)[seq:]

    async def append(self, match: str, seq: int, frame: bytes) -> None:
        if seq != len(log := self._log(match)):
            raise Conflict(f"record {seq} is not the next of match {match}")
        log.append(frame)

    def _log(self, match: str) -> list[bytes]:
        if match not in self._logs:
            raise NotFound(f"there is no match {match}")
        return self._logs[match]

    async def list(self) -> Sequence[str]:
        return sorted(self._logs)

    async def delete(self, match: str) -> None:
        self._log(match)
        del self._logs[match]

    async def release(self, match: str) -> None:
        pass

    async def aclose(self) -> None:
        pass

    def locate(self, match: str | None = None) -> str:
        return "memory"
