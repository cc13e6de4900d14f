"""V1 and V2: the attack, and the damage that gets through."""

from msgspec.structs import replace

from knockback._engine.dice import Dice, parse_dice
from knockback._engine.events import Emit, Event, Missed
from knockback._engine.people import Person
from knockback._engine.questions import Ask, Check, Next, Total
from knockback._games.victorious.request import Character, Request
from knockback._games.victorious.state import State


class Declared(Event, frozen=True):
    request: Request
    attacker: Person
    target: Person


class Attacked(Event, frozen=True):
    check: Check
    hit: bool


class Wounded(Event, frozen=True):
    """Of `damage`, so much is `taken`. `earlier` was taken before, in this same hit."""

    who: Person
    sheet: Character
    damage: int
    taken: int
    earlier: int
    rule: str = "V2"


def attack(hit: Declared, state: State, emit: Emit) -> Next[State]:
    """V1. With no bonus, or where the table says what got through, it simply hits."""
    emit(hit)
    request = hit.request
    if request.attack.bonus is None or request.choices.damage_taken is not None:
        return replace(state, hit=True)

    def landed(passed: bool) -> State:
        emit(Attacked(check, passed))
        if not passed:
            emit(Missed())
        return replace(state, hit=passed, over=not passed)

    bonus = request.attack.bonus + request.choices.attack_modifier
    check = Check("attack", hit.attacker, ("to hit",), bonus, request.target.ac)
    return Ask(check, landed)


def damage_dice(request: Request) -> Dice:
    """What is rolled for damage: nothing, where the table says what got through."""
    dice, given = parse_dice(request.attack.damage, "attack.damage"), request.choices.damage_taken
    return dice if given is None else parse_dice(given)


def damage_taken(sheet: Character, damage: int) -> int:
    """V2."""
    return max(0, damage - sheet.damage_reduction)


def gets_through(request: Request, damage: int) -> int:
    given = request.choices.damage_taken
    return damage_taken(request.target, damage) if given is None else given


def wound(hit: Declared, state: State, emit: Emit) -> Next[State]:
    def rolled(damage: int) -> State:
        taken = gets_through(hit.request, damage)
        emit(Wounded(hit.target, hit.request.target, damage, taken, 0))
        return replace(state, damage_taken=taken)

    dice = damage_dice(hit.request)
    return (
        Ask(Total("damage", hit.attacker, ("damage",), dice), rolled)
        if dice.sides
        else rolled(dice.low)
    )


def hurt(
    who: Person, sheet: Character, damage: int, state: State, emit: Emit, rule: str = "V2"
) -> State:
    """V7, V12, V14: other damage comes off hit points as the blow's does, and throws nobody."""
    taken = damage_taken(sheet, damage)
    emit(Wounded(who, sheet, damage, taken, state.lost, rule))
    return replace(state, other_damage=state.other_damage + taken)
