"""The tables, and the steps that bring an older database up to date."""

from eventgame.storage.postgres.database import Connection
from eventgame.store import StoreError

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


def check_schema(connection: Connection, *, make: bool) -> None:
    """Bring the schema up to this release's version, or with `make` false demand that it is."""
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
