"""The part of a fight that one blow can touch."""

from msgspec.structs import replace

from knockback._fight.action_types import Target
from knockback._fight.board.crowd import Crowd
from knockback._fight.board.props import as_it_ended, stand_in
from knockback._fight.rulings.staging import Staging
from knockback._fight.state import FightState

_FEW = 16


class Surroundings:
    """An attack's blows are ruled one by one, each in a small fight that is then taken back in.

    That holds whoever is near the line of flight and, for a prop or a wall, its stand-in.
    """

    def __init__(self, fight: FightState) -> None:
        self._cast = dict(fight.combatants)
        self.fight = replace(fight, combatants=self._cast)
        self._crowd: Crowd | None = None
        if len(self._cast) > _FEW:
            self._crowd = Crowd({who: sheet.at for who, sheet in self._cast.items()})
            self._widest_ft = max(sheet.size_ft for sheet in self._cast.values())

    def of(self, staging: Staging, target: Target) -> FightState:
        fight, who = self.fight, int(target.who)
        sheet = self._cast.get(who) or stand_in(fight, who, staging.origin(fight), target.at)
        named = (
            staging.attacker,
            target.catcher,
            staging.action.aim and staging.action.aim.combatant,
        )
        if self._crowd is None:
            return replace(fight, combatants=self._cast | {who: sheet})
        cast = {key: self._cast[key] for key in named if isinstance(key, int) and key in self._cast}
        small = replace(fight, combatants=cast | {who: sheet})
        if line := staging.line(small, who):
            reach_ft = fight.system.longest_throw_ft(staging.request(small, target, on_map=False))
            # A prop may come to rest across its line, and a figure shifts into a square.
            width_ft = 2 * fight.props[who].radius_ft if who in fight.props else sheet.size_ft
            margin_ft = (width_ft + self._widest_ft) / 2 + fight.board.grid_ft
            cast |= {key: self._cast[key] for key in self._crowd.along(line, reach_ft, margin_ft)}
        return replace(fight, combatants=dict(sorted((cast | {who: sheet}).items())))

    def take_in(self, small: FightState) -> None:
        fight = replace(small, combatants=self._cast)
        for who, sheet in small.combatants.items():
            if who not in self._cast:
                fight = as_it_ended(fight, sheet)
            elif sheet is not self._cast[who]:
                self._cast[who] = sheet
                if self._crowd:
                    self._crowd.put(who, sheet.at)
        self.fight = fight
