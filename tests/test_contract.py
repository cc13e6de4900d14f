"""The promises made to programs: names, types, the schema, errors and limits."""

import json
from importlib.resources import files
from types import MappingProxyType

import jsonschema_rs
import pytest
from hypothesis import given, settings

import knockback
from knockback import KnockbackError, mm3, victorious
from knockback._render.json_schema import schema_of
from tests.strategies import hits, request_of, rows, ruling, seeds

REQUEST, ANSWER, ODDS = (
    jsonschema_rs.validator_for(schema_of(part)) for part in ("request", "answer", "odds")
)
SCENE = {"scene": {"attacker_at": [0, 0], "target_at": [5, 0]}}
POST = {"from": [9, 9], "to": [9, 9]}


def refusal(request):
    with pytest.raises(KnockbackError) as caught:
        ruling(request)
    return caught.value


def test_the_public_names():
    things = {"Area", "Stretch", "Creature", "Obstacle", "Scene", "Wall"}
    answers = {"KnockbackError", "Needs", "Odds", "Resolved"}
    callables = {"resolve", "odds", "Fight", "Simulated", "duel", "simulate"} | things | answers
    public = callables | {"mm3", "victorious"}
    assert set(knockback.__all__) == {name for name in dir(knockback) if name[0] != "_"} == public
    assert all(getattr(knockback, name).__name__ == name for name in callables)
    assert (knockback.mm3, knockback.victorious) == (mm3, victorious)
    parts = {"Attack", "Character", "Choices", "Options", "Request", "Resolved"}
    assert (set(mm3.__all__), set(victorious.__all__)) == (
        parts | {"Needs", "Affliction", "AreaEffect"},
        parts,
    )
    assert files(knockback).joinpath("py.typed").is_file()


def test_a_typed_mm3_request_equals_its_mapping():
    typed = mm3.Request(
        attacker=mm3.Character(strength=7),
        choices=mm3.Choices(trade=4),
        obstacles=(knockback.Obstacle(at_ft=10, material="stone"),),
        seed=3,
    )
    plain = request_of("mm3", {"attacker.strength": 7, "choices.trade": 4, "seed": 3})
    plain["obstacles"] = [{"at_ft": 10, "material": "stone"}]
    assert isinstance(knockback.resolve(typed), mm3.Resolved)
    assert ruling(typed) == ruling(plain) == ruling(MappingProxyType(plain))
    assert knockback.odds(typed).to_dict() == knockback.odds(plain).to_dict()


def test_a_typed_victorious_request_on_a_scene():
    wall = knockback.Wall(start=(20, -9), end=(20, 9))
    scene = knockback.Scene(attacker_at=(0, 0), target_at=(5, 0), walls=(wall,))
    attack = victorious.Attack(damage=4)
    assert isinstance(knockback.resolve(victorious.Request(attack=attack)), knockback.Needs)
    answer = knockback.resolve(victorious.Request(attack=attack, scene=scene, rolls={"save": 1}))
    assert isinstance(answer, victorious.Resolved)
    assert answer.end_at == (18, 0)


def test_a_typed_request_is_checked_too():
    assert refusal(mm3.Request(target=mm3.Character(mass=101))).field == "target.mass"


@settings(max_examples=50)
@given(hits, seeds)
def test_requests_and_answers_fit_the_schema(request, seed):
    before = json.dumps(request)
    answer = ruling(request | {"seed": seed})
    assert REQUEST.is_valid(request)
    assert REQUEST.is_valid(request | {"target": answer["target"]})
    assert ANSWER.is_valid(answer)
    assert ANSWER.is_valid(ruling(request))
    assert ODDS.is_valid(knockback.odds(request).to_dict())
    assert json.dumps(request) == before


@pytest.mark.parametrize("part", ["request", "answer", "odds"])
def test_the_command_prints_that_schema(cli, part):
    printed = cli("schema", part).stdout
    assert json.loads(printed) == schema_of(part)
    assert jsonschema_rs.meta.is_valid(json.loads(printed))
    assert "knockback._" not in printed


def test_a_ruling_ignores_what_only_sheets_and_fights_use():
    sheet = {"game": "mm3", "attacks": [{"damage": 9}], "size_ft": 10, "initiative": 3}
    plain = {"game": "mm3", "seed": 1}
    full = plain | {"attacker": sheet | {"side": "heroes", "hidden": True}}
    assert ruling(full) == ruling(plain)


def test_an_impossible_roll_matters_only_if_it_is_needed():
    stumble = {"game": "mm3", "rolls": {"toughness": 9, "landing": 99}}
    assert ruling(stumble)["rolls"] == {"toughness": 9}
    assert refusal(stumble | {"rolls": {"toughness": 0}}).field == "rolls.toughness"


