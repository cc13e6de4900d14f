"""Tables that released formats wrote, each at a saved fight. Never edit one."""

import shutil

import pytest

from knockback._store import fights_folder
from knockback._store.store import Store
from knockback._store.table_file import TABLE_FORMAT
from tests.saved.test_saved import HERE, as_it_was, drop
from tests.seats.party import Party, Phone, ok
from tests.test_cases import part_of


@pytest.mark.parametrize("version", range(1, TABLE_FORMAT.version + 1))
def test_a_saved_table_keeps_its_seats_their_tokens_and_their_proposals(version, home):
    then = as_it_was(path := HERE / f"format-{version}-table.sqlite")
    hosting = then["hosting"]
    for seat in hosting["seats"]:
        for target in (seat["proposal"] or {}).get("action", {}).get("targets", ()):
            drop(target, "knockdown")
    with Party() as party:
        shutil.copy(
            HERE / "format-2-waiting.knockback",
            fights_folder.path_of(Store.usual(), hosting["shown"]),
        )
        ok(party.gm.post(f"/fights/{hosting['shown']}/actions", action={"do": "end_initiative"}))
        shutil.copy(path, home / "table.sqlite")
        assert part_of(ok(party.gm.get("/hosting")), hosting) == hosting
        for token, who in then["tokens"].items():
            assert Phone(party, token).screen["seat"]["hero"]["who"] == who


def test_a_table_saved_in_mid_hit_still_asks_the_same_phone_for_its_die(home):
    then = as_it_was(path := HERE / "format-1-table-round.sqlite")
    with Party() as party:
        place = fights_folder.path_of(Store.usual(), then["hosting"]["shown"])
        shutil.copy(HERE / "format-2-round.knockback", place)
        shutil.copy(path, home / "table.sqlite")
        seats = {who: Phone(party, token).screen["seat"] for token, who in then["tokens"].items()}
        asked = {
            who: [each["key"] for each in seat["hero"]["questions"]] for who, seat in seats.items()
        }
        assert asked == {1: [], 2: ["toughness"]}
