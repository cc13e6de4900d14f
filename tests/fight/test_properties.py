"""Wherever the walls stand, a thrown figure ends somewhere that it could have got to."""

from math import dist

import msgspec
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import LineString, Point

from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out, carry_out_all
from knockback._fight.state import FightState
from tests.fight.table import STURDY

START = (2.5, 2.5)
RADIUS_FT = 2

feet = st.integers(-160, 160).map(lambda quarters: quarters / 4)
points = st.tuples(feet, feet)
squares = st.tuples(*[st.integers(-5, 5).map(lambda index: 2.5 + 5 * index)] * 2)
walls = st.fixed_dictionaries(
    {
        "from": points,
        "to": points,
        "kind": st.sampled_from(["wall", "door", "window", "object"]),
        "toughness": st.sampled_from([0, 1, 3, 20]),
    }
)


def shape(start, end):
    return Point(start) if start == end else LineString([start, end])


def thrown(layout, others, trade, snap):
    """The first of `others` throws the figure at START."""
    cast = [{"at": at, "strength": 20, "toughness": 30} for at in (START, *others)]
    fight = carry_out_all(
        FightState("test", "mm3"),
        action_types.EditSettings(options={"breakthrough": True}),
        action_types.Add(characters=cast),
        action_types.EditMap(changes={"snap": snap}, walls=layout),
    ).fight
    target = action_types.Target(who=1, rolls=STURDY)
    hit = action_types.Attack(attacker=2, targets=(target,), choices={"trade": trade}, seed=0)
    return carry_out(fight, hit)


@settings(max_examples=200)
@given(
    st.lists(walls, min_size=1, max_size=8),
    st.lists(squares.filter(START.__ne__), min_size=1, max_size=6, unique=True),
    st.integers(0, 10),
    st.booleans(),
)
def test_no_figure_ends_in_or_beyond_a_wall_or_on_another(layout, others, trade, snap):
    clear = [
        wall for wall in layout if shape(wall["from"], wall["to"]).distance(Point(START)) > 2.1
    ]
    outcome = thrown(clear, others, trade, snap)
    end, (blow,) = outcome.fight.combatants[1].at, outcome.entry.blows
    standing = [shape(wall.start, wall.end) for wall in outcome.fight.walls.values()]

    assert all(wall.distance(Point(end)) > RADIUS_FT - 0.01 for wall in standing)
    assert all(dist(end, other) > (5 if snap else 2 * RADIUS_FT) - 0.01 for other in others)
    # Some point of the true flight sees both its start and the square that was chosen.
    share = blow.travelled_ft / dist(START, others[0])
    far = [here + (here - there) * share for here, there in zip(START, others[0], strict=True)]
    flight = LineString([START, far])
    turn = flight.interpolate(flight.project(Point(end))).coords[0] if share else START
    route = [shape(START, turn), shape(turn, end)]
    assert not any(wall.intersects(leg) for wall in standing for leg in route)


@settings(max_examples=60)
@given(st.lists(walls, min_size=2, max_size=6), squares, st.integers(0, 10), st.data())
def test_the_order_of_walls_changes_neither_the_end_nor_the_holes(layout, origin, trade, data):
    assume(origin != START)

    def result(layout):
        fight = thrown(layout, [origin], trade, snap=True).fight
        left = (msgspec.structs.replace(wall, id=None) for wall in fight.walls.values())
        return fight.combatants[1], set(left)

    assert result(data.draw(st.permutations(layout))) == result(layout)
