"""What a player does on their turn, and all that they may not."""

import pytest

from tests.seats.party import ANN, BO, VILLAIN, cast, ok, refused

GAMES = pytest.mark.parametrize("game", ["mm3", "victorious"])
CLAP = 1


@GAMES
def test_an_attack_waits_for_the_gms_one_tap_and_then_for_the_players_die(gather, game):
    party = gather(game)
    ann, version = party.sit(ANN), party.view["version"]
    assert ann.do("attack", targets=[VILLAIN]) == "proposed"
    (seat,) = party.seats
    assert seat["proposal"]["action"]["attacker"] == ANN
    assert (party.view["version"], party.view["pending"]) == (version, None)
    assert party.approve() == "waiting"
    assert party.tv.screen["lobby"]["awaited"] == [ANN]
    assert ok(ann.answer(face=1))["status"] == "done"
    assert party.tv.screen["view"]["log"][-1]["entry"]["headline"] == "Ann misses Villain."
    assert not ann.screen["seat"]["proposed"]


@GAMES
def test_a_trusted_attack_needs_no_word_or_die_of_the_gms(gather, game):
    party = gather(game, trust=True)
    ann = party.sit(ANN)
    assert ann.do("attack", targets=[VILLAIN]) == "waiting"
    ok(ann.answer(face=19))
    while ann.questions:
        options = ann.question["options"]
        ok(ann.answer(choice=options[0]["value"]) if options else ann.answer())
    assert party.view["pending"] is None
    assert party.dice[ANN, "attack"]["face"] == 19
    assert VILLAIN in [who for who, _ in party.dice]


@GAMES
def test_every_way_in_the_preview_can_be_sent_and_the_tv_draws_it(gather, game):
    party = gather(game)
    party.do("add_walls", walls=[{"from": [40, -50], "to": [40, 50]}])
    ann = party.sit(ANN)
    for way in ok(ann.preview(targets=[VILLAIN]))["options"]:
        assert ann.do("attack", targets=[VILLAIN], choices=way["choices"]) == "proposed"
        ok(ann.preview(targets=[VILLAIN], choices=way["choices"]))
        arrow, path = party.tv.screen["lobby"]["arrow"], way["prospects"][0]["paths"][-1]
        drawn = {name: path[name] for name in ("start", "end", "distance")}
        assert arrow["label"] == way["label"]
        assert arrow["paths"] == [drawn | {"target": VILLAIN, "is_ordinary": True}]


def test_the_gm_may_change_a_proposal(party):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    changed = party.seats[0]["proposal"]["action"] | {"choices": {"attack_modifier": -5}}
    party.approve(attack=changed)
    assert ann.question["bonus"] == 3


def test_with_real_dice_the_villains_die_is_asked_of_the_gm(party):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    party.approve(real_dice=True)
    ok(ann.answer(face=19))
    assert [each["combatant"] for each in party.view["pending"]["questions"]] == [VILLAIN]
    assert (ann.questions, party.tv.screen["lobby"]["awaited"]) == ([], [])


@pytest.mark.parametrize("how", ["declined", "withdrawn", "sent anew"])
def test_a_proposal_that_the_gm_saw_cannot_be_approved_once_it_is_gone(party, how):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    seen = f"/proposals/{party.seats[0]['proposal']['id']}"
    if how == "sent anew":
        ann.do("attack", targets=[BO])
    else:
        ok(party.gm.delete(seen) if how == "declined" else ann.delete("/seat/proposal"))
        assert party.tv.screen["lobby"]["arrow"] is None
    refused(party.gm.post(seen), 404)
    assert party.view["pending"] is None


@pytest.mark.parametrize("turns", [1, 3], ids=["next turn", "next round"])
def test_a_proposal_lapses_with_its_turn_and_undo_brings_it_back(party, turns):
    ann = party.sit(ANN)
    party.order(ANN, BO, VILLAIN)
    ann.do("attack", targets=[VILLAIN])
    proposal = party.seats[0]["proposal"]["id"]
    for _ in range(turns):
        party.do("next")
    screen = ann.screen
    assert (screen["seat"]["proposed"], screen["lobby"]["arrow"]) == (False, None)
    assert party.seats[0]["proposal"] is None
    assert "turn" in refused(party.gm.post(f"/proposals/{proposal}"), 404)
    for _ in range(turns):
        party.do("undo")
    assert party.approve() == "waiting"


