"""Runs slow, pure work in other processes. A thread would not do: it holds the interpreter 5 ms at a time.

Run as a module, this is the worker. It ends when its input does, so it does not outlive a server that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import trio

T = TypeVar("T")

# Enough that a long proof or two leaves room for generating cases.
_MAX_WORKERS = 4


class WorkerDied(Exception):
    pass


async def run_here(function: Callable[..., T], *args: Any) -> T:
    """Stands in for `Workers.run` where there is nobody else to hold up."""
    return function(*args)


class Workers:
    """Processes are started as they are needed, and kept."""

    def __init__(self) -> None:
        self._idle: list[trio.Process] = []
        self._limiter = trio.CapacityLimiter(_MAX_WORKERS)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call a module's function with arguments that can be pickled. A cancel ends the work."""
        async with self._limiter:
            self._idle = [process for process in self._idle if process.poll() is None]
            process = self._idle.pop() if self._idle else await _spawn()
            try:
                reply = await _ask(process, pickle.dumps((function, args)))
            except BaseException:
                await _end(process)
                raise
            self._idle.append(process)
        result: T | Exception = pickle.loads(reply)
        if isinstance(result, Exception):
            raise result
        return result

    async def aclose(self) -> None:
        while self._idle:
            await _end(self._idle.pop())


async def _spawn() -> trio.Process:
    # -P keeps the working directory off the module path.
    command = [sys.executable, "-P", "-m", __name__]
    return await trio.lowlevel.open_process(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


async def _ask(process: trio.Process, request: bytes) -> bytes:
    assert process.stdio is not None
    reply = bytearray()
    try:
        await process.stdio.send_all(request)
        while len(reply) < 8 or len(reply) < 8 + int.from_bytes(reply[:8]):
            if not (data := await process.stdio.receive_some()):
                raise WorkerDied
            reply += data
    except trio.BrokenResourceError:
        raise WorkerDied from None
    return bytes(reply[8:])


async def _end(process: trio.Process) -> None:
    assert process.stdio is not None
    with trio.CancelScope(shield=True):
        process.kill()
        await process.stdio.aclose()
        await process.wait()


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its workers
    os.nice(10)
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # so that a kind's stray print cannot spoil a reply
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            function, args = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps(function(*args))
            except Exception as error:
                reply = pickle.dumps(error)
            replies.write(len(reply).to_bytes(8) + reply)
            replies.flush()


if __name__ == "__main__":
    _work()
