"""A die or a choice that is a player's."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.seats.party import ANN, BO, VILLAIN, cast, ok, refused

CLAP = 1
LUCKY = {"hero_points": 1}


def strike(party, *targets, **more):
    """The villain hits, and the heroes roll their own dice."""
    return party.do(
        "attack",
        attacker=VILLAIN,
        targets=[{"who": who, "rolls": {"attack": 19}} for who in targets],
        **{"wait": True, "seed": 1, "own_dice": [ANN, BO]} | more,
    )


def test_a_phone_says_what_its_die_is_for(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    strike(party, ANN)
    asked = ann.question
    assert asked["title"] == "Villain attacks Ann"
    assert asked["prompt"] == "Ann rolls Toughness against the hit: d20+10 against DC 27"
    assert (asked["dc"], asked["low"], asked["high"], asked["can_reroll"]) == (27, 1, 20, False)
    assert bo.questions == []


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_a_seat_cannot_answer_anothers_die_or_one_not_yet_asked(gather, game):
    party = gather(game)
    ann, bo = party.sit(ANN), party.sit(BO)
    strike(party, ANN)
    asked, before = ann.question, party.view
    refused(bo.answer(asked, face=1), 403)
    for key in ("landing", "attack", f"{VILLAIN}:{asked['key']}", f"Ann:{asked['key']}"):
        refused(ann.answer(asked | {"key": key}, face=20), 403)
    assert party.view == before


def test_a_seat_cannot_answer_the_gms_die_in_its_own_hit(party):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    party.approve(real_dice=True)
    asked = ann.question
    ok(ann.answer(face=19))
    refused(ann.answer(asked | {"key": "toughness"}, face=1), 403)


@pytest.mark.parametrize("face", [0, 21, 10**30])
def test_a_face_that_the_die_does_not_have_is_refused(party, face):
    ann = party.sit(ANN)
    strike(party, ANN)
    assert "1 to 20" in refused(ann.answer(face=face), 422)
    assert ann.question["key"] == "toughness"


def test_a_victorious_player_types_the_damage_and_rolls_the_save(gather):
    party = gather("victorious", trust=True)
    ann, bo = party.sit(ANN), party.sit(BO)
    ann.do("attack", targets=[BO])
    ok(ann.answer(face=19))
    assert "2 to 12" in refused(ann.answer(face=13), 422)
    ok(ann.answer(face=7))
    assert (bo.question["key"], bo.question["dc"]) == ("save", 25)
    assert ok(bo.answer())["status"] == "done"
    assert party.sheet(BO)["hp"] == 33


def test_a_die_that_is_sent_twice_counts_once(party):
    ann = party.sit(ANN)
    strike(party, ANN, choices={"trade": 4})
    asked = ann.question
    assert ok(ann.answer(asked, face=2))["status"] == "waiting"
    for again in ({}, {"face": 20}, {"reroll": True}, {"keep": True}):
        refused(ann.answer(asked, **again), 403)
    party.do("answer", roll_rest=True)
    assert (party.dice[ANN, "toughness"]["face"], party.dice[ANN, "toughness"]["reroll"]) == (
        2,
        None,
    )


def test_a_late_answer_does_not_go_to_the_next_hit(party):
    ann = party.sit(ANN)
    strike(party, ANN)
    old = ann.question
    party.do("answer", cancel=True)
    strike(party, ANN)
    assert ann.question["key"] == old["key"]
    refused(ann.answer(old, face=20), 403)


def test_our_die_is_shown_and_stays_through_a_second_tap_and_a_restart(gather):
    party = gather(characters=cast(ann=LUCKY | {"toughness": -20}))
    ann = party.sit(ANN)
    strike(party, ANN)
    ok(ann.answer())
    shown = ann.question["shown"]
    party.restart()
    for again in ({}, {"face": 20}):
        assert f"shows {shown}" in refused(ann.answer(**again), 403)
    assert party.view["pending"]["questions"][0]["shown"] == shown
    ok(ann.answer(keep=True, face=20))
    assert party.dice[ANN, "toughness"]["face"] == shown
    assert party.sheet(ANN)["hero_points"] == 1


@pytest.mark.parametrize("second", [{"face": 9}, {}], ids=["typed", "ours"])
def test_a_hero_point_is_spent_before_the_die_is_final(gather, second):
    party = gather(characters=cast(ann=LUCKY))
    ann = party.sit(ANN)
    strike(party, ANN)
    assert "first" in refused(ann.answer(reroll=True), 422)
    ok(ann.answer(face=2))
    asked = ann.question
    assert (asked["shown"], asked["fails"], asked["can_reroll"]) == (2, True, True)
    assert party.sheet(ANN)["bruises"] == 0
    assert ok(ann.answer(reroll=True, **second))["status"] == "done"
    die = party.dice[ANN, "toughness"]
    assert die["face"] == 2
    assert die["reroll"] in (second.values() or range(1, 21))
    assert party.sheet(ANN)["hero_points"] == 0
    refused(ann.answer(asked, reroll=True), 403)


def test_a_die_that_is_seen_to_succeed_is_final_at_once(gather):
    party = gather(characters=cast(ann=LUCKY))
    ann = party.sit(ANN)
    strike(party, ANN)
    assert ok(ann.answer(face=19))["status"] == "done"


def test_one_hero_point_is_not_spent_on_two_dice_of_a_hit(gather):
    party = gather(characters=cast(ann=LUCKY), trust=True)
    ann = party.sit(ANN)
    party.do("add", characters=[{"name": "Goon", "at": [-2.5, 2.5], "parry": 30}])
    party.do("edit", who=VILLAIN, changes={"parry": 30})
    ann.do("attack", targets=[VILLAIN, 4])
    first, second = ann.questions
    ok(ann.answer(first, face=2))
    ok(ann.answer(second, face=2))
    ok(ann.answer(second, reroll=True, face=3))
    assert not ann.question["can_reroll"]
    assert "no reroll left" in refused(ann.answer(reroll=True), 403)
    assert ok(ann.answer(keep=True))["status"] == "done"


def test_the_knockdown_is_the_attacking_players_choice(party):
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    party.approve(real_dice=True)
    ok(ann.answer(face=19))
    party.do("answer", rolls={"toughness": 10})
    values = [each["value"] for each in ann.question["options"]]
    assert "always" in refused(ann.answer(choice="maybe"), 422)
    assert "always" in refused(ann.answer(face=20), 422)
    assert ok(ann.answer(choice=values[0]))["status"] == "done"
    assert party.sheet(VILLAIN)["conditions"] == ["prone"]


def test_several_players_answer_an_area_at_once(gather):
    others = [
        {"name": name, "side": "heroes", "hero_points": 0, "at": [x, -2.5]}
        for name, x in (("Cy", 2.5), ("Di", 7.5))
    ]
    party = gather(characters=[*cast(), *others])
    phones = {who: party.sit(who) for who in (ANN, BO, 4, 5)}
    strike(party, attack=CLAP, area_at=[7.5, 2.5], own_dice=[*phones], choices={"knockback": False})
    assert sorted(party.tv.screen["lobby"]["awaited"]) == [*phones]
    for key in ("dodge", "toughness"):
        asked = {who: phone.question for who, phone in phones.items()}

        def answer(who, asked=asked):
            return ok(phones[who].answer(asked[who], face=10 + who))["status"]

        with ThreadPoolExecutor(len(phones)) as pool:
            statuses = sorted(pool.map(answer, phones))
        assert {each["key"] for each in asked.values()} == {f"{who}:{key}" for who in phones}
    assert statuses == ["done", "waiting", "waiting", "waiting"]
    assert {(who, die["face"]) for (who, _), die in party.dice.items()} == {
        (who, 10 + who) for who in phones
    }


def test_the_gm_can_answer_for_anyone_and_a_shown_die_stands(gather):
    party = gather(characters=cast(ann=LUCKY))
    ann, _ = party.sit(ANN), party.sit(BO)
    strike(party, ANN, BO)
    ok(ann.answer(face=2))
    party.do("answer", rolls={"Bo:toughness": 18}, roll_rest=True)
    assert [party.dice[who, "toughness"]["face"] for who in (ANN, BO)] == [2, 18]
    assert ann.questions == []


def test_a_players_die_at_the_end_of_a_turn_is_asked_of_the_phone(party):
    ann = party.sit(ANN)
    cause = {
        "cause": "affliction",
        "by": None,
        "conditions": ["hindered"],
        "degree": 1,
        "rank": 5,
    }
    party.do("edit", who=ANN, changes={"conditions": ["hindered"], "effects": [cause]})
    party.order(ANN, BO, VILLAIN)
    assert ann.do("next") == "waiting"
    assert ok(ann.answer(face=20))["status"] == "done"
    assert (party.sheet(ANN)["conditions"], party.view["turns"]["current"]) == ([], BO)


@pytest.mark.parametrize("targets", [(ANN,), (BO, ANN)])
def test_a_seat_is_told_what_its_die_and_its_reroll_showed(gather, targets):
    party = gather(characters=cast(ann=LUCKY))
    ann, bo = party.sit(ANN), party.sit(BO)
    strike(party, *targets)
    assert ok(ann.answer(face=1))["rolled"] == [1]
    told = {ANN: ok(ann.answer(reroll=True))["rolled"]}
    if BO in targets:
        told[BO] = ok(bo.answer())["rolled"]
    if party.view["pending"]:
        party.do("answer", roll_rest=True)
    dice = {who: party.dice[who, "toughness"] for who in targets}
    assert told == {
        who: [face for face in (die["face"], die["reroll"]) if face] for who, die in dice.items()
    }


def test_only_the_seat_whose_turn_it_is_is_told_that_dice_are_awaited(party):
    ann, bo = party.sit(ANN), party.sit(BO)
    party.order(ANN, BO, VILLAIN)
    assert not ann.screen["seat"]["hero"]["waits"]
    ann.do("attack", targets=[VILLAIN])
    party.approve(real_dice=True)
    assert [each.screen["seat"]["hero"]["waits"] for each in (ann, bo)] == [True, False]
