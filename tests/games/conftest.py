import pytest

from knockback._games.registry import GAMES
from tests.games.bumpers.game import Bumpers


@pytest.fixture(autouse=True)
def with_bumpers(monkeypatch):
    """In this process only the library may be used: the doors read the table once, on import."""
    monkeypatch.setitem(GAMES, Bumpers.name, Bumpers())
