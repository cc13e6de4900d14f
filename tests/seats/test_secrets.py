"""Fights that differ only in a secret look the same, until a hit shows the difference."""

import re
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._fight.seats.view import ORDINARY
from tests.seats.party import ANN, BO, VILLAIN, Party, cast, ok, refused

LURKER, CLAP = 4, 1
WALLS = [{"from": [40, -20], "to": [40, 20]}, {"from": [25, 0], "to": [25, 5], "kind": "window"}]

_RANK, _FLAG = st.integers(0, 14), st.booleans()
_REMINDERS = st.lists(
    st.fixed_dictionaries({"text": st.sampled_from(["Immune", "A robot"]), "when_targeted": _FLAG}),
    max_size=1,
)
_SHEETS = {
    "mm3": st.fixed_dictionaries(
        dict.fromkeys(("strength", "toughness", "parry", "dodge", "impervious", "mass"), _RANK)
        | dict.fromkeys(("bruises", "acrobatics", "speed", "hero_points", "agility"), _RANK)
        | dict.fromkeys(("minion", "can_fly", "knockback_immunity", "extreme_knockback"), _FLAG)
        | dict.fromkeys(("critical_immunity", "improved_defense", "safe_fall"), _FLAG)
        | {
            "reminders": _REMINDERS,
            "attacks": st.lists(
                st.fixed_dictionaries(
                    {
                        "name": st.sampled_from(["Ray", "Claw"]),
                        "damage": _RANK,
                        "area": st.sampled_from([None, {"shape": "burst"}, {"shape": "cone"}]),
                    }
                ),
                max_size=2,
            ),
        }
    ),
    "victorious": st.fixed_dictionaries(
        dict.fromkeys(("con_mod", "damage_reduction", "knockback_invulnerability"), _RANK)
        | dict.fromkeys(("level", "hp", "ac"), st.integers(1, 20))
        | dict.fromkeys(("con_prime", "acrobat", "can_fly"), _FLAG)
        | {
            "reminders": _REMINDERS,
            "attacks": st.lists(st.fixed_dictionaries({"damage": _RANK}), max_size=2),
        }
    ),
}
# In the flight, in the area, under a hero's move, far off, and not on the map.
_PLACES = st.sampled_from([[12.5, 2.5], [22.5, 2.5], [62.5, 62.5], [2.5, -2.5], [900, 0], None])
_NAMES = st.sampled_from(["Masher", "An", "Anna", "Villain 2", "Something", "影"])


def secrets_of(game):
    lurker = st.builds(
        lambda sheet, name, at: sheet | {"name": name, "at": at}, _SHEETS[game], _NAMES, _PLACES
    )
    return st.tuples(_SHEETS[game], lurker)


