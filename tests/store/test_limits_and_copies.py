"""How much a store holds, and the second roster that a sync leaves."""

import shutil

import pytest

import knockback
from knockback._errors import KnockbackError
from knockback._services import backups, fights
from knockback._services.roster import in_roster, keep_in_roster
from knockback._store import fights_folder, roster
from knockback._store.store import Store


def keep(store, **strengths):
    sheets = [{"game": "mm3", "name": name, "strength": each} for name, each in strengths.items()]
    keep_in_roster(store, sheets, force=True)


def strengths(store):
    return {each.name: each.strength for each in in_roster(store)}


@pytest.mark.parametrize(
    "name",
    [
        "roster (conflicted copy 2026-03-01).sqlite",
        "roster.sync-conflict-20260301-101500-ABCDEFG.sqlite",
        "roster-LAPTOP.sqlite",
        "roster 2.sqlite",
    ],
)
def test_a_conflicted_roster_is_offered_then_added_and_kept(tmp_path, name):
    here, there = Store(tmp_path / "here"), Store(tmp_path / "there")
    keep(here, Annie=8, Baron=3)
    keep(there, Annie=9, Baron=3, Thug=2)
    shutil.copy(there.folder / "roster.sqlite", here.folder / name)
    assert backups.roster_copies(here) == [name]
    assert strengths(here) == {"Annie": 8, "Baron": 3}

    taken = backups.take_in_roster_copies(here)

    assert (taken.already_here, taken.problems) == (1, [])
    assert strengths(here) == {"Annie": 8, "Annie (copy)": 9, "Baron": 3, "Thug": 2}
    assert backups.roster_copies(here) == []
    assert (here.folder / f"{name}.taken-in-1").exists()


def test_a_damaged_copy_is_named_and_left(tmp_path):
    keep(store := Store(tmp_path), Annie=8)
    (tmp_path / "roster 2.sqlite").write_bytes(b"half of a file")
    (problem,) = backups.take_in_roster_copies(store).problems
    assert problem.startswith("roster 2.sqlite: It is damaged")
    assert backups.roster_copies(store) == ["roster 2.sqlite"]


def test_a_full_roster_takes_no_more_but_can_be_edited(tmp_path, monkeypatch):
    keep(store := Store(tmp_path), Annie=8, Baron=3, Thug=2)
    monkeypatch.setattr(roster, "CHARACTER_LIMIT", 2)
    with pytest.raises(KnockbackError, match="at most 2 characters"):
        keep(store, Annie=1, Mayor=1)
    keep(store, Thug=4)
    assert strengths(store) == {"Annie": 8, "Baron": 3, "Thug": 4}


def test_a_full_folder_takes_no_more_fights(tmp_path, monkeypatch):
    monkeypatch.setattr(fights_folder, "FIGHT_COUNT_LIMIT", 1)
    fights.new_fight(store := Store(tmp_path), "One", "mm3", None)
    with pytest.raises(KnockbackError, match="At most 1 fights"):
        fights.new_fight(store, "Two", "mm3", None)


def test_a_seed_has_one_limit_at_every_door():
    fight = knockback.Fight("mm3")
    sheet = {"game": "mm3", "attacks": [{"name": "Punch", "bonus": 5}]}
    fight.do({"do": "add", "characters": [sheet]})
    for door in (
        lambda seed: fight.do({"do": "initiative", "seed": seed}),
        lambda seed: knockback.duel(sheet, sheet, fights=2, seed=seed).to_dict(),
    ):
        with pytest.raises(KnockbackError, match="at most 1,000 digits"):
            door(10**1000)
        assert door(10**1000 - 1)
