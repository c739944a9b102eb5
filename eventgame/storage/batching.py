"""Gathers the calls that wait for a store into batches, so that many share one sync or one query."""

import sys
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

import outcome
import trio

Job = TypeVar("Job")


class Batcher(Generic[Job]):
    """Hands the jobs that are waiting to `work` together, one batch at a time and in order.

    `work` returns a result or an exception for each job. It runs in a system task, which starts the next batch before
    the callers of the last one wake. If the callers took turns at it, the disk would stand idle meanwhile, which
    costs over a tenth of the throughput.
    """

    def __init__(self, work: Callable[[list[Job]], Awaitable[Sequence[Any]]], most: int = sys.maxsize) -> None:
        self._work, self._most = work, most
        self._waiting: deque[tuple[Job, trio.lowlevel.Task]] = deque()
        self._is_running = False

    async def submit(self, job: Job) -> Any:
        """The job's result. A cancel waits for it, so that a caller always learns of its own write."""
        self._waiting.append((job, trio.lowlevel.current_task()))
        if not self._is_running:
            self._is_running = True
            trio.lowlevel.spawn_system_task(self._drain)
        return await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)

    async def _drain(self) -> None:
        while self._waiting:
            await self._run([self._waiting.popleft() for _ in range(min(self._most, len(self._waiting)))])
        self._is_running = False

    async def _run(self, batch: list[tuple[Job, trio.lowlevel.Task]]) -> None:
        try:
            results = await self._work([job for job, _ in batch])
        except Exception as error:
            results = [error] * len(batch)
        for (_, task), result in zip(batch, results, strict=True):
            ending = outcome.Error(result) if isinstance(result, Exception) else outcome.Value(result)
            trio.lowlevel.reschedule(task, ending)
