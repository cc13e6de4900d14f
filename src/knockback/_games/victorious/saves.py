"""V3-V5 and V8-V10: the save against being thrown, and the landing."""

from msgspec.structs import replace

from knockback._engine.events import Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.questions import Ask, Check, Next
from knockback._games.victorious.damage import Declared
from knockback._games.victorious.request import Character, Request
from knockback._games.victorious.state import State, conditions_after
from knockback._space.ground import DROP_FT


class Pushed(Event, frozen=True):
    """`number` is the knockback number for the damage `taken`."""

    taken: int
    number: int


class Saved(Event, frozen=True):
    """A failed save has a distance."""

    check: Check
    number: int
    distance_ft: int


class Landed(Event, frozen=True):
    check: Check | None
    was_down: bool
    after: State


def challenge_base(prime: bool) -> int:
    """V5."""
    return 12 if prime else 18


def knocks_back(request: Request) -> bool:
    """V10."""
    return request.options.knockback and request.choices.knockback


def knockback_number(request: Request, damage_taken: int) -> int:
    """V3: 0 where there is none."""
    return max(0, damage_taken - request.target.knockback_invulnerability) * knocks_back(request)


def distance_of(request: Request, number: int) -> int:
    """V4, V15."""
    return request.options.feet_per_point * number


def save_terms(sheet: Character) -> Terms:
    return _bonus_terms(sheet.save_bonus, "Constitution", sheet.con_mod, sheet.level)


def landing_terms(sheet: Character) -> Terms:
    return _bonus_terms(sheet.landing_bonus, "Dexterity", sheet.dex_mod, sheet.level)


def _bonus_terms(total: int | None, attribute: str, modifier: int, level: int) -> Terms:
    """V5: a total typed from the sheet outranks our sum."""
    return {attribute: modifier, "level": level} if total is None else {"bonus": total}


def save(hit: Declared, state: State, emit: Emit) -> Next[State]:
    """V4."""
    request, sheet = hit.request, hit.request.target
    number = knockback_number(request, state.damage_taken)
    emit(Pushed(state.damage_taken, number))
    is_grounded = sheet.altitude_ft <= DROP_FT  # or else the blow alone can bring a fall (V12)
    if not number:
        return replace(state, over=is_grounded)

    def rolled(saved: bool) -> State:
        distance_ft = 0 if saved else distance_of(request, number)
        emit(Saved(check, number, distance_ft))
        return replace(state, over=saved and is_grounded, distance_ft=distance_ft)

    bonus, dc = sum(save_terms(sheet).values()), challenge_base(sheet.con_prime) + number
    check = Check("save", hit.target, ("a Constitution save",), bonus, dc)
    return Ask(check, rolled)


def landing_check(hit: Declared) -> Check | None:
    """V8, V9: None for anyone with neither Acrobatics nor Flight."""
    sheet = hit.request.target
    if not (sheet.acrobat or sheet.can_fly):
        return None
    dc = challenge_base(sheet.dex_prime) + hit.request.options.landing_cl
    return Check(
        "landing", hit.target, ("Dexterity to land",), sum(landing_terms(sheet).values()), dc
    )


def land(sheet: Character, check: Check | None, state: State, emit: Emit) -> Next[State]:
    def ends(upright: bool) -> State:
        after = replace(state, prone=not upright, airborne=upright and sheet.can_fly)
        emit(Landed(None if down else check, down, after))
        return after

    if not state.distance_ft:
        return state
    down = "prone" in conditions_after(sheet, state)
    return Ask(check, ends) if check and not down else ends(upright=False)
