"""Tables that released formats wrote, each at a saved fight without turns. Never edit one."""

import shutil

import pytest

from knockback._store import fights_folder
from knockback._store.store import Store
from knockback._store.table_file import TABLE_FORMAT
from tests.saved.test_saved import HERE, as_it_was
from tests.seats.party import Party, Phone, ok
from tests.test_cases import part_of


@pytest.mark.parametrize("version", range(1, TABLE_FORMAT.version + 1))
def test_a_saved_table_keeps_its_seats_their_tokens_and_their_proposals(version, home):
    then = as_it_was(path := HERE / f"format-{version}-table.sqlite")
    hosting = then["hosting"]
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
