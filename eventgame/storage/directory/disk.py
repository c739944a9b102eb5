"""The calls that the directory store makes of the operating system, one each, so that a simulation can fail any."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from eventgame.system import compat

_SYNC_THREADS = 8
_FEWEST_SYNCS = 4  # that are worth waking a thread for
_pool = ThreadPoolExecutor(_SYNC_THREADS, "sync")


class Disk:
    """Every method raises `OSError`. Writes are unbuffered: a buffer would write failed bytes again later."""

    def open(self, path: Path, *, write: bool) -> int:
        return os.open(path, (os.O_RDWR if write else os.O_RDONLY) | compat.O_BINARY)

    def create(self, path: Path) -> int:
        """A new, empty file that only its owner can read: a log holds every code of its game."""
        return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | compat.O_BINARY, 0o600)

    def close(self, fd: int) -> None:
        os.close(fd)

    def lock(self, fd: int, path: Path) -> None:
        """Hold the file or folder that is, or will be, at `path` until `fd` is closed. Raises `BlockingIOError`."""
        compat.lock_open_file(fd)

    def size(self, fd: int) -> int:
        return os.fstat(fd).st_size

    def read(self, fd: int, offset: int, size: int) -> bytes:
        os.lseek(fd, offset, os.SEEK_SET)
        return os.read(fd, size)

    def write(self, fd: int, offset: int, data: bytes) -> int:
        """May write only a part, and returns how much."""
        os.lseek(fd, offset, os.SEEK_SET)
        return os.write(fd, data)

    def truncate(self, fd: int, size: int) -> None:
        os.ftruncate(fd, size)

    def sync(self, fd: int) -> None:
        compat.sync_file(fd)

    def sync_all(self, fds: Sequence[int]) -> list[OSError | None]:
        """The error of each, in place of raising it. A disk does several syncs in little more than the time of one."""
        size = max(_FEWEST_SYNCS, -(-len(fds) // _SYNC_THREADS))
        others = [_pool.submit(self.sync_each, fds[start : start + size]) for start in range(size, len(fds), size)]
        return self.sync_each(fds[:size]) + [error for other in others for error in other.result()]

    def sync_each(self, fds: Sequence[int]) -> list[OSError | None]:
        errors: list[OSError | None] = []
        for fd in fds:
            try:
                self.sync(fd)
            except OSError as error:
                errors.append(error)
            else:
                errors.append(None)
        return errors

    def rename(self, source: Path, target: Path) -> None:
        source.rename(target)

    def unlink(self, path: Path) -> None:
        path.unlink()

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path)

    def make_directory(self, path: Path) -> None:
        path.mkdir(exist_ok=True)

    def names(self, directory: Path) -> list[str]:
        return os.listdir(directory)
