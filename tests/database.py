"""A real PostgreSQL of our own, in a temporary directory and on a free port."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.processes import free_port

# PostgreSQL will not run as root.
_OWNER = "postgres" if os.geteuid() == 0 else None


def find_postgres():
    """The folder of the server's programs. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).parent for initdb in found if initdb), None)


class Postgres:
    """A context manager."""

    def __init__(self):
        self.port = free_port()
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

    def new_database(self):
        """The URL of an empty database."""
        name = f"game{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "eventgame", name)
        return f"postgresql://eventgame:sesame@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        if _OWNER:
            shutil.chown(self._folder, _OWNER)
        self._run("initdb", "-D", "data", "-U", "eventgame", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)