def test_a_proposal_is_not_played_in_another_fight(party):
    party.sit(ANN).do("attack", targets=[VILLAIN])
    proposal = party.seats[0]["proposal"]["id"]
    party.gm.post("/fights", name="diner", example="diner")
    party.host(shown="diner")
    assert "another fight" in refused(party.gm.post(f"/proposals/{proposal}"), 404)


def test_a_player_stands_moves_defends_braces_and_ends_the_turn(gather):
    party = gather(characters=cast(ann={"conditions": ["prone"]}))
    ann, bo = party.sit(ANN), party.sit(BO)
    party.order(ANN, BO, VILLAIN)
    ann.do("manoeuvre", name="stand")
    ann.do("manoeuvre", name="defend")
    ann.do("next")
    bo.do("move", to=[13, 12])
    bo.do("manoeuvre", name="brace")
    assert (party.sheet(ANN)["conditions"], party.sheet(ANN)["defending"]) == ([], True)
    assert (party.sheet(BO)["at"], party.sheet(BO)["brace"]) == ([12.5, 12.5], "plain")
    assert party.view["turns"]["current"] == VILLAIN


def test_a_victorious_player_stands_moves_and_ends_the_turn(gather):
    party = gather("victorious", cast("victorious", ann={"conditions": ["prone"]}))
    ann = party.sit(ANN)
    party.order(ANN, BO, VILLAIN)
    assert "cannot" in refused(ann.send("manoeuvre", name="brace"), 403)
    ann.do("manoeuvre", name="stand")
    ann.do("move", to=[12.5, 12.5])
    ann.do("next")
    assert (party.sheet(ANN)["conditions"], party.sheet(ANN)["at"]) == ([], [12.5, 12.5])
    assert party.view["turns"]["current"] == BO


def test_a_grab_waits_for_the_gm_and_a_held_foe_can_be_thrown(party):
    ann = party.sit(ANN)
    assert ann.do("manoeuvre", name="grab", target=VILLAIN) == "proposed"
    party.approve(real_dice=True)
    assert ann.question["dc"] is None
    ok(ann.answer(face=19))
    party.do("answer", rolls={"grab": 1})
    assert ann.screen["seat"]["hero"]["special_attacks"][0]["label"] == "Throw Villain"
    assert ann.do("attack", special=0, toward=[7.5, 90]) == "proposed"
    (path,) = party.tv.screen["lobby"]["arrow"]["paths"]
    assert path["end"][1] > path["start"][1]


@GAMES
@pytest.mark.parametrize(
    "deed",
    [
        {"do": "attack", "targets": [VILLAIN]},
        {"do": "move", "to": [50, 50]},
        {"do": "manoeuvre", "name": "stand"},
        {"do": "next"},
    ],
    ids=lambda deed: deed["do"],
)
def test_nothing_is_done_out_of_turn(gather, game, deed):
    party = gather(game, trust=True)
    bo = party.sit(BO)
    party.order(ANN, BO, VILLAIN)
    before = party.view
    response = bo.post("/seat/actions", action=deed, version=before["version"])
    assert refused(response, 403) == "It is not your turn."
    assert party.view == before


def test_a_seat_has_no_more_power_than_its_requests_can_say(gather):
    party = gather(trust=True)
    ann, before = party.sit(ANN), party.view
    punch = {"do": "attack", "targets": [VILLAIN]}
    stand = {"do": "manoeuvre", "name": "defend"}
    for action in [
        punch | {"attacker": BO},
        punch | {"seed": 1},
        punch | {"rolls": {"attack": 20}},
        punch | {"targets": [{"who": VILLAIN, "rolls": {"toughness": 1}}]},
        punch | {"own_dice": [VILLAIN]},
        punch | {"tweaks": {"damage": 50}},
        punch | {"one_off": {"damage": 50}},
        punch | {"marks": []},
        stand | {"who": BO},
        stand | {"force": True},
        stand | {"seed": 1},
        {"do": "move", "to": [50, 50], "who": BO},
        {"do": "move", "to": [50, 50], "free": True},
        {"do": "next", "rolls": {"overcome": 20}},
        {"do": "answer", "to": 1, "key": "attack", "seed": 1},
        {"do": "answer", "to": 1, "key": "attack", "roll_rest": True},
        {"do": "answer", "to": 1, "key": "attack", "cancel": True},
        {"do": "edit", "who": ANN, "changes": {"strength": 50}},
        {"do": "amend"},
        {"do": "undo"},
    ]:
        refused(ann.post("/seat/actions", action=action, version=before["version"]), 422)
    for choices in ({"to_hit": "critical"}, {"damage_modifier": 9}, {"hurl": True}):
        assert "for the GM" in refused(ann.send("attack", targets=[VILLAIN], choices=choices), 403)
    assert party.view == before


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ({"do": "attack", "targets": [VILLAIN], "choices": {"trade": 7}}, "at most 6"),
        ({"do": "attack", "targets": [ANN]}, "not the attacker"),
        ({"do": "attack"}, "Say whom"),
        ({"do": "attack", "targets": [VILLAIN], "attack": 5}, "no attack number 5"),
        ({"do": "attack", "special": 0}, "no longer open"),
        ({"do": "attack", "area_at": [7.5, 2.5]}, "no area"),
        ({"do": "attack", "attack": CLAP, "area_at": [9, 2], "choices": {"trade": 7}}, "at most"),
        ({"do": "attack", "attack": CLAP, "area_at": [99, 2], "choices": {"trade": 7}}, "at most"),
        ({"do": "manoeuvre", "name": "grab"}, "Say whom"),
        ({"do": "manoeuvre", "name": "grab", "target": ANN}, "Say whom"),
    ],
)
def test_a_players_own_mistake_is_explained_and_never_reaches_the_gm(party, deed, words):
    response = party.sit(ANN).post("/seat/actions", action=deed, version=party.view["version"])
    assert words in refused(response, 422)
    assert party.seats[0]["proposal"] is None


