import pytest
from starlette.testclient import TestClient

from knockback._server.app import create_app
from knockback._server.settings import ServerSettings
from knockback._store.store import Store
from tests.seats.conftest import gather, party

__all__ = ["gather", "party"]


@pytest.fixture
def client():
    """The API, in this process: nothing listens on the port."""
    with TestClient(
        create_app(Store.usual(), ServerSettings(8123)), base_url="http://127.0.0.1:8123/api/v1"
    ) as client:
        yield client


@pytest.fixture
def diner(client):
    """The address of a ready-made fight."""
    client.post("/fights", json={"name": "diner", "example": "diner"}).raise_for_status()
    return "/fights/diner"
