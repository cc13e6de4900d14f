"""What a hit can change about its target, and how that maps to the sheet."""

from collections.abc import Collection
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.effects import (
    ended,
    floored_by,
    imposed,
    postured,
    through_next_turn,
    without,
)
from knockback._engine.events import Became, Event
from knockback._engine.people import Person
from knockback._engine.request import AsProp
from knockback._games.mm3.conditions import (
    DAZED,
    HURT_NAMES,
    INCAPACITATED,
    UNHURT,
    Condition,
    Exposure,
    conditions_from,
    counts_as,
    hurt_of,
)
from knockback._games.mm3.request import Character, Effect
from knockback._schema.fields import RANK_LIMIT
from knockback._space.props import PropState

Footing = Literal["unsettled", "lost", "kept"]

SLEEP: tuple[Condition, ...] = ("asleep", "entranced")
_PROP_STATES: dict[int, PropState] = {DAZED: "broken", INCAPACITATED: "destroyed"}


class State(Struct, frozen=True, gc=False, cache_hash=True):
    """The target part-way through a hit. Odds merge equal states, so it holds little."""

    bruises: int
    others: tuple[Condition, ...] = ()  # from every cause but this hit's Damage; and no posture
    wound: int = UNHURT  # from this hit's Damage
    hurt: int = UNHURT  # the worst of both
    prone: bool = False
    airborne: bool = False
    over: bool = False  # the attack missed
    moves: bool = True  # the hit has done what knockback needs (M49)
    critical: bool = False  # these three last from the attack until it is resisted
    extra_dc: int = 0
    dodged: bool = False
    knocked_down: bool = False
    affliction: Effect | None = None
    impact_rank: int = 0  # from the tumble to the impact's Toughness check
    footing: Footing = "unsettled"  # from the impacts to the landing (M33)
    fell: bool = False

    @property
    def stunned(self) -> bool:
        return self.hurt == INCAPACITATED or counts_as(self.others, "stunned")


def state_of(sheet: Character) -> State:
    state = State(sheet.as_prop.dents if sheet.as_prop else sheet.bruises)
    return with_conditions(state, sheet.conditions) if sheet.conditions else state


def with_conditions(state: State, names: Collection[Condition]) -> State:
    """With these in place of all but its wound and posture. M10: the incapacitated are prone."""
    hurt = max(state.wound, hurt_of(names))
    return replace(
        state,
        others=tuple(sorted({*names} - {"prone", "airborne"})),
        hurt=hurt,
        prone=state.prone or "prone" in names or hurt == INCAPACITATED,
        airborne=state.airborne or "airborne" in names,
    )


def is_prone(sheet: Character) -> bool:
    """M10: the incapacitated are prone, whether or not that is marked."""
    return "prone" in sheet.conditions or "incapacitated" in sheet.conditions


def exposure(sheet: Character, state: State | None = None) -> Exposure:
    """M10, M36, M64: the worse of vulnerable and defenseless, however it came about."""
    names = state.others if state else sheet.conditions
    if sheet.brace == "defenseless" or sheet.as_prop or counts_as(names, "defenseless"):
        return "defenseless"
    return "vulnerable" if sheet.brace == "vulnerable" or counts_as(names, "vulnerable") else None


def conditions_after(state: State) -> tuple[Condition, ...]:
    names = [*state.others]
    if state.wound:
        names.append(HURT_NAMES[state.wound])
    if state.prone or state.airborne:
        names.append("prone" if state.prone else "airborne")
    return conditions_from(names)


def bruises_after(state: State) -> int:
    """Held at the contract's limit, so that the target can always be sent again."""
    return min(state.bruises, RANK_LIMIT)


def afflicted(sheet: Character, new: Effect) -> Character:
    """M52: it takes the place of what the same attacker's same attack did before."""
    return imposed(ended(sheet, partial(is_from_same_attack, new)), new)


def is_from_same_attack(one: Effect, other: Effect) -> bool:
    return (one.cause, one.by, one.name) == (other.cause, other.by, other.name)


def sheet_after(sheet: Character, state: State, dislodged: bool = False) -> Character:
    """Each thing that the hit did is a cause of its own. The sheet is `as_typed` already."""
    if sheet.as_prop:
        return replace(sheet, as_prop=prop_after(sheet.as_prop, state))
    if state.affliction:
        sheet = afflicted(sheet, state.affliction)
    if woken := [name for name in SLEEP if name in sheet.conditions and name not in state.others]:
        sheet = without(sheet, *woken)
    if state.wound:
        sheet = _wounded(sheet, state.wound)
    is_new = dislodged or state.fell or state.knocked_down or state.wound == INCAPACITATED
    sheet = postured(sheet, state.prone, state.airborne, is_new)
    return settled_sheet(replace(sheet, bruises=bruises_after(state)))


def _wounded(sheet: Character, wound: int) -> Character:
    """M15: a worse wound replaces a lesser, and a daze lasts through the target's next turn."""
    sheet = ended(sheet, lambda each: each.cause == "damage" and hurt_of(each.conditions) <= wound)
    until = through_next_turn(sheet.id) if wound == DAZED else None
    return imposed(sheet, Effect(cause="damage", conditions=(HURT_NAMES[wound],), until=until))


def settled_sheet(sheet: Character) -> Character:
    """M10, M37: being incapacitated floors, and ends a brace and Defend."""
    sheet = floored_by(sheet, "incapacitated")
    is_out = "incapacitated" in sheet.conditions
    return replace(sheet, brace=None, defending=False) if is_out else sheet


def prop_after(before: AsProp, state: State) -> AsProp:
    """M64: an anchored prop comes loose when it is broken."""
    wear = before.state if before.state == "destroyed" else _PROP_STATES.get(state.wound)
    return replace(
        before,
        state=wear or before.state,
        dents=bruises_after(state),
        anchored=before.anchored and (before.is_wall or not state.wound),
    )


def conclude(who: Person, sheet: Character, state: State) -> list[Event]:
    return [Became(who, sheet_after(sheet, state))]
