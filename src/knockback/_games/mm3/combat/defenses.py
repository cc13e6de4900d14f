"""M10, M36, M51 and M55: what each defense comes to."""

from msgspec import Struct

from knockback._engine.narration import Terms
from knockback._engine.people import Person
from knockback._games.mm3.combat.state import State, exposure
from knockback._games.mm3.conditions import Exposure
from knockback._games.mm3.measures import half
from knockback._games.mm3.request import Bands, Character


class Victim(Struct, frozen=True, gc=False):
    """Whoever resists: the target of a hit, a bystander or a catcher."""

    who: Person
    sheet: Character
    bands: Bands
    braced: int = 0  # the Toughness that a brace adds (M36)

    def terms(self, defense: str, state: State) -> Terms:
        """With the conditions of the hit so far in force, and before bruises."""
        terms = defense_terms(self.sheet, defense, exposure(self.sheet, state))
        return terms | {"braced": self.braced} if self.braced and defense == "toughness" else terms


def defense_terms(sheet: Character, defense: str, exposed: Exposure) -> Terms:
    if defense == "toughness":
        return {
            "Toughness": sheet.toughness,
            "Defensive Roll": -sheet.defensive_roll if exposed else 0,
        }
    terms = {defense.capitalize(): getattr(sheet, defense)}
    if defense in ("dodge", "parry"):
        terms["until next turn"] = sheet.defense_modifier
        if exposed and (rank := sum(terms.values())) > 0:
            terms[exposed] = (half(rank) if exposed == "vulnerable" else 0) - rank
    return terms
