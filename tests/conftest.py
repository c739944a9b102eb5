from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run gives the same result on every machine.
settings.register_profile(
    "eventgame", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("eventgame")
