"""Whatever a fight may grow to can be exported and restored."""

import pytest
from starlette.testclient import TestClient

from knockback._errors import TooLargeError
from knockback._server.app import create_app
from knockback._server.settings import ServerSettings
from knockback._store import fights_folder
from knockback._store.store import Store
from knockback._text.encoding import MEGABYTE
from tests.fight.table import duel
from tests.store.test_files import exported


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(fights_folder, "PICTURES_STOP_AT_MB", 3)
    monkeypatch.setattr(fights_folder, "FIGHT_LIMIT_MB", 4)
    return duel()


def add_picture(filling, megabytes):
    with fights_folder.open_fight(Store.usual(), "test", write=True) as file:
        file.keep_picture(filling * int(megabytes * MEGABYTE))


def test_a_picture_past_the_limit_is_refused_and_play_goes_on(table):
    add_picture(b"a", 2)
    before = fights_folder.path_of(Store.usual(), "test").read_bytes()
    with pytest.raises(TooLargeError, match="3 MB"):
        add_picture(b"b", 1.5)
    assert fights_folder.path_of(Store.usual(), "test").read_bytes() == before
    table.punch()
    assert table["Villain"].at == (52.5, 2.5)


def test_small_steps_stop_at_what_can_still_be_restored(table):
    for filling in (b"a", b"b", b"c", b"d"):
        add_picture(filling, 0.9)
    with pytest.raises(TooLargeError, match="4 MB"):
        add_picture(b"e", 0.9)
    assert fights_folder.restore(Store.usual(), [exported("test")], "again") == "again"


def test_what_could_not_be_restored_is_not_exported(table, monkeypatch):
    add_picture(b"a", 2)
    data = exported("test")
    monkeypatch.setattr(fights_folder, "FIGHT_LIMIT_MB", 1)
    with pytest.raises(TooLargeError, match="Copy its file"):
        exported("test")
    with pytest.raises(TooLargeError, match="1 MB"):
        fights_folder.restore(Store.usual(), [data], "again")


def test_export_and_restore_over_http_leave_only_fights_behind(table, home):
    with TestClient(
        create_app(Store.usual(), ServerSettings(8123)), base_url="http://127.0.0.1:8123/api/v1"
    ) as client:
        data = client.get("/fights/test/export").content
        assert client.get("/fights/nobody/export").status_code == 404
        assert client.post("/restore?name=cut", content=data[:-10]).status_code == 422
        assert client.post("/restore?name=again", content=data).json()["name"] == "again"
    assert [each.suffix for each in (home / "fights").iterdir()] == [".knockback"] * 2
