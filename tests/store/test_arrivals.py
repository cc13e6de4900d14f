"""Files that people copy or sync into the folder of fights."""

import os
import shutil

import pytest

from knockback._errors import KnockbackError, StorageError
from knockback._services.fights import view
from knockback._store import fights_folder
from knockback._store.fights_folder import listings, path_of
from knockback._store.store import Store
from tests.fight.table import Table
from tests.store.test_files import sql


@pytest.fixture
def harbour():
    Table(name="Harbour", example="diner")
    return path_of(Store.usual(), "Harbour")


def names():
    return sorted(each.name for each in listings(Store.usual()))


def test_a_file_under_any_name_opens_by_its_fights_name(harbour):
    harbour.rename(harbour.with_name("from the laptop.knockback"))
    assert view(Store.usual(), "harbour").name == "Harbour"


def test_a_new_fight_cannot_take_the_name_of_one_that_was_copied_in(harbour):
    harbour.rename(harbour.with_name("a.knockback"))
    with pytest.raises(KnockbackError, match="exists already"):
        Table(name="Harbour")


def test_each_conflicted_copy_is_stored_under_a_name_of_its_own(harbour):
    original = harbour.read_bytes()
    for number in (1, 2):
        shutil.copy(harbour, harbour.with_stem(f"{harbour.stem} (conflicted copy {number})"))
    assert names() == ["Harbour", "Harbour (copy 2)", "Harbour (copy)"]
    assert [view(Store.usual(), name).name for name in names()] == names()
    fights_folder.delete(Store.usual(), "Harbour (copy)")
    assert names() == ["Harbour", "Harbour (copy 2)"]
    assert harbour.read_bytes() == original


def test_a_link_to_a_fight_is_that_fight(harbour):
    harbour.with_name("link.knockback").hardlink_to(harbour)
    assert names() == [view(Store.usual(), "Harbour").name] == ["Harbour"]


@pytest.mark.parametrize(
    ("stored", "listed"), [("a/b", "a-b"), ("..", "Fight"), ("x" * 300, "x" * 200)]
)
def test_a_name_that_no_address_could_hold_is_mended(harbour, stored, listed):
    sql(harbour, f"UPDATE fight SET name = '{stored}'")
    assert names() == [view(Store.usual(), listed).name] == [listed]


def test_every_damaged_file_is_explained_and_deleted_by_its_listed_name(harbour):
    Table(name="Diner, week one")
    path_of(Store.usual(), "Diner, week one").write_bytes(b"Dear diary")
    for stem in ("Harbour", "harbour-1", "a\x1b", "a b", "a  b", "._Harbour"):
        harbour.with_stem(stem).write_bytes(b"Dear diary")
    damaged = [each.name for each in listings(Store.usual()) if each.problem]
    assert len(damaged) == 6
    for name in reversed(damaged):
        with pytest.raises(StorageError, match="damaged"):
            view(Store.usual(), name)
        fights_folder.delete(Store.usual(), name)
    assert names() == [view(Store.usual(), "Harbour").name]


@pytest.mark.parametrize("stem", [None, "copied"], ids=["in its place", "under another name"])
@pytest.mark.parametrize(
    "stop",
    [
        lambda data: data[:-100],
        lambda data: data[:-50_000],
        lambda data: data[:-50_000] + bytes(50_000),
    ],
    ids=["last page", "cut short", "room made first"],
)
def test_a_half_copied_file_is_refused_until_the_rest_arrives(harbour, stem, stop):
    with fights_folder.open_fight(Store.usual(), "Harbour", write=True) as file:
        file.keep_picture(b"picture" * 20_000)  # which no view reads
    whole = harbour.read_bytes()
    harbour.unlink()
    path = harbour.with_stem(stem or harbour.stem)
    path.write_bytes(stop(whole))
    with pytest.raises(StorageError, match="partly copied"):
        view(Store.usual(), *names())
    assert path.read_bytes() == stop(whole)
    path.write_bytes(whole)
    assert view(Store.usual(), "Harbour").name == "Harbour"


def test_abandoned_drafts_are_swept_and_live_ones_are_not(harbour):
    for name in ("dead", "live"):
        (folder := harbour.with_name(f".draft-{name}")).mkdir()
        (folder / "fight").touch()
        os.utime(folder, (0, 0))
    os.utime(harbour.with_name(".draft-dead") / "fight", (0, 0))
    listings(Store.usual())
    assert [each.name for each in harbour.parent.glob(".*")] == [".draft-live"]
