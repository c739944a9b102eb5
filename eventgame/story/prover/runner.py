"""Runs a task within a budget: here on the reference search if the story is small, else in a child process.

A call into the decision diagrams cannot be interrupted, and aborts the process if memory runs out. So the symbolic
search is never run in the caller's process.
"""

import contextlib
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import attrs

from eventgame.story.prover.explicit import ExplicitSearch, TooLarge
from eventgame.story.prover.space import Disagreement, Search

T = TypeVar("T")
# It yields what it has so far, as often as it likes. It and its results can be pickled.
Task = Callable[[Search[Any]], Iterator[T]]

# About as long as the reference search may run before starting a child would have been quicker.
_EXPLICIT_COMMANDS = 30_000
# With more, merely listing the commands could overrun the budget.
_EXPLICIT_THINGS = 60
_TICK_SECONDS = 0.5
OUT_OF_MEMORY = "the search ran out of memory"


@attrs.frozen
class End:
    """The last thing that a child sends. `stopped` says why, if its task did not finish."""

    stopped: str | None = None


class Stopped(Exception):
    """A task did not finish. The message says why."""


def run(
    task: Task[T], seconds: float, tick: Callable[[], None] = lambda: None, began: float | None = None
) -> Iterator[T]:
    """What the task yields, perhaps starting over once. Calls `tick` while it waits. Raises `Stopped`."""
    deadline = (time.monotonic() if began is None else began) + seconds
    try:
        with contextlib.suppress(TooLarge):
            yield from task(ExplicitSearch(_EXPLICIT_COMMANDS, deadline, _EXPLICIT_THINGS))
            return
        yield from _run_in_child(task, deadline, tick)
    except TimeoutError:
        raise Stopped(f"the budget of {seconds:g} s ran out") from None
    except MemoryError:
        raise Stopped(OUT_OF_MEMORY) from None
    except Disagreement as error:
        raise Stopped(own_fault(error)) from None
    except OSError as error:
        raise Stopped(f"the search could not be started ({error.strerror})") from None


def own_fault(error: Exception) -> str:
    return f"the prover met a fault of its own, which is worth reporting ({type(error).__name__}: {error})"


def _run_in_child(task: Task[T], deadline: float, tick: Callable[[], None]) -> Iterator[T]:
    if time.monotonic() >= deadline:
        raise TimeoutError
    from eventgame.story.prover.bdd.child import search
    from eventgame.system.child_process import ChildDied, ChildProcess, encode_call

    def listen() -> None:
        try:
            child.send(encode_call(search, task, os.getpid()))
            while True:
                results.put(child.receive())
        except (ChildDied, MemoryError):
            results.put(End("the search was cut off, most likely for want of memory"))

    child = ChildProcess(quiet=True)
    results: queue.SimpleQueue[T | End] = queue.SimpleQueue()
    try:
        try:
            threading.Thread(target=listen, daemon=True).start()
        except RuntimeError:  # there is no room for its stack
            raise MemoryError from None
        while (left := deadline - time.monotonic()) > 0:
            tick()
            try:
                result = results.get(timeout=min(left, _TICK_SECONDS))
            except queue.Empty:
                continue
            if not isinstance(result, End):
                yield result
            elif result.stopped is None:
                return
            else:
                raise Stopped(result.stopped)
        raise TimeoutError
    finally:
        child.close()
