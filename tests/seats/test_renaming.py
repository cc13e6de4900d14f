"""Renaming and duplicating a fight that is on the table."""

import pytest

from tests.seats.party import ANN, VILLAIN, Party, ok, refused


def names(party):
    return sorted(each["name"] for each in ok(party.gm.get("/fights")))


@pytest.mark.parametrize("name", ["Big night", "TEST"])
def test_a_renamed_fight_stays_on_the_table_with_its_seats(name):
    with Party() as party:
        phone, before = party.sit(ANN), party.view
        assert ok(party.gm.post("/fights/test/rename", name=f" {name} ")) == before | {"name": name}
        assert names(party) == [name]
        screen = phone.screen
        assert (screen["view"]["name"], screen["seat"]["hero"]["who"]) == (name, ANN)


def test_a_duplicate_is_made_once_and_goes_its_own_way():
    with Party() as party:
        before = party.view
        for _ in range(2):
            copy = ok(party.gm.post("/fights/test/duplicate", name="copy", request_id="once"))
        assert copy["id"] != before["id"]
        assert copy == before | {"name": "copy", "id": copy["id"]}
        ok(party.gm.post("/fights/copy/actions", action={"do": "remove", "who": VILLAIN}))
        assert party.view == before
        assert ok(party.gm.get("/latest")) == {"name": "test"}


@pytest.mark.parametrize("deed", ["rename", "duplicate"])
@pytest.mark.parametrize(("name", "why"), [("Other", "exists already"), ("a/b", "slash")])
def test_a_name_that_cannot_be_had_changes_nothing(deed, name, why):
    with Party() as party:
        ok(party.gm.post("/fights", name="other", game="mm3"))
        assert why in refused(party.gm.post(f"/fights/test/{deed}", name=name), 422)
        assert names(party) == ["other", "test"]
