"""Random legal hits of each game, and for each group of rules, hits that call on it."""

from hypothesis import strategies as st

from tests.strategies import (
    FLAG,
    conditions,
    listed_course,
    mm3_hits,
    request_of,
    some,
    victorious_hits,
)


def _with(hits, always=None, sometimes=None):
    """Hits with some dotted names overwritten."""
    changes = st.fixed_dictionaries(always or {}, optional=sometimes)
    return st.builds(lambda hit, change: request_of(hit["game"], hit, change), hits, changes)


_one_of = st.sampled_from
_FEET = _one_of([0, 4, 6, 10, 15, 30, 45])
_TERRAIN = {
    "height_ft": _one_of([-120, -30, -7, -6, 0, 3, 4, 20]),
    "kind": _one_of(["ground", "water"]),
}
_GROUND = st.lists(
    st.fixed_dictionaries({"from_ft": _FEET, **_TERRAIN}),
    min_size=1,
    max_size=3,
    unique_by=lambda stretch: stretch["from_ft"],
)
_LEDGE = st.builds(lambda feet: [{"from_ft": feet, "height_ft": -60}], _one_of([1, 5, 10]))
_ALOFT = {"target.altitude_ft": _one_of([0, 5, 7, 20, 60, 500])}
_M50 = conditions(
    *("asleep", "blind", "bound", "disabled", "entranced", "exhausted", "impaired", "paralyzed"),
    *("restrained", "stunned", "surprised"),
)
_RANK = st.integers(0, 10)
_DEFENSES = {"target.dodge": _RANK, "target.will": _RANK, "target.fortitude": _RANK}
_AFFLICTION = st.fixed_dictionaries(
    {
        "rank": st.integers(1, 10),
        "resisted_by": _one_of(["fortitude", "will", "dodge"]),
        "conditions": _one_of(
            [
                [["dazed"], ["stunned"], ["incapacitated"]],
                [["hindered", "vulnerable"], ["defenseless", "immobile"]],
                [["impaired"], ["disabled", "prone"], ["asleep"]],
            ]
        ),
    }
)
_CATCHER = some(strength=st.integers(-1, 8), dexterity=st.integers(-2, 5))
_BONUS = {"attack.bonus": st.integers(6, 14)}
_SHIFT = st.integers(-5, 5)

_MM3, _VICTORIOUS = mm3_hits(listed_course(1)), victorious_hits(listed_course(2))

_BUMPS = st.fixed_dictionaries(
    {
        "game": st.just("bumpers"),
        "attacker": some(steering=st.integers(-3, 5)),
        "attack": some(power=st.integers(0, 3)),
        "target": some(mass=st.integers(0, 9), conditions=conditions("prone", "spinning")),
        "choices": some(sure=FLAG, flourish=_one_of(["tip", "spin", "wave"])),
        "obstacles": listed_course(2).map(lambda course: course["obstacles"]),
    }
)

# The key says which game it is, and a rule that at least one of the rulings must cite.
# fmt: off
SITUATIONS = {
    ("bumpers", "B3"): _BUMPS,
    ("mm3", "M26"): mm3_hits(),
    ("mm3", "M42"): _with(_MM3, {"ground": _LEDGE, "choices.trade": st.just(0)}, _ALOFT),
    ("mm3", "M43"): _with(_MM3, {"choices.direction": _one_of(["up", "down"])},
                          _ALOFT | {"options.full_uppercut_falls": FLAG, "ground": _GROUND}),
    ("mm3", "M46"): _with(_MM3, {"ground": _GROUND},
                          _ALOFT | {"target.safe_fall": FLAG, "target.clinging": FLAG}),
    ("mm3", "M47"): _with(_MM3, {"ground": _LEDGE, "catcher": _CATCHER}, _ALOFT),
    ("mm3", "M49"): _with(
        _MM3, {"options.knockback_on": _one_of(["damage", "dazed", "critical"])},
        _ALOFT | {"ground": _GROUND, "options.free_ranks": st.integers(0, 3),
                  "options.feet_per_point": _one_of([5, 30]), "options.stumble_ft": _FEET,
                  "options.landing_dc": _RANK, "options.hover_dc": _RANK}),
    ("mm3", "M33"): _with(_MM3, {"target.conditions": _M50, "attacker.conditions": _M50}, _ALOFT),
    ("mm3", "M51"): _with(
        _MM3, {"attack.resisted_by": _one_of(["fortitude", "will", "dodge"])}, _DEFENSES),
    ("mm3", "M52"): _with(_MM3, {"attack.affliction": _AFFLICTION}, _DEFENSES | _ALOFT)
    | _with(_MM3, {"attack.affliction": _AFFLICTION, "attack.deals_damage": st.just(False),
                   "choices.trade": st.just(0)}, _DEFENSES | _ALOFT | {"attack.multiattack": FLAG}),
    ("mm3", "M53"): _with(
        _MM3, {"attack.area": st.just({"shape": "burst"})},
        _DEFENSES | {"attack.affliction": _AFFLICTION, "target.evasion": st.integers(0, 2)}),
    ("mm3", "M54"): _with(_MM3, _BONUS | {"attack.multiattack": st.just(True)}),
    ("mm3", "M55"): _with(
        _MM3, _BONUS | {"choices.power_attack": _SHIFT, "choices.all_out": _SHIFT},
        {"choices.charge": FLAG}),
    ("mm3", "M13"): _with(
        _MM3, _BONUS | {"target.defending": st.just(True), "target.brace": st.none()},
        {f"target.{name}": FLAG
         for name in ("prone_fighting", "improved_defense", "critical_immunity")}),
    ("victorious", "V7"): victorious_hits(),
    ("victorious", "V12"): _with(
        _VICTORIOUS, {"ground": _GROUND},
        _ALOFT | {"options.fall_damage": _one_of([3, "d2"]),
                  "options.feet_per_point": _one_of([2, 10])}),
    ("victorious", "V13"): _with(_VICTORIOUS, {"options.breakthrough": st.just(True)}),
    ("victorious", "V14"): _with(
        _VICTORIOUS,
        {"options.debris_hurts_thrown": st.just(True),
         "obstacles": st.lists(
             st.fixed_dictionaries(
                 {"at_ft": _FEET, "gives_way": FLAG, "debris": _one_of([2, "d4"])}),
             min_size=1, max_size=2)}),
}
# fmt: on
