"""A child process that calls functions for its parent. Every method blocks; `workers` has the trio side.

`multiprocessing` would import the parent's main script again, and start a further process to track resources.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import IO, Any, cast

from eventgame.system import child_main


class ChildDied(Exception):
    """The process ended before it had answered."""


def encode_call(function: Callable[..., Any], *args: Any) -> bytes:
    """The function must be a module's own, and the arguments must pickle."""
    return pickle.dumps((function, args))


class ChildProcess:
    """It ends when its input does, so it does not outlive a parent that is killed."""

    def __init__(self, *, holding: Sequence[int] = (), quiet: bool = False) -> None:
        """On Unix it keeps the descriptors in `holding` open, and so their locks. Raises `OSError`."""
        # It is to find the modules that we find, and no others: -P keeps the working directory off its path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", child_main.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            pass_fds=holding,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self.replies = cast(IO[bytes], self._process.stdout)

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def send(self, request: bytes) -> None:
        """Start a call that `encode_call` has made. Raises `ChildDied`."""
        try:
            self._requests.write(request)
            self._requests.flush()
        except (OSError, ValueError):
            raise ChildDied from None

    def receive(self) -> Any:
        """What the call returned or, if it is a generator, what it yields next. Raises what it did, or `ChildDied`."""
        try:
            result = pickle.load(self.replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise ChildDied from None
        if isinstance(result, Exception):
            raise result
        return result

    def call(self, request: bytes) -> Any:
        self.send(request)
        return self.receive()

    def close(self) -> None:
        """End the process now. A thread that is waiting for it gets `ChildDied`."""
        self._process.kill()
        self._process.wait()
        self.replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()
