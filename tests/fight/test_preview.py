"""What the panel is told before any die is rolled."""

from fractions import Fraction

import pytest

import knockback
from knockback._fight.action_types import Attack
from knockback._fight.views.preview import preview_of
from knockback._schema.checking import checked
from tests.fight.table import Table, duel, wall_at


def suggested(table, by="Hero", target="Villain", **more):
    declared = {"do": "attack", "attacker": by, "targets": [{"who": target}]}
    preview = preview_of(table.fight, checked(declared | more, Attack))
    return preview.options[preview.suggested]


def test_the_trade_starts_at_0_and_each_attack_remembers_its_last():
    table = duel()
    table.edit("Hero", attacks=[{"name": "Jab"}, {"name": "Kick"}])
    assert suggested(table).choices["trade"] == 0
    table.punch(attack="Kick", trade=3)
    assert [suggested(table, attack=each).choices["trade"] for each in ("Jab", "Kick")] == [0, 3]


def test_the_whole_bargain_is_told_and_so_is_impervious():
    table = duel()
    table.edit("Villain", impervious=12)
    way = suggested(table, choices={"trade": 6})
    assert way.bargain == "Damage 6, DC 21; 75 ft"
    assert way.prospects[0].warnings == ["Impervious 12 ignores Damage 6."]
    assert suggested(table).prospects[0].warnings == []


@pytest.mark.parametrize(("trade", "alarming"), [(0, False), (1, True)])
def test_only_a_wasted_trade_is_alarming(trade, alarming):
    (path,) = suggested(duel(), choices={"trade": trade}).prospects[0].paths
    assert (path.alarming, "Too heavy" in path.why) == (alarming, alarming)


@pytest.mark.parametrize("example", ["diner", "rooftop"])
def test_an_example_opens_on_a_long_throw(example):
    assert (
        suggested(Table(example=example), "Anvil", "Baron").prospects[0].paths[0].travelled_ft > 40
    )


def test_a_metric_fight_is_told_in_metres():
    table = duel()
    table.do("settings", units="m")
    assert suggested(table, choices={"trade": 4}).bargain.endswith("13.7 m")
    assert "13.7 m" in table.punch().entry.headline


def test_the_side_view_comes_only_with_height_and_has_the_fall():
    table = duel(wall_at(15, top_ft=1))

    def side():
        return suggested(table, choices={"trade": 4}).prospects[0].paths[0].side

    assert [(wall.at_ft, wall.top_ft) for wall in side().walls] == [(7.5, 1)]
    table.do("undo")
    assert side() is None
    river = {"kind": "water", "height_ft": -120, "points": [[20, -9], [99, -9], [99, 9], [20, 9]]}
    table.do("add_area", area=river)
    assert (side().fall.height_ft, side().fall.harm) == (120, "Damage 4")
    assert [(each.from_ft, each.kind) for each in side().ground] == [(0, "ground"), (12.5, "water")]


def test_copies_share_their_odds_only_where_they_face_the_same():
    table = duel(wall_at(30, bottom=5))
    table.do("add", characters=[{"name": "Goon", "toughness": 4}], copies=2)
    table.edit("Goon 1", at=[7.5, -2.5])
    table.edit("Goon 2", at=[2.5, 7.5])
    way = suggested(table, targets=[{"who": "Goon 1"}, {"who": "Goon 2"}], choices={"trade": 4})
    hit = {"game": "mm3", "attacker": {"strength": 12}, "target": {"toughness": 4}}
    for prospect, behind in zip(way.prospects, ([{"at_ft": 30, "toughness": 8}], []), strict=True):
        odds = knockback.odds(hit | {"choices": {"trade": 4}, "obstacles": behind}).summary
        shown = {each.label: Fraction(each.p) for each in prospect.chances}
        assert (shown["Prone"], shown["Staggered"]) == (odds["prone"], odds["staggered"])
