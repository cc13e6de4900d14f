"""M14-M20 and M51: resisting damage, from the attack or from an impact."""

from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Chose, Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.people import Person, Phrase
from knockback._engine.questions import Ask, Choice, Next, Pick
from knockback._games.mm3.combat.areas import halved
from knockback._games.mm3.combat.checks import WORST_FAILURE, ResistanceCheck
from knockback._games.mm3.combat.state import DAZED, INCAPACITATED, STAGGERED, STATES_KEPT, State
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.knockback.distance import CRITICAL_DC, dc_terms
from knockback._games.mm3.measures import half
from knockback._games.mm3.request import Character, Request

Resistance = Literal["rolled", "missed", "incapacitated", "impervious", "minion", "none"]

_KNOCKDOWN_DEGREES = 2
_KNOCKDOWN_OPTIONS = (
    Pick("always", "Knock down", "Knock down instead!"),
    Pick("never", "Leave dazed", "Dazed instead"),
)


_MOVES_AT = {"damage": 1, "dazed": 2}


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
    knockdown: Choice | None = None
    preset: str = "ask"
    moves_at: int = 0  # the degrees that earn the knockback, under M49
    critical: bool = False
    extra_dc: int = 0

    def dc_terms(self, rank: int) -> Terms:
        return _dc(rank, self.lethal, self.dc_modifier, self.critical, self.extra_dc)


@lru_cache(maxsize=STATES_KEPT)
def _dc(rank: int, lethal: bool, modifier: int, critical: bool, extra_dc: int) -> Terms:
    swing = {"critical": CRITICAL_DC * critical, "Multiattack": extra_dc}
    return dc_terms(rank, lethal, modifier) | swing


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
    may_knock_down: bool


def attack_damage(request: Request, rank: int, attacker: Person, target: Person) -> Damage:
    attack, choices = request.attack, request.choices
    purpose = "may knock ", target, " prone instead of dazing them"
    return Damage(
        "M14" if attack.resisted_by == "toughness" else "M51",
        "toughness",
        ("the hit",),
        rank,
        attack.resisted_by,
        attack.lethal,
        choices.dc_modifier,
        attack.penetrating,
        Choice("knockdown", attacker, purpose, _KNOCKDOWN_OPTIONS),
        choices.knockdown,
        _MOVES_AT.get(request.options.knockback_on, 0),
    )


def moves_regardless(request: Request, state: State) -> bool:
    """M49: whether the hit need do nothing more than land."""
    needs = request.options.knockback_on
    return needs == "hit" or (needs in _MOVES_AT and state.hurt == INCAPACITATED)


def take_attack(victim: Victim, damage: Damage, state: State, emit: Emit) -> Next[State]:
    if state.critical or state.extra_dc:
        damage = replace(damage, critical=state.critical, extra_dc=state.extra_dc)
        state = replace(state, critical=False, extra_dc=0)
    if state.dodged:
        damage = replace(damage, rank=halved(damage.rank))
    return resist(victim, damage, state, emit)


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
    bonus = victim.bonus(damage.defense, state) - state.bruises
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
    degrees, state, after = _after_failing(rolled, victim.sheet.minion, damage.moves_at, state)
    offer = damage.knockdown if degrees == _KNOCKDOWN_DEGREES else None
    emit(Wounded(damage, rolled, degrees, state, after, offer is not None))
    return after if offer is None else _knockdown(offer, damage.preset, state, after, emit)


@lru_cache(maxsize=STATES_KEPT)
def _after_failing(
    rolled: int | None, minion: bool, moves_at: int, state: State
) -> tuple[int, State, State]:
    """The degrees that count, and the state before and after their wound."""
    degrees = counted_degrees(minion, rolled)
    if degrees >= moves_at > 0:
        state = replace(state, moves=True)
    return degrees, state, _wounded(state, degrees)


def _knockdown(choice: Choice, preset: str, state: State, after: State, emit: Emit) -> Next[State]:
    def chosen(value: str) -> State:
        """M19, M20: prone instead of dazed. The bruise stays, and so does an earlier dazed."""
        emit(Chose(choice, value))
        if value == "never":
            return after
        return replace(state, bruises=after.bruises, prone=True, knocked_down=True)

    return Ask(choice, chosen) if preset == "ask" else chosen(preset)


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
