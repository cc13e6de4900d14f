"""Simulated fighters play to win, use what is on their sheets, and know when it is over."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knockback
from benchmarks.tactics import ARCHETYPES
from knockback._contract import read_request
from knockback._fight import action_types
from knockback._games.rulings import declared
from knockback._lab.simulation.blow_cache import met_along
from knockback._lab.simulation.experiment import Design, Variant, experiment_of
from knockback._lab.simulation.fight_loop import FightLoop
from knockback._lab.simulation.least_cost import solve
from knockback._lab.simulation.routes import RouteFinder
from knockback._library.fight import state_of
from knockback._space import paths
from tests.lab.test_exact_duels import OFF
from tests.lab.test_simulation import ON, fight_of, placed, replayed, scripts

BRICK, BLASTER = ({"game": "mm3", "name": name} | ARCHETYPES[name] for name in ("brick", "blaster"))
DUMMY = {"game": "mm3", "name": "Dummy", "toughness": 4, "speed": -20, "attacks": [{"damage": 1}]}
OFF_RULE = Variant("Off", {"knockback": False})
FIRST = {"initiative": 50}
RAY = {"strength_based": False, "ranged": True, "bonus": 12}
BOMB = RAY | {"damage": 8, "area": {"shape": "burst", "size_ft": 15}}


def square(left, top, side):
    return [[left, top], [left + side, top], [left + side, top + side], [left, top + side]]


def room(left, top, side, **traits):
    corners = square(left, top, side)
    return [{"from": corners[at - 1], "to": corners[at], **traits} for at in range(4)]


def steps_of(fight, count=1, **design):
    """Every action of some fights, with the fight before it, as the real rules replay them."""
    played = scripts(state_of(fight), count, **design)
    return [step for each in played for step in replayed(*each)]


def of_kind(kind, steps, who=1):
    return [
        (fight, action)
        for fight, action in steps
        if isinstance(action, kind)
        and getattr(action, "attacker", getattr(action, "who", 0)) == who
    ]


def first_attack(fight):
    return of_kind(action_types.Attack, steps_of(fight))[0]


def ending_of(fight, **design):
    experiment = experiment_of(state_of(fight), Design(seed=1, **design))
    return FightLoop(experiment, experiment.fight, RouteFinder(experiment.fight)).fight(0)


def test_a_blaster_keeps_a_brick_away_and_never_with_what_cannot_hurt():
    trades = {"blaster": "best", "brick": 0}
    found = knockback.duel(BLASTER, BRICK, fights=100, seed=1, trade=trades, variants=ON)
    assert (found.variants[0].wins["blaster"] > 0.7, found.variants[0].draws) == (True, 0)
    fight = fight_of(placed(BLASTER, "a", 2.5), placed(BRICK, "b", 7.5))
    attacks = of_kind(action_types.Attack, steps_of(fight, 3))
    assert max(action.choices["trade"] for _, action in attacks) == 4  # 5 leaves Damage 4


def test_best_does_not_pay_to_floor_someone_with_instant_up():
    def trade_against(**traits):
        foe = placed(BRICK, "b", 7.5, name="Foe", toughness=8, impervious=0, agility=-5, **traits)
        return first_attack(fight_of(placed(BRICK, "a", 2.5, **FIRST), foe))[1].choices["trade"]

    assert (trade_against(), trade_against(instant_up=True)) == (2, 0)


def test_best_declines_a_throw_that_would_end_the_fight_undecided():
    miles = {"Miles": {"rank_from": "damage", "extreme_for_all": True}}
    best, forced = (
        knockback.duel(BRICK, BRICK, fights=20, seed=1, trade=trade, variants=miles)
        for trade in ("best", 0)
    )
    assert best.variants[0].draws == 0
    assert forced.variants[0].draw_reasons["too_far"] > 0.8
    assert "because they are too far apart" in forced.headline


def test_the_least_cost_is_found_through_a_loop():
    options = {"near": [(1, {"near": 0.9}), (1, {"far": 0.95})], "far": [(0, {"near": 0.5})]}
    solve("near", options.__getitem__, costs := {})
    assert costs == pytest.approx({"near": 1 / 0.525, "far": 0.5 / 0.525})


@pytest.mark.parametrize("third", ["controlled", "transformed", "asleep", "paralyzed"])
@pytest.mark.parametrize(("rank", "extra"), [(12, {}), (2, {"cumulative": True})])
def test_a_third_degree_takes_someone_out(third, rank, extra):
    affliction = {
        "rank": rank,
        "resisted_by": "will",
        "conditions": [["impaired"], ["stunned"], [third]],
    }
    attack = RAY | {"deals_damage": False, "affliction": affliction | extra}
    mesmer = BLASTER | {"toughness": 40, "attacks": [attack]}
    found = knockback.duel(mesmer, BRICK | {"will": 3}, fights=10, seed=1, variants=OFF)
    assert found.variants[0].wins["blaster"] >= 0.8
    assert third in state_of(found.replay()).combatants[2].conditions


@pytest.mark.parametrize(
    ("traits", "x", "scenery"),
    [
        ({"leaping": 6}, 402.5, {}),
        ({"leaping": 5}, 62.5, {"areas": [{"points": square(50, -50, 100), "height_ft": 120}]}),
        ({"leaping": 4}, 62.5, {"walls": room(50, -10, 25, top_ft=20)}),
        ({"can_fly": True, "speed": 2}, 62.5, {"walls": room(50, -10, 25, top_ft=20)}),
    ],
    ids=["far", "roof", "pen", "flying into a pen"],
)
def test_one_leap_or_flight_gets_there(traits, x, scenery):
    fight = fight_of(placed(BRICK, "a", 2.5, **traits), placed(DUMMY, "b", x), **scenery)
    assert first_attack(fight)[0].turns.round == 1


@pytest.mark.parametrize("traits", [{"leaping": 9}, {"can_fly": True}])
def test_nobody_goes_over_a_wall_with_no_top_or_through_a_ceiling(traits):
    cast = placed(BRICK, "a", 2.5, **traits), placed(DUMMY, "b", 62.5)
    roof = [{"points": square(50, -10, 25), "ceiling_ft": 20}]
    for scenery in (
        {"walls": room(50, -10, 25)},
        {"walls": room(50, -10, 25, top_ft=20), "areas": roof},
    ):
        assert ending_of(fight_of(*cast, **scenery)).outcome == "cannot_reach"


def test_a_flyer_pays_for_the_way_up():
    tower = [{"points": square(10, -50, 100), "height_ft": 120}]
    fight = fight_of(placed(BRICK, "a", 2.5, can_fly=True), placed(DUMMY, "b", 17.5), areas=tower)
    assert first_attack(fight)[0].turns.round == 3


def test_takedown_goes_on_to_the_next_minion():
    goons = [placed(DUMMY, "b", 7.5, y, minion=True, toughness=-10) for y in (-2.5, 2.5, 7.5)]
    sure = BRICK | FIRST | {"attacks": [{}]}
    rounds = [
        steps_of(fight_of(placed(sure, "a", 2.5, takedown=rank), *goons), variants=[OFF_RULE])[-1][
            0
        ].turns.round
        for rank in (0, 2)
    ]
    assert rounds == [3, 1]


def test_an_acrobat_tries_to_spring_up():
    down = placed(BRICK, "a", 2.5, conditions=["prone"], acrobatics=30, **FIRST)
    (_, action), *_ = of_kind(
        action_types.MakeManoeuvre, steps_of(fight_of(down, placed(DUMMY, "b", 7.5)))
    )
    assert action.name == "kip_up"


def test_a_selective_area_is_dropped_among_friends_and_spares_them():
    friends = [placed(DUMMY, "a", x, y) for x in (57.5, 67.5) for y in (-2.5, 7.5)]
    bomber = placed(BLASTER, "a", 2.5, attacks=[BOMB | {"selective": True}], **FIRST)
    fight, action = first_attack(fight_of(bomber, placed(DUMMY, "b", 62.5), *friends))
    assert (fight.turns.round, [each.who for each in action.targets]) == (1, [2])


@pytest.mark.parametrize("x", [7.5, 12.5, 17.5, 22.5])
def test_nobody_is_caught_in_their_own_area(x):
    fight = fight_of(placed(BLASTER, "a", 2.5, attacks=[BOMB], **FIRST), placed(DUMMY, "b", x))
    assert [each.who for each in first_attack(fight)[1].targets] == [2]


def test_a_roof_hides_the_street_until_its_edge():
    roof = [{"points": square(-50, -50, 100), "height_ft": 100}]
    fight = fight_of(placed(BLASTER, "a", 2.5, **FIRST), placed(DUMMY, "b", 62.5), areas=roof)
    assert first_attack(fight)[0].combatants[1].at[0] == 47.5


def test_a_building_between_two_blocks_the_shot():
    block = [{"points": square(20, -10, 25), "height_ft": 100}]
    fight = fight_of(placed(BLASTER, "a", 2.5, **FIRST), placed(DUMMY, "b", 62.5), areas=block)
    assert abs(first_attack(fight)[0].combatants[1].at[1] - 2.5) > 10


def test_a_prop_is_walked_round_and_never_attacked_and_the_answer_says_so():
    fight = fight_of(placed(BRICK, "a", 2.5, **FIRST), placed(BLASTER, "b", 22.5, attacks=[BOMB]))
    fight.do({"do": "add_prop", "kind": "bus", "at": [12.5, 2.5], "changes": {"turn_deg": 90}})
    (bus,), steps = state_of(fight).props.values(), steps_of(fight, 3)
    moves = of_kind(action_types.Move, steps)
    assert moves
    assert not any(bus.cuts(before.combatants[1].at, move.to) for before, move in moves)
    assert steps[-1][0].props == state_of(fight).props
    assert "Props are only obstacles" in knockback.simulate(fight, fights=1).caveats[-1]


def test_what_a_fighter_has_and_never_uses_is_named_for_that_fighter():
    laden = BRICK | {
        "hero_points": 2,
        "combat_options": ["power_attack"],
        "other_traits": ["Teleport 9"],
    }
    found = knockback.duel(laden, BLASTER, fights=1, seed=1, trade=0)
    assert found.caveats == ["Left out for brick: 2 hero points; Power Attack; Teleport 9."]
    assert list(found.to_dict()["left_out"]) == ["brick"]


def test_a_bystander_is_on_no_side_and_rolls_no_initiative():
    passer = placed(BLASTER, "a", 2.5, 52.5, bystander=True)
    fight = fight_of(placed(DUMMY, "a", 2.5), placed(BRICK, "b", 7.5), passer)
    assert not of_kind(action_types.Attack, steps_of(fight), who=3)
    assert knockback.simulate(fight, fights=5, seed=1).variants[0].wins["b"] == 1


def test_a_fight_ends_once_those_left_cannot_hurt_each_other():
    proof = BRICK | {"impervious": 30}
    fight = fight_of(placed(proof, "a", 2.5), placed(proof, "b", 12.5), placed(DUMMY, "b", 7.5))
    ending = ending_of(fight, variants=[OFF_RULE])
    assert (ending.outcome, ending.rounds < 12) == ("cannot_hurt", True)
    found = knockback.simulate(fight, fights=5, seed=1, variants=OFF)
    assert "every fight is a draw because those who are left cannot hurt" in found.headline


def test_draws_are_kept_out_of_the_rounds_and_the_longest_is_decided():
    tough = BRICK | {"toughness": 20, "regeneration": 3}
    found = knockback.duel(tough, tough, fights=12, seed=1, variants=OFF)
    (variant,) = found.variants
    assert 0 < variant.draws == variant.draw_reasons["too_long"] < 1
    rounds = [at for at, count in enumerate(variant.lengths, 1) for _ in range(count)]
    assert len(rounds) == round(12 * (1 - variant.draws))
    assert variant.mean_rounds == pytest.approx(sum(rounds) / len(rounds))
    longest = state_of(found.replay("longest"))
    assert any("incapacitated" in each.conditions for each in longest.combatants.values())


def test_a_foe_in_a_shut_room_is_not_searched_for_across_the_map(monkeypatch):
    chance = random.Random(1)
    posts = [(chance.randrange(-400, 400, 5), chance.randrange(20, 400, 5)) for _ in range(100)]
    walls = [{"from": [x, y], "to": [x + 5, y]} for x, y in posts] + room(50, -10, 25)
    monkeypatch.setattr(paths.Floorplan, "path", None)
    ending = ending_of(fight_of(placed(BRICK, "a", 2.5), placed(BRICK, "b", 62.5), walls=walls))
    assert (ending.outcome, ending.rounds) == ("cannot_reach", 3)


_DUELLISTS = st.builds(
    lambda kind, **traits: {"game": "mm3"} | ARCHETYPES[kind] | traits,
    st.sampled_from(list(ARCHETYPES)),
    strength=st.sampled_from([6, 12, 30]),
    toughness=st.sampled_from([8, 16]),
    extreme_knockback=st.booleans(),
    size_ft=st.sampled_from([5, 10]),
    speed=st.sampled_from([-2, 0, 6, 16]),
)


@settings(max_examples=25)
@given(_DUELLISTS, _DUELLISTS, st.sampled_from([0, 3, "max"]), st.sampled_from([0, 35, 900_000]))
def test_recalled_play_is_the_same_as_play_with_nothing_recalled(one, other, trade, y):
    cast = placed(one, "a", 2.5, y + 2.5), placed(other, "b", 12.5, y + 2.5 + y % 20)
    experiment = experiment_of(state_of(fight_of(*cast)), Design(seed=1, trade=trade))
    loop = FightLoop(experiment, experiment.fight, RouteFinder(experiment.fight))
    recalled = [loop.fight(number) for number in range(8)]
    assert [loop.fight(number) for number in range(8)] == recalled
    assert [loop.fight(number, []) for number in range(4, 8)] == recalled[4:]


def test_a_duel_that_reaches_the_edge_of_the_world_replays_as_reported():
    titan = BRICK | {"strength": 30, "toughness": 20, "speed": 14, "extreme_knockback": True}
    found = knockback.duel(titan, titan, fights=30, seed=1, trade="max", variants=ON)
    assert state_of(found.replay("longest")).turns.round == len(found.variants[0].lengths)


_SQUARES = st.tuples(st.integers(-4, 4), st.integers(-2, 2))
_WALLS = st.builds(
    lambda x, kind, toughness: (
        {"from": [x, -15], "to": [x, 10], "kind": kind, "toughness": toughness}
    ),
    st.integers(-12, 12).map(lambda square: square * 5),
    st.sampled_from(["wall", "window", "door"]),
    st.sampled_from([1, 4, 12]),
)


@settings(max_examples=12)
@given(st.lists(_SQUARES, min_size=4, max_size=4, unique=True), st.lists(_WALLS, max_size=4))
def test_a_throw_that_is_recalled_elsewhere_meets_what_is_really_there(squares, walls):
    kinds = zip(("brick", "blaster", "acrobat", "paragon"), "abab", squares, strict=True)
    cast = [
        placed({"game": "mm3", "name": kind} | ARCHETYPES[kind], side, x * 5 + 2.5, y * 5 + 2.5)
        for kind, side, (x, y) in kinds
    ]
    rules = Variant("On", {"breakthrough": True, "bystander_damage": True})
    design = Design(seed=1, trade=4, variants=(rules,))
    experiment = experiment_of(state_of(fight_of(*cast, walls=walls)), design)
    loop = FightLoop(experiment, experiment.fight, RouteFinder(experiment.fight))
    recalled = [loop.fight(number) for number in range(12)]
    assert [loop.fight(number, []) for number in range(8, 12)] == recalled[8:]


def test_throws_are_alike_only_if_all_that_they_meet_is():
    def met(y=0, walls=(), creatures=()):
        walls = [{"from": [20, y - 9], "to": [20, y + 9]} | each for each in walls]
        creatures = [{"at": [20, y], "name": "Goon", "toughness": 8} | each for each in creatures]
        scene = {"attacker_at": [0, y], "target_at": [5, y], "walls": walls, "creatures": creatures}
        request = {"game": "mm3", "attacker": {"strength": 12}, "choices": {"trade": 6}}
        return met_along(declared(read_request(request | {"scene": scene})).course, 75)

    changes = [{}, {"toughness": 3}, {"gives_way": True}, {"debris": 2}, {"from": [25, -9]}]
    unlike = [met(), *(met(walls=[each]) for each in changes)]
    unlike += [met(creatures=[{"id": each}]) for each in (1, 2)]
    assert len(set(unlike)) == len(unlike)
    assert met(y=100, walls=[{"name": "another wall"}]) == met(walls=[{}])
