import contextlib
import errno
import os

import pytest

from eventgame.reducer import LogFault
from eventgame.storage.directory.disk import Disk
from eventgame.storage.directory.store import DirectoryStore
from eventgame.store import Locked, StoreError
from tests.storage.test_store_contract import frames, read_all

LOG = frames(4)


def opened(path, **more):
    return contextlib.aclosing(DirectoryStore(path, **more))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "m.msgpack"


async def test_a_torn_tail_is_kept_aside_each_time_and_the_log_goes_on(tmp_path, file):
    for cut in (30, 40):
        file.write_bytes(b"".join(LOG[:3]) + LOG[3][:cut])
        async with opened(tmp_path) as store:
            assert await read_all(store, "m") == LOG[:3]
            await store.append("m", 3, LOG[3])
        assert file.read_bytes() == b"".join(LOG)
    assert [(tmp_path / f"m.msgpack.torn{n}").read_bytes() for n in ("", 2)] == [LOG[3][:30], LOG[3][:40]]


async def test_damage_is_refused_and_the_file_left_as_it_is(tmp_path, file):
    damaged = b"".join(LOG).replace(b"1 rrr", b"1 rsr")
    file.write_bytes(damaged)
    async with opened(tmp_path) as store:
        with pytest.raises(LogFault, match=f"record 1 at byte {len(LOG[0])}"):
            await store.append("m", 1, LOG[1])
    assert ([*tmp_path.glob("m.*")], file.read_bytes()) == ([file], damaged)


async def test_a_writer_keeps_other_writers_out_but_not_readers(tmp_path):
    async with opened(tmp_path) as first, opened(tmp_path) as second, opened(tmp_path, read_only=True) as reader:
        await first.create("m", LOG)
        for call in (second.read("m", 0), second.delete("m")):
            with pytest.raises(Locked):
                await call
        assert await read_all(reader, "m") == LOG
        await first.release("m")
        assert await read_all(second, "m") == LOG


async def test_a_reader_mends_nothing(tmp_path, file):
    file.write_bytes(torn := b"".join(LOG)[:-5])
    async with opened(tmp_path, read_only=True) as store:
        assert await read_all(store, "m") == LOG[:3]
    assert (os.listdir(tmp_path), file.read_bytes()) == ([file.name], torn)


async def test_one_server_has_a_directory(tmp_path):
    async with opened(tmp_path / "a" / "b") as first, opened(tmp_path / "a" / "b") as second:
        await first.claim()
        with pytest.raises(Locked):
            await second.claim()


async def test_a_log_played_on_while_its_file_was_closed_is_not_overwritten(tmp_path, file):
    async with opened(tmp_path, max_open_files=1) as server, opened(tmp_path) as other:
        await server.create("m", LOG[:3])
        await server.create("newer", LOG)
        await other.append("m", 3, LOG[3])
        await other.release("m")
        with pytest.raises(StoreError, match="changed by another program"):
            await server.append("m", 3, frames(4, b"x")[3])
    assert file.read_bytes() == b"".join(LOG)


async def test_a_failed_sync_takes_its_record_back(tmp_path, file):
    class FailingDisk(Disk):
        failing = False

        def sync(self, fd):
            if self.failing:
                raise OSError(errno.EIO, "Input/output error")

    disk = FailingDisk()
    async with opened(tmp_path, disk=disk) as store:
        await store.create("m", LOG[:3])
        disk.failing = True
        with pytest.raises(StoreError, match=r"m\.msgpack: Input/output error"):
            await store.append("m", 3, LOG[3])
        with pytest.raises(StoreError):
            await store.create("other", LOG)
    assert (os.listdir(tmp_path), file.read_bytes()) == ([file.name], b"".join(LOG[:3]))