# fmt: off
MALFORMED = {
    "a game": ({"game": "mm4"}, "game", '"mm3"'),
    "a name": ({"target.toughnes": 1}, "target.toughnes", 'Did you mean "toughness"?'),
    "a condition": ({"target.conditions": ["prne"]}, "target.conditions[0]", 'mean "prone"?'),
    "a flag for a number": ({"target.mass": True}, "target.mass", "whole number"),
    "a missing field": ({"obstacles": [{"toughness": 1}]}, "obstacles[0].at_ft", "missing"),
    "a rank": ({"attacker.strength": 101}, "attacker.strength", "-100 to 100"),
    "a count": ({"target.bruises": -1}, "target.bruises", "from 0"),
    "Wall-Crawling": ({"target.wall_crawling": 3}, "target.wall_crawling", "0 to 2"),
    "Improved Critical": ({"attack.improved_critical": 5}, "attack.improved_critical", "0 to 4"),
    "hit points": ({"game": "victorious", "target.hp": 10_001}, "target.hp", "10,000"),
    "damage": ({"game": "victorious", "attack.damage": 10_001}, "attack.damage", "10,000"),
    "a long name": ({"target.name": "x" * 201}, "target.name", "200"),
    "a coordinate": (SCENE | {"scene.target_at": [1e7, 0]}, "scene.target_at[0]", "1,000,000"),
    "obstacles": ({"obstacles": [{"at_ft": 1, "toughness": 1}] * 101}, "obstacles", "100"),
    "walls": (SCENE | {"scene.walls": [POST] * 50_001}, "scene.walls", "50,000"),
    "creatures": (
        SCENE | {"scene.creatures": [{"at": [9, 9]}] * 1001}, "scene.creatures", "1,000"),
}

UNUSABLE = {
    "a roll's name": ({"rolls.landin": 3}, "rolls.landin", 'Did you mean "landing"?'),
    "no Toughness": ({"obstacles": [{"at_ft": 1}]}, "obstacles[0].toughness", "material"),
    "a material": (
        {"obstacles": [{"at_ft": 1, "material": "stoen"}]}, "obstacles[0].material", '"stone"'),
    "not a number": (
        {"obstacles": [{"at_ft": float("nan"), "toughness": 1}]}, "obstacles[0].at_ft", "number"),
    "a list and a scene": (
        SCENE | {"obstacles": [{"at_ft": 1, "toughness": 1}]}, "obstacles", "not both"),
    "a Victorious reroll": (
        {"game": "victorious", "rolls.save": 1, "rerolls.save": 2}, "rerolls", "hero points"),
}
# fmt: on


@pytest.mark.parametrize(("change", "field", "words"), **rows(MALFORMED | UNUSABLE))
def test_an_error_names_the_field_and_what_would_be_right(change, field, words):
    error = refusal(request_of("mm3", change)).to_dict()
    assert error["error"]["field"] == field
    assert words in error["error"]["message"]
    assert ANSWER.is_valid(error)


@pytest.mark.parametrize("change", **rows({name: row[0] for name, row in MALFORMED.items()}))
def test_the_schema_refuses_what_is_malformed(change):
    assert not REQUEST.is_valid(request_of("mm3", change))


@pytest.mark.parametrize("value", [None, [], "mm3", 3])
def test_a_request_is_an_object(value):
    assert "must be an object" in refusal(value).message


def test_a_name_that_json_cannot_hold_is_refused():
    request = {"game": "mm3", "target": {"name": "\ud800"}, "seed": 1}
    assert "Unicode" in refusal(request).message


@pytest.mark.parametrize(
    "request_",
    [
        {"game": "mm3", "target": {"bruises": 100, "toughness": 100}, "rolls": {"toughness": 12}},
        {"game": "victorious", "target": {"hp": -10_000}, "attack": {"damage": 5}, "seed": 1},
    ],
)
def test_a_target_hit_at_the_limit_can_still_be_sent_again(request_):
    assert ruling(request_ | {"target": ruling(request_)["target"]})["status"] == "resolved"


def test_a_whole_number_may_be_written_with_a_point():
    def strength(value):
        return {"game": "mm3", "attacker": {"strength": value}, "seed": 1}

    assert ruling(strength(7.0)) == ruling(strength(7))
    assert refusal(strength(7.5)).field == "attacker.strength"


def test_rolls_can_be_sent_back_with_a_reroll_that_was_never_needed():
    request = {"game": "mm3", "rolls": {"toughness": 15, "landing": 2}, "rerolls": {"landing": 9}}
    answer = ruling(request)
    assert answer["rolls"] == {"toughness": 15}
    assert ruling(request | {"rolls": answer["rolls"]}) == answer
    assert (
        refusal({"game": "mm3", "rerolls": {"toughness": 9}, "seed": 1}).field
        == "rerolls.toughness"
    )
