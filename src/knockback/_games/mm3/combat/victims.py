"""Whoever resists: the target of a hit, a bystander or a catcher."""

from knockback._engine.narration import Terms
from knockback._engine.people import Person
from knockback._games.mm3.combat.defenses import defense_terms
from knockback._games.mm3.combat.state import State, exposure
from knockback._games.mm3.conditions import Exposure
from knockback._games.mm3.request import Bands, Character


class Victim:
    def __init__(self, who: Person, sheet: Character, bands: Bands) -> None:
        self.who, self.sheet = who, sheet
        self.bands: Bands = bands
        self._totals: dict[tuple[str, Exposure], int] = {}

    def terms(self, defense: str, state: State) -> Terms:
        """With the conditions of the hit so far in force, and before bruises."""
        return defense_terms(self.sheet, defense, exposure(self.sheet, state))

    def bonus(self, defense: str, state: State) -> int:
        key = defense, state.others.exposure
        if key not in self._totals:
            self._totals[key] = sum(self.terms(defense, state).values())
        return self._totals[key]
