"""Gathers the calls that wait for a store into batches, so that many share one sync or one query."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs
import trio

Job = TypeVar("Job")


@attrs.define
class _Batch(Generic[Job]):
    jobs: list[Job] = attrs.Factory(list)
    results: Sequence[Any] = ()
    done: trio.Event = attrs.Factory(trio.Event)


class Batcher(Generic[Job]):
    """Hands the jobs that are waiting to `work` together, one batch at a time and in order.

    `work` returns a result or an exception for each job. The task that submits a batch's first job runs it.
    """

    def __init__(self, work: Callable[[list[Job]], Awaitable[Sequence[Any]]], most: int = sys.maxsize) -> None:
        self._work, self._most = work, most
        self._filling: _Batch[Job] | None = None
        self._turn = trio.StrictFIFOLock()

    async def submit(self, job: Job) -> Any:
        """The job's result. A cancel waits for it, so that a caller always learns of its own write."""
        if self._filling is None or len(self._filling.jobs) == self._most:
            self._filling = _Batch()
        batch, place = self._filling, len(self._filling.jobs)
        batch.jobs.append(job)
        with trio.CancelScope(shield=True):
            await (batch.done.wait() if place else self._run(batch))
        if isinstance(result := batch.results[place], Exception):
            raise result
        return result

    async def _run(self, batch: _Batch[Job]) -> None:
        async with self._turn:
            if self._filling is batch:
                self._filling = None
            try:
                batch.results = await self._work(batch.jobs)
            except Exception as error:
                batch.results = [error] * len(batch.jobs)
            finally:
                batch.done.set()
