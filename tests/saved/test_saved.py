"""Files that released formats wrote, each beside what it showed then. Never edit one."""

import json
import shutil
from pathlib import Path

import pytest

from knockback import Fight
from knockback._services import fights
from knockback._services.portraits import roster_portrait
from knockback._store import fights_folder
from knockback._store.fight_format import FIGHT_FORMAT
from knockback._store.roster import ROSTER_FORMAT
from knockback._store.store import Store
from tests.test_cases import part_of

HERE = Path(__file__).parent
FIGHTS = sorted(HERE.glob("*.knockback"))
UNDONE = [path for path in FIGHTS if path.with_suffix(".undone.json").exists()]


def as_it_was(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


def in_todays_terms(view):
    """What an earlier release showed, less its second copies and what today's rules work out."""
    view = json.loads(json.dumps(view))
    for logged in view.get("log", ()):
        without_copies(logged["entry"])
    for each in view.get("amendable", ()):
        for target in each["action"].get("targets", ()):
            drop(target, "knockdown")
    for status in view.get("status", {}).values():
        drop(status, "manoeuvres", "targeted", "counters", "move_ft")
        for chip in status.get("chips", ()):
            drop(chip, "clear")
    for sheet in view["combatants"]:
        drop(sheet, "lingering")  # these, and reminders that imposed a condition, are effects
        if reminders := sheet.get("reminders"):
            sheet["reminders"] = [each for each in reminders if not each.pop("imposes", False)]
    turns = drop(view["turns"], "fading")
    if isinstance(spent := turns.get("spent"), list):
        turns["spent"] = {str(turns["current"]): spent} if spent else {}
    return view


def without_copies(entry):
    blows = drop(entry, "public").get("blows", ())
    if len(blows) > 1 and "headline" in blows[0]:
        entry["headline"] = "\n".join(blow["headline"] for blow in blows)
    for blow in blows:
        drop(blow, "headline", "knockdown", "rolls", "rerolls")


def drop(fields, *names):
    for name in names:
        fields.pop(name, None)
    return fields


def test_every_format_version_has_its_fixtures():
    for version in range(1, FIGHT_FORMAT.version + 1):
        assert list(HERE.glob(f"format-{version}-*.knockback"))
    for version in range(1, ROSTER_FORMAT.version + 1):
        assert (HERE / f"format-{version}-roster.sqlite").exists()


@pytest.mark.parametrize("arrival", ["left on the shelf", "restored"])
@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_a_saved_fight_opens_whole_with_its_history(path, arrival, cli):
    then = in_todays_terms(as_it_was(path))
    name = then["name"]
    if arrival == "restored":
        cli("fight restore", path)
    else:
        fights_folder.path_of(Store.usual(), name).parent.mkdir(parents=True)
        shutil.copy(path, fights_folder.path_of(Store.usual(), name))

    def show():
        return json.loads(cli("fight show --json", name).stdout)

    assert part_of(show(), then) == then
    assert fights.picture(Store.usual(), name, then["map"]["picture"]["id"]).startswith(b"<svg")
    if not then["name"].endswith("mid-round"):  # it has a test of its own
        cli("fight amend --roll attack=20 --seed 1", name)
    while show()["can_undo"]:
        cli("fight undo", name)
    assert {(*each["conditions"],) for each in show()["combatants"]} == {()}


def test_the_place_of_a_fights_file_is_part_of_the_format(home):
    assert (
        fights_folder.path_of(Store.usual(), "Diner, week one")
        == home / "fights/diner-week-one-69e0b0de06.knockback"
    )


@pytest.mark.parametrize("path", sorted(HERE.glob("*-roster.sqlite")), ids=lambda path: path.stem)
def test_a_saved_roster_opens_whole(path, home, cli):
    home.mkdir()
    shutil.copy(path, home / "roster.sqlite")
    then = as_it_was(path)
    assert part_of(json.loads(cli("roster list --json").stdout), then) == then


@pytest.mark.parametrize("path", UNDONE, ids=lambda path: path.stem)
def test_each_undo_gives_what_it_gave_in_the_release_and_redo_comes_back(path, cli):
    """The `.undone.json` has what that release showed after each undo, down to the start."""
    then = in_todays_terms(as_it_was(path))
    undone = json.loads(path.with_suffix(".undone.json").read_text(encoding="utf-8"))
    states = [*map(in_todays_terms, undone)]
    cli("fight restore", path)
    fight = Fight.open(then["name"])
    if then.get("pending"):
        fight.do({"do": "answer", "cancel": True})
    for state in states:
        view = fight.do({"do": "undo"}).to_dict()["view"]
        assert part_of(view, state) == state
    assert not fight.view().can_undo
    for _ in states:
        view = fight.do({"do": "redo"}).to_dict()["view"]
    end = {part: then[part] for part in states[0]}
    assert part_of(view, end) == end


def test_a_fight_saved_amid_an_affliction_a_hold_and_a_waiting_hit_plays_on(cli):
    cli("fight restore", HERE / "format-2-round.knockback")
    fight = Fight.open("Diner, mid-round")

    def causes(who):
        sheet = fight.view().combatants[who - 1]
        return {(each.cause, each.by, *each.conditions) for each in sheet.effects}

    assert causes(1) == {("held", 3, "restrained"), ("word", None, "vulnerable")}
    assert causes(4) == {("affliction", 2, "dazed")}
    assert fight.do({"do": "answer", "rolls": {"toughness": 20}}).status == "done"
    fight.do({"do": "next"})
    assert "dazed" not in fight.view().combatants[2].conditions
    asked = fight.do({"do": "next"}).to_dict()["needs"]
    assert (asked["dc"], "Will" in asked["prompt"]) == (18, True)
    fight.do({"do": "next", "rolls": {asked["key"]: 20}})
    assert causes(4) == set()
    while fight.view().turns.current != 2:
        fight.do({"do": "next", "seed": 1})
    assert causes(1) == {("held", 3, "restrained")}
    while fight.view().can_undo:
        fight.do({"do": "undo"})
    assert [each.effects for each in fight.view().combatants] == [()] * 10


def test_a_saved_backup_of_everything_restores_with_its_portraits(cli):
    cli("backup restore", HERE / "format-1-all.knockback-backup")
    assert [each.name for each in Fight.open("test").view().combatants] == ["Ann", "Bo", "Villain"]
    then = as_it_was(HERE / "format-2-roster.sqlite")
    assert part_of(json.loads(cli("roster list --json").stdout), then) == then
    assert roster_portrait(Store.usual(), then["characters"][0]["portrait"]).startswith(b"\x89PNG")
