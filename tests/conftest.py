import gc

from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.fixtures", "tests.support.browser"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

gc.set_threshold(10_000)  # As the command does.


def pytest_collection_finish():
    gc.freeze()  # The tests and all that they import stay, so no collection need look at them.
