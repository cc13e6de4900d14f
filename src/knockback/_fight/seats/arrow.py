"""The hit that is being set up, as every player's screen may draw it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.effects import openly
from knockback._errors import KnockbackError
from knockback._fight.action_types import Attack, Target
from knockback._fight.actions.attack import about_to_attack, as_if_thrown
from knockback._fight.board.props import stand_in
from knockback._fight.rulings.pinning import pinned_attack
from knockback._fight.rulings.staging import Staging
from knockback._fight.rulings.surroundings import Surroundings
from knockback._fight.sides import is_known
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known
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
            return _foreseen(known.with_sheet(attacker, openly(fight.combatants[attacker])), action)
        return _pointing(known, attacker, action)
    except KnockbackError:
        return None


def _as_seen(fight: FightState, known: FightState, action: Attack) -> Attack:
    """Without dice, the GM's rulings, or whom an area has found. It is taken to hit."""
    aim, it_hit = action.aim, fight.system.display.it_hit
    if aim and aim.combatant is not None:
        aim = replace(aim, combatant=known.find_target(fight.find_target(aim.combatant)))
    named = dict.fromkeys(
        fight.find_target(each.who) for each in action.targets if not each.in_area
    )
    return replace(
        action,
        attacker=fight.find(action.attacker),
        targets=tuple(Target(who=known.find_target(who)) for who in named),
        aim=aim,
        marks=(),
        along_with=(),
        spare=tuple(
            who
            for who in map(fight.find_target, action.spare)
            if who in known.combatants or who in known.props
        ),
        **{it_hit.part: getattr(action, it_hit.part) | it_hit.values},
    )


def _pointing(known: FightState, attacker: int, action: Attack) -> Arrow:
    start = known.combatants[attacker].at
    marks: dict[int | None, Point | None] = {
        who: (known.combatants.get(who) or stand_in(known, who, start)).at
        for who in (int(each.who) for each in action.targets)
    }
    if action.area_at:
        marks = {None: action.area_at}
    paths = [ArrowPath(who, start, end, "", False) for who, end in marks.items()]
    return Arrow(attacker, "", paths, None)


def _foreseen(known: FightState, action: Attack) -> Arrow:
    staging, game = Staging(known, pinned_attack(known, action)), known.system
    known = about_to_attack(known, staging)
    way = next(each for each in game.trades(staging.against_anyone(known)) if each.declared)
    paths = list(_flights(known, staging.declaring(way.choices)))
    return Arrow(staging.attacker, way.label, paths, staging.blast)


def _flights(known: FightState, staging: Staging) -> Iterator[ArrowPath]:
    """The longest throw of each target, as if each is hit."""
    around = Surroundings(known)
    for _, target in staging.shares(known):
        who, small = int(target.who), around.of(staging, target)
        sheet, request = small.combatants[who], staging.request(small, target)
        throw = (hit := declared(request)).throws()[-1]
        around.take_in(small := as_if_thrown(small, who, hit, throw))
        start, end = (sheet.at, small.combatants[who].at) if request.scene else (None, None)
        distance = spoken_distance(throw.travelled_ft, known.settings.units)
        yield ArrowPath(who, start, end, distance, not (is_known(sheet) or sheet.as_prop))
