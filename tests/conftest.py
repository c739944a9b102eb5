import gc
import importlib.util
import subprocess
import sys

import pytest
import structlog
from hypothesis import HealthCheck, settings

from tests import forks, processes
from tests.database import Postgres, find_postgres
from tests.processes import ROOT, need

# Seeded and untimed, so that a run gives the same result on every machine.
settings.register_profile(
    "eventgame", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("eventgame")


def pytest_collection_finish():
    """What has been imported and collected lasts for the whole run, so no collection of garbage need visit it."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def own_logging(monkeypatch):
    """A command that is run in this process sets up its log, which must not outlast the test."""
    before, configure = structlog.get_config(), structlog.configure
    monkeypatch.setattr(structlog, "configure", lambda **more: configure(**more | {"cache_logger_on_first_use": False}))
    yield
    configure(**before)


@pytest.fixture(scope="session")
def postgres():
    need("PostgreSQL", find_postgres())
    need("psycopg", importlib.util.find_spec("psycopg"))
    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The environment of a Python that has liar's dice."""
    target, example = tmp_path_factory.mktemp("site"), ROOT / "examples" / "liars-dice"
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, example], check=True)
    return {"PYTHONPATH": target}


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """No test reads or writes the seats and ports that the user's own eventgame remembers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session", autouse=True)
def forked_commands():
    if sys.platform != "linux":
        yield
        return
    with forks.Parent() as parent, pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "parent_to_fork", parent)
        yield
