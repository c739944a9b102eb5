"""Opening the store that a command names, and running trio without tracebacks for its faults."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import click
import trio

from eventgame.cli.common import Failure
from eventgame.events import Header, Record
from eventgame.formats import logfile
from eventgame.storage.directory.store import DirectoryStore, ServedDirectoryStore
from eventgame.store import Store, StoreError

T = TypeVar("T")

store_option = click.option(
    "--store",
    default="saves",
    show_default=True,
    envvar="EVENTGAME_STORE",
    show_envvar=True,
    metavar="DIR|URL",
    help="A directory of logs, or a postgresql:// URL.",
)


def is_url(location: str) -> bool:
    return "://" in location


@contextlib.asynccontextmanager
async def open_store(location: str, *, serve: bool = False, read_only: bool = False) -> AsyncIterator[Store]:
    """Only to `serve` is a store made if it is missing."""
    if is_url(location):
        store = await _connect(location, serve, read_only)
    else:
        store = ServedDirectoryStore(Path(location)) if serve else DirectoryStore(Path(location), read_only=read_only)
    try:
        if serve and isinstance(store, DirectoryStore):
            await store.claim()
        yield store
    finally:
        await store.aclose()


async def _connect(url: str, serve: bool, read_only: bool) -> Store:
    if (scheme := url.partition("://")[0]) not in ("postgresql", "postgres"):
        raise Failure(f'a store is a directory or a postgresql:// URL, not "{scheme}://"')
    try:
        from eventgame.storage.postgres.store import PostgresStore
    except ImportError:
        raise Failure('PostgreSQL needs the extra "postgres": in a clone, pip install ".[postgres]"') from None
    return await PostgresStore.connect(url, make_schema=serve, read_only=read_only)


def run(main: Callable[[], Awaitable[T]]) -> T:
    """`trio.run`, with a lone exception taken out of its groups and a store's fault said in one line."""
    try:
        return trio.run(main)
    except BaseException as error:
        lone = error
        while isinstance(lone, BaseExceptionGroup) and len(lone.exceptions) == 1:
            lone = lone.exceptions[0]
        if isinstance(lone, StoreError):
            raise Failure(str(lone)) from None
        raise lone from lone.__cause__


async def read_records(store: Store, match: str) -> AsyncIterator[Header | Record]:
    """The header, then every record, unverified. Raises `StoreError` or `LogFault`."""
    seq = 0
    while frames := await store.read(match, seq):
        for frame in frames:
            yield logfile.decode(frame, seq) if seq else logfile.decode_header(frame)
            seq += 1
