import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings

from app.main import create_app

# Seeded and without deadlines: the same examples on every machine, however slow.
settings.register_profile(
    "cyclescope",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cyclescope")


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app()) as client:
        yield client
