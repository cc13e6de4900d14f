"""What holds for every hit, in both games."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import mm3_hits, ruling, seeded_hits, seeds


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
