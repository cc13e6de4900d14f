"""The hit that is being set up, as every player's screen may draw it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack, Target
from knockback._fight.actions.attack import about_to_attack, as_if_thrown
from knockback._fight.rulings.staging import Staging, pinned
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known, is_known
from knockback._games.rulings import declared
from knockback._space.blasts import Blast
from knockback._space.line import Point
from knockback._text.units import spoken_distance


class ArrowPath(Struct, frozen=True):
    """A target's flight. With no `distance`, it only points from the attacker to its mark."""

    target: int | None
    start: Point | None
    end: Point | None
    distance: str
    is_ordinary: bool


class Arrow(Struct, frozen=True):
    attacker: int
    label: str
    paths: list[ArrowPath]
    blast: Blast | None


def arrow_of(fight: FightState, action: Attack, is_rolling: bool = False) -> Arrow | None:
    """None if it names someone who is hidden, or cannot be played.

    What an unrevealed attacker can do stays a secret until the dice are rolling.
    """
    known = as_known(fight)
    try:
        action = _as_seen(fight, known, action)
        attacker = known.find(action.attacker)
        if is_known(known.combatants[attacker]):
            return _foreseen(known, action)
        if is_rolling:
            return _foreseen(known.with_sheet(attacker, fight.combatants[attacker]), action)
        return _pointing(known, attacker, action)
    except KnockbackError:
        return None


def _as_seen(fight: FightState, known: FightState, action: Attack) -> Attack:
    """Without dice, the GM's rulings, or whom an area has found. It is taken to hit."""
    aim, it_hit = action.aim, fight.system.display.it_hit
    if aim and aim.combatant is not None:
        aim = replace(aim, combatant=known.find(fight.find(aim.combatant)))
    named = (fight.find(each.who) for each in action.targets if not each.in_area)
    return replace(
        action,
        attacker=fight.find(action.attacker),
        targets=tuple(Target(who=known.find(who)) for who in named),
        aim=aim,
        marks=(),
        spare=tuple(who for who in map(fight.find, action.spare) if who in known.combatants),
        **{it_hit.part: getattr(action, it_hit.part) | it_hit.values},
    )


def _pointing(known: FightState, attacker: int, action: Attack) -> Arrow:
    start = known.combatants[attacker].at
    marks: dict[int | None, Point | None] = {
        who: known.combatants[who].at for who in (known.find(each.who) for each in action.targets)
    }
    if action.area_at:
        marks = {None: action.area_at}
    paths = [ArrowPath(who, start, end, "", False) for who, end in marks.items()]
    return Arrow(attacker, "", paths, None)


def _foreseen(known: FightState, action: Attack) -> Arrow:
    staging, game = Staging(known, pinned(known, action)), known.system
    known = about_to_attack(known, staging)
    way = next(each for each in game.trades(staging.against_anyone(known)) if each.declared)
    paths = list(_flights(known, staging.declaring(way.choices)))
    return Arrow(staging.attacker, way.label, paths, staging.blast)


def _flights(known: FightState, staging: Staging) -> Iterator[ArrowPath]:
    """The longest throw of each target, as if each is hit."""
    for who, target in staging.targets(known):
        sheet, request = known.combatants[who], staging.request(known, who, target)
        throw = (hit := declared(request)).throws()[-1]
        known = as_if_thrown(known, who, hit, throw)
        start, end = (sheet.at, known.combatants[who].at) if request.scene else (None, None)
        distance = spoken_distance(throw.travelled_ft, known.settings.units)
        yield ArrowPath(who, start, end, distance, not is_known(sheet))
