"""M4-M7 and M21-M24: what the attacker declares, and all that follows from it without a die."""

from typing import Literal

from msgspec import Struct

from knockback._engine.narration import Terms
from knockback._games.mm3.knockback.bracing import braced_mass
from knockback._games.mm3.measures import distance_of_rank, half
from knockback._games.mm3.request import Character, Request

Effect = Literal["none", "stumble", "flight"]

DAMAGE_DC = 15
EFFECT_DC = 10
CRITICAL_DC = 5


class Plan(Struct, frozen=True):
    """What no die changes."""

    max_trade: int
    damage_rank: int
    damage_dc: int
    knockback_rank: int | None
    difference: int | None
    effect: Effect
    distance_ft: int


def plan_of(request: Request) -> Plan:
    rank = sum(damage_terms(request).values())
    knockback_rank = difference = None
    if knocks_back(request):
        knockback_rank = sum(knockback_terms(request).values())
        if not request.target.knockback_immunity:  # M22
            difference = knockback_rank - sum(mass_terms(request.target).values())  # M21
    effect, distance_ft = throw_of(request, difference)
    dc = sum(declared_dc_terms(request, rank).values())
    return Plan(max_trade(request), rank, dc, knockback_rank, difference, effect, distance_ft)


def damage_terms(request: Request) -> Terms:
    """M4, M6, M55: Damage rank after the trade. With no Damage, the Affliction's rank (M52)."""
    attack, choices = request.attack, request.choices
    modifiers = {"modifier": choices.damage_modifier, "Power Attack": choices.power_attack}
    if attack.affliction and not attack.deals_damage:
        return {"attack": attack.affliction.rank, **modifiers}
    strength = request.attacker.strength if attack.strength_based else 0
    return {"Strength": strength, "attack": attack.damage, **modifiers, "traded": -choices.trade}


def dc_terms(rank: int, lethal: bool = False, modifier: int = 0, of: str = "Damage") -> Terms:
    """M14, M52: the DC of a resistance check, before any die."""
    base = DAMAGE_DC if of == "Damage" else EFFECT_DC
    return {"": base, of: rank, "lethal": 2 * lethal, "modifier": modifier}


def declared_dc_terms(request: Request, rank: int) -> Terms:
    attack, modifier = request.attack, request.choices.dc_modifier
    if attack.deals_damage:
        return dc_terms(rank, attack.lethal, modifier)
    return dc_terms(rank, modifier=modifier, of="Affliction")


def is_aimed(request: Request) -> bool:
    """M8, M43. M57: a held foe goes any way for nothing."""
    choices = request.choices
    return (choices.aimed or choices.direction != "away") and not choices.hurl


def bar_to_knockback(request: Request) -> str | None:
    """M5: why this attack cannot knock back, if it cannot."""
    attack = request.attack
    if not request.options.knockback:
        return "This table plays without knockback"
    if not attack.deals_damage:
        return "An attack with no Damage never knocks back"
    if attack.lethal:
        return "A lethal attack never knocks back"
    if not (attack.strength_based or attack.causes_knockback):
        return "An attack that is not Strength-based needs Causes Knockback to knock back"
    return None


def knocks_back(request: Request) -> bool:
    """M5: an attack that can knock back does, unless that is declined."""
    return request.choices.knockback is not False and not bar_to_knockback(request)


def why_no_knockback(request: Request) -> str:
    return bar_to_knockback(request) or "Knockback is declined"


def trade_basis(request: Request) -> tuple[str, int]:
    """M6, M7: the trait that caps the trade, and its rank."""
    if request.attack.strength_based:
        return "Strength", request.attacker.strength
    return "Damage", request.attack.damage


def trade_rule(request: Request) -> str:
    return "M6" if request.attack.strength_based else "M7"


def max_trade(request: Request) -> int:
    return 0 if bar_to_knockback(request) else half(trade_basis(request)[1])


def knockback_terms(request: Request) -> Terms:
    """M6, M22: Knockback rank."""
    target = request.target
    return {
        "free": request.options.free_ranks,
        "traded": request.choices.trade,
        "Wall-Crawling": -2 * target.wall_crawling if target.clinging else 0,
    }


def mass_terms(target: Character) -> Terms:
    return {"Mass": target.mass, "braced": braced_mass(target)}


def is_extreme(request: Request) -> bool:
    """M24: the character's advantage covers Strength only; any other attack needs its own."""
    attack = request.attack
    return attack.extreme_knockback or (
        attack.strength_based and request.attacker.extreme_knockback
    )


def throw_of(request: Request, difference: int | None) -> tuple[Effect, int]:
    """M23, M24: what a difference does, and over how many feet."""
    if difference is None or difference <= -2:
        return "none", 0
    if is_extreme(request):
        return "flight", distance_of_rank(difference)
    if difference <= 0:
        return "stumble", request.options.stumble_ft
    return "flight", request.options.feet_per_point * difference
