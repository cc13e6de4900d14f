"""Taking a seat, keeping it and losing it."""

import pytest

from knockback._services import seating
from tests.seats.party import ANN, BO, VILLAIN, Phone, cast, ok, refused


def test_one_request_seats_a_player_and_the_tv_sees_the_hero_taken(party):
    ann = party.sit(ANN)
    assert ann.screen["seat"]["hero"]["who"] == ANN
    assert party.tv.screen["seat"] is None
    assert party.tv.screen["lobby"]["heroes"] == [
        {"who": ANN, "name": "Ann", "taken": True},
        {"who": BO, "name": "Bo", "taken": False},
    ]


def test_the_token_comes_as_a_lasting_cookie_that_no_script_can_read(party):
    response = party.tv.post("/seats", who=ANN)
    cookie, *terms = response.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax", "Max-Age=31536000"} <= {*terms}
    assert ok(party.client.get("/table", headers={"cookie": cookie}))["seat"]["hero"]["who"] == ANN


def test_no_seat_is_given_unless_offered_and_those_given_stay(party):
    ann = party.sit(ANN)
    party.host(seats_offered=False)
    assert party.tv.screen["lobby"]["heroes"] == []
    assert "not offering" in refused(party.tv.post("/seats", who=BO), 403)
    assert ann.do("move", to=[12.5, 12.5]) == "done"


def test_a_villain_a_hidden_hero_and_nobody_are_refused_alike(gather):
    party = gather(characters=cast(bo={"hidden": True}))
    assert len({refused(party.tv.post("/seats", who=who), 404) for who in (BO, VILLAIN, 99)}) == 1


def test_a_seat_is_given_once(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    assert "taken" in refused(bo.post("/seats", who=ANN), 403)
    assert [each.screen["seat"]["hero"]["who"] for each in (ann, bo)] == [ANN, BO]


def test_a_phone_that_picks_another_hero_gives_up_the_first(party):
    ann = party.sit(ANN)
    bo = Phone(party, ok(ann.post("/seats", who=BO))["token"])
    assert [each["who"] for each in party.seats] == [bo.screen["seat"]["hero"]["who"]] == [BO]
    refused(ann.get("/table"), 403)


def test_a_full_table_says_its_limit(party, monkeypatch):
    monkeypatch.setattr(seating, "SEAT_LIMIT", 1)
    party.sit(ANN)
    assert "at most 1 " in refused(party.tv.post("/seats", who=BO), 403)


def test_seats_and_a_proposal_survive_a_restart(party):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    party.restart()
    assert ann.screen["seat"]["proposed"]
    party.approve()
    party.restart()
    assert ann.question["key"] == "attack"
    assert ok(ann.answer(face=1))["status"] == "done"


def test_no_seats_token_is_written_down(party, home):
    ann = party.sit(ANN)
    assert ann.token.encode() not in (home / "table.sqlite").read_bytes()


@pytest.mark.parametrize("by", ["the GM", "its player"])
def test_a_freed_seat_has_no_power_and_can_be_taken_again(party, by):
    ann = party.sit(ANN)
    with ann.following() as stream:
        assert stream.next("whole")["seat"]
        ok(
            party.gm.delete(f"/seats/{party.seats[0]['id']}")
            if by == "the GM"
            else ann.delete("/seat")
        )
        stream.until(lambda screen: screen["seat"] is None)
    again = party.sit(ANN)
    assert "Pick a hero again" in refused(ann.preview(targets=[VILLAIN]), 403)
    assert again.do("move", to=[12.5, 12.5]) == "done"


def test_the_gm_sees_who_is_connected(party):
    ann, _ = party.sit(ANN), party.sit(BO)

    def are(*connected):
        return lambda screen: (
            [each["connected"] for each in screen["hosting"]["seats"]] == [*connected]
        )

    with party.gm.following("/fights/test/changes") as gm:
        gm.until(are(False, False))
        with ann.following():
            gm.until(are(True, False))
        gm.until(are(False, False))


def test_a_seat_follows_its_hero_into_the_next_fight_by_name(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.gm.post("/fights", name="next", game="mm3")
    hero, _, villain = cast()
    add = {"do": "add", "characters": [villain | {"name": "Bo"}, hero]}
    ok(party.gm.post("/fights/next/actions", action=add))
    party.host(shown="next")
    assert ann.screen["seat"]["hero"]["who"] == 2
    assert bo.screen["seat"] is None
    assert "not in this fight" in refused(bo.send("move", to=[50, 50]), 403)


def test_a_renamed_hero_keeps_its_seat_though_an_older_seat_has_that_name(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.do("remove", who=ANN)
    party.do("edit", who=BO, changes={"name": "Ann"})
    assert (ann.screen["seat"], bo.screen["seat"]["hero"]["who"]) == (None, BO)


def test_a_hero_who_changes_sides_is_no_longer_the_seats(party):
    ann = party.sit(ANN)
    party.do("edit", who=ANN, changes={"side": "villains"})
    assert ann.screen["seat"] is None
    refused(ann.preview(targets=[BO]), 403)
