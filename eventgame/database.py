"""One blocking connection to PostgreSQL that comes back after an outage, and the schema. One thread at a time."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
import structlog
from psycopg.conninfo import conninfo_to_dict

from eventgame.store import StoreError

log = structlog.get_logger()

T = TypeVar("T")
Connection = psycopg.Connection[tuple[Any, ...]]

# A trio timeout cannot stop a query in a thread, so the connection has its own. A URL may set others.
_CONNECTION = {"connect_timeout": "5", "tcp_user_timeout": "15000", "keepalives_idle": "10", "keepalives_interval": "2"}
_SESSION = """
    SELECT set_config('statement_timeout', '15s', false);
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_RETRY_SECONDS = 0.1

# Step n takes the schema from version n to n + 1. A released step never changes.
_MIGRATIONS = (
    """
    CREATE TABLE eventgame_records (
        match text COLLATE "C" NOT NULL,
        seq integer NOT NULL,
        frame bytea NOT NULL,
        PRIMARY KEY (match, seq)
    );
    CREATE TABLE eventgame_matches (match text COLLATE "C" PRIMARY KEY);
    ALTER TABLE eventgame_records ADD FOREIGN KEY (match) REFERENCES eventgame_matches ON DELETE CASCADE;
    CREATE TABLE eventgame_servers (server text PRIMARY KEY, heard timestamptz NOT NULL);
    CREATE TABLE eventgame_visits (
        number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        server text NOT NULL,
        match text COLLATE "C" NOT NULL,
        player integer
    );
    CREATE INDEX ON eventgame_visits (match);
    CREATE INDEX ON eventgame_visits (server);
    """,
)
_MIGRATION_LOCK = int.from_bytes(b"evntgame")


def describe(url: str) -> str:
    """The URL without its password or its parameters. Raises `StoreError` if it is not one."""
    try:
        parts = conninfo_to_dict(url)
    except psycopg.Error:  # its message quotes the URL
        raise StoreError("that is not a valid postgresql:// URL") from None
    port = f":{parts['port']}" if "port" in parts else ""
    return f"postgresql://{parts.get('host', '')}{port}/{parts.get('dbname', '')}"


class Database:
    def __init__(self, url: str) -> None:
        self._url, self._name = url, describe(url)
        self._connection: Connection | None = None
        self._down_since: float | None = None

    def run(self, work: Callable[[Connection], T], patience_seconds: float) -> T:
        """Do `work`, which must be safe to repeat. Fails at once when an outage has outlasted the patience."""
        began = time.monotonic()
        while True:
            was_open = self._connection is not None
            try:
                result = work(self._connect())
            except psycopg.Error as error:
                self.close()
                cause = str(error).strip().split("\n")[0]
                if not isinstance(error, psycopg.OperationalError):
                    raise StoreError(f"{self._name}: {cause}") from None
                if self._down_since is None:
                    self._down_since = began
                    if patience_seconds:
                        log.warning("the database is not answering", cause=cause)
                # A connection that died while it lay idle always earns one more try.
                if not was_open:
                    if time.monotonic() - self._down_since >= patience_seconds:
                        raise StoreError(f"{self._name}: {cause}") from None
                    time.sleep(_RETRY_SECONDS)
            else:
                if self._down_since is not None and patience_seconds:
                    log.info("the database is back")
                self._down_since = None
                return result

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _connect(self) -> Connection:
        if self._connection is None:
            settings: dict[str, Any] = _CONNECTION | conninfo_to_dict(self._url)
            # Nothing is prepared, so that a pooler may stand between.
            self._connection = psycopg.connect(autocommit=True, prepare_threshold=None, **settings)
            self._connection.execute(_SESSION)
        return self._connection


def check_schema(connection: Connection, *, make: bool) -> None:
    """Bring the schema up to this release's version, or with `make` false demand that it is."""
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        version = 0
        if connection.execute("SELECT to_regclass('eventgame_schema')").fetchall()[0][0]:
            version = connection.execute("SELECT max(version) FROM eventgame_schema").fetchall()[0][0]
        if version > len(_MIGRATIONS):
            raise StoreError(f"the database has schema {version}, from a later release. Upgrade eventgame.")
        if version < len(_MIGRATIONS) and not make:
            raise StoreError('the database is not set up for this release. "eventgame serve" does that.')
        if version == 0:
            connection.execute("CREATE TABLE eventgame_schema (version integer PRIMARY KEY)")
        for number, step in enumerate(_MIGRATIONS[version:], version + 1):
            connection.execute(step)
            connection.execute("INSERT INTO eventgame_schema VALUES (%s)", [number])
