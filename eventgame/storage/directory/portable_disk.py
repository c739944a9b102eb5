"""The disk as Windows has it: a folder cannot be opened, and an open file cannot be renamed or deleted.

A lock there would also keep readers out, so what is locked is a small file beside the log.
"""

import os
from pathlib import Path

import filelock

from eventgame.storage.directory.disk import Disk


class PortableDisk(Disk):
    def __init__(self) -> None:
        self._paths: dict[int, Path] = {}  # of the open files, but not of folders
        self._locks: dict[int, filelock.BaseFileLock] = {}

    def open(self, path: Path, *, write: bool) -> int:
        if path.is_dir():
            return super().open(Path(os.devnull), write=write)
        self._paths[fd := super().open(path, write=write)] = path
        return fd

    def create(self, path: Path) -> int:
        self._paths[fd := super().create(path)] = path
        return fd

    def close(self, fd: int) -> None:
        self._paths.pop(fd, None)
        super().close(fd)
        if (lock := self._locks.pop(fd, None)) is not None:
            lock.release()

    def lock(self, fd: int, path: Path) -> None:
        lock_file = path / ".lock" if path.is_dir() else path.with_name(f".{path.name}.lock")
        lock = filelock.FileLock(lock_file, blocking=False, thread_local=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise BlockingIOError from None
        self._locks[fd] = lock

    def sync(self, fd: int) -> None:
        if fd in self._paths:
            super().sync(fd)

    def rename(self, source: Path, target: Path) -> None:
        """The file is synced under its new name, which on NTFS makes the name durable too."""
        fds = self._let_go(source)
        super().rename(source, target)
        for fd in fds:
            self._reopen(fd, target)
            self._paths[fd] = target
            self.sync(fd)

    def unlink(self, path: Path) -> None:
        self._let_go(path)
        super().unlink(path)

    def _let_go(self, path: Path) -> list[int]:
        """Close a file, but keep its descriptors' numbers and locks. Returns the descriptors."""
        fds = [fd for fd, its_path in self._paths.items() if its_path == path]
        for fd in fds:
            self._reopen(fd, Path(os.devnull))
            del self._paths[fd]
        return fds

    def _reopen(self, fd: int, path: Path) -> None:
        other = super().open(path, write=True)
        os.dup2(other, fd, inheritable=False)
        os.close(other)
