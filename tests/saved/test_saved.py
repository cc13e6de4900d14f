"""Files that released formats wrote, each beside what it showed then. Never edit one."""

import json
import shutil
from pathlib import Path

import pytest

from knockback import Fight
from knockback._services import fights
from knockback._store import fights_folder
from knockback._store.fight_format import FIGHT_FORMAT
from knockback._store.roster import ROSTER_FORMAT
from knockback._store.store import Store
from tests.test_cases import part_of

HERE = Path(__file__).parent
FIGHTS = sorted(HERE.glob("*.knockback"))


def as_it_was(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


def test_every_format_version_has_its_fixtures():
    for version in range(1, FIGHT_FORMAT.version + 1):
        assert list(HERE.glob(f"format-{version}-*.knockback"))
    for version in range(1, ROSTER_FORMAT.version + 1):
        assert (HERE / f"format-{version}-roster.sqlite").exists()


@pytest.mark.parametrize("arrival", ["left on the shelf", "restored"])
@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_a_saved_fight_opens_whole_with_its_history(path, arrival, cli):
    then = as_it_was(path)
    name = then["name"]
    if arrival == "restored":
        cli("fight restore", path)
    else:
        fights_folder.path_of(Store.usual(), name).parent.mkdir(parents=True)
        shutil.copy(path, fights_folder.path_of(Store.usual(), name))

    def show():
        return json.loads(cli("fight show --json", name).stdout)

    for who, status in then["status"].items():  # a later release may offer more
        assert {*status.pop("manoeuvres")} <= {*show()["status"][who]["manoeuvres"]}
    assert part_of(show(), then) == then
    assert fights.picture(Store.usual(), name, then["map"]["picture"]["id"]).startswith(b"<svg")
    cli("fight amend --roll attack=20 --seed 1", name)
    while show()["can_undo"]:
        cli("fight undo", name)
    assert [each["conditions"] for each in show()["combatants"]] == [[]] * len(then["combatants"])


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


@pytest.mark.parametrize("path", sorted(HERE.glob("format-1-*.knockback")), ids=lambda p: p.stem)
def test_each_undo_gives_what_it_gave_in_the_release_and_redo_comes_back(path, cli):
    """The `.undone.json` has what that release showed after each undo, down to the start."""
    then = as_it_was(path)
    states = json.loads(path.with_suffix(".undone.json").read_text(encoding="utf-8"))
    cli("fight restore", path)
    fight = Fight.open(then["name"])
    for state in states:
        view = fight.do({"do": "undo"}).to_dict()["view"]
        assert part_of(view, state) == state
    assert not fight.view().can_undo
    for _ in states:
        view = fight.do({"do": "redo"}).to_dict()["view"]
    end = {part: then[part] for part in states[0]}
    assert part_of(view, end) == end
