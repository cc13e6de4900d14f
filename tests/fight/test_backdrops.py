"""The ready-made maps, and the props that stand on them."""

import json
from itertools import combinations
from math import dist

import pytest

from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.examples import backdrop_fight, backdrops, example_fight, examples
from knockback._games.registry import GAMES
from knockback._space.ground import under


def laid_out(key):
    return (
        example_fight("f", None, key) if key in examples() else backdrop_fight("f", "mm3", key)
    )[0]


@pytest.mark.parametrize("key", [*examples(), *backdrops()])
def test_no_prop_stands_in_a_wall_a_figure_or_another_prop(key):
    fight = laid_out(key)
    assert fight.props
    for prop in fight.props.values():
        assert fight.board.box.holds(prop.at), prop
        assert not any(prop.cuts(wall.start, wall.end) for wall in fight.walls.values()), prop
        assert all(prop.gap_ft(each.at) >= 1 for each in fight.combatants.values()), prop
    assert [
        pair for pair in combinations(fight.props.values(), 2) if pair[0].overlaps(pair[1])
    ] == []


@pytest.mark.parametrize("game", ["mm3", "victorious"])
@pytest.mark.parametrize("key", backdrops())
def test_the_camps_arrive_apart_on_the_same_open_ground(key, game):
    cast = [
        {"name": f"{side} {n}", "side": side} for side in ("heroes", "villains") for n in "abcd"
    ]
    add = action_types.Add(characters=cast, apart=True)
    fight = carry_out_all(backdrop_fight("f", game, key)[0], add).fight
    places = [each.at for each in fight.combatants.values()]
    assert min(dist(hero, foe) for hero in places[:4] for foe in places[4:]) >= 15
    assert all(prop.gap_ft(at) for prop in fight.props.values() for at in places)
    (terrain,) = {under(fight.ground(), at).terrain for at in places}
    assert terrain.kind == "ground"


@pytest.mark.parametrize("game", ["mm3", "victorious"])
def test_walls_break_sets_the_games_own_option(cli, game):
    def options(name, flags):
        cli(f"fight new {name} {flags}")
        return json.loads(cli("fight show --json", name).stdout)["options"]

    option = GAMES[game].display.walls_break
    assert options("a", f"--game {game} --backdrop rooftop --walls-break")[option] is True
    assert options("b", f"--game {game} --backdrop street")[option] is False
    assert options("c", f"--example {game} --walls-hold")[option] is False
