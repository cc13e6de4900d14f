"""What holds for every hit, in both games."""

from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._contract import read_request
from knockback._games.rulings import card_of
from knockback._games.table import GAMES
from tests.strategies import hits, mm3_hits, ruling, seeded_hits, seeds


@settings(max_examples=60)
@given(seeded_hits)
def test_the_rolls_of_an_answer_reproduce_it(request):
    answer = ruling(request)
    assert ruling(request | {"seed": None, "rolls": answer["rolls"]}) == answer


@settings(max_examples=60)
@given(seeded_hits)
def test_answering_each_need_in_turn_gives_the_same_ruling(request):
    whole, rolls = ruling(request), {}
    while (answer := ruling(request | {"seed": None, "rolls": rolls}))["status"] == "needs":
        needs = answer["needs"]
        assert needs["who"] in needs["prompt"].lower()
        assert needs["dice"] in needs["prompt"]
        rolls[needs["key"]] = whole["rolls"][needs["key"]]
    assert answer == whole
    assert rolls == whole["rolls"]


@settings(max_examples=60)
@given(seeded_hits)
def test_the_target_of_an_answer_can_be_sent_again(request):
    target = ruling(request)["target"]
    miss = {"attack": {"bonus": -100}, "choices": {}, "rolls": {"attack": 2}}
    assert ruling(request | miss | {"target": target})["target"] == target


@settings(max_examples=60)
@given(mm3_hits(), seeds, st.integers(1, 4))
def test_more_mass_never_means_more_distance(request, seed, extra):
    target = request["target"]
    heavier = target | {"mass": target.get("mass", 2) + extra}
    light, heavy = (ruling(request | {"target": each, "seed": seed}) for each in (target, heavier))
    assert heavy["distance_ft"] <= light["distance_ft"]


@settings(max_examples=60)
@given(seeded_hits)
def test_nobody_travels_past_the_distance_or_what_holds(request):
    answer = ruling(request)
    stops = [*(impact["at_ft"] for impact in answer["impacts"]), answer["travelled_ft"]]
    assert stops == sorted(stops)
    assert 0 <= answer["travelled_ft"] <= answer["distance_ft"]
    held = [impact["at_ft"] for impact in answer["impacts"] if not impact["broke"]]
    assert held in ([], [answer["travelled_ft"]])


@settings(max_examples=60)
@given(hits, seeds)
def test_every_step_of_a_card_or_a_ruling_cites_a_rule(request, seed):
    cited = {step.rule for step in card_of(read_request(request)).steps}
    cited |= {step["rule"] for step in ruling(request | {"seed": seed})["steps"]}
    assert cited
    assert cited <= GAMES[request["game"]].narrator.rulebook.keys()
