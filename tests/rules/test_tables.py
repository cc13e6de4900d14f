"""M40, at the joints of each table."""

import pytest

from knockback import KnockbackError
from knockback._games.mm3.measures import distance_of_rank, half, mass_of_weight
from knockback._space.materials import material_toughness

MILE = 5280


def test_half_rounds_up_and_is_at_least_1():
    assert [half(rank) for rank in (-5, 0, 1, 2, 3, 5, 12)] == [1, 1, 1, 1, 2, 3, 6]


def test_distance_ranks():
    feet = {-1: 15, 3: 250, 6: 1800, 7: MILE / 2, 13: 30 * MILE, 25: 125_000 * MILE}
    feet |= {30: 4_000_000 * MILE, 32: 16_000_000 * MILE}
    assert {rank: distance_of_rank(rank) for rank in feet} == feet


def test_a_weight_between_two_ranks_takes_the_higher():
    ranks = {"1lb": -5, "200lb": 2, "201 lbs": 3, "3,200 lb": 6, "3 tons": 7, "6001lb": 8}
    ranks |= {"24kg": 0, "25kg": 1, "90KG": 2, "3.2t": 7, "3.3t": 8, "25000000 tons": 30}
    assert {weight: mass_of_weight(weight) for weight in ranks} == ranks


@pytest.mark.parametrize("weight", ["heavy", "0lb", "-5kg", "12 furlongs", "25000001 tons"])
def test_what_is_no_weight_is_quoted_back(weight):
    with pytest.raises(KnockbackError, match=weight):
        mass_of_weight(weight)


def test_only_whole_doublings_and_halvings_count():
    stone = {1: 5, 1.9: 5, 2: 6, 12: 8, 16: 9, 0.75: 5, 0.5: 4, 0.3: 4, 0.25: 3, 0.001: 0}
    assert {inches: material_toughness("stone", inches) for inches in stone} == stone


def test_materials_in_any_case():
    ranks = {"Paper": 0, "GLASS": 1, "brick": 5, "Reinforced Concrete": 8, "super-alloy": 20}
    assert {name: material_toughness(name, 1) for name in ranks} == ranks
