"""An area attack on the map: where it lies, and whom it catches."""

from math import dist

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._fight.state import FightState
from knockback._space.blasts import Blast
from knockback._space.ground import CLEARANCE_FT, height_at
from knockback._space.line import EPSILON_FT, Line, Point, around, crosses
from knockback._space.paths import blocker_of


def blast_of(fight: FightState, attacker: int, attack: Struct, at: Point) -> Blast:
    if (area := fight.rules.blast(attack)) is None:
        raise KnockbackError("This attack has no area. Name its targets instead.", "area_at")
    (shape, size_ft), origin = area, fight.combatants[attacker].at
    if shape == "burst":
        return Blast(shape, size_ft, at)
    rise_ft = _rise_ft(fight, attacker, at)
    if origin is None or (dist(origin, at) < EPSILON_FT and not rise_ft):
        message = f"A {shape} goes from the attacker's place on the map toward some other point."
        raise KnockbackError(message, "area_at")
    line = Line.along(origin, origin, at) or Line(origin, 1, 0)  # straight up or down
    return Blast.along(shape, size_ft, line, dist(origin, at), rise_ft)


def _rise_ft(fight: FightState, attacker: int, at: Point) -> float:
    """M53: it points at whoever is seen there; else at the ground from the air, or else level."""
    own_ft = fight.feet_ft(attacker)
    for who, sheet in fight.combatants.items():
        is_there = sheet.at and dist(sheet.at, at) <= sheet.size_ft / 2
        if is_there and who != attacker and not sheet.hidden:
            return fight.feet_ft(who) - own_ft
    return height_at(fight.ground(), at) - own_ft if fight.combatants[attacker].altitude_ft else 0


def caught_in(fight: FightState, attacker: int, blast: Blast) -> list[int]:
    """All whom it touches, props too, but the attacker at its origin and those behind a wall."""
    origin = blast.origin
    there = [
        who
        for who, sheet in fight.combatants.items()
        if sheet.at and dist(sheet.at, origin) < EPSILON_FT
    ]
    bearer = attacker if blast.axis else next(iter(there), None)
    base_ft = height_at(fight.ground(), origin) if bearer is None else fight.feet_ft(bearer)
    level_ft = base_ft + CLEARANCE_FT
    within_ft = 2 * blast.size_ft + max(sheet.size_ft for sheet in fight.combatants.values())
    solid = [wall for wall in fight.closed_walls() if not wall.gives_way]
    walls = around(solid, [origin], within_ft)

    def is_shielded(at: Point, body_ft: float) -> bool:
        low_ft, high_ft = sorted((level_ft, body_ft))
        return any(
            blocker_of(fight.with_top(wall)).spans(low_ft, high_ft)
            for wall in around(walls, (origin, at))
            if crosses(origin, at, wall.start, wall.end)
        )

    caught = []
    for who, sheet in fight.combatants.items():
        if sheet.at and not (who == attacker and who in there):
            feet_ft = fight.feet_ft(who)
            if blast.touches(sheet.at, sheet.size_ft, feet_ft - level_ft) and not is_shielded(
                sheet.at, feet_ft + CLEARANCE_FT
            ):
                caught.append(who)
    for prop in fight.props.values() if fight.rules.hits_props else ():
        feet_ft = height_at(fight.ground(), prop.at)
        parts = ((prop.at, prop.width_ft), *((corner, 0) for corner in prop.corners))
        is_touched = any(blast.touches(*part, feet_ft - base_ft) for part in parts)
        if prop.is_in_the_way and is_touched and not is_shielded(prop.at, feet_ft + CLEARANCE_FT):
            caught.append(prop.id)
    return caught
