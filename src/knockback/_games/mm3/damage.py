"""M14-M20: resisting damage, from the attack or from an impact."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Chose, Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.people import Person, Phrase
from knockback._engine.questions import Ask, Choice, Next, Pick
from knockback._games.mm3.bracing import braced_toughness
from knockback._games.mm3.checks import WORST_FAILURE, ResistanceCheck
from knockback._games.mm3.plan import dc_terms
from knockback._games.mm3.request import Bands, Character, Request
from knockback._games.mm3.state import DAZED, INCAPACITATED, STAGGERED, State, exposure
from knockback._games.mm3.tables import half

Resistance = Literal["rolled", "missed", "incapacitated", "impervious", "minion"]

_KNOCKDOWN_DEGREES = 2
_KNOCKDOWN_OPTIONS = (
    Pick("always", "Knock down", "Knock down instead!"),
    Pick("never", "Leave dazed", "Dazed instead"),
)


class Damage(Struct, frozen=True, gc=False):
    """Damage to be resisted. An impact is plain: only its rank counts (M17, M20, M29)."""

    rule: str
    key: str
    against: Phrase
    rank: int
    lethal: bool = False
    dc_modifier: int = 0
    critical: bool = False
    penetrating: int = 0
    knockdown: Choice | None = None
    preset: str = "ask"

    def dc_terms(self, rank: int) -> Terms:
        return dc_terms(rank, self.lethal, self.dc_modifier, self.critical)


class Victim(Struct, frozen=True):
    """Whoever resists: the target, or a bystander. `toughness` is before bruises."""

    who: Person
    sheet: Character
    toughness: int
    bands: Bands


class Resisting(Event, frozen=True):
    """`rank` is what got past Impervious."""

    victim: Victim
    damage: Damage
    rank: int
    bruises: int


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
    may_knock_down: bool


def victim_of(who: Person, sheet: Character, bands: Bands) -> Victim:
    return Victim(who, sheet, sum(toughness_terms(sheet).values()), bands)


def toughness_terms(sheet: Character) -> Terms:
    """M10, M36: Toughness before bruises."""
    return {
        "Toughness": sheet.toughness,
        "Defensive Roll": -sheet.defensive_roll if exposure(sheet) else 0,
        "braced": braced_toughness(sheet),
    }


def attack_damage(request: Request, rank: int, attacker: Person, target: Person) -> Damage:
    attack, choices = request.attack, request.choices
    purpose = "may knock ", target, " prone instead of dazing them"
    return Damage(
        "M14",
        "toughness",
        ("the hit",),
        rank,
        attack.lethal,
        choices.dc_modifier,
        False,
        attack.penetrating,
        Choice("knockdown", attacker, purpose, _KNOCKDOWN_OPTIONS),
        choices.knockdown,
    )


def take_attack(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    if state.critical:
        damage, state = replace(damage, critical=True), replace(state, critical=False)
    return resist(victim, damage, state, emit)


def rank_past_impervious(sheet: Character, damage: Damage) -> int | None:
    """M17: the rank that must be resisted, or None if Impervious ignores it."""
    if not sheet.impervious or damage.rank > half(sheet.impervious):
        return damage.rank
    return min(damage.penetrating, damage.rank) if damage.penetrating else None


def resist(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    """M14, M16-M18."""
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
    emit(Resisting(victim, damage, rank, state.bruises))
    bonus, dc = victim.toughness - state.bruises, sum(damage.dc_terms(rank).values())
    purpose = "Toughness against ", *damage.against
    check = ResistanceCheck(damage.key, victim.who, purpose, bonus, dc, victim.bands)
    return Ask(check, partial(_suffer, victim, damage, state, emit))


def _suffer(
    victim: Victim, damage: Damage, state: State, emit: Emit, rolled: int | None
) -> Next[State]:
    degrees = WORST_FAILURE if rolled is None or (rolled and victim.sheet.minion) else rolled  # M16
    after = _wounded(state, degrees)
    choice = damage.knockdown if degrees == _KNOCKDOWN_DEGREES else None
    emit(Wounded(damage, rolled, degrees, state, after, choice is not None))
    if choice is None:
        return after

    def chosen(value: str) -> State:
        """M19, M20: prone instead of dazed. The bruise stays, and so does an earlier dazed."""
        emit(Chose(choice, value))
        return replace(state, bruises=after.bruises, prone=True) if value == "always" else after

    return Ask(choice, chosen) if damage.preset == "ask" else chosen(damage.preset)


def _wounded(state: State, degrees: int) -> State:
    """M15: what each degree of failure does."""
    if degrees == 0:
        return state
    bruises = state.bruises + (degrees < WORST_FAILURE)
    if degrees == 1 or (degrees == 2 and state.hurt > DAZED):
        return replace(state, bruises=bruises)
    if degrees == 2:
        return replace(state, bruises=bruises, hurt=DAZED, dazed_afresh=True)
    if degrees == 3 and state.hurt < STAGGERED:
        return replace(state, bruises=bruises, hurt=STAGGERED, dazed_afresh=False)
    return replace(state, bruises=bruises, hurt=INCAPACITATED, dazed_afresh=False, prone=True)
