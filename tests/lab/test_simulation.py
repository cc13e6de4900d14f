"""Simulated fights are real ones, repeatable, and honest about what they show."""

import random
from collections import Counter
from itertools import zip_longest

import pytest

import knockback
from knockback import Fight, KnockbackError
from knockback._fight import action_types
from knockback._fight.examples import example_fight, examples
from knockback._fight.history.commits import MemoryHistory
from knockback._fight.history.perform import perform
from knockback._lab.simulation import intervals, running, turn_cache
from knockback._lab.simulation.experiment import Design, experiment_of, standing_sides
from knockback._lab.simulation.fight_loop import FightLoop
from knockback._lab.simulation.routes import RouteFinder
from knockback._library.fight import state_of
from knockback._space.ground import height_at
from knockback._space.line import crosses
from tests.lab.test_exact_duels import BOXER, BRICK, LANCER, OFF, SWEEP

ON = {"On": {}}


def fight_of(*cast, walls=(), areas=()):
    fight = Fight(cast[0]["game"])
    for sheet in cast:
        fight.do({"do": "add", "characters": [sheet]})
    if walls:
        fight.do({"do": "add_walls", "walls": list(walls)})
    for area in areas:
        fight.do({"do": "add_area", "area": area})
    return fight


def placed(sheet, side, x, y=2.5, **changes):
    return sheet | {"side": side, "at": [x, y]} | changes


def scripts(fight, count, **design):
    """Each of the first variant's fights: its experiment, start, actions and ending."""
    experiment = experiment_of(fight, Design(seed=5, **design))
    start = experiment.fight
    quick, told = (FightLoop(experiment, start, RouteFinder(start)) for _ in range(2))
    endings = [quick.fight(number) for number in range(3 * count)]  # later ones are partly recalled
    for number in range(2 * count, 3 * count):
        script = []
        assert told.fight(number, script) == endings[number]
        yield experiment, start, script, endings[number]


def replayed(experiment, start, script, ending):
    """Yields the fight before each action, and then checks how it ended."""
    history, dice = MemoryHistory(start), 0
    for action, following in zip_longest(script, script[1:]):
        yield history.fight(), action
        entry = perform(history, action).entry
        dice += len(action.totals if isinstance(action, action_types.Initiative) else entry.dice)
        is_passing = isinstance(following, action_types.Move) and following.free
        assert is_passing or not entry.warnings
    assert standing_sides(history.fight(), experiment.side_of) == {ending.outcome}
    assert (history.fight().turns.round, dice) == (ending.rounds, ending.dice)


@pytest.mark.parametrize("example", examples())
def test_a_ready_made_fight_replays_by_the_real_rules_and_nobody_walks_through_a_wall(example):
    for played in scripts(example_fight("x", None, example)[0], 2):
        for fight, action in replayed(*played):
            if isinstance(action, action_types.Move):
                here, sheet = fight.combatants[action.who].at, fight.combatants[action.who]
                goes_over = fight.rules.flies(sheet) or fight.rules.leap_ft(sheet)
                feet_ft = max(fight.feet_ft(action.who), height_at(fight.ground(), action.to))
                assert not [
                    wall
                    for wall in map(fight.with_top, fight.closed_walls())
                    if crosses(here, action.to, wall.start, wall.end)
                    and (wall.top_ft is None or (wall.top_ft > feet_ft + 3 and not goes_over))
                ]


@pytest.mark.parametrize("trade", ["best", "max", 2])
@pytest.mark.parametrize("pair", [(BRICK, BOXER), (LANCER, SWEEP)], ids=["mm3", "victorious"])
def test_a_recalled_duel_is_the_one_that_the_rules_would_play(pair, trade):
    fight = state_of(fight_of(placed(pair[0], "a", 2.5), placed(pair[1], "b", 7.5)))
    for played in scripts(fight, 8, trade=trade):
        assert list(replayed(*played))


def test_the_median_and_the_longest_replay_through_the_public_fight():
    answer = knockback.duel(BRICK, BOXER, fights=60, seed=2, trade=2)
    with_it = answer.variants[0]
    for which, rounds in (("median", with_it.median_rounds), ("longest", len(with_it.lengths))):
        fight = state_of(answer.replay(which))
        assert fight.turns.round == rounds
        assert sum("incapacitated" in each.conditions for each in fight.combatants.values()) == 1


def test_a_wall_is_walked_round_and_a_sealed_room_is_a_draw():
    cast = placed(BRICK, "a", 2.5), placed(BOXER, "b", 12.5)
    long_wall = [{"from": [7.5, -100], "to": [7.5, 100]}]
    corners = [[0, 0], [5, 0], [5, 5], [0, 5]]
    cell = [{"from": corners[at - 1], "to": corners[at]} for at in range(4)]
    open_ground, round_it, sealed = (
        knockback.simulate(fight_of(*cast, walls=walls), fights=20, seed=1, variants=OFF).variants[
            0
        ]
        for walls in ((), long_wall, cell)
    )
    assert round_it.mean_rounds >= open_ground.mean_rounds + 1
    assert (round_it.draws, sealed.draws, sealed.mean_rounds) == (0, 1, None)
    assert sealed.draw_reasons == {"cannot_reach": 1}


