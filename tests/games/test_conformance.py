"""What every game must do. A new game adds its hits to `situations.py`."""

from random import Random

import pytest
from hypothesis import given, settings

import knockback
from knockback._contract import read_request
from knockback._games.registry import GAMES
from knockback._games.rulings import card_of
from tests.brute_force import assert_equals_brute_force, end_of
from tests.games.situations import SITUATIONS
from tests.strategies import ruling, seeds

EXAMPLES = 25


@pytest.fixture(params=SITUATIONS, ids=" ".join)
def for_all(request):
    """Run a check on random hits of one situation, each with a seeded ruling."""
    game, rule = request.param

    def run(check):
        cited = set()

        @settings(max_examples=EXAMPLES)
        @given(SITUATIONS[game, rule], seeds)
        def each(hit, seed):
            answer = ruling(hit | {"seed": seed})
            cited.update(step["rule"] for step in answer["steps"])
            check(hit, answer)

        each()
        assert rule in cited, "these hits do not call on the rule that they stand for"

    return run


def test_every_game_has_its_situations():
    assert {game for game, _ in SITUATIONS} == GAMES.keys()


def played_wildly(hit, random):
    """The dice that one playing asks for. They often show their least or their most."""
    rolls = {}
    while need := ruling(hit | {"rolls": rolls}).get("needs"):
        low, high = need["low"], need["high"]
        rolls[need["key"]] = random.choice([low, high, random.randint(low, high)])
        yield need


def test_the_odds_are_those_of_the_rulings(for_all):
    def check(hit, answer):
        game = hit["game"]
        possible = {end_of(end, game) for end in knockback.odds(hit).outcomes}
        assert end_of(answer | answer["target"], game) in possible
        played = list(answer["rolls"].items())
        for index, (free, _) in enumerate(played):
            assert_equals_brute_force(hit | {"rolls": dict(played[:index])}, free)

    for_all(check)


def test_the_card_lists_the_dice_that_rulings_ask_for_and_no_other(for_all):
    def check(hit, answer):
        card, random, asked = card_of(read_request(hit)), Random(0), set(answer["rolls"])
        for attempt in range(2000):
            asked |= {need["key"] for need in played_wildly(hit, random)}
            if attempt >= 5 and asked >= set(card.asks):
                break
        assert asked == set(card.asks)
        if dc := ruling(hit).get("needs", {}).get("dc"):
            assert str(dc) in " ".join(step.text for step in card.steps)
        assert {step.rule for step in card.steps} <= GAMES[hit["game"]].narrator.rulebook.keys()

    for_all(check)


def test_the_card_asks_the_incapacitated_for_no_die():
    target = {"conditions": ["incapacitated"], "acrobatics": 5}
    hit = {"game": "mm3", "attacker": {"strength": 12}, "attack": {"bonus": 5}, "target": target}
    hit |= {"choices": {"trade": 6}, "obstacles": [{"at_ft": 10, "toughness": 8}]}
    card = card_of(read_request(hit))
    assert card.asks == ["attack"]
    assert not any("Tumble" in step.text or "Toughness against" in step.text for step in card.steps)


def test_an_answers_rolls_replay_it_at_once_or_one_by_one(for_all):
    def check(hit, answer):
        assert ruling(hit | {"rolls": answer["rolls"]}) == answer
        rolls = {}
        while need := ruling(hit | {"rolls": rolls}).get("needs"):
            assert need["dice"] in need["prompt"]
            assert need["who"] == "gm" or need["who"] in need["prompt"].lower()
            rolls[need["key"]] = answer["rolls"][need["key"]]
        assert rolls == answer["rolls"]

    for_all(check)


def test_a_fight_rules_as_a_single_ruling_does_and_undo_restores_it(for_all):
    def check(hit, answer):
        fight, scene = knockback.Fight(hit["game"]), hit.get("scene", {})
        fight.do({"do": "settings", "options": hit.get("options", {})})
        cast = [
            hit.get("attacker", {}) | {"name": "Ada", "at": scene.get("attacker_at")},
            hit["target"] | {"name": "Bo", "at": scene.get("target_at")},
            hit.get("catcher", {}) | {"name": "Cy"},
        ]
        fight.do({"do": "add", "characters": cast})
        # A fight takes a flyer at any altitude to be airborne, so rule on the sheet as it keeps it.
        before = state_of(fight)
        hit = hit | {"target": before["combatants"][1]}
        if scene:
            fight.do({"do": "add_walls", "walls": scene["walls"]})
            before = state_of(fight)
            hit["scene"] = scene | {"walls": before["map"]["walls"], "creatures": []}
        answer = ruling(hit | {"rolls": {}, "seed": 1})
        target = {"who": "Bo", "rolls": answer["rolls"]}
        target |= {part: hit[part] for part in ("obstacles", "ground") if part in hit}
        target |= {"catcher": "Cy"} if "catcher" in hit else {}
        attack = {"attacker": "Ada", "one_off": hit["attack"], "choices": hit.get("choices", {})}
        reply = fight.do({"do": "attack", **attack, "targets": [target], "seed": 2}).to_dict()
        (blow,), after = reply["logged"]["entry"]["blows"], state_of(fight)
        assert (blow["hit"], blow["travelled_ft"]) == (answer["hit"], answer["travelled_ft"])
        unkept = dict.fromkeys(("at", "effects", "max_hp"))
        assert after["combatants"][1] | unkept == answer["target"] | unkept
        fight.do({"do": "undo"})
        assert state_of(fight) == before
        fight.do({"do": "redo"})
        assert state_of(fight) == after

    for_all(check)


def state_of(fight):
    view = fight.view().to_dict()
    return {part: view[part] for part in ("combatants", "status", "map", "turns", "options")}


def test_an_answer_is_sound(for_all):
    def check(hit, answer):
        stops = [*(impact["at_ft"] for impact in answer["impacts"]), answer["travelled_ft"]]
        assert stops == sorted(stops)
        assert 0 <= answer["travelled_ft"] <= answer["distance_ft"]
        held = [impact["at_ft"] for impact in answer["impacts"] if not impact["broke"]]
        assert held in ([], [answer["travelled_ft"]])
        assert answer["target"]["altitude_ft"] >= 0
        if answer["fall"]:
            assert answer["target"]["altitude_ft"] == 0
            assert answer["posture"] != "airborne"
        rules = GAMES[hit["game"]].narrator.rulebook
        assert {step["rule"] for step in answer["steps"]} <= rules.keys()
        assert ruling(hit | {"target": answer["target"], "seed": 1})["status"] == "resolved"

    for_all(check)
