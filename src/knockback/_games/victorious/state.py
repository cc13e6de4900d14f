"""What a hit can change about its target, and how that maps to the sheet."""

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.effects import as_typed, ended, floored_by, imposed, postured
from knockback._engine.events import Became, Event
from knockback._engine.people import Person
from knockback._engine.request import Effect
from knockback._games.victorious.request import Character, Condition
from knockback._schema.fields import POINTS_LIMIT

_NO_HIT_POINTS = Effect(cause="hit_points", conditions=("unconscious",))


class State(Struct, frozen=True, gc=False):
    """The target part-way through a hit. Odds merge equal states, so it holds little."""

    prone: bool
    airborne: bool
    hit: bool = False
    damage_taken: int = 0  # from the blow alone
    other_damage: int = 0
    distance_ft: int = 0
    fell: bool = False
    over: bool = False  # it missed, or nothing more can happen

    @property
    def lost(self) -> int:
        return self.damage_taken + self.other_damage


def state_of(sheet: Character) -> State:
    return State("prone" in sheet.conditions, "airborne" in sheet.conditions)


def is_unconscious(sheet: Character, damage_taken: int) -> bool:
    """V9: at 0 hit points or fewer."""
    return "unconscious" in sheet.conditions or (sheet.hp is not None and sheet.hp <= damage_taken)


def conditions_after(sheet: Character, state: State) -> tuple[Condition, ...]:
    holding: dict[Condition, bool] = {
        "unconscious": is_unconscious(sheet, state.lost),
        "prone": state.prone,
        "airborne": state.airborne,
    }
    return sheet.conditions_from([name for name, holds in holding.items() if holds])


def settled_sheet(sheet: Character) -> Character:
    """V9, V16: having no hit points is a cause of its own. Whoever is healed is still prone."""
    if sheet.hp is not None and sheet.hp <= 0:
        sheet = imposed(sheet, _NO_HIT_POINTS)
    else:
        sheet = ended(sheet, _NO_HIT_POINTS.__eq__)
    return floored_by(sheet, "unconscious")


def sheet_after(sheet: Character, state: State) -> Character:
    # Hit points are held at the contract's limit, so that the target can always be sent again.
    hp = None if sheet.hp is None else max(-POINTS_LIMIT, sheet.hp - state.lost)
    is_new = state.distance_ft > 0 or state.fell
    sheet = postured(as_typed(sheet), state.prone, state.airborne, is_new)
    return settled_sheet(replace(sheet, hp=hp))


def conclude(who: Person, sheet: Character, state: State) -> list[Event]:
    return [Became(who, sheet_after(sheet, state))]
