"""Runs work in other processes. A thread would not do: a busy one holds the interpreter 5 ms at a time."""

import os
import pickle
import socket
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs
import structlog
import trio

from eventgame import worker_main
from eventgame.worker_main import LENGTH_BYTES

log = structlog.get_logger()

T = TypeVar("T")

# Enough that a long proof or two leaves room for generating cases.
_MAX_WORKERS = 4


class WorkerDied(Exception):
    pass


async def run_here(function: Callable[..., T], *args: Any) -> T:
    """Stands in for `Workers.run` where there is nobody else to hold up."""
    return function(*args)


@attrs.frozen
class _Child:
    process: trio.Process
    stream: trio.SocketStream


class Worker:
    """One process, for one call at a time. It is started when it is needed, and again if it has died."""

    def __init__(self, niceness: int = 0, holding: Sequence[int] = ()) -> None:
        """The process keeps the descriptors in `holding` open, and so their locks, for as long as it lives."""
        self._niceness, self._holding = niceness, holding
        self._child: _Child | None = None

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call a module's function with arguments that can be pickled. A cancel ends the work and the process."""
        request = pickle.dumps((function, args))
        if self._child is not None and (status := self._child.process.poll()) is not None:
            log.warning("a worker had died, and is replaced", status=status)
            await self.aclose()
        if self._child is None:
            self._child = await _spawn(self._niceness, self._holding)
        try:
            reply = await _ask(self._child.stream, request)
        except BaseException:
            await self.aclose()
            raise
        result: T | Exception = pickle.loads(reply)
        if isinstance(result, Exception):
            raise result
        return result

    async def aclose(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with trio.CancelScope(shield=True):
                child.process.kill()
                await child.stream.aclose()
                await child.process.wait()


class Workers:
    """A few processes at low priority, for slow and pure work."""

    def __init__(self) -> None:
        self._idle = [Worker(niceness=10) for _ in range(_MAX_WORKERS)]
        self._limiter = trio.CapacityLimiter(_MAX_WORKERS)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        async with self._limiter:
            worker = self._idle.pop()  # the one last used, so that no more are started than are needed
            try:
                return await worker.run(function, *args)
            finally:
                self._idle.append(worker)

    async def aclose(self) -> None:
        for worker in self._idle:
            await worker.aclose()


async def _spawn(niceness: int, holding: Sequence[int]) -> _Child:
    # It is to find the modules that we find, and no others: -P keeps the working directory off its path.
    command = [sys.executable, "-P", "-m", worker_main.__name__, str(niceness)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ours, theirs = socket.socketpair()
    with theirs:
        try:
            # A kind's stray print goes to stderr.
            process = await trio.lowlevel.open_process(
                command, stdin=theirs.fileno(), stdout=2, env=env, pass_fds=holding
            )
        except BaseException:
            ours.close()
            raise
    return _Child(process, trio.SocketStream(trio.socket.from_stdlib_socket(ours)))


async def _ask(stream: trio.SocketStream, request: bytes) -> bytearray:
    reply = bytearray()
    try:
        await stream.send_all(request)
        while len(reply) < LENGTH_BYTES + int.from_bytes(reply[:LENGTH_BYTES]):
            if not (data := await stream.receive_some()):
                raise WorkerDied
            reply += data
    except trio.BrokenResourceError:
        raise WorkerDied from None
    return reply[LENGTH_BYTES:]
