"""Child processes for a trio program. A thread would not do: a busy one holds the interpreter 5 ms at a time."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import structlog
import trio

from eventgame.system import compat
from eventgame.system.child_process import ChildDied, ChildProcess, encode_call

log = structlog.get_logger()

T = TypeVar("T")

# Enough that a long proof or two leaves room for generating cases.
_POOL_SIZE = 4
# An empty pipe takes this much without blocking, on Linux and macOS.
_PIPE_BYTES = 16 * 1024


async def run_here(function: Callable[..., T], *args: Any) -> T:
    """Stands in for `WorkerPool.run` where there is nobody else to hold up."""
    return function(*args)


async def _call(child: ChildProcess, request: bytes) -> Any:
    """Uses a thread only where it must, since one has to wait for the interpreter after every read and write."""
    if not compat.IS_UNIX or len(request) > _PIPE_BYTES:
        return await trio.to_thread.run_sync(child.call, request, abandon_on_cancel=True)
    child.send(request)
    await trio.lowlevel.wait_readable(child.replies)
    return child.receive()  # the child has begun to write its whole answer, so this does not wait long


class Worker:
    """One process, for one call at a time. It is started when it is needed, and again if it has died."""

    def __init__(self, holding: Sequence[int] = ()) -> None:
        self._holding = holding
        self._child: ChildProcess | None = None

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call a module's function. Raises what it raises, or `ChildDied`. A cancel ends the work and the process."""
        if self._child is not None and (status := self._child.exit_status) is not None:
            log.warning("a worker had died, and is replaced", status=status)
            await self.aclose()
        if self._child is None:
            self._child = await trio.to_thread.run_sync(lambda: ChildProcess(holding=self._holding))
        try:
            result: T = await _call(self._child, encode_call(function, *args))
        except (ChildDied, trio.Cancelled):
            await self.aclose()
            raise
        return result

    async def aclose(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(child.close)


class WorkerPool:
    """A few processes at low priority, for slow and pure work."""

    def __init__(self) -> None:
        self._idle = [Worker() for _ in range(_POOL_SIZE)]
        self._limiter = trio.CapacityLimiter(_POOL_SIZE)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        async with self._limiter:
            worker = self._idle.pop()  # the one last used, so that no more are started than are needed
            try:
                return await worker.run(compat.at_low_priority, function, *args)
            finally:
                self._idle.append(worker)

    async def aclose(self) -> None:
        for worker in self._idle:
            await worker.aclose()
