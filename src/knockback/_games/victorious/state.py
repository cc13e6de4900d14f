"""What a hit can change about its target, and how that maps to the sheet."""

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.events import Became, Event
from knockback._engine.people import Person
from knockback._games.victorious.request import Character, Condition
from knockback._schema.fields import POINTS_LIMIT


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
    """V9: the unconscious are prone, and the prone are not airborne."""
    if is_unconscious(sheet, state.lost):
        return "prone", "unconscious"
    if state.prone:
        return ("prone",)
    return ("airborne",) if state.airborne else ()


def sheet_after(sheet: Character, state: State) -> Character:
    # Hit points are held at the contract's limit, so that the target can always be sent again.
    hp = None if sheet.hp is None else max(-POINTS_LIMIT, sheet.hp - state.lost)
    return replace(sheet, hp=hp, conditions=conditions_after(sheet, state))


def conclude(who: Person, sheet: Character, state: State) -> list[Event]:
    return [Became(who, sheet_after(sheet, state))]
