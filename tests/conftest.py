import importlib.util

import pytest
from hypothesis import HealthCheck, settings

from tests.database import Postgres, find_postgres
from tests.processes import need

# Seeded and untimed, so that a run gives the same result on every machine.
settings.register_profile(
    "eventgame", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("eventgame")


@pytest.fixture(scope="session")
def postgres():
    need("PostgreSQL", find_postgres())
    need("psycopg", importlib.util.find_spec("psycopg"))
    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()
