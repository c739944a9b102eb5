"""What the PostgreSQL store does beyond the contract of every store."""

import contextlib

import pytest
import trio

from eventgame.reducer import LogFault
from eventgame.store import NotFound, Replaced, StoreError, Visit
from tests.load import until
from tests.storage.test_store_contract import frames, read_all


@pytest.fixture
def sql(database_url):
    import psycopg

    with psycopg.connect(database_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def opened(database_url):
    from eventgame.storage.postgres.store import PostgresStore

    @contextlib.asynccontextmanager
    async def open_store(url=database_url, **how):
        async with contextlib.aclosing(await PostgresStore.connect(url, **how)) as store:
            yield store

    return open_store


@pytest.fixture
def lost_answers(database_url, monkeypatch):
    """Each insert commits, and the first time its connection then dies before it can say so."""
    import psycopg

    execute, lost = psycopg.Connection.execute, []

    def forgetful(connection, query, values=None, **more):
        cursor = execute(connection, query, values, **more)
        if "INSERT" in query and "eventgame_schema" not in query:
            connection.last_insert = query
        elif query == "COMMIT" and (insert := vars(connection).pop("last_insert", None)) not in (None, *lost):
            lost.append(insert)
            raise psycopg.OperationalError("server closed the connection unexpectedly")
        return cursor

    monkeypatch.setattr(psycopg.Connection, "execute", forgetful)
    return lost


async def test_a_write_whose_answer_was_lost_is_made_once_and_succeeds(opened, sql, lost_answers):
    log = frames(3)
    async with opened() as store:
        await store.create("m", log[:2])
        await store.append("m", 2, log[2])
        number = await store.arrive("m", 1)
        assert len(lost_answers) == 3
        assert await read_all(store, "m") == log
        assert sql.execute("SELECT number FROM eventgame_visits").fetchall() == [(number,)]


async def test_deleting_a_match_fails_only_its_own_append(opened, sql):
    log = frames(2)

    async def append_to_the_deleted():
        with pytest.raises(NotFound):
            await store.append("deleted", 1, log[1])

    async with opened() as store:
        for match in ("deleted", "kept"):
            await store.create(match, log[:1])
        async with trio.open_nursery() as nursery:
            with sql.transaction():
                sql.execute("DELETE FROM eventgame_matches WHERE match = 'deleted'")
                nursery.start_soon(append_to_the_deleted)
                nursery.start_soon(store.append, "kept", 1, log[1])
                await until(lambda: sql.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        assert await read_all(store, "kept") == log


async def test_servers_learn_of_each_others_records_and_visits(opened):
    log = frames(2)
    async with opened() as one:
        await one.create("m", log[:1])
        await one.arrive("m", 1)
        async with opened() as other:
            number = await other.arrive("m", 2)
            assert (await one.news({"m": 0})).moved == []
            await other.append("m", 1, log[1])
            news = await one.news({"m": 0})
            assert (news.moved, news.visits) == (["m"], {"m": (Visit(number, 2),)})
        assert (await one.news({"m": 1})).visits == {}


async def test_no_record_is_added_for_a_seat_that_has_moved_to_another_server(opened):
    log = frames(3)
    async with opened() as old, opened() as new:
        await old.create("m", log[:1])
        before = await old.arrive("m", 1)
        await old.append("m", 1, log[1], before)
        after = await new.arrive("m", 1)
        with pytest.raises(Replaced):
            await old.append("m", 2, log[2], before)
        assert await read_all(new, "m") == log[:2]
        await new.append("m", 2, log[2], after)
        assert await read_all(old, "m") == log


async def test_the_rows_of_a_server_that_died_are_cleared(opened, sql):
    async with opened() as dead, opened() as living:
        await dead.arrive("m", 1)
        sql.execute("UPDATE eventgame_servers SET heard = now() - interval '2 days'")
        number = await living.arrive("m", 2)
        await living.news({})
        assert sql.execute("SELECT number FROM eventgame_visits").fetchall() == [(number,)]
        assert sql.execute("SELECT count(*) FROM eventgame_servers").fetchall() == [(1,)]


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE eventgame_records SET frame = set_byte(frame, 30, 0) WHERE seq = 2",
        "DELETE FROM eventgame_records WHERE seq = 2",
    ],
)
async def test_a_changed_or_missing_row_is_damage(opened, sql, harm):
    async with opened() as store:
        await store.create("m", frames(5))
        sql.execute(harm)
        with pytest.raises(LogFault, match="record 2"):
            await read_all(store, "m")


async def test_only_a_server_makes_the_schema_and_none_uses_a_later_one(opened, sql):
    with pytest.raises(StoreError, match="not set up"):
        async with opened(make_schema=False):
            pass
    async with opened():
        sql.execute("INSERT INTO eventgame_schema VALUES (99)")
    with pytest.raises(StoreError, match="later release"):
        async with opened():
            pass


@pytest.mark.parametrize("password", ["open@sesame", "open/sesame", "open%zzsesame"])
def test_a_password_that_spoils_the_url_is_not_quoted(database_url, password):
    from eventgame.storage.postgres.database import describe

    with pytest.raises(StoreError, match="not a valid") as caught:
        describe(database_url.replace("sesame", password))
    assert "sesame" not in str(caught.value)
