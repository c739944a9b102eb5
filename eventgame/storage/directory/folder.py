"""A folder of log files, with blocking calls: creating, locking, recovering and appending. One thread at a time."""

import bisect
import contextlib
import errno
import itertools
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from eventgame.formats import logfile
from eventgame.formats.logfile import Cursor
from eventgame.storage.directory.disk import Disk
from eventgame.store import Conflict, Locked, NotFound, StoreError

_NOT_OURS_TO_SYNC = (errno.EACCES, errno.EPERM, errno.EINVAL, errno.EROFS)
_PROBE, _PROBE_BYTES = ".probe", 32 * 1024


# These two are pickled, to cross between processes.
class Append(NamedTuple):
    name: str
    seq: int
    frame: bytes


class BatchResult(NamedTuple):
    results: list[Any]  # for each job, its result or its exception
    set_aside: list[tuple[int, Path]]  # for each torn record that was met, its number and where it is kept


Job = Append | Callable[["LogFolder"], Any]


@attrs.define
class _Log:
    """What is known of a file. It outlives the file's descriptor."""

    marks: list[Cursor] = attrs.Factory(lambda: [Cursor()])  # places that a read can start from, in order
    end: Cursor | None = None  # once the file has been read through, and all before this is durable


class LogFolder:
    """Methods raise `OSError`, `StoreError`, or `LogFault` for a damaged file, which is left as it is."""

    def __init__(self, disk: Disk, directory: Path, *, read_only: bool, max_open_files: int) -> None:
        self._disk, self._directory = disk, directory
        self._read_only, self._max_open_files = read_only, max_open_files
        self._logs: dict[str, _Log] = {}
        self._fds: OrderedDict[str, int] = OrderedDict()  # the least lately used first
        self._claim: int | None = None
        self._torn: list[tuple[int, Path]] = []

    def run_all(self, jobs: Sequence[Job]) -> BatchResult:
        """In order, with each run of appends taken together."""
        results: list[Any] = []
        for is_append, run in itertools.groupby(jobs, lambda job: isinstance(job, Append)):
            group: Any = [*run]
            results += self.append_all(group) if is_append else map(self._outcome, group)
        torn, self._torn = self._torn, []
        return BatchResult(results, torn)

    def _outcome(self, job: Callable[["LogFolder"], Any]) -> Any:
        try:
            return job(self)
        except Exception as error:
            return error

    def claim(self) -> int:
        """Make the directory if need be, and keep every other server out of it. Returns the descriptor that does."""
        for folder in reversed([self._directory, *self._directory.parents]):
            if not self._disk.exists(folder):
                self._disk.make_directory(folder)
        names = self.names()  # fails for a file that is no directory
        # All of them, since a crash may have come between making one and syncing it.
        for parent in self._directory.absolute().parents:
            try:
                self._sync_directory(parent)
            except OSError as error:
                if error.errno not in _NOT_OURS_TO_SYNC:
                    raise
        self._claim = self._locked(self._disk.open(self._directory, write=False), self._directory)
        for name in names:
            if name.startswith(".") and name.endswith(".msgpack.new"):  # a match that was never acknowledged
                with contextlib.suppress(OSError):
                    self._disk.unlink(self._directory / name)
        return self._claim

    def close(self) -> None:
        for name in [*self._fds]:
            self.release(name)
        if self._claim is not None:
            self._disk.close(self._claim)
            self._claim = None

    def names(self) -> list[str]:
        return self._disk.names(self._directory)

    def probe(self) -> None:
        """Write a file and make it durable, as a new match would, and then remove it."""
        path = self._directory / _PROBE
        with contextlib.suppress(FileNotFoundError):
            self._disk.unlink(path)
        fd = self._disk.create(path)
        try:
            self._write(fd, 0, bytes(_PROBE_BYTES))
            self._disk.sync(fd)
        finally:
            self._disk.close(fd)
            self._disk.unlink(path)

    def create(self, name: str, frames: Sequence[bytes]) -> None:
        """Written under another name first, so that no log is ever seen without its header."""
        path, draft = self._directory / name, self._directory / f".{name}.new"
        if name in self._fds:  # we hold its lock ourselves
            raise Conflict(f"{path} exists already")
        try:
            fd = self._disk.create(draft)
        except FileExistsError:  # left by a crash, unless someone holds its lock
            fd = self._disk.open(draft, write=True)
        self._locked(fd, path)
        try:
            if self._disk.exists(path):
                raise Conflict(f"{path} exists already")
            self._disk.truncate(fd, 0)
            self._write(fd, 0, data := b"".join(frames))
            self._disk.sync(fd)
            self._disk.rename(draft, path)
            self._sync_directory(self._directory)
        except BaseException:
            with contextlib.suppress(OSError):
                self._disk.unlink(draft)
            self._disk.close(fd)
            raise
        self._logs[name] = _Log(end=Cursor(len(frames), len(data), logfile.chain_of(frames[-1])))
        self._keep(name, fd)

    def read(self, name: str, seq: int) -> list[bytes]:
        fd = self._fd(name)
        known = self._logs[name]
        if known.end is not None and seq >= known.end.seq:
            return []
        cursor = known.marks[bisect.bisect(known.marks, seq, key=lambda mark: mark.seq) - 1]
        while True:
            frames, after = logfile.read_frames(lambda offset, size: self._disk.read(fd, offset, size), cursor)
            if not frames:
                self._reach_end(name, cursor)
                return []
            if after.seq > known.marks[-1].seq:
                known.marks.append(after)
            if after.seq > seq:
                return frames[seq - cursor.seq :]
            cursor = after

    def append_all(self, appends: Sequence[Append]) -> list[Exception | None]:
        """What went wrong with each, if anything. The syncs are made together, since each mostly waits."""
        faults: list[Exception | None] = []
        unsynced: dict[str, tuple[int, bytes]] = {}  # by name: the place in `faults`, and the frame

        def sync() -> None:
            errors = self._disk.sync_all([self._fds[name] for name in unsynced])
            for (name, (place, frame)), error in zip(unsynced.items(), errors, strict=True):
                faults[place] = error
                self._finish(name, None if error else frame)
            unsynced.clear()

        for append in appends:
            # The file that has gone longest unused may be closed to open this one, and must not be waiting.
            if append.name in unsynced or (
                len(self._fds) == self._max_open_files and next(iter(self._fds)) in unsynced
            ):
                sync()
            try:
                self._begin(append)
            except Exception as error:
                faults.append(error)
            else:
                unsynced[append.name] = len(faults), append.frame
                faults.append(None)
        sync()
        return faults

    def _begin(self, append: Append) -> None:
        name = append.name
        fd, known = self._fd(name), self._logs[name]
        while known.end is None:
            self.read(name, known.marks[-1].seq)
        if append.seq != known.end.seq:
            raise Conflict(f"record {append.seq} is not the next of {self._directory / name}")
        try:
            self._write(fd, known.end.offset, append.frame)
        except OSError:
            self._finish(name, None)
            raise

    def _finish(self, name: str, durable: bytes | None) -> None:
        """Move past a frame that is durable, or take back one that may not be."""
        known = self._logs[name]
        assert known.end is not None
        if durable is not None:
            known.end = known.end.after(durable)
            return
        with contextlib.suppress(OSError):
            self._disk.truncate(self._fds[name], known.end.offset)
        self.release(name)

    def delete(self, name: str) -> None:
        self._fd(name)  # for the lock: a log that is being played is not deleted
        try:
            self._disk.unlink(self._directory / name)
        finally:
            self.release(name)
        for aside in itertools.takewhile(self._disk.exists, self._torn_tail_paths(name)):
            self._disk.unlink(aside)
        self._sync_directory(self._directory)

    def release(self, name: str) -> None:
        self._logs.pop(name, None)
        if (fd := self._fds.pop(name, None)) is not None:
            self._disk.close(fd)

    def _fd(self, name: str) -> int:
        if name in self._fds:
            self._fds.move_to_end(name)
            return self._fds[name]
        path = self._directory / name
        try:
            fd = self._disk.open(path, write=not self._read_only)
        except FileNotFoundError:
            self._logs.pop(name, None)
            raise NotFound(f"there is no {path}") from None
        self._keep(name, fd if self._read_only else self._locked(fd, path))
        # Closing the file let go of its lock, and someone may have played on in it.
        end = self._logs.setdefault(name, _Log()).end
        if end is not None and self._disk.size(fd) != end.offset:
            self.release(name)
            raise StoreError(f"{path} was changed by another program")
        return fd

    def _keep(self, name: str, fd: int) -> None:
        self._fds[name] = fd
        if len(self._fds) > self._max_open_files:
            self._disk.close(self._fds.popitem(last=False)[1])

    def _locked(self, fd: int, path: Path) -> int:
        try:
            self._disk.lock(fd, path)
        except OSError as error:
            self._disk.close(fd)
            if isinstance(error, BlockingIOError):
                raise Locked(f"{path} is locked: another eventgame is using it") from None
            raise
        return fd

    def _reach_end(self, name: str, end: Cursor) -> None:
        """Make a file that was found on disk durable, whole and ready for its next frame."""
        known, fd = self._logs[name], self._fds[name]
        if known.end is not None:
            raise StoreError(f"{self._directory / name} was changed by another program")
        if self._read_only:
            return
        if torn := self._disk.read(fd, end.offset, logfile.MAX_FRAME_BYTES):
            aside = self._set_aside(name, torn)
            self._disk.truncate(fd, end.offset)
            self._torn.append((end.seq, aside))
        # After a failed sync the kernel may hold the last frame and think it written. Writing it again makes sure.
        start = known.marks[-2]
        frames, after = logfile.split(self._disk.read(fd, start.offset, end.offset - start.offset), start)
        if after != end:
            raise StoreError(f"{self._directory / name} changed while it was being read")
        self._write(fd, end.offset - len(frames[-1]), frames[-1])
        self._disk.sync(fd)
        self._sync_directory(self._directory)
        known.end = end

    def _torn_tail_paths(self, name: str) -> Iterator[Path]:
        yield self._directory / f"{name}.torn"
        for number in itertools.count(2):
            yield self._directory / f"{name}.torn{number}"

    def _set_aside(self, name: str, data: bytes) -> Path:
        path = next(itertools.filterfalse(self._disk.exists, self._torn_tail_paths(name)))
        fd = self._disk.create(path)
        try:
            self._write(fd, 0, data)
            self._disk.sync(fd)
        except OSError:
            self._disk.unlink(path)
            raise
        finally:
            self._disk.close(fd)
        self._sync_directory(self._directory)
        return path

    def _write(self, fd: int, offset: int, data: bytes) -> None:
        while data:
            written = self._disk.write(fd, offset, data)
            if written < len(data):
                # Half a sector on the platter with whole ones after it would look like damage, not a torn tail.
                while rest := data[written : written + -(offset + written) % logfile.SECTOR_BYTES]:
                    written += self._disk.write(fd, offset + written, rest)
                self._disk.sync(fd)
            offset, data = offset + written, data[written:]

    def _sync_directory(self, directory: Path) -> None:
        fd = self._disk.open(directory, write=False)
        try:
            self._disk.sync(fd)
        finally:
            self._disk.close(fd)
