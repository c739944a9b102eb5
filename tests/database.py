"""A real PostgreSQL of our own, in a temporary directory and on a free port."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.processes import eventually, free_port, is_listening

# PostgreSQL will not run as root.
_OWNER = "postgres" if os.geteuid() == 0 else None


def find_postgres():
    """The folder of the server's programs. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).parent for initdb in found if initdb), None)


def find_pgbouncer():
    return shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


class Postgres:
    """A context manager. With `standby_of`, it is a streaming copy of another."""

    def __init__(self, *, encoding="UTF8", standby_of=None):
        self.port = free_port()
        self._encoding, self._primary = encoding, standby_of
        self._programs = find_postgres()
        self._folder = Path(tempfile.mkdtemp(prefix="eventgame-postgres-"))
        self._numbers = itertools.count(1)

    def _run(self, program, *args, check=True):
        command = [self._programs / program, *map(str, args)]
        subprocess.run(command, user=_OWNER, cwd=self._folder, check=check, capture_output=True, timeout=120)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode, check=False)

    def promote(self):
        self._run("pg_ctl", "promote", "-w", "-D", "data")

    def configure(self, **settings):
        """Change settings of the running server."""
        statements = [f"ALTER SYSTEM SET {name} = '{value}'" for name, value in settings.items()]
        commands = [f"--command={each}" for each in (*statements, "SELECT pg_reload_conf()", "SELECT pg_sleep(0.2)")]
        self._run("psql", *self._address(), "postgres", *commands)

    @contextlib.contextmanager
    def frozen(self):
        """Every process of the server is stopped by SIGSTOP."""
        parent = int((self._folder / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(parent, signal.SIGSTOP)
        processes = [parent, *map(int, subprocess.check_output(["pgrep", "-P", str(parent)]).split())]
        try:
            _signal_all(processes, signal.SIGSTOP)
            yield
        finally:
            _signal_all(processes, signal.SIGCONT)

    @contextlib.contextmanager
    def pooled(self):
        """Yields the port of a PgBouncer in transaction mode, which keeps each connection for a second."""
        port, users, file = free_port(), self._folder / "users.txt", self._folder / "pgbouncer.ini"
        users.write_text('"eventgame" "sesame"\n')
        settings = {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "trust"}
        settings |= {"auth_file": users, "pool_mode": "transaction", "server_lifetime": 1, "default_pool_size": 2}
        lines = ["[databases]", f"* = host=127.0.0.1 port={self.port}", "[pgbouncer]", "server_login_retry = 0"]
        file.write_text("\n".join([*lines, *(f"{name} = {value}" for name, value in settings.items())]))
        with subprocess.Popen([find_pgbouncer(), file], user=_OWNER, stderr=subprocess.DEVNULL) as process:
            try:
                eventually(lambda: is_listening(port))
                yield port
            finally:
                process.kill()

    def new_database(self):
        """The URL of an empty database."""
        name = f"game{next(self._numbers)}"
        self._run("createdb", *self._address(), name)
        return f"postgresql://eventgame:sesame@127.0.0.1:{self.port}/{name}"

    def _address(self):
        return ["-h", "127.0.0.1", "-p", self.port, "-U", "eventgame"]

    def __enter__(self):
        if _OWNER:
            shutil.chown(self._folder, _OWNER)
        if self._primary is None:
            how = ["-U", "eventgame", "-A", "trust", "-E", self._encoding, "--locale=C"]
            self._run("initdb", "-D", "data", *how, "--no-sync")
        else:
            self._run("pg_basebackup", "-D", "data", *self._primary._address(), "-R", "-c", "fast", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)


def _signal_all(processes, number):
    for process in processes:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, number)
