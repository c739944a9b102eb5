"""One blocking connection to PostgreSQL that comes back after an outage, and the schema."""

import threading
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
# A connection that has not been tried for this long cannot know that an outage goes on, so it is patient again.
_FORGET_OUTAGE_SECONDS = 30

# Step n takes the schema from version n to n + 1. A released step never changes.
_MIGRATIONS = (
    """
    CREATE TABLE eventgame_matches (match text COLLATE "C" PRIMARY KEY);
    CREATE TABLE eventgame_records (
        match text COLLATE "C" NOT NULL REFERENCES eventgame_matches ON DELETE CASCADE,
        seq integer NOT NULL,
        frame bytea NOT NULL,
        PRIMARY KEY (match, seq)
    );
    CREATE TABLE eventgame_servers (server text PRIMARY KEY, heard timestamptz NOT NULL);
    CREATE SEQUENCE eventgame_visit_numbers;
    CREATE TABLE eventgame_visits (
        number bigint PRIMARY KEY,
        server text NOT NULL REFERENCES eventgame_servers ON DELETE CASCADE,
        match text COLLATE "C" NOT NULL,
        player integer
    );
    CREATE INDEX ON eventgame_visits (match);
    CREATE INDEX ON eventgame_visits (server);
    """,
)
_MIGRATION_LOCK = int.from_bytes(b"evntgame")


class Outage(StoreError):
    """The database cannot be reached, or cannot do any work."""


def describe(url: str) -> str:
    """The URL without its password or its parameters. Raises `StoreError` if it is not one."""
    try:
        parts = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):  # its message quotes the URL
        raise StoreError("that is not a valid postgresql:// URL") from None
    host, port, name = (parts.get(key, "") for key in ("host", "port", "dbname"))
    # An unescaped "@" or "/" spills the rest of a password into these, and from there into error messages.
    if "@" in host[1:] + name or port.strip("0123456789,"):
        raise StoreError('that is not a valid postgresql:// URL. In a password, write "@" as %40 and "/" as %2F.')
    return f"postgresql://{host}{':' if port else ''}{port}/{name}"


class Database:
    """Threads take turns."""

    def __init__(self, url: str) -> None:
        self._url, self._name = url, describe(url)
        self._connection: Connection | None = None
        self._turn = threading.Lock()
        self._down_since: float | None = None
        self._last_failure = 0.0

    def run(self, work: Callable[[Connection], T], patience_seconds: float) -> T:
        """Do `work`, which must be safe to repeat. Fails at once when an outage has outlasted the patience."""
        with self._turn:
            if time.monotonic() - self._last_failure > _FORGET_OUTAGE_SECONDS:
                self._down_since = None
            while True:
                was_open = self._connection is not None
                try:
                    return self._try(work, quietly=not patience_seconds)
                except Outage:
                    if was_open:  # a connection that died while it lay idle always earns one more try
                        continue
                    if self._last_failure - (self._down_since or 0) >= patience_seconds:
                        raise
                time.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        """Waits for the work that is under way."""
        with self._turn:
            self._disconnect()

    def _try(self, work: Callable[[Connection], T], *, quietly: bool) -> T:
        began = time.monotonic()
        try:
            result = work(self._connect())
        except psycopg.Error as error:
            self._disconnect()
            cause = str(error).strip().split("\n")[0]
            if not isinstance(error, psycopg.OperationalError):
                raise StoreError(f"{self._name}: {cause}") from None
            self._last_failure = time.monotonic()
            if self._down_since is None:
                self._down_since = began
                if not quietly:
                    log.warning("the database is not answering", cause=cause)
            raise Outage(f"{self._name}: {cause}") from None
        if self._down_since is not None and not quietly:
            log.info("the database is back")
        self._down_since = None
        return result

    def _disconnect(self) -> None:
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