def test_the_best_trade_throws_a_foe_off_a_roof_and_keeps_its_damage_in_the_open():
    roof = {
        "name": "roof",
        "points": [[-50, -50], [25, -50], [25, 50], [-50, 50]],
        "height_ft": 500,
    }
    cast = placed(BRICK, "a", 2.5, initiative=30), placed(BRICK, "b", 7.5, name="Twin")

    def first_trade(**ground):
        _, _, script, _ = next(scripts(state_of(fight_of(*cast, **ground)), 1))
        return next(each for each in script if isinstance(each, action_types.Attack)).choices[
            "trade"
        ]

    assert (first_trade(), first_trade(areas=[roof])) == (0, 3)


def test_each_side_can_have_its_own_trade():
    twins = BRICK | {"name": "Ann"}, BRICK | {"name": "Bea"}
    answer = knockback.duel(*twins, fights=300, seed=1, trade={"ann": 0, "Bea": "max"}, variants=ON)
    assert answer.variants[0].intervals.wins["Ann"][0] > 0.7
    assert "Trade: Ann, 0; Bea, the most allowed." in answer.to_dict()["tactics"]


def test_knockdown_is_taken_only_when_asked_for():
    never, always = (
        knockback.duel(BRICK, BOXER, fights=100, seed=1, variants=OFF, knockdown=when).to_dict()
        for when in ("never", "always")
    )
    assert never["tactics"][-1].startswith("Left out: knockdown")
    assert "Knockdown is always taken." in always["tactics"]
    assert never["variants"][0]["lengths"] != always["variants"][0]["lengths"]


def test_variants_share_their_dice_and_no_difference_is_called_noise():
    same = {"One": {}, "Other": {"hover_dc": 11}}  # nobody here can fly
    answer = knockback.duel(BRICK, BOXER, fights=100, seed=1, variants=same)
    one, other = answer.variants
    assert (one.lengths, one.wins) == (other.lengths, other.wins)
    assert "length and wins is within the noise" in answer.to_dict()["notes"][0]


def test_no_two_fights_share_a_die_even_from_neighbouring_seeds(monkeypatch):
    fight = state_of(fight_of(placed(BRICK, "a", 2.5), placed(BOXER, "b", 7.5)))
    rolled, users, real = set(), Counter(), turn_cache.seeded_total

    def noting(seed, key, dice):
        rolled.add((seed, key))
        return real(seed, key, dice)

    for module in (
        "_engine.drivers.play",
        "_lab.simulation.turn_cache",
        "_lab.simulation.fight_loop",
    ):
        monkeypatch.setattr(f"knockback.{module}.seeded_total", noting)
    for seed in (0, 1):
        experiment = experiment_of(fight, Design(seed=seed))
        ring = FightLoop(experiment, experiment.fight, RouteFinder(fight))
        for number in (0, 1, 2, 99_999):
            rolled.clear()
            assert ring.fight(number).dice == len(rolled)
            users.update(rolled)
    assert set(users.values()) == {1}


def test_a_seed_gives_one_answer_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(running, "_WORK_A_BATCH", 40)
    here, spread = (
        knockback.duel(BRICK, BOXER, fights=90, seed=8, cores=cores).to_dict() for cores in (1, 3)
    )
    assert here == spread
    assert here["variants"] != knockback.duel(BRICK, BOXER, fights=90, seed=9).to_dict()["variants"]


def test_a_crowd_only_looks_on():
    crowd = placed({"game": "mm3", "name": "Vendor"}, "crowd", 2.5, 7.5)
    fight = fight_of(placed(BRICK, "a", 2.5), placed(BOXER, "b", 32.5), crowd)
    answer = knockback.simulate(fight, fights=5, seed=1, variants=OFF)
    assert list(answer.variants[0].wins) == ["a", "b"]
    assert "Only looking on, as their side lists no attack: Vendor." in answer.to_dict()["notes"]
    assert state_of(answer.replay()).combatants[3] == state_of(fight).combatants[3]


@pytest.mark.parametrize(
    ("cast", "settings", "message"),
    [
        ((BRICK, BOXER), {}, "only one side"),
        ((BRICK | {"side": "a"}, BOXER | {"conditions": ["incapacitated"]}), {}, "is over"),
        (
            (LANCER | {"side": "a", "damage_reduction": 12}, SWEEP | {"damage_reduction": 12}),
            {},
            "cannot hurt",
        ),
        ((BRICK | {"side": "a", "impervious": 30}, BOXER | {"impervious": 30}), {}, "cannot hurt"),
        ((BRICK | {"side": "a"}, BOXER), {"fights": 100_001}, "from 1 to 100,000"),
        ((BRICK | {"side": "heroes"}, BOXER), {"trade": {"heros": 1}}, "heroes"),
        ((BRICK | {"side": "a"}, BOXER), {"variants": {"x": {"feet": 1}}}, "Unknown name"),
        ((LANCER | {"side": "a"}, SWEEP), {"knockdown": "always"}, "has no knockdown"),
    ],
)
def test_what_cannot_be_simulated_is_named(cast, settings, message):
    with pytest.raises(KnockbackError, match=message):
        knockback.simulate(fight_of(*cast), **settings)


def test_intervals_hold_the_truth_about_95_times_in_100():
    chance, held = random.Random(1), Counter()
    for _ in range(400):
        sample = Counter(chance.choices(range(1, 101), k=200))
        found = {
            0.2: intervals.share(sum(sample[each] for each in range(21)), 200),
            50.5: intervals.mean(sample),
            90: intervals.quantile(sample, 0.9),
        }
        held.update(truth for truth, each in found.items() if each.low <= truth <= each.high)
    assert [370 <= held[truth] <= 396 for truth in found] == [True] * 3, held
