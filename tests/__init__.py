from hypothesis import HealthCheck, settings

# Property tests generate the same examples on every run and on every machine.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
