"""M64-M66, V16: props are in the way, can be hit, and can be thrown."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from shapely import LineString, Point, Polygon

import knockback
from knockback import KnockbackError
from knockback._space.props import PALETTE
from tests.fight.table import Table, duel, faces, wall_at
from tests.fight.test_round import preview


def place(table, kind, at, /, **changes):
    table.do("add_prop", kind=kind, at=at, changes=changes)
    return table.view.props[-1].id


def prop(table, key):
    return table.fight.props[key]


def test_a_prop_is_struck_once_and_named_and_takes_no_turn():
    table = duel()
    place(table, "car", [44.5, 2.5], name="taxi")
    table.do("initiative", seed=1)
    entry = table.punch().entry
    assert entry.headline.startswith("Hero knocks Villain 28 ft into the taxi")
    assert (len(table.view.combatants), len(table.view.turns.order)) == (2, 2)


def test_a_throw_can_be_aimed_at_a_prop_and_break_it():
    table = duel(breakthrough=True)
    crate = place(table, "crate", [7.5, 22.5], toughness=1)
    (blow,) = table.punch(aim={"combatant": crate}).entry.blows
    assert ([each.broke for each in blow.crashes], prop(table, crate).state) == (
        [True],
        "destroyed",
    )


@pytest.mark.parametrize(
    ("face", "state", "dents"),
    [(19, "whole", 0), (14, "whole", 1), (9, "broken", 0), (8, "destroyed", 0)],
)
def test_a_prop_is_dented_broken_or_destroyed(face, state, dents):
    table = duel()
    car = place(table, "car", [2.5, -3.5])
    hit = {"trade": 0, "choices": {"knockback": False}, "rolls": {"toughness": face}}
    entry = table.punch(car, **hit, tweaks={"bonus": 0}).entry
    assert (prop(table, car).state, prop(table, car).dents, [*faces(entry)]) == (
        state,
        dents,
        ["toughness"],
    )
    assert "prone" not in entry.headline and not entry.warnings


def test_a_punched_car_flies_and_hurts_whom_it_meets():
    table = duel()
    table.edit("Hero", strength=20, at=[-37.5, 2.5])
    car = place(table, "car", [-27.5, 2.5], toughness=20)
    reply = table.do(
        "attack", attacker="Hero", targets=[{"who": "car"}], choices={"trade": 10}, wait=True
    )
    (asked,) = reply.view.pending.questions
    assert (asked.key, asked.combatant, asked.dc) == ("bystander", 2, 20)
    table.do("answer", rolls={"bystander": 1})
    assert table["Villain"].conditions == ("dazed",)
    assert -10 < prop(table, car).at[0] < 0


@pytest.mark.parametrize(("face", "flies"), [(20, False), (5, True)])
def test_an_anchored_prop_flies_only_once_it_is_broken(face, flies):
    table = duel()
    post = place(table, "lamp_post", [2.5, -2.5])
    table.punch(post, trade=6, rolls={"toughness": face})
    assert (prop(table, post).at != (2.5, -2.5), prop(table, post).anchored) == (flies, not flies)


def test_a_broken_wall_has_a_hole_of_five_feet_where_it_was_struck():
    table = duel(wall_at(0))
    (key,) = table.fight.walls
    table.punch(key, trade=0, rolls={"toughness": 15})
    assert (
        table.punch(key, trade=0, rolls={"toughness": 14}).entry.headline
        == "Hero hits the wall: broken."
    )
    assert table.walls == [((0, -47.5), (0, 0)), ((0, 5), (0, 52.5))]


def test_a_burst_scatters_the_loose_with_our_dice_and_one_line():
    table = duel()
    crates = [place(table, "crate", at, toughness=30) for at in ([2.5, 12.5], [-7.5, 2.5])]
    tree = place(table, "tree", [2.5, -12.5], toughness=30)
    blast = {
        "one_off": {"area": {"shape": "burst"}},
        "area_at": [2.5, 2.5],
        "choices": {"trade": 4},
    }
    table.do("attack", attacker="Hero", **blast, wait=True)
    assert {each.combatant for each in table.view.pending.questions} == {2}
    lines = table.do("answer", roll_rest=True).entry.headline.split("\n")
    assert lines[1:] == ["The tree is unmoved; 2 things are sent flying."]
    assert [prop(table, key).at for key in (*crates, tree)] == [
        (2.5, 57.5),
        (-52.5, 2.5),
        (2.5, -12.5),
    ]


def lift(table, key, who="Hero"):
    return table.do("manoeuvre", who=who, name="lift", target=key)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"mass": 13}, "too heavy"),
        ({"anchored": True}, "anchored"),
        ({"at": [60, 60]}, "out of reach"),
    ],
)
def test_a_lift_is_refused_before_the_action_is_spent(changes, why):
    table = duel()
    table.do("initiative", totals=[{"who": "Hero", "total": 99}])
    with pytest.raises(KnockbackError, match=why):
        lift(table, place(table, "car", [2.5, -3.5], **changes))
    assert table.fight.turns.spent == {}


def test_a_lifted_prop_goes_along_and_is_thrown_by_the_distance_table():
    table = duel()
    table.edit("Hero", strength=8, dexterity=3)
    table.edit("Villain", at=[102.5, 2.5])
    lift(table, car := place(table, "car", [2.5, -3.5]))
    table.do("move", who="Hero", to=[12.5, 2.5])
    throw, swing = table.status("Hero").special_attacks
    assert (prop(table, car).at, throw.range_ft, swing.terms) == ((12.5, 2.5), 120, {"swing": car})
    assert table.punch(throw="car").needs.bonus == 3
    assert not table.punch(throw=car, rolls={"attack": 15}).entry.warnings
    assert (prop(table, car).at, prop(table, car).held_by) == ((102.5, 2.5), None)
    with pytest.raises(KnockbackError, match="Lift it first"):
        table.punch(throw=car)


@pytest.mark.parametrize("how", ["stunned", "prone", "thrown", "removed"])
def test_a_bearer_drops_it(how):
    table = duel()
    lift(table, crate := place(table, "crate", [2.5, -2.5]))
    if how == "thrown":
        table.punch("Hero", by="Villain", trade=3)
    else:
        table.do("remove", who="Hero") if how == "removed" else table.do(
            "remind", who="Hero", text=how
        )
    assert prop(table, crate).held_by is None
    assert abs(prop(table, crate).at[0] - 2.5) < 6


def test_in_victorious_a_prop_stops_a_throw_and_is_lifted_or_wrecked_with_no_roll():
    table = Table("victorious")
    table.do(
        "add", characters=[{"name": "Hero", "at": [2.5, 2.5]}, {"name": "Thug", "at": [7.5, 2.5]}]
    )
    cab = place(table, "carriage", [32.5, 2.5])
    blow = {"attacker": "Hero", "one_off": {"damage": 9}, "seed": 1}
    assert (
        "into the carriage" in table.do("attack", **blow, targets=[{"who": "Thug"}]).entry.headline
    )
    with pytest.raises(KnockbackError, match="no roll for hitting the carriage"):
        table.do("attack", **blow, targets=[{"who": cab}])
    lift(table, cab)
    table.do("edit_prop", id=cab, changes={"state": "destroyed"})
    assert (prop(table, cab).held_by, table["Hero"].effects) == (None, ())


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"kind": "kar"}, '"car"'),
        ({"changes": {"mass": 999}}, "mass"),
        ({"changes": {"size_ft": 0}}, "size_ft"),
    ],
)
def test_bad_numbers_get_a_clear_error(fields, why):
    with pytest.raises(KnockbackError, match=why):
        duel().do("add_prop", **{"kind": "car", "at": [0, 0]} | fields)


@pytest.mark.parametrize("kind", ["crate", "lamp_post"])
def test_the_odds_of_hitting_a_prop_are_what_the_twenty_rulings_come_to(kind):
    table = duel()
    key = place(table, kind, [2.5, -2.5])
    way = preview(table, key, choices={"trade": 6}).options[-1]
    chances, states = {each.label: each.p for each in way.prospects[0].chances}, []
    for face in range(1, 21):
        table.punch(key, trade=6, rolls={"toughness": face})
        states.append(prop(table, key).state)
        table.do("undo")
    for state in ("broken", "destroyed"):
        assert Fraction(chances[state.title()]) == Fraction(states.count(state), 20)


def test_the_card_of_a_prop_has_the_bands_of_its_rulings(client):
    hit = {"game": "mm3", "attacker": {"strength": 5}, "target": {"as_prop": {}}}
    (card, *_) = client.post("/card", json=hit).json()["cards"]
    bands = "20+ not even dented; 15 to 19 dented; 10 to 14 broken; 9 or less destroyed"
    assert any(bands in step["text"] for step in card["steps"])
    assert knockback.resolve(hit | {"rolls": {"toughness": 14}}).target.as_prop.state == "broken"


def assert_nothing_is_inside_anything(view):
    shapes = [Polygon(each.corners).buffer(-0.05) for each in view.props if each.is_in_the_way]
    for index, shape in enumerate(shapes):
        assert not any(shape.intersects(other) for other in shapes[:index])
        assert not any(shape.intersects(LineString([w.start, w.end])) for w in view.map.walls)
        assert not any(shape.contains(Point(sheet.at)) for sheet in view.combatants)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_ends_inside_a_wall_or_a_prop_and_undo_is_exact(seed):
    chance, fight = Random(seed), knockback.Fight("mm3")
    fight.do({"do": "settings", "options": {"breakthrough": seed % 2 == 0}})
    brick = {"strength": 20, "toughness": 40}
    fight.do({"do": "add", "characters": [brick | {"at": [x, 22.5]} for x in (22.5, 62.5, 102.5)]})
    corners = [[-30, -30], [150, -30], [150, 110], [-30, 110], [-30, -30]]
    fight.do(
        {
            "do": "add_walls",
            "walls": [{"from": a, "to": b} for a, b in pairwise(corners)],
        }
    )
    for x in range(0, 160, 40):
        for y in (0, 44, 84):
            changes = {"turn_deg": chance.randrange(180), "toughness": 25}
            fight.do(
                {
                    "do": "add_prop",
                    "kind": chance.choice([*PALETTE]),
                    "at": [x, y],
                    "changes": changes,
                }
            )
    for _ in range(25):
        before = fight.view()
        who, other = chance.sample([1, 2, 3], 2)
        mark = chance.choice(
            [other, *(each.id for each in before.props[:4]), chance.choice(before.props).id]
        )
        blow = {
            "attacker": who,
            "targets": [{"who": mark}],
            "choices": {"trade": chance.randint(3, 10)},
        }
        after = fight.do({"do": "attack", **blow, "seed": chance.randrange(999)}).view
        assert_nothing_is_inside_anything(after)
        undone = fight.do({"do": "undo"}).view
        assert (undone.props, undone.map, undone.combatants) == (
            before.props,
            before.map,
            before.combatants,
        )
        fight.do({"do": "redo"})


def test_props_of_one_name_are_told_apart_by_their_ids():
    table = duel()
    for x in (30, 60):
        table.do("add_prop", kind="crate", at=[x, 30])
    with pytest.raises(KnockbackError, match=r"Give its id: prop:3 or prop:4\."):
        table.punch("crate")


@pytest.mark.parametrize("way", ["throw", "swing"])
def test_the_headline_says_what_was_thrown_or_swung(way):
    table = duel()
    table.do("add_prop", kind="car", at=[-7, 2.5])
    table.do("manoeuvre", who="Hero", name="lift", target="car")
    done = table.do("attack", attacker="Hero", targets=[{"who": "Villain"}], seed=1, **{way: "car"})
    assert done.entry.headline.startswith(f"Hero {way}s the car. Hero ")
