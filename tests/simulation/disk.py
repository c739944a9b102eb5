"""A disk that promises what POSIX does, and no more.

Only a sync makes anything durable. Until then each sector, a file's size and each directory entry reach the platter on
their own, or never. A failed sync marks pages clean without writing them, as Linux does.
"""

import errno
import itertools
import os

import trio

from eventgame.storage.directory.disk import Disk

_SECTOR = 512
_BLANK = bytes(_SECTOR)


def _error(number):
    return OSError(number, os.strerror(number))


class File:
    def __init__(self, chaos):
        self.cache = bytearray()  # what a read sees
        self._chaos = chaos
        self._platter, self._size = {}, 0
        self._dirty = {}  # each sector's versions since its last sync
        self._sizes = []  # likewise

    def write(self, offset, data):
        self.cache.extend(bytes(max(0, offset - len(self.cache))))
        self.cache[offset : offset + len(data)] = data
        self._touch(offset, offset + len(data))

    def truncate(self, size):
        before = len(self.cache)
        self.cache[size:] = bytes(max(0, size - before))
        self._touch(min(size, before), before)

    def _touch(self, start, end):
        for sector in range(start // _SECTOR, -(-end // _SECTOR)) if start < end else ():
            content = self.cache[sector * _SECTOR : (sector + 1) * _SECTOR].ljust(_SECTOR, b"\0")
            self._dirty.setdefault(sector, []).append(content)
        self._sizes.append(len(self.cache))

    def sync(self):
        self._platter |= {sector: versions[-1] for sector, versions in self._dirty.items()}
        self._dirty, self._sizes = {}, []
        self._resize(len(self.cache))

    def fail_to_sync(self):
        for sector, versions in self._dirty.items():
            if self._chaos.toss():
                self._platter[sector] = versions[-1]
            else:
                self._chaos.note("unwritten sector left looking clean")
        self._dirty = {}

    def drop_clean_pages(self):
        for sector in range(-(-len(self.cache) // _SECTOR)):
            if sector not in self._dirty:
                place = slice(sector * _SECTOR, (sector + 1) * _SECTOR)
                self.cache[place] = self._platter.get(sector, _BLANK)[: len(self.cache[place])]

    def lose_power(self):
        dice, lost = self._chaos.dice, False
        for sector, versions in sorted(self._dirty.items()):
            if self._chaos.toss():
                lost = True
                self._chaos.note("unsynced sector lost")
            else:
                self._platter[sector] = dice.choice(versions)
                if lost:
                    self._chaos.note("sectors written out of order")
        sizes = [self._size, *self._sizes]
        self._resize(dice.choice([*sizes, len(self.cache), dice.randint(min(sizes), max(sizes))]))
        self._dirty, self._sizes = {}, []
        self.cache = bytearray(self._size)
        self.drop_clean_pages()

    def _resize(self, size):
        """Blocks past the end are freed, and read as zeros if the file grows again."""
        last, used = divmod(size, _SECTOR)
        self._size = size
        self._platter = {sector: content for sector, content in self._platter.items() if sector <= last}
        self._platter[last] = self._platter.get(last, _BLANK)[:used].ljust(_SECTOR, b"\0")


class Folder:
    def __init__(self, chaos):
        self.entries = {}
        self._chaos = chaos
        self._durable = {}
        self._unsynced = []  # a rename is one change, so it is whole or absent

    def change(self, changes):
        self._unsynced.append(changes)
        self.entries = _changed(self.entries, changes)

    def sync(self):
        self._durable, self._unsynced = self.entries, []

    def fail_to_sync(self):
        pass

    def lose_power(self):
        for changes in self._unsynced:
            if self._chaos.toss():
                self._durable = _changed(self._durable, changes)
            else:
                self._chaos.note("unsynced directory entry lost")
        self.entries, self._unsynced = self._durable, []
        for node in self.entries.values():
            node.lose_power()


def _changed(entries, changes):
    return {name: node for name, node in (entries | changes).items() if node is not None}


class Drive:
    """What outlives a process. `skipped_syncs` are the sorts of node, `File` or `Folder`, whose syncs do nothing."""

    def __init__(self, chaos, skipped_syncs=()):
        self.root = Folder(chaos)
        self.skipped_syncs = skipped_syncs
        self.full_until = 0

    def find(self, path):
        node = self.root
        for name in path.parts[1:]:
            if (node := node.entries.get(name)) is None:
                raise _error(errno.ENOENT)
        return node


class FakeDisk(Disk):
    """One process's use of the drive. Once the process is dead, whatever is left of it can change nothing."""

    def __init__(self, drive, life, chaos):
        self.open_files = {}
        self._drive, self._life, self._chaos = drive, life, chaos
        self._numbers = itertools.count(3)
        self._locks = {}
        self._unread = set()  # the logs that have been opened, and not yet read or written
        self._recovering = set()  # those that were then read, and are not yet synced

    sync_all = Disk.sync_each  # no threads, so that a seed repeats

    def _hazards(self, *, may_fail=True):
        boost = 3 if self._recovering else 1
        if self._life.alive:
            power_cut = self._chaos.strikes("power cut in a disk call", boost)
            if power_cut or self._chaos.strikes("kill in a disk call", boost):
                if self._recovering:
                    self._chaos.note("crash during recovery")
                self._life.end(power_cut=power_cut)
        if may_fail and (not self._life.alive or self._chaos.strikes("failed call")):
            raise _error(errno.EIO)

    def _is_full(self):
        if self._chaos.strikes("disk fills"):
            self._drive.full_until = trio.current_time() + self._chaos.delay(1) + 0.001
        return trio.current_time() < self._drive.full_until

    def _descriptor(self, node):
        self.open_files[fd := next(self._numbers)] = node
        return fd

    def open(self, path, *, write):
        self._hazards()
        fd = self._descriptor(self._drive.find(path))
        if write:
            self._unread.add(fd)
        return fd

    def create(self, path):
        self._hazards()
        folder = self._drive.find(path.parent)
        if path.name in folder.entries:
            raise _error(errno.EEXIST)
        if self._is_full():
            raise _error(errno.ENOSPC)
        folder.change({path.name: File(self._chaos)})
        return self._descriptor(folder.entries[path.name])

    def close(self, fd):
        del self.open_files[fd]
        self._locks.pop(fd, None)
        self._unread.discard(fd)
        self._recovering.discard(fd)

    def lock(self, fd, path):
        self._hazards()
        if self.open_files[fd] in self._locks.values():
            raise _error(errno.EWOULDBLOCK)
        self._locks[fd] = self.open_files[fd]

    def size(self, fd):
        self._hazards()
        if fd in self._unread:  # the store knows this log already, and is checking that it has not changed
            self._unread.remove(fd)
            self._chaos.note("evicted descriptor reopened")
        return len(self.open_files[fd].cache)

    def read(self, fd, offset, size):
        if fd in self._unread:
            self._unread.remove(fd)
            self._recovering.add(fd)
        self._hazards()
        file = self.open_files[fd]
        if self._chaos.strikes("page cache dropped"):
            file.drop_clean_pages()
        return bytes(file.cache[offset : offset + size])

    def write(self, fd, offset, data):
        self._hazards()
        file = self.open_files[fd]
        if self._is_full():
            room = len(file.cache) + -len(file.cache) % _SECTOR - offset
            if room <= 0:
                self._chaos.note("write refused by a full disk")
                raise _error(errno.ENOSPC)
            data = data[:room]
        if len(data) > 1 and self._chaos.strikes("short write"):
            data = data[: self._chaos.dice.randrange(1, len(data))]
        file.write(offset, data)
        return len(data)

    def truncate(self, fd, size):
        # A drive that has just failed a sync is likely to fail this too.
        self._hazards()
        if self._chaos.strikes("failed call", boost=50):
            raise _error(errno.EIO)
        self.open_files[fd].truncate(size)

    def sync(self, fd):
        self._hazards()
        node = self.open_files[fd]
        if self._chaos.strikes("failed sync"):
            node.fail_to_sync()
            raise _error(errno.EIO)
        if not isinstance(node, self._drive.skipped_syncs):
            node.sync()
        self._recovering.discard(fd)
        self._hazards(may_fail=False)  # durable, but nobody has been told

    def rename(self, source, target):
        self._hazards()
        self._drive.find(source.parent).change({source.name: None, target.name: self._drive.find(source)})

    def unlink(self, path):
        self._hazards()
        self._drive.find(path)
        self._drive.find(path.parent).change({path.name: None})

    def exists(self, path):
        try:
            return bool(self._drive.find(path))
        except FileNotFoundError:
            return False

    def make_directory(self, path):
        self._hazards()
        if not self.exists(path):
            self._drive.find(path.parent).change({path.name: Folder(self._chaos)})

    def names(self, directory):
        self._hazards()
        return list(self._drive.find(directory).entries)
