"""What every store must do."""

import contextlib

import pytest
import trio

from eventgame.formats import logfile
from eventgame.storage.directory.store import DirectoryStore, ServedDirectoryStore
from eventgame.storage.memory import MemoryStore
from eventgame.store import Conflict, NotFound


def frames(count, word=b"r"):
    chain, made = 0, []
    for number in range(count):
        made.append(logfile.frame_of(b"%d %s" % (number, word * 100), chain))
        chain = logfile.chain_of(made[-1])
    return made


@pytest.fixture(params=["directory", "served directory", "postgres", "memory"])
def opener(request, tmp_path):
    """Opens the same store each time that it is called, as a new process would."""
    url = request.getfixturevalue("database_url") if request.param == "postgres" else None
    memory = MemoryStore()

    @contextlib.asynccontextmanager
    async def opened():
        if url:
            from eventgame.storage.postgres.store import PostgresStore

            store = await PostgresStore.connect(url)
        elif request.param == "served directory":
            await (store := ServedDirectoryStore(tmp_path)).claim()
        else:
            store = memory if request.param == "memory" else DirectoryStore(tmp_path, max_open_files=4)
        async with contextlib.aclosing(store):
            yield store

    return opened


async def read_all(store, match, seq=0):
    found = []
    while more := await store.read(match, seq + len(found)):
        found += more
    return found


async def test_what_was_written_is_there_when_the_store_is_opened_again(opener):
    log = frames(4)
    async with opener() as store:
        await store.create("m", log[:2])
        await store.append("m", 2, log[2])
    async with opener() as store:
        await store.append("m", 3, log[3])
        assert await read_all(store, "m") == log


async def test_a_long_log_is_read_from_any_number(opener):
    log = frames(2000)
    async with opener() as store:
        await store.create("m", log)
        for seq in (1999, 0, 1, 700, 2000, 2005):
            assert await read_all(store, "m", seq) == log[seq:]
            await store.release("m")


async def test_a_match_is_created_once(opener):
    async with opener() as store:
        await store.create("m", frames(2))
        with pytest.raises(Conflict):
            await store.create("m", frames(2, b"x"))
        assert await read_all(store, "m") == frames(2)


@pytest.mark.parametrize("seq", [0, 1, 3])
async def test_only_the_next_number_can_be_appended(opener, seq):
    async with opener() as store:
        await store.create("m", frames(2))
        with pytest.raises(Conflict):
            await store.append("m", seq, frames(4, b"x")[seq])
        assert await read_all(store, "m") == frames(2)


async def test_appends_in_one_batch_succeed_or_fail_alone(opener):
    log, outcomes = frames(2), []

    async def append(store, match, seq):
        try:
            await store.append(match, seq, log[1])
            outcomes.append((match, "written"))
        except Conflict:
            outcomes.append((match, "conflict"))

    async with opener() as store:
        matches = [f"m{n}" for n in range(10)]
        for match in (*matches, "raced", "late"):
            await store.create(match, log[:1])
        async with trio.open_nursery() as nursery:
            for match, seq in [*((match, 1) for match in matches), ("raced", 1), ("raced", 1), ("late", 5)]:
                nursery.start_soon(append, store, match, seq)
        expected = [(match, "written") for match in (*matches, "raced")] + [("raced", "conflict"), ("late", "conflict")]
        assert sorted(outcomes) == sorted(expected)
        assert [await read_all(store, match) for match in (*matches, "raced", "late")] == [log] * 11 + [log[:1]]


async def test_a_cancelled_append_still_tells_its_caller(opener):
    log, told = frames(2), False
    async with opener() as store:
        await store.create("m", log[:1])
        with trio.CancelScope() as scope:
            scope.cancel()
            await store.append("m", 1, log[1])
            told = True
        assert told
        assert await read_all(store, "m") == log


async def test_list_and_delete(opener):
    async with opener() as store:
        assert await store.list() == []
        for match in ("b", "a", "c"):
            await store.create(match, frames(2))
        await store.delete("b")
        assert await store.list() == ["a", "c"]
        with pytest.raises((NotFound, Conflict)):
            await store.append("b", 2, frames(3)[2])
        assert await store.list() == ["a", "c"]


@pytest.mark.parametrize("match", ["b", "../b", "'; DROP TABLE eventgame_records; --"])
async def test_a_missing_match_is_not_found(opener, match):
    async with opener() as store:
        with pytest.raises(NotFound):
            await store.read(match, 0)
        with pytest.raises(NotFound):
            await store.delete(match)
