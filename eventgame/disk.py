"""The calls that the directory store makes of the operating system, one each, so that a simulation can fail any."""

import fcntl
import os
import sys
from pathlib import Path


class Disk:
    """Every method raises `OSError`. Writes are unbuffered: a buffer would write failed bytes again later."""

    def open(self, path: Path, *, write: bool) -> int:
        return os.open(path, os.O_RDWR if write else os.O_RDONLY)

    def create(self, path: Path) -> int:
        """A new, empty file that only its owner can read: a log holds every code of its game."""
        return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)

    def close(self, fd: int) -> None:
        os.close(fd)

    def lock(self, fd: int) -> None:
        """Hold a file or directory until `fd` is closed. Raises `BlockingIOError` if it is held already."""
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def size(self, fd: int) -> int:
        return os.fstat(fd).st_size

    def read(self, fd: int, offset: int, size: int) -> bytes:
        return os.pread(fd, size, offset)

    def write(self, fd: int, offset: int, data: bytes) -> int:
        """May write only a part, and returns how much."""
        return os.pwrite(fd, data, offset)

    def truncate(self, fd: int, size: int) -> None:
        os.ftruncate(fd, size)

    def sync(self, fd: int) -> None:
        if sys.platform == "darwin":
            fcntl.fcntl(fd, fcntl.F_FULLFSYNC)  # there, fsync stops at the drive's cache
        else:
            os.fsync(fd)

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
