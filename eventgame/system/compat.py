"""Everything that differs between Linux, macOS and Windows. No other module asks which one it is on.

Where `IS_UNIX` is false, only calls that every system has are made. Setting EVENTGAME_TEST_PORTABLE makes it false on
Unix too, so that the tests can take the paths that Windows takes.
"""

import contextlib
import errno
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

IS_UNIX = sys.platform != "win32" and not os.environ.get("EVENTGAME_TEST_PORTABLE")

# Without it, Windows would change the line feeds in a log.
O_BINARY: int = getattr(os, "O_BINARY", 0)

_NICENESS = 10
_PR_SET_PDEATHSIG = 1
_NO_FULL_SYNC = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)


def is_file_name(name: str) -> bool:
    """Whether a name stays inside the folder that it is joined to."""
    return "/" not in name and "\0" not in name and (IS_UNIX or ("\\" not in name and ":" not in name))


def sync_file(fd: int) -> None:
    """Make a file durable. On macOS `fsync` stops at the drive's cache, but it is all that some file systems have."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(fd, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NO_FULL_SYNC:
                raise
    os.fsync(fd)


def lock_open_file(fd: int) -> None:
    """Hold a file or folder until `fd` is closed. Raises `BlockingIOError` if it is held already. Unix only."""
    import fcntl

    fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)


def keepalive_options(idle_seconds: int, interval_seconds: int, probes: int) -> dict[int, int]:
    """The values for those of TCP's keepalive options that this system has."""
    import socket

    idle = "TCP_KEEPALIVE" if sys.platform == "darwin" else "TCP_KEEPIDLE"
    values = {idle: idle_seconds, "TCP_KEEPINTVL": interval_seconds, "TCP_KEEPCNT": probes}
    return {getattr(socket, name): value for name, value in values.items() if hasattr(socket, name)}


def open_file_limit(raise_to: int = 0) -> int | None:
    """How many files and sockets this process may have open, or none if it has no such limit."""
    if not IS_UNIX:
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < raise_to:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (raise_to if hard < 0 else min(raise_to, hard), hard))
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return None if soft < 0 else soft


def limit_memory(most_bytes: int) -> int:
    """Limit this process's address space where that can be done. Returns the limit, which may be lower already."""
    if not IS_UNIX:
        return most_bytes
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # an abort is then to be expected, and should leave no file
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    most_bytes = most_bytes if soft == resource.RLIM_INFINITY else min(most_bytes, soft)
    with contextlib.suppress(ValueError, OSError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, hard))
    return most_bytes


def at_low_priority(function: Callable[..., T], *args: Any) -> T:
    """Make a call in a child process, whose priority then stays low."""
    if IS_UNIX:
        os.nice(max(0, _NICENESS - os.nice(0)))
    return function(*args)


def end_with_parent(parent: int) -> None:
    """End this child process when its parent ends, though it is busy. It must expect no more input."""
    if IS_UNIX and sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_end_with_input, daemon=True).start()


def _end_with_input() -> None:
    """Slower than a signal, since it has to wait for any call into C that is under way."""
    os.read(0, 1)
    os._exit(1)


def write_utf8_to_pipes() -> None:
    """Windows would write a pipe or a file in its legacy code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure") and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def state_folder() -> Path:
    """Where this user's remembered seats and ports are kept. On macOS it is where it is on Linux."""
    import platformdirs.unix

    folders = platformdirs.PlatformDirs if sys.platform == "win32" else platformdirs.unix.Unix
    return folders("eventgame", appauthor=False).user_state_path
