"""M14-M20: resisting damage, from the attack or from an impact."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.narration import Terms
from knockback._engine.questions import Ask, Next, Offer
from knockback._games.mm3.bracing import braced_toughness
from knockback._games.mm3.checks import WORST_FAILURE, ResistanceCheck
from knockback._games.mm3.plan import dc_terms
from knockback._games.mm3.request import Bands, Character, Request
from knockback._games.mm3.state import DAZED, INCAPACITATED, STAGGERED, State, exposure
from knockback._games.mm3.tables import half

if TYPE_CHECKING:
    from knockback._games.mm3.story import Story

Resistance = Literal["rolled", "missed", "incapacitated", "impervious", "minion"]

KNOCKDOWN_DEGREES = 2
_KNOCKDOWN = Offer("knockdown", "attacker", "may knock the target prone instead of dazing them")


class Blow(Struct, frozen=True):
    """Damage to be resisted. An impact is a plain one: only its rank counts (M17, M20, M29)."""

    key: str
    purpose: str
    rank: int
    lethal: bool = False
    dc_modifier: int = 0
    critical: bool = False
    penetrating: int = 0
    knockdown: Literal["never", "always", "ask"] = "never"

    def dc_terms(self, rank: int) -> Terms:
        return dc_terms(rank, self.lethal, self.dc_modifier, self.critical)


class Victim(Struct, frozen=True):
    """Whoever resists: the target, or a bystander. `toughness` is before bruises."""

    sheet: Character
    toughness: int
    bands: Bands
    story: Story


def victim_of(sheet: Character, bands: Bands, story: Story) -> Victim:
    return Victim(sheet, sum(toughness_terms(sheet).values()), bands, story)


def toughness_terms(sheet: Character) -> Terms:
    """M10, M36: Toughness before bruises."""
    return {
        "Toughness": sheet.toughness,
        "Defensive Roll": -sheet.defensive_roll if exposure(sheet) else 0,
        "braced": braced_toughness(sheet),
    }


def attack_blow(request: Request, rank: int, critical: bool) -> Blow:
    attack, choices = request.attack, request.choices
    return Blow(
        "toughness",
        "Toughness against the hit",
        rank,
        attack.lethal,
        choices.dc_modifier,
        critical,
        attack.penetrating,
        choices.knockdown,
    )


def take_attack(request: Request, rank: int, victim: Victim, state: State) -> Next[State]:
    blow = attack_blow(request, rank, state.critical)
    return resist(victim, blow, replace(state, critical=False))


def rank_past_impervious(sheet: Character, blow: Blow) -> int | None:
    """M17: the rank that must be resisted, or None if Impervious ignores it."""
    if not sheet.impervious or blow.rank > half(sheet.impervious):
        return blow.rank
    return min(blow.penetrating, blow.rank) if blow.penetrating else None


def resist(victim: Victim, blow: Blow, state: State) -> Next[State]:
    """M14, M16-M18."""
    if state.hurt == INCAPACITATED:
        victim.story.unresisted(blow, "incapacitated")
        return state
    rank = rank_past_impervious(victim.sheet, blow)
    if rank is None:
        victim.story.unresisted(blow, "impervious")
        return state
    if blow.critical and victim.sheet.minion:
        victim.story.unresisted(blow, "minion")
        return _suffer(victim, blow, state, WORST_FAILURE)
    bonus, dc = victim.toughness - state.bruises, sum(blow.dc_terms(rank).values())
    check = ResistanceCheck(blow.key, "target", blow.purpose, bonus, dc, victim.bands)
    victim.story.resisting(blow, rank, check, state)
    return Ask(check, partial(_suffer, victim, blow, state))


def _suffer(victim: Victim, blow: Blow, state: State, degrees: int) -> Next[State]:
    counted = counted_degrees(victim.sheet, degrees)
    after = wounded(state, counted)
    victim.story.suffered(blow, degrees, counted, state, after)
    if counted != KNOCKDOWN_DEGREES or blow.knockdown == "never":
        return after

    def chosen(knockdown: bool) -> State:
        """M19, M20: prone instead of dazed. The bruise stays, and so does an earlier dazed."""
        if not knockdown:
            return after
        victim.story.knocked_down()
        return replace(after, hurt=state.hurt, prone=True)

    return chosen(True) if blow.knockdown == "always" else Ask(_KNOCKDOWN, chosen)


def counted_degrees(sheet: Character, degrees: int) -> int:
    """M16: any failure by a minion is the worst one."""
    return WORST_FAILURE if degrees and sheet.minion else degrees


def wounded(state: State, degrees: int) -> State:
    """M15: what each degree of failure does."""
    if degrees == 0:
        return state
    if degrees == 1:
        return replace(state, bruises=state.bruises + 1)
    if degrees == 2:
        return replace(state, bruises=state.bruises + 1, hurt=max(state.hurt, DAZED))
    if degrees == 3 and state.hurt < STAGGERED:
        return replace(state, bruises=state.bruises + 1, hurt=STAGGERED)
    bruises = state.bruises + (degrees == 3)
    return replace(state, bruises=bruises, hurt=INCAPACITATED, prone=True)
