"""Area attacks on a map: whom they catch, and where each flies."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out, carry_out_all
from knockback._fight.examples import empty_fight
from knockback._fight.views.preview import preview_of
from tests.fight.table import Table, faces, wall_at

BOMB = {"damage": 8, "strength_based": False, "causes_knockback": True}


def field(**places):
    table = Table()
    table.do("map", changes={"snap": False})
    table.add("Bomber", [0, 0], can_fly=True)
    for name, at in places.items():
        table.add(name, at, toughness=30, can_fly=True)
    return table


def blast(table, shape, at, **more):
    attack = {"one_off": BOMB | {"area": {"shape": shape}}, "choices": {"trade": 3}, "seed": 1}
    return table.do("attack", attacker="Bomber", area_at=at, **attack | more)


def caught(table, shape, at, **more):
    blows = blast(table, shape, at, **more).entry.blows
    table.do("undo")
    return sorted(table[blow.target].name for blow in blows)


def test_each_dodges_and_flies_outward_but_for_whoever_is_at_the_origin():
    table = field(East=[110, 0], South=[100, 10], Centre=[100, 0], Far=[100, -33])
    entry = blast(table, "burst", [100, 0]).entry
    assert ["dodge" in faces(entry, blow.target) for blow in entry.blows] == [True] * 3
    places = [table[name].at for name in ("East", "South", "Centre", "Far")]
    assert places == [(140, 0), (100, 40), (100, 0), (100, -33)]


def test_the_attacker_is_caught_only_away_from_the_origin():
    table = field(Near=[10, 0])
    assert caught(table, "burst", [0, 0]) == ["Near"]
    assert caught(table, "burst", [5, 0]) == ["Bomber", "Near"]


def test_the_gm_adds_and_spares():
    table = field(Near=[10, 0], Friend=[0, 10], Far=[90, 0])
    more = {"targets": [{"who": "Far"}], "spare": ["Friend"]}
    assert caught(table, "burst", [0, 0], **more) == ["Far", "Near"]


@pytest.mark.parametrize(
    ("traits", "shields"),
    [({}, True), ({"kind": "window"}, False), ({"open": True}, False), ({"top_ft": 2}, False)],
)
def test_only_a_wall_that_holds_shields(traits, shields):
    table = field(Before=[0, 10], Behind=[20, 0])
    table.build(wall_at(10, **traits))
    assert ("Behind" not in caught(table, "burst", [0, 0])) == shields


def test_a_cone_widens_and_a_line_does_not():
    table = field(Ahead=[20, 0], Aside=[25, 10], Beside=[15, 5], Far=[55, 0], Behind=[-10, 0])
    assert caught(table, "cone", [1, 0]) == ["Ahead", "Aside", "Beside", "Far"]
    assert caught(table, "line", [1, 0]) == ["Ahead"]


def test_a_burst_counts_height():
    table = field(Low=[20, 0], High=[0, 20])
    table.edit("Low", altitude_ft=20)
    table.edit("High", altitude_ft=30)
    assert caught(table, "burst", [0, 0]) == ["Low"]


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_from_the_air_it_points_down_at_the_ground(shape):
    table = field(Walker=[15, 0], Flyer=[25, 0])
    for who in ("Bomber", "Flyer"):
        table.edit(who, altitude_ft=20)
    assert caught(table, shape, [15, 0]) == ["Walker"]
    assert caught(table, shape, [25, 0]) == ["Flyer"]
    table.edit("Walker", at=[13, 0], size_ft=2)
    assert caught(table, shape, [14.5, 0]) == ["Walker"]


def test_from_the_ground_it_points_up_at_a_flyer_but_not_at_a_hidden_one():
    table = field(Walker=[40, 0], Flyer=[20, 0])
    table.edit("Flyer", altitude_ft=40)
    assert caught(table, "cone", [20, 0]) == ["Flyer"]
    table.edit("Flyer", hidden=True)
    assert caught(table, "cone", [20, 0]) == ["Walker"]


def test_it_can_point_straight_down_and_is_no_longer_for_that():
    table = field(Below=[0, 0], Beside=[-10, 10], Far=[30, 0])
    table.edit("Bomber", altitude_ft=40)
    assert caught(table, "cone", [0, 0]) == ["Below", "Beside"]
    table.edit("Bomber", altitude_ft=70)
    with pytest.raises(KnockbackError, match="catches nobody"):
        blast(table, "cone", [0, 0])


def test_on_a_roof_a_point_beyond_the_edge_is_only_a_direction():
    table = field(Guard=[15, 0])
    table.do(
        "add_area", area={"points": [[-20, -20], [20, -20], [20, 20], [-20, 20]], "height_ft": 120}
    )
    assert caught(table, "line", [40, 0]) == ["Guard"]


def test_an_area_with_no_place_asks_for_one():
    with pytest.raises(KnockbackError, match="where its area lies"):
        blast(field(Near=[10, 0]), "burst", None)


_PLACES = st.tuples(*[st.integers(-25, 25)] * 2)
_CROWD = st.lists(
    st.fixed_dictionaries(
        {"at": _PLACES, "mass": st.integers(0, 4), "size_ft": st.sampled_from([5, 5, 10])}
    ),
    min_size=8,
    max_size=25,
)
_WALLS = st.lists(
    st.fixed_dictionaries({"from": _PLACES, "to": _PLACES, "toughness": st.integers(0, 3)}),
    min_size=1,
    max_size=4,
)


@settings(max_examples=40)
@given(_CROWD, _WALLS, st.integers(0, 4))
def test_the_preview_shows_every_flight_that_the_burst_then_makes(crowd, walls, trade):
    fight = carry_out_all(
        empty_fight("Crowd", "mm3"),
        action_types.EditSettings(options={"breakthrough": True}),
        action_types.Add(characters=[{}, *crowd], snap=True),
        action_types.AddWalls(walls=walls),
    ).fight
    burst = action_types.Attack(
        attacker=1,
        one_off=BOMB | {"area": {"shape": "burst"}},
        area_at=(0.5, 0.5),
        targets=tuple(action_types.Target(who=who) for who in [*fight.combatants][1:]),
        choices={"trade": trade},
        seed=1,
    )
    preview, blows = preview_of(fight, burst), carry_out(fight, burst).entry.blows
    paths = [(each.target, *each.paths) for each in preview.options[preview.suggested].prospects]
    assert [(who, path.end, tuple(path.crashes)) for who, path in paths] == [
        (blow.target, blow.end, blow.crashes) for blow in blows
    ]


def test_whoever_is_felled_by_their_own_blast_was_not_out_when_they_made_it():
    table = field(Near=[10, 0])
    table.do("edit", who="Bomber", changes={"toughness": -10})
    entry = blast(table, "burst", [5, 0]).entry
    assert "incapacitated" in table["Bomber"].conditions
    assert entry.warnings == ()
