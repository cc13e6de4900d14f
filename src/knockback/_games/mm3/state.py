"""What a hit can change about its target, and how that maps to conditions on the sheet."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Event
from knockback._engine.people import Person
from knockback._games.mm3.request import Character, Condition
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

Footing = Literal["unsettled", "lost", "kept"]
Exposure = Literal["vulnerable", "defenseless"] | None


class State(Struct, frozen=True, gc=False, cache_hash=True):
    """The target part-way through a hit. Odds merge equal states, so it holds little."""

    bruises: int
    hurt: int
    prone: bool
    airborne: bool
    dazed_afresh: bool = False
    over: bool = False  # the attack missed
    critical: bool = False  # from the attack check to the Toughness check
    impact_rank: int = 0  # from the tumble to the impact's Toughness check
    footing: Footing = "unsettled"  # from the impacts to the landing (M33)


def state_of(sheet: Character) -> State:
    hurt = UNHURT
    if sheet.conditions:
        hurt = max(level * (name in sheet.conditions) for level, name in HURT_NAMES.items())
    return State(sheet.bruises, hurt, is_prone(sheet), "airborne" in sheet.conditions)


def is_prone(sheet: Character) -> bool:
    """M10: the incapacitated are prone, whether or not that is marked."""
    return "prone" in sheet.conditions or "incapacitated" in sheet.conditions


def exposure(sheet: Character) -> Exposure:
    """M10, M36: the worse of vulnerable and defenseless, however it came about."""
    marked = (*sheet.conditions, sheet.brace)
    if "defenseless" in marked or "incapacitated" in marked:
        return "defenseless"
    return "vulnerable" if "vulnerable" in marked else None


def conditions_after(sheet: Character, state: State) -> tuple[Condition, ...]:
    """M15, M33: the sorted conditions. Whoever is prone is not airborne."""
    marked: set[Condition] = {"vulnerable", "defenseless"}
    marked.intersection_update(sheet.conditions)
    if state.hurt:
        marked.add(HURT_NAMES[state.hurt])
    if state.prone or state.airborne:
        marked.add("prone" if state.prone else "airborne")
    return tuple(sorted(marked))


def bruises_after(state: State) -> int:
    """Held at the contract's limit, so that the target can always be sent again."""
    return min(state.bruises, RANK_LIMIT)


def sheet_after(sheet: Character, state: State) -> Character:
    """M37: being incapacitated ends a brace and Defend, once the hit is over."""
    after = replace(sheet, bruises=bruises_after(state), conditions=conditions_after(sheet, state))
    return replace(after, brace=None, defending=False) if state.hurt == INCAPACITATED else after


def conclude(who: Person, sheet: Character, state: State) -> list[Event]:
    return [Became(who, sheet_after(sheet, state), ("dazed",) * state.dazed_afresh)]
