"""M4, M14, M52 and M62: an attack's rank, and the DC that it sets."""

from knockback._engine.narration import Terms
from knockback._games.mm3.combat.causes import effort_of
from knockback._games.mm3.request import Character, Choices, Request

DAMAGE_DC = 15
EFFECT_DC = 10
CRITICAL_DC = 5


def strength_of(sheet: Character, choices: Choices) -> int:
    """M62: extra effort's rank lasts until the next turn starts."""
    is_straining = choices.extra_effort == "strength" or effort_of(sheet) == ("strength", None)
    return sheet.strength + is_straining


def own_rank(request: Request) -> int:
    """M62: the rank of the attack itself. With no Damage, that of its Affliction (M52)."""
    attack = request.attack
    rank = (
        attack.affliction.rank if attack.affliction and not attack.deals_damage else attack.damage
    )
    is_pushed = effort_of(request.attacker) == ("power", attack.name)
    return rank + (is_pushed or request.choices.extra_effort == "power")


def damage_terms(request: Request) -> Terms:
    """M4, M6, M55: the rank after any trade. M57: throwing a held foe has none."""
    attack, choices = request.attack, request.choices
    if choices.hurl:
        return {}
    adds_strength = attack.strength_based and attack.deals_damage
    return {
        "Strength": strength_of(request.attacker, choices) if adds_strength else 0,
        "attack": own_rank(request),
        "modifier": choices.damage_modifier,
        "Power Attack": choices.power_attack,
        "traded": -choices.trade,
    }


def dc_terms(rank: int, lethal: bool = False, modifier: int = 0, of: str = "Damage") -> Terms:
    """M14, M52: the DC of a resistance check, before any die."""
    base = DAMAGE_DC if of == "Damage" else EFFECT_DC
    return {"": base, of: rank, "lethal": 2 * lethal, "modifier": modifier}


def declared_dc_terms(request: Request, rank: int) -> Terms:
    attack, modifier = request.attack, request.choices.dc_modifier
    if attack.deals_damage:
        return dc_terms(rank, attack.lethal, modifier)
    return dc_terms(rank, modifier=modifier, of="Affliction")