def test_a_seat_has_only_the_actions_of_one_turn(gather):
    party = gather(trust=True)
    ann = party.sit(ANN)
    party.order(ANN, BO, VILLAIN)
    ann.do("attack", targets=[VILLAIN])
    ok(ann.answer(face=1))
    assert "no action left" in refused(ann.send("attack", targets=[VILLAIN]), 403)
    ann.do("move", to=[12.5, 12.5])
    assert "no action left" in refused(ann.send("move", to=[2.5, 2.5]), 403)


def test_a_hero_who_is_out_does_nothing(party):
    ann = party.sit(ANN)
    party.do("remind", who=ANN, text="incapacitated")
    assert "out of the fight" in refused(ann.send("move", to=[12.5, 12.5]), 403)


def test_an_action_that_is_sent_twice_is_done_once(gather):
    party = gather(trust=True)
    ann = party.sit(ANN)
    message = {"action": {"do": "attack", "targets": [VILLAIN]}, "version": party.view["version"]}
    ok(ann.post("/seat/actions", **message))
    assert "still waiting" in refused(ann.post("/seat/actions", **message), 422)
    ok(ann.answer(face=1))
    assert "has changed" in refused(ann.post("/seat/actions", **message), 409)


def test_an_action_with_no_version_is_told_to_send_one(party):
    response = party.sit(ANN).post("/seat/actions", action={"do": "move", "to": [0, 0]})
    assert "version" in refused(response, 422)


def test_a_free_check_is_not_tried_until_it_works(gather):
    party = gather(characters=cast(ann={"conditions": ["prone"], "acrobatics": 0}))
    ann = party.sit(ANN)
    ann.do("manoeuvre", name="kip_up")
    ok(ann.answer(face=2))
    assert "just rolled" in refused(ann.send("manoeuvre", name="kip_up"), 403)


def test_only_the_player_who_is_up_draws_on_the_tv_or_wipes_it(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.order(ANN, BO, VILLAIN)
    ok(ann.preview(targets=[VILLAIN]))
    ok(bo.preview(targets=[VILLAIN]))
    ok(bo.delete("/seat/proposal"))
    assert party.tv.screen["lobby"]["arrow"]["attacker"] == ANN
    ok(ann.delete("/seat/proposal"))
    assert party.tv.screen["lobby"]["arrow"] is None


def test_no_preview_draws_over_the_hit_that_is_being_rolled(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    ann.do("attack", targets=[VILLAIN])
    party.approve()
    ok(bo.preview(targets=[VILLAIN]))
    assert party.tv.screen["lobby"]["arrow"]["attacker"] == ANN


def test_a_seat_is_offered_only_what_is_left_of_its_turn(party):
    def left():
        hero = ann.screen["seat"]["hero"]
        return hero["may_attack"], hero["may_move"], "defend" in hero["manoeuvres"]

    ann = party.sit(ANN)
    party.order(ANN, BO, VILLAIN)
    assert left() == (True, True, True)
    ann.do("move", to=[2.5, 22.5])
    assert left() == (True, True, True)
    ann.do("move", to=[2.5, 42.5])
    assert left() == (False, False, False)
