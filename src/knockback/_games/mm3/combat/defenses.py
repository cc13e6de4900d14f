"""M10, M36, M51 and M55: what each defense comes to."""

from knockback._engine.narration import Terms
from knockback._games.mm3.conditions import Exposure
from knockback._games.mm3.knockback.bracing import braced_toughness
from knockback._games.mm3.measures import half
from knockback._games.mm3.request import Character


def defense_terms(sheet: Character, defense: str, exposed: Exposure) -> Terms:
    """Before bruises."""
    if defense == "toughness":
        lost = -sheet.defensive_roll if exposed else 0
        return {
            "Toughness": sheet.toughness,
            "Defensive Roll": lost,
            "braced": braced_toughness(sheet),
        }
    terms = {defense.capitalize(): getattr(sheet, defense)}
    if defense in ("dodge", "parry"):
        terms["until next turn"] = sheet.defense_modifier
        if exposed and (rank := sum(terms.values())) > 0:
            terms[exposed] = (half(rank) if exposed == "vulnerable" else 0) - rank
    return terms
