"""Transactions on PostgreSQL, each with a deadline on our side, on connections that come back after an outage.

psycopg blocks, so each transaction runs in a thread. Nothing in the database can end a wait for a frozen server, or
for a standby that is absent. So at the deadline the thread is left behind, and its socket is shut to wake it.

Every setting is made inside the transaction. Behind a pooler a session's settings would be lost, and would reach the
pooler's other clients.
"""

import contextlib
import math
import socket
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
import structlog
import trio
from psycopg.conninfo import conninfo_to_dict

from eventgame.store import Outage, StoreError

log = structlog.get_logger()

T = TypeVar("T")
Connection = psycopg.Connection[tuple[Any, ...]]

# Work waits this long from the start of an outage, which is enough for a restart or a failover.
PATIENCE_SECONDS = 6
# Later in an outage it gets one try, of this long. The two together stay under the ten seconds that clients may wait.
_LAST_TRY_SECONDS = 3
_RETRY_SECONDS = 0.1
# A URL may set others. The time to connect is for each host, and two seconds is the least that libpq allows.
_DEFAULTS = {"connect_timeout": "2", "tcp_user_timeout": "15000", "keepalives_idle": "10", "keepalives_interval": "2"}
# The timeouts free the locks of a transaction that we have given up on, or whose server has frozen.
_BEGIN = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL statement_timeout = '{seconds}s';
    SET LOCAL idle_in_transaction_session_timeout = '{seconds}s';
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'
"""
# The second is SQLSTATE 25006, which a server gives once it has become a standby.
_OUTAGES = (
    psycopg.OperationalError,
    psycopg.errors.ReadOnlySqlTransaction,
    psycopg.errors.IdleInTransactionSessionTimeout,
)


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
    """What a store's connections share: where the database is, and whether it is in an outage."""

    def __init__(self, url: str, *, read_only: bool) -> None:
        self.name = describe(url)
        writable = {} if read_only else {"target_session_attrs": "read-write"}
        self.settings: dict[str, Any] = _DEFAULTS | writable | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
        self.down_since: float | None = None
        self.has_opened = False  # until then a failure is neither logged nor waited out: it is likely a wrong URL

    def note_failure(self, began: float, cause: str) -> None:
        if self.down_since is None:
            self.down_since = began
            if self.has_opened:
                log.warning("the database is not answering", cause=cause)

    def note_write(self) -> None:
        """Only a write ends an outage, since a database that cannot commit may still be read."""
        if self.down_since is not None:
            self.down_since = None
            log.info("the database is back")


class _Session:
    """One open connection. `abort` may be called from any thread."""

    def __init__(self, settings: dict[str, Any]) -> None:
        # Nothing is prepared, so that a pooler may stand between.
        self._connection = psycopg.connect(autocommit=True, prepare_threshold=None, **settings)
        self._socket = socket.socket(fileno=socket.dup(self._connection.fileno()))

    def transact(self, work: Callable[[Connection], T], seconds: float) -> T:
        """Closes the connection if anything fails. So `work` returns an answer such as "not found", to keep it."""
        try:
            self._connection.execute(_BEGIN.format(seconds=math.ceil(seconds) + 1))
            result = work(self._connection)
            self._connection.execute("COMMIT")
        except BaseException:
            self.close()
            raise
        return result

    def abort(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._connection.close()
        self._socket.close()


class Transactions:
    """Runs transactions on one connection, in the order of the calls."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._idle: deque[_Session] = deque()  # a thread that was left behind while it connected still adds to this
        self._turn = trio.StrictFIFOLock()
        self._trying = trio.CancelScope()
        self._gave_up_at = -math.inf
        self._final_deadline = math.inf

    async def run(
        self,
        work: Callable[[Connection], T],
        *,
        writes: bool,
        seconds: float = PATIENCE_SECONDS,
        since: float | None = None,
    ) -> T:
        """Do `work`, which must be safe to repeat, and commit it. Raises `StoreError`. It cannot be cancelled.

        Work that has been waiting `since` before an earlier call gave up fails with it, so that waits do not add up.
        """
        since = trio.current_time() if since is None else since
        with trio.CancelScope(shield=True):
            async with self._turn:
                if since < self._gave_up_at:
                    raise Outage(f"{self._database.name} is not answering")
                try:
                    result = await self._keep_trying(work, seconds)
                except Outage:
                    self._gave_up_at = trio.current_time()
                    raise
        if writes:
            self._database.note_write()
        return result

    def give_up_at(self, deadline: float) -> None:
        self._final_deadline = min(deadline, self._final_deadline)
        self._trying.deadline = min(deadline, self._trying.deadline)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    async def _keep_trying(self, work: Callable[[Connection], T], seconds: float) -> T:
        database, began = self._database, trio.current_time()
        patient_until = (began if database.down_since is None else database.down_since) + seconds
        deadline = min(max(patient_until, began + _LAST_TRY_SECONDS), self._final_deadline)
        cause = "it gave no answer in time"
        with trio.CancelScope(deadline=deadline) as self._trying:
            while True:
                was_open = bool(self._idle)
                try:
                    return await self._try(work, seconds)
                except psycopg.Error as error:
                    cause = str(error).strip().split("\n")[0]
                    if not isinstance(error, _OUTAGES):
                        raise StoreError(f"{database.name}: {cause}") from None
                database.note_failure(began, cause)
                if not was_open:  # a connection that died while it lay idle always earns one more try
                    if trio.current_time() >= patient_until or not database.has_opened:
                        break
                    await trio.sleep(_RETRY_SECONDS)
        database.note_failure(began, cause)
        raise Outage(f"{database.name}: {cause}")

    async def _try(self, work: Callable[[Connection], T], seconds: float) -> T:
        if not self._idle:
            await trio.to_thread.run_sync(self._connect, abandon_on_cancel=True)
        await trio.lowlevel.checkpoint_if_cancelled()  # or the session would be lost with no thread to close it
        session = self._idle.pop()
        try:
            result = await trio.to_thread.run_sync(session.transact, work, seconds, abandon_on_cancel=True)
        except trio.Cancelled:
            session.abort()
            raise
        self._idle.append(session)
        return result

    def _connect(self) -> None:
        self._idle.append(_Session(self._database.settings))
