"""Nobody leaves the roster by accident, and nobody enters it hurt."""

import msgspec
import pytest

from knockback._errors import KnockbackError, NotFoundError, OverrulableError
from knockback._services.roster import forget, from_roster, keep_in_roster
from knockback._store import roster
from knockback._store.store import Store
from tests.fight.table import Table


def keep(name, replaces=None, force=False, **traits):
    keep_in_roster(Store.usual(), [{"game": "mm3", "name": name, **traits}], force, replaces)


def names():
    return [sheet.name for sheet in roster.characters(Store.usual())]


def test_only_a_whole_name_removes_anyone():
    keep("Thug Boss")
    with pytest.raises(NotFoundError, match='Did you mean "Thug Boss"'):
        forget(Store.usual(), "Thug", None)
    assert from_roster(Store.usual(), "Thug", None).name == "Thug Boss"
    assert forget(Store.usual(), "thug boss", None).name == "Thug Boss"
    assert names() == []


@pytest.mark.parametrize("name", ["Doctor Dread", "DOCTOR  DREAD", "Professor Dread"])
def test_an_edit_leaves_one_entry_however_the_name_changes(name):
    keep("Doctor  Dread")
    keep(name, replaces="Doctor  Dread")
    assert names() == [name]


def test_a_rename_onto_someone_else_changes_nothing_unless_forced():
    keep("Moth")
    keep("Wasp")
    with pytest.raises(OverrulableError):
        keep("Wasp", replaces="Moth")
    assert names() == ["Moth", "Wasp"]
    keep("Wasp", replaces="Moth", force=True)
    assert names() == ["Wasp"]


def test_an_edit_of_someone_who_is_gone_takes_nobody_elses_place():
    keep("Thug Boss")
    keep("Goon", replaces="Thug")
    assert names() == ["Goon", "Thug Boss"]
    with pytest.raises(KnockbackError, match="exactly one"):
        keep_in_roster(Store.usual(), [], False, "Goon")


@pytest.mark.parametrize(
    ("game", "fresh", "harm"),
    [("mm3", {"bruises": 0}, {"bruises": 3}), ("victorious", {"hp": 20, "max_hp": 20}, {"hp": 4})],
)
def test_a_character_kept_from_a_fight_is_stored_rested(game, fresh, harm):
    table = Table(game)
    table.add("Moth", at=(2.5, 2.5), hidden=True, **fresh)
    table.edit("Moth", conditions=["prone"], **harm)
    keep_in_roster(Store.usual(), [msgspec.to_builtins(table["Moth"])], False)
    rested = fresh | {"conditions": (), "id": None, "at": None, "hidden": False}
    (kept,) = roster.characters(Store.usual())
    assert {name: getattr(kept, name) for name in rested} == rested


def test_a_character_from_no_fight_is_stored_as_written():
    keep("Moth", bruises=2, hidden=True)
    assert (
        from_roster(Store.usual(), "Moth", None).bruises,
        from_roster(Store.usual(), "Moth", None).hidden,
    ) == (2, True)
