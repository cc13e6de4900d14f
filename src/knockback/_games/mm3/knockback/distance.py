"""M5-M7 and M21-M24: the trade, the difference, and how far that throws. No die changes them."""

from math import dist
from typing import Literal

from msgspec import Struct

from knockback._engine.narration import Terms
from knockback._games.mm3.combat.ranks import damage_terms, declared_dc_terms, own_rank, strength_of
from knockback._games.mm3.knockback.bracing import braced_mass
from knockback._games.mm3.measures import distance_of_rank, half
from knockback._games.mm3.request import Request
from knockback._text.units import plain_number

Movement = Literal["none", "stumble", "flight"]
Scale = Literal["none", "stumble", "per point", "extreme", "hurl"]


class Plan(Struct, frozen=True):
    """What no die changes."""

    max_trade: int
    damage_rank: int
    damage_dc: int
    knockback_rank: int | None
    difference: int | None
    effect: Movement
    distance_ft: float


def plan_of(request: Request) -> Plan:
    rank = sum(damage_terms(request).values())
    knockback_rank = difference = None
    if knocks_back(request):
        knockback_rank = sum(knockback_terms(request).values())
        if request.choices.hurl or not request.target.knockback_immunity:  # M22, M57
            difference = knockback_rank - sum(mass_terms(request).values())  # M21
    effect, distance_ft = throw_of(request, difference)
    dc = sum(declared_dc_terms(request, rank).values())
    return Plan(max_trade(request), rank, dc, knockback_rank, difference, effect, distance_ft)


def bar_to_knockback(request: Request) -> str | None:
    """M5: why this attack cannot knock back, if it cannot."""
    attack = request.attack
    if request.choices.hurl:  # M57 is the base game's
        return None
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
        return "Strength", strength_of(request.attacker, request.choices)
    return "Damage", own_rank(request)


def trade_rule(request: Request) -> str:
    return "M6" if request.attack.strength_based else "M7"


def bar_to_trading(request: Request) -> str | None:
    if request.choices.hurl:
        return "A held foe is thrown with no trade (M57)"
    if request.options.rank_from == "damage":
        return "At this table the Knockback rank is the Damage rank, with no trade (M49)"
    return None


def max_trade(request: Request) -> int:
    is_barred = bar_to_knockback(request) or bar_to_trading(request)
    return 0 if is_barred else half(trade_basis(request)[1])


def knockback_terms(request: Request) -> Terms:
    """M6, M22, M49: Knockback rank. M57: for a held foe, Strength alone."""
    target, options = request.target, request.options
    if request.choices.hurl:
        return {"Strength": strength_of(request.attacker, request.choices)}
    grip = {"Wall-Crawling": -2 * target.wall_crawling if target.clinging else 0}
    if options.rank_from == "damage":
        return {"Damage": sum(damage_terms(request).values())} | grip
    return {"free": options.free_ranks, "traded": request.choices.trade} | grip


def mass_terms(request: Request) -> Terms:
    """M36. M57: a brace is no help against being thrown."""
    target = request.target
    return {"Mass": target.mass, "braced": 0 if request.choices.hurl else braced_mass(target)}


def is_extreme(request: Request) -> bool:
    """M24: the character's advantage covers Strength only; any other attack needs its own."""
    attack = request.attack
    by_strength = attack.strength_based and request.attacker.extreme_knockback
    return by_strength or attack.extreme_knockback or request.options.extreme_for_all


def scale_of(request: Request, difference: int | None) -> Scale:
    """M23, M24, M57: how a difference is read."""
    if difference is None or difference <= -2:
        return "none"
    if request.choices.hurl:
        return "hurl"
    if is_extreme(request):
        return "extreme"
    return "stumble" if difference <= 0 else "per point"


def throw_of(request: Request, difference: int | None) -> tuple[Movement, float]:
    """What a difference does, and over how many feet."""
    scale = scale_of(request, difference)
    if difference is None or scale == "none":
        return "none", 0
    if scale == "stumble":
        return "stumble", request.options.stumble_ft
    if scale == "per point":
        return "flight", request.options.feet_per_point * difference
    feet, scene = distance_of_rank(difference), request.scene
    if scale == "hurl" and scene and scene.toward:  # M57: as far as the thrower chooses
        return "flight", min(feet, plain_number(round(dist(scene.target_at, scene.toward), 3)))
    return "flight", feet
