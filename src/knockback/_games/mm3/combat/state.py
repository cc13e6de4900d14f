"""What a hit can change about its target, and how that maps to the sheet."""

from collections.abc import Collection
from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Event
from knockback._engine.people import Person
from knockback._games.mm3.conditions import Condition, Exposure, InForce, in_force
from knockback._games.mm3.request import LINGERING_LIMIT, Character, Lingering
from knockback._schema.fields import RANK_LIMIT

# M15: each of these replaces the ones before it, so the worse of two is their max().
UNHURT: Final = 0
DAZED: Final = 1
STAGGERED: Final = 2
INCAPACITATED: Final = 3
HURT_NAMES: dict[int, Condition] = {
    DAZED: "dazed",
    STAGGERED: "staggered",
    INCAPACITATED: "incapacitated",
}

STATES_KEPT = 4096
"""Odds meet the same few states again and again, so what follows from one alone is remembered."""

Footing = Literal["unsettled", "lost", "kept"]

_HURT_LEVELS = {name: level for level, name in HURT_NAMES.items()}
_KEPT_APART = {*_HURT_LEVELS, "prone", "airborne"}
_NONE = in_force(())


class State(Struct, frozen=True, gc=False, cache_hash=True):
    """The target part-way through a hit. Odds merge equal states, so it holds little."""

    bruises: int
    hurt: int = UNHURT
    prone: bool = False
    airborne: bool = False
    others: InForce = _NONE
    dazed_afresh: bool = False
    over: bool = False  # the attack missed
    moves: bool = True  # the hit has done what knockback needs (M49)
    critical: bool = False  # these three last from the attack until it is resisted
    extra_dc: int = 0
    dodged: bool = False
    knocked_down: bool = False
    affliction: Lingering | None = None
    impact_rank: int = 0  # from the tumble to the impact's Toughness check
    footing: Footing = "unsettled"  # from the impacts to the landing (M33)
    fell: bool = False

    @property
    def stunned(self) -> bool:
        return self.others.stunned or self.hurt == INCAPACITATED


def state_of(sheet: Character) -> State:
    state = State(sheet.bruises)
    return with_conditions(state, sheet.conditions) if sheet.conditions else state


def with_conditions(state: State, names: Collection[Condition]) -> State:
    """M10: the incapacitated are prone. M52: nothing escalates."""
    hurt = max([state.hurt, *(_HURT_LEVELS.get(name, UNHURT) for name in names)])
    return replace(
        state,
        hurt=hurt,
        prone=state.prone or "prone" in names or hurt == INCAPACITATED,
        airborne=state.airborne or "airborne" in names,
        others=in_force(tuple(sorted({*state.others.names, *names} - _KEPT_APART))),
    )


def without_conditions(state: State, names: Collection[Condition]) -> State:
    heals = HURT_NAMES.get(state.hurt) in names and not state.dazed_afresh
    others = in_force(tuple(name for name in state.others.names if name not in names))
    return replace(state, hurt=UNHURT if heals else state.hurt, others=others)


def is_prone(sheet: Character) -> bool:
    """M10: the incapacitated are prone, whether or not that is marked."""
    return "prone" in sheet.conditions or "incapacitated" in sheet.conditions


def exposure(sheet: Character, state: State | None = None) -> Exposure:
    """M10, M36: the worse of vulnerable and defenseless, however it came about."""
    marked = (state.others if state else in_force(sheet.conditions)).exposure
    if sheet.brace == "defenseless" or marked == "defenseless":
        return "defenseless"
    return "vulnerable" if sheet.brace == "vulnerable" else marked


@lru_cache(maxsize=STATES_KEPT)
def conditions_after(state: State) -> tuple[Condition, ...]:
    """M15, M33: the sorted conditions. Whoever is prone is not airborne."""
    names = list(state.others.names)
    if state.hurt:
        names.append(HURT_NAMES[state.hurt])
    if state.prone or state.airborne:
        names.append("prone" if state.prone else "airborne")
    return tuple(sorted(names))


def bruises_after(state: State) -> int:
    """Held at the contract's limit, so that the target can always be sent again."""
    return min(state.bruises, RANK_LIMIT)


def sheet_after(sheet: Character, state: State) -> Character:
    """M37: being incapacitated ends a brace and Defend, once the hit is over."""
    after = replace(sheet, bruises=bruises_after(state), conditions=conditions_after(state))
    if (new := state.affliction) and new.other is not None:
        others = [each for each in sheet.lingering if not is_from_same_attack(each, new)]
        after = replace(after, lingering=(*others, new)[-LINGERING_LIMIT:])
    return replace(after, brace=None, defending=False) if state.hurt == INCAPACITATED else after


def is_from_same_attack(one: Lingering, other: Lingering) -> bool:
    return (one.kind, one.other, one.name) == (other.kind, other.other, other.name)


def became(who: Person, sheet: Character, state: State) -> Became:
    return Became(who, sheet_after(sheet, state), ("dazed",) * state.dazed_afresh)


def conclude(who: Person, sheet: Character, state: State) -> list[Event]:
    return [became(who, sheet, state)]
