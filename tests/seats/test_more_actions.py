"""The rest of a turn, from a phone."""

import sqlite3

import pytest

from knockback._store import database
from tests.seats.party import ANN, BO, VILLAIN, cast, ok, refused


def test_a_player_delays_and_steps_in_and_readies(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.order(ANN, BO, VILLAIN)
    assert "neither" in refused(ann.send("step_in"), 403)
    ann.do("delay")
    bo.do("ready", text="when he runs")
    assert "too late" in refused(bo.send("delay"), 403)
    ann.do("step_in")
    bo.do("step_in")
    assert (bo.do("move", to=[2.5, 12.5]), party.view["turns"]["current"]) == ("done", ANN)
    assert "no action left" in refused(bo.send("move", to=[2.5, 7.5]), 403)


def test_a_check_is_proposed_given_a_dc_and_rolled_on_the_phone_with_a_hero_point(gather):
    party = gather(characters=cast(ann={"hero_points": 1, "skills": {"stealth": 5}}))
    ann = party.sit(ANN)
    assert ann.do("check", trait="stealth") == "proposed"
    party.approve(action=party.seats[0]["proposal"]["action"] | {"dc": 20})
    ok(ann.answer(face=2))
    assert (ann.question["fails"], ann.screen["seat"]["changed"]) == (True, False)
    ok(ann.answer(face=5, reroll=True))
    assert party.view["log"][-1]["entry"]["headline"] == "Ann checks Stealth: 1 degree of success."
    assert party.sheet(ANN)["hero_points"] == 0


def test_something_else_reaches_only_the_gm_until_it_is_approved(gather):
    party = gather(trust=True)
    assert party.sit(ANN).do("describe", text="I pull the fire alarm") == "proposed"
    assert "alarm" not in party.tv.get("/table").text
    party.approve()
    assert party.tv.screen["view"]["log"][-1]["entry"]["headline"] == "Ann: I pull the fire alarm"


@pytest.mark.parametrize(
    ("sheet", "choices", "why"),
    [
        ({}, {"power_attack": 3}, "takes the Power Attack advantage"),
        ({}, {"all_out": -3}, "takes the Defensive Attack advantage"),
        ({"dodge": 1}, {"all_out": 2}, "at most 1"),
        ({"combat_options": ["power_attack"], "strength": 4}, {"power_attack": 5}, "at most 4"),
    ],
)
def test_a_seat_is_held_to_the_caps_and_the_gm_is_warned(gather, sheet, choices, why):
    party = gather(characters=cast(ann=sheet))
    assert why in refused(party.sit(ANN).send("attack", targets=[VILLAIN], choices=choices), 403)
    done = party.do("attack", attacker=ANN, targets=[{"who": VILLAIN}], choices=choices, seed=1)
    assert why in done["logged"]["entry"]["warnings"][0]


def test_a_seat_takes_the_range_penalty_and_cannot_waive_it(gather):
    blast = {"bonus": 8, "damage": 5, "ranged": True, "strength_based": False}
    party = gather(
        characters=cast(ann={"attacks": [blast]}, villain={"at": [402.5, 2.5]}), trust=True
    )
    ann = party.sit(ANN)
    assert "for the GM" in refused(
        ann.send("attack", targets=[VILLAIN], choices={"range": "short"}), 403
    )
    ann.do("attack", targets=[VILLAIN])
    assert ann.question["bonus"] == 3


def test_a_victorious_seat_has_one_attack_and_one_move(gather):
    party = gather("victorious", trust=True)
    ann = party.sit(ANN)
    party.order(ANN, BO, VILLAIN)
    ann.do("attack", targets=[VILLAIN])
    ok(ann.answer(face=1))
    ann.do("move", to=[2.5, -2.5])
    for again in (ann.send("attack", targets=[VILLAIN]), ann.send("move", to=[2.5, 2.5])):
        assert "no action left" in refused(again, 403)


def test_the_gm_plays_the_controlled(gather):
    party = gather(characters=cast(ann={"conditions": ["controlled"]}))
    assert "GM plays" in refused(party.sit(ANN).send("move", to=[0, 0]), 403)


def test_a_secret_bar_is_a_warning_for_the_gm_and_no_refusal(party):
    party.do("remind", who=ANN, text="vulnerable", shown=False)
    assert party.sit(ANN).do("manoeuvre", name="brace") == "done"
    assert "vulnerable" in party.view["log"][-1]["entry"]["warnings"][0]


def test_a_proposal_ends_when_the_gm_plays_it_by_hand(party):
    party.sit(ANN).do("attack", targets=[VILLAIN])
    party.do("attack", attacker=BO, targets=[{"who": VILLAIN}], seed=1)
    assert party.seats[0]["proposal"]
    party.do("attack", attacker=ANN, targets=[{"who": VILLAIN}], seed=1)
    assert party.seats[0]["proposal"] is None


@pytest.mark.parametrize("trade", [4, 2])
def test_a_player_is_told_when_the_gm_has_changed_a_proposal(party, trade):
    (ann := party.sit(ANN)).do("attack", targets=[VILLAIN], choices={"trade": 4})
    choices = {"trade": trade, "knockback": True, "attack_modifier": -2}
    party.approve(attack=party.seats[0]["proposal"]["action"] | {"choices": choices})
    assert ann.screen["seat"]["changed"] == (trade != 4)


def test_an_approval_applies_once_even_while_the_table_is_busy(party, home, monkeypatch):
    party.sit(ANN).do("describe", text="I shout")
    proposal = party.seats[0]["proposal"]["id"]
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0)
    other = sqlite3.connect(home / "table.sqlite", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    ok(party.gm.post(f"/proposals/{proposal}"))
    other.close()
    assert "has been played" in refused(party.gm.post(f"/proposals/{proposal}"), 404)


def test_a_seats_move_and_a_new_fight_can_be_sent_again(party):
    move = {"action": {"do": "move", "to": [2.5, -2.5]}, "version": 1, "request_id": "a"}
    ann = party.sit(ANN)
    assert [ok(ann.post("/seat/actions", **move))["status"] for _ in range(2)] == ["done"] * 2
    assert party.view["version"] == 2
    new = {"name": "Two", "game": "mm3"}
    ids = [ok(party.gm.post("/fights", **new, request_id="b"))["id"] for _ in range(2)]
    assert ids[0] == ids[1]
    assert "exists already" in refused(party.gm.post("/fights", **new, request_id="c"), 422)


def test_the_seats_go_on_to_the_next_scene(party):
    bo = party.sit(BO)
    ok(party.gm.post("/fights", name="Chase", party="test"))
    assert (bo.screen["view"]["name"], bo.screen["seat"]["hero"]["who"]) == ("Chase", BO)


def test_only_a_seat_with_a_part_in_the_dice_is_told_what_waits(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.do("check", who=ANN, trait="will", target=VILLAIN, rolls={"check": 9}, wait=True)
    ids = [each.screen["seat"]["hero"]["waiting_id"] for each in (ann, bo)]
    assert ids == [party.view["pending"]["id"], None]
    party.do("answer", cancel=True)
    assert ann.screen["seat"]["hero"]["waiting_id"] is None
