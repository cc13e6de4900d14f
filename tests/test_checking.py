"""The words for a fault that msgspec has found."""

import pytest

from knockback import KnockbackError, resolve
from tests.strategies import request_of, rows


def fault(request):
    with pytest.raises(KnockbackError) as caught:
        resolve(request)
    return caught.value.to_dict()["error"]


# fmt: off
FAULTS = {
    "a range": (
        {"target.bruises": -3}, "target.bruises", "must be a whole number from 0 to 100, not -3."),
    "an entry of a mapping": (
        {"rolls": {"toughness": 3, "landing": "x"}}, "rolls.landing", 'not "x".'),
    "the second of a pair": (
        {"scene": {"attacker_at": [0, None], "target_at": [5, 0]}}, "scene.attacker_at[1]",
        "is empty. Give a number from -1,000,000 to 1,000,000."),
    "a missing field": ({"obstacles": [{}]}, "obstacles[0].at_ft", "is missing. Give a number"),
    "the other game": ({"game": "victorious", "target.hp": []}, "target.hp", "not an empty list."),
    "after a whole number with a point": (
        {"target.mass": 3.0, "target.name": 5}, "target.name", "200 characters, not 5."),
    "a limit too large to say": (
        {"obstacles": [{"at_ft": -1}]}, "obstacles[0].at_ft", "a number from 0 up, not -1."),
    "past that limit": (
        {"obstacles": [{"at_ft": 1e16}]}, "obstacles[0].at_ft", "That has too many digits."),
    "a seed past its limit": ({"seed": 10**5000}, "seed", "may have at most 1,000 digits."),
}
# fmt: on


@pytest.mark.parametrize(("change", "field", "words"), **rows(FAULTS))
def test_a_problem_is_the_message_without_its_path(change, field, words):
    found = fault(request_of("mm3", change))
    assert found["field"] == field
    assert found["message"] == f"{field} {found['problem']}"
    assert words in found["problem"]


def test_a_message_that_begins_with_no_path_has_no_problem():
    assert "problem" not in fault({"game": "mm3", "target": {"toughnes": 1}})


@pytest.mark.parametrize("name", ["x` - at `$.target", "x` - at `$[3]", "x` - at `$.seed[...]", 3])
def test_any_name_is_refused_in_words(name):
    assert fault({"game": "mm3", "seed": 1, name: 1})["message"]