def all_that_players_see(game, villain, lurker):
    """An evening in which no blow lands, as the TV and a phone are told it."""
    heroes = cast(game, ann={"hero_points": 1} if game == "mm3" else None, villain=villain)
    with (
        tempfile.TemporaryDirectory() as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("KNOCKBACK_HOME", home)
        with Party(game, [*heroes, lurker | {"hidden": True}]) as party:
            told = [f"{each.status_code} {each.text}" for each in _evening(party, game)]
    return [re.sub(r'"id":"\w+"', "", each) for each in told]


def _evening(party, game):
    party.do("add_walls", walls=WALLS)
    ann, trade = party.sit(ANN), {"trade": 5} if game == "mm3" else {}
    party.order(ANN, LURKER, VILLAIN, BO)
    yield party.tv.get("/fights/test/players")
    yield party.tv.post("/seats", who=LURKER)
    for attack in (
        {"targets": [LURKER]},
        {"targets": [VILLAIN], "choices": {"trade": 9}},
        {"targets": [VILLAIN], "toward": [7.5, 2.5]},
        {"attack": CLAP, "area_at": [62.5, 62.5]},
        {"attack": CLAP, "area_at": [12.5, 2.5], "choices": trade},
        {"targets": [BO], "toward": [22.5, 2.5], "choices": trade},
        {"targets": [VILLAIN], "choices": trade},
    ):
        yield ann.preview(**attack)
        yield ann.send("attack", **attack)
        yield ann.get("/table")
    party.approve(real_dice=True)
    yield ann.get("/table")
    if game == "mm3":
        yield ann.answer(face=7)
        yield ann.get("/table")
    party.do("answer", cancel=True)
    party.host(trust=True)
    yield ann.send("attack", attack=CLAP, area_at=[62.5, 62.5])
    yield ann.delete("/seat/proposal")
    yield ann.send("manoeuvre", name="grab", target=LURKER)
    yield ann.send("move", to=[2.5, -2.5])
    yield ann.send("next")
    for attack in (
        {"attacker": LURKER, "targets": [{"who": ANN}]},
        {"attacker": BO, "targets": [{"who": LURKER}]},
        {"attacker": BO, "targets": [{"who": VILLAIN}], "aim": {"combatant": LURKER}},
        {"attacker": BO, "targets": [{"who": VILLAIN}], "choices": trade},
        {"attacker": VILLAIN, "targets": [{"who": ANN}], "choices": trade},
        {"attacker": VILLAIN, "attack": 1, "area_at": [2.5, 2.5]},
    ):
        party.sketch(**attack)
        yield ann.get("/table")
    party.do("remind", who=LURKER, text="prone")
    party.do("remove", who=LURKER)
    yield ann.get("/table")


@pytest.mark.parametrize("game", _SHEETS)
def test_no_hidden_name_or_place_and_no_unrevealed_sheet_shows(game):
    plain = all_that_players_see(game, {}, {"name": "Lurker"})

    @settings(max_examples=12)
    @given(secrets_of(game))
    def looks_the_same(secrets):
        assert all_that_players_see(game, *secrets) == plain

    looks_the_same()


@pytest.mark.parametrize(("game", "trait"), [("mm3", "parry"), ("victorious", "ac")])
def test_a_revealed_sheet_does_show(game, trait):
    one, other = (
        all_that_players_see(game, {"revealed": True, trait: rank}, {"name": "Lurker"})
        for rank in (10, 11)
    )
    assert one != other


def test_the_arrow_is_for_an_ordinary_mass_and_says_so_until_the_villain_is_revealed(gather):
    party = gather(characters=cast(villain={"mass": 4}))
    ann = party.sit(ANN)

    def foreseen():
        preview = ok(ann.preview(targets=[VILLAIN], choices={"trade": 4}))
        (prospect,) = preview["options"][preview["suggested"]]["prospects"]
        (path,) = party.tv.screen["lobby"]["arrow"]["paths"]
        return (
            path["distance"],
            path["is_ordinary"],
            prospect["warnings"],
            bool(prospect["chances"]),
        )

    assert foreseen() == ("45 ft", True, [ORDINARY], False)
    party.do("edit", who=VILLAIN, changes={"revealed": True})
    assert foreseen() == ("15 ft", False, [], True)


def test_the_dc_to_hit_is_told_only_of_a_revealed_villain(gather):
    party = gather(trust=True)
    ann = party.sit(ANN)
    ann.do("attack", targets=[VILLAIN])
    assert (ann.question["prompt"], ann.question["dc"]) == ("Ann rolls to hit: d20+8", None)
    party.do("edit", who=VILLAIN, changes={"revealed": True})
    assert ann.question["dc"] == 15


def test_a_villains_arrow_only_points_until_the_dice_are_rolling(party):
    attack = {"attacker": VILLAIN, "attack": 0, "targets": [{"who": ANN}], "choices": {"trade": 4}}
    (path,) = party.sketch(**attack)["paths"]
    assert (path["start"], path["end"], path["distance"]) == ([7.5, 2.5], [2.5, 2.5], "")
    party.do("attack", wait=True, **attack)
    (path,) = party.tv.screen["lobby"]["arrow"]["paths"]
    assert (path["start"], path["end"], path["distance"]) == ([2.5, 2.5], [-42.5, 2.5], "45 ft")


def test_a_routine_attack_on_an_unrevealed_minion_has_its_arrow(gather):
    party = gather(characters=cast(villain={"minion": True}))
    assert party.sketch(attacker=ANN, targets=[{"who": VILLAIN}], choices={"to_hit": "routine"})


def test_an_arrow_in_a_fight_that_is_not_on_the_table_is_not_shown(party):
    party.gm.post("/fights", name="finale", example="diner")
    punch = {"do": "attack", "attacker": 1, "targets": [{"who": 3}]}
    ok(party.gm.post("/fights/finale/sketch", attack=punch))
    assert party.tv.screen["lobby"]["arrow"] is None


def test_a_hidden_attacker_is_something_on_the_phone_and_has_no_arrow(gather):
    party = gather(characters=cast(villain={"hidden": True}))
    ann = party.sit(ANN)
    targets = [{"who": ANN, "rolls": {"attack": 19}}]
    party.do("attack", attacker=VILLAIN, targets=targets, wait=True)
    assert ann.question["title"] == "Something attacks Ann"
    assert ann.screen["lobby"]["arrow"] is None
    assert "Villain" not in ann.get("/table").text


def test_a_players_prompt_does_not_tell_who_else_an_area_has_found(party):
    ann = party.sit(ANN)
    party.do("edit", who=BO, changes={"side": "villains", "hidden": True})

    def asked(hidden_at):
        party.do("move", who=BO, to=hidden_at)
        party.do("attack", attacker=VILLAIN, attack=CLAP, area_at=[7.5, 2.5], wait=True)
        question = ann.question
        ok(ann.answer(face=20))
        party.do("answer", cancel=True)
        return question | {"to": None}

    assert asked([7.5, 7.5]) == asked([500, 500])


def test_an_area_that_catches_nobody_in_sight_is_for_the_gm_even_with_trust(gather):
    party = gather(characters=cast(villain={"hidden": True, "at": [62.5, 62.5]}), trust=True)
    ann = party.sit(ANN)
    for at in ([200, 200], [62.5, 62.5]):
        assert ann.do("attack", attack=CLAP, area_at=at) == "proposed"
    party.approve(real_dice=True)
    assert party.view["pending"]["questions"][0]["combatant"] == VILLAIN


def test_a_hit_that_cannot_go_on_after_a_players_die_does_not_say_why(party):
    ann = party.sit(ANN)
    party.do("add", characters=[{"name": "Lurker", "hidden": True, "at": [-2.5, 2.5]}])
    missed = party.do("attack", attacker=VILLAIN, targets=[{"who": ANN, "rolls": {"attack": 1}}])
    party.do("attack", attacker=LURKER, targets=[{"who": ANN}], seed=1)
    mended = [{"who": ANN, "rolls": {"attack": 19}}]
    party.do("amend", hit=missed["logged"]["version"], targets=mended, wait=True)
    assert refused(ann.answer(face=1), 422) == "That cannot be done. Ask the GM."
    answer = {"do": "answer", "rolls": {"toughness": 1}}
    assert "Lurker" in refused(party.gm.post("/fights/test/actions", action=answer), 422)


def test_a_hidden_hero_is_still_named_on_its_own_phone(party):
    ann = party.sit(ANN)
    party.do("edit", who=ANN, changes={"hidden": True})
    party.do("damage", who=ANN, amount=5, wait=True)
    assert ann.question["prompt"].startswith("Ann rolls")
    assert "Ann" not in party.tv.get("/table").text


def test_a_condition_may_last_until_a_hidden_turn(gather):
    party = gather(characters=cast(villain={"hidden": True}))
    ann = party.sit(ANN)
    party.do("remind", who=ANN, text="dazed", until={"who": VILLAIN, "at": "end"})
    screen = ann.screen
    assert screen["view"]["status"][str(ANN)]["tags"] == ["dazed"]
    assert "Villain" not in str(screen)
