"""V12: ending over a drop."""

from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import Dice, parse_dice
from knockback._engine.events import Emit, Fell
from knockback._engine.people import GM, Person
from knockback._engine.questions import Ask, Next, Total
from knockback._games.victorious.damage import hurt
from knockback._games.victorious.request import Character, Options
from knockback._games.victorious.state import State, conditions_after, state_of

_STEP_FT = 10
_MOST_STEPS = 20


class Dropped(Fell, frozen=True):
    """`dice` are the table's own falling damage, if it has any."""

    dice: Dice | None


def fall_dice(options: Options, height_ft: float) -> Dice | None:
    if options.fall_damage is None:
        return None
    each = parse_dice(options.fall_damage, "options.fall_damage")
    return each.times(min(_MOST_STEPS, int(height_ft // _STEP_FT)))


def is_upset(sheet: Character, state: State) -> bool:
    """Thrown, or newly prone."""
    before, now = (conditions_after(sheet, each) for each in (state_of(sheet), state))
    return state.distance_ft > 0 or ("prone" in now) > ("prone" in before)


def fall(
    who: Person, sheet: Character, options: Options, spot: Spot, key: str, state: State, emit: Emit
) -> Next[State]:
    dice, state = fall_dice(options, spot.altitude_ft), replace(state, fell=True, airborne=False)
    emit(Dropped(who, spot.altitude_ft, spot.terrain, dice))

    def landed(damage: int) -> State:
        after = hurt(who, sheet, damage, state, emit, "V12")
        return replace(after, prone=after.prone or after.lost > state.lost)

    if dice is None:
        return state
    return (
        Ask(Total(key, GM, ("falling damage for ", who), dice), landed)
        if dice.sides
        else landed(dice.low)
    )
