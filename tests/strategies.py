"""Ways to write a request: by hand in a few words, or at random."""

from hypothesis import strategies as st

import knockback


def request_of(game, *changes):
    """A request from dotted names, such as {"target.mass": 3}. Later changes win."""
    request = {"game": game}
    for change in changes:
        for path, value in change.items():
            part, _, name = path.partition(".")
            request[part] = {**request.get(part, {}), name: value} if name else value
    return request


def ruling(request):
    return knockback.resolve(request).to_dict()


def picked(answer, paths):
    """The values at dotted paths. Through a list, a path gives a value for each entry."""

    def follow(value, names):
        if names and isinstance(value, list):
            return [follow(each, names) for each in value]
        return follow(value[names[0]], names[1:]) if names else value

    return {path: follow(answer, path.split(".")) for path in paths}


def rows(table):
    """A table of named rows, as the arguments of `pytest.mark.parametrize`."""
    return {"argvalues": list(table.values()), "ids": list(table)}


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def conditions(*names):
    return st.lists(st.sampled_from(names), unique=True, max_size=2)


FLAG = st.booleans()
_THING = {"toughness": st.integers(-1, 8), "gives_way": FLAG}
_POINT = st.tuples(st.integers(-4, 30), st.integers(-8, 8)).map(list)
_OBSTACLE = st.fixed_dictionaries(
    {"at_ft": st.sampled_from([0, 4, 7.5, 15, 30, 45]), "creature": FLAG, **_THING}
)

scenes = st.fixed_dictionaries(
    {
        "attacker_at": st.tuples(st.just(-5), st.integers(-2, 2)).map(list),
        "target_at": st.just([0, 0]),
        "walls": st.lists(
            st.fixed_dictionaries({"from": _POINT, "to": _POINT, **_THING}), min_size=1, max_size=5
        ),
        "creatures": st.lists(st.fixed_dictionaries({"at": _POINT, **_THING}), max_size=2),
    }
)


def listed_course(most):
    return st.fixed_dictionaries({"obstacles": st.lists(_OBSTACLE, max_size=most)})


_COURSES = listed_course(3) | st.fixed_dictionaries({"scene": scenes})

_MM3_TARGET = some(
    strength=st.integers(-1, 5),
    toughness=st.integers(0, 14),
    parry=st.integers(-1, 10),
    defensive_roll=st.integers(0, 3),
    impervious=st.integers(0, 8),
    mass=st.integers(-2, 3),
    acrobatics=st.integers(-2, 10),
    can_fly=FLAG,
    minion=FLAG,
    bruises=st.integers(0, 3),
    conditions=conditions(
        "airborne", "dazed", "defenseless", "incapacitated", "prone", "staggered", "vulnerable"
    ),
)
_STANCES = st.sampled_from(
    [
        {},
        {"defending": True},
        {"brace": "plain"},
        {"brace": "vulnerable"},
        {"brace": "defenseless", "withstand_damage": True},
    ]
)
_MM3_ATTACK = some(
    bonus=st.integers(4, 14),
    damage=st.integers(0, 4),
    improved_critical=st.integers(0, 4),
    penetrating=st.integers(0, 4),
    extreme_knockback=FLAG,
)
_MM3_OPTIONS = some(
    degree_bands=st.sampled_from(["table", "prose"]),
    untrained_landing=FLAG,
    breakthrough=FLAG,
    bystander_damage=FLAG,
)


@st.composite
def mm3_hits(draw, courses=_COURSES):
    """Legal hits with no dice, most of which throw the target."""
    cap = draw(st.integers(3, 7))
    return {
        "game": "mm3",
        "attacker": {"strength": 2 * cap},
        "attack": draw(_MM3_ATTACK),
        "target": draw(_MM3_TARGET) | draw(_STANCES),
        "choices": {
            "trade": cap - draw(st.integers(0, 3)),
            "knockdown": draw(st.sampled_from(["never", "always"])),
        },
        "options": draw(_MM3_OPTIONS),
        **draw(courses),
    }


_VICTORIOUS_ATTACK = st.fixed_dictionaries(
    {"damage": st.sampled_from([7, "d6+2", "d8-2", "2d6+3", "d10-d4"])},
    optional={"bonus": st.integers(0, 10)},
)
_VICTORIOUS_TARGET = some(
    level=st.integers(1, 8),
    hp=st.integers(-2, 15),
    con_prime=FLAG,
    acrobat=FLAG,
    can_fly=FLAG,
    damage_reduction=st.integers(0, 3),
    knockback_invulnerability=st.integers(0, 3),
    conditions=conditions("airborne", "prone", "unconscious"),
)


@st.composite
def victorious_hits(draw, courses=_COURSES):
    attack, target = draw(_VICTORIOUS_ATTACK), draw(_VICTORIOUS_TARGET)
    return {"game": "victorious", "attack": attack, "target": target, **draw(courses)}


hits = mm3_hits() | victorious_hits()
small_hits = mm3_hits(listed_course(2)) | victorious_hits(listed_course(2))
seeds = st.integers(0, 2**32)
seeded_hits = st.builds(lambda request, seed: request | {"seed": seed}, hits, seeds)
