"""M14-M18, M29, M51 and M64: resisting damage, from the attack or from an impact."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.people import Phrase
from knockback._engine.questions import Ask, Next
from knockback._games.mm3.combat.areas import halved
from knockback._games.mm3.combat.checks import WORST_FAILURE, ResistanceCheck
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.ranks import CRITICAL_DC, dc_terms
from knockback._games.mm3.combat.state import State
from knockback._games.mm3.conditions import DAZED, INCAPACITATED, STAGGERED
from knockback._games.mm3.measures import half
from knockback._games.mm3.request import Character, Request

Resistance = Literal["rolled", "missed", "incapacitated", "impervious", "minion", "none"]

Sequel = Callable[[int, State, State, Emit], Next[State]]
"""What a house rule makes of so many degrees, given the state before and after their wound."""


class Damage(Struct, frozen=True, gc=False):
    """Damage to be resisted. An impact is plain: only its rank counts (M17, M20, M29)."""

    rule: str
    key: str
    against: Phrase
    rank: int
    defense: str = "toughness"
    lethal: bool = False
    dc_modifier: int = 0
    penetrating: int = 0
    sequel: Sequel | None = None
    critical: bool = False
    extra_dc: int = 0

    def dc_terms(self, rank: int) -> Terms:
        swing = {"critical": CRITICAL_DC * self.critical, "Multiattack": self.extra_dc}
        return dc_terms(rank, self.lethal, self.dc_modifier) | swing


class Resisting(Event, frozen=True):
    """`rank` is what got past Impervious."""

    victim: Victim
    damage: Damage
    rank: int
    state: State


class Unresisted(Event, frozen=True):
    victim: Victim
    damage: Damage
    why: Resistance


class Wounded(Event, frozen=True):
    """`rolled` degrees of failure count as `degrees`. With no check, `rolled` is None."""

    damage: Damage
    rolled: int | None
    degrees: int
    before: State
    after: State


def attack_damage(request: Request, rank: int, sequel: Sequel) -> Damage:
    attack = request.attack
    return Damage(
        "M14" if attack.resisted_by == "toughness" else "M51",
        "toughness",
        ("the hit",),
        rank,
        attack.resisted_by,
        attack.lethal,
        request.choices.dc_modifier,
        attack.penetrating,
        sequel,
    )


def take_attack(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    if state.critical or state.extra_dc:
        damage = replace(damage, critical=state.critical, extra_dc=state.extra_dc)
        state = replace(state, critical=False, extra_dc=0)
    if state.dodged:
        damage = replace(damage, rank=halved(damage.rank))
    return resist(victim, damage, state, emit)


def take_impact(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    """M29: whatever rank a tumble has left."""
    if not state.impact_rank:
        return state
    return resist(
        victim, replace(damage, rank=state.impact_rank), replace(state, impact_rank=0), emit
    )


def rank_past_impervious(sheet: Character, damage: Damage) -> int | None:
    """M17, M51: the rank that must be resisted, or None if Impervious ignores it."""
    if (
        not sheet.impervious
        or damage.rank > half(sheet.impervious)
        or damage.defense != "toughness"
    ):
        return damage.rank
    return min(damage.penetrating, damage.rank) if damage.penetrating else None


def resist(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    """M14, M16-M18, M51."""
    if state.hurt == INCAPACITATED:
        emit(Unresisted(victim, damage, "incapacitated"))
        return state
    rank = rank_past_impervious(victim.sheet, damage)
    if rank is None:
        emit(Unresisted(victim, damage, "impervious"))
        return state
    if damage.critical and victim.sheet.minion:
        emit(Unresisted(victim, damage, "minion"))
        return _suffer(victim, damage, state, emit, None)
    emit(Resisting(victim, damage, rank, state))
    bonus = sum(victim.terms(damage.defense, state).values()) - state.bruises
    dc = sum(damage.dc_terms(rank).values())
    purpose = f"{damage.defense.capitalize()} against ", *damage.against
    check = ResistanceCheck(damage.key, victim.who, purpose, bonus, dc, victim.bands)
    return Ask(check, partial(_suffer, victim, damage, state, emit))


def counted_degrees(minion: bool, rolled: int | None) -> int:
    """M16: any failure by a minion is the worst one, and so is a critical with no check."""
    return WORST_FAILURE if rolled is None or (rolled and minion) else rolled


def _suffer(
    victim: Victim, damage: Damage, state: State, emit: Emit, rolled: int | None
) -> Next[State]:
    degrees = counted_degrees(victim.sheet.minion, rolled)
    after = _battered(state, degrees) if victim.sheet.as_prop else _wounded(state, degrees)
    emit(Wounded(damage, rolled, degrees, state, after))
    return damage.sequel(degrees, state, after, emit) if damage.sequel else after


def _wounded(state: State, degrees: int) -> State:
    """M15: what each degree of failure does."""
    if degrees == 0:
        return state
    if degrees == 1:
        return replace(state, bruises=state.bruises + 1)
    if degrees == 2:
        return hurt_by(state, DAZED, bruises=1)
    if degrees == 3:
        return hurt_by(state, INCAPACITATED if state.hurt == STAGGERED else STAGGERED, bruises=1)
    return hurt_by(state, INCAPACITATED)


def _battered(state: State, degrees: int) -> State:
    """M64: a prop is dented, broken or destroyed. It counts those as a bruise and two wounds."""
    if degrees <= 1:
        return replace(state, bruises=state.bruises + degrees)
    return hurt_by(state, DAZED if degrees == 2 else INCAPACITATED)


def hurt_by(state: State, wound: int, bruises: int = 0) -> State:
    return replace(
        state,
        bruises=state.bruises + bruises,
        wound=max(state.wound, wound),
        hurt=max(state.hurt, wound),
        prone=state.prone or wound == INCAPACITATED,
    )
