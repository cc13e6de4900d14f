"""An area attack on the map: where it lies, and whom it catches."""

from math import dist

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._fight.distances import vertical_gap
from knockback._fight.state import FightState
from knockback._space.blasts import Blast
from knockback._space.ground import CLEARANCE_FT, height_at
from knockback._space.line import EPSILON_FT, Line, Point, around, crosses


def blast_of(fight: FightState, attacker: int, attack: Struct, at: Point) -> Blast:
    if (area := fight.rules.turns.blast(attack)) is None:
        raise KnockbackError("This attack has no area. Name its targets instead.", "area_at")
    (shape, size_ft), origin = area, fight.combatants[attacker].at
    if shape == "burst":
        return Blast(shape, size_ft, at)
    if origin is None or (line := Line.along(origin, origin, at)) is None:
        message = f"A {shape} goes from the attacker's place on the map toward some other point."
        raise KnockbackError(message, "area_at")
    return Blast.along(shape, size_ft, line)


def caught_in(fight: FightState, attacker: int, blast: Blast) -> list[int]:
    """All whom it touches, but the attacker at its origin and those behind a wall that holds."""
    origin = blast.origin
    there = [
        who
        for who, sheet in fight.combatants.items()
        if sheet.at and dist(sheet.at, origin) < EPSILON_FT
    ]
    level_ft = (
        fight.feet_ft(there[0]) if there else height_at(fight.ground(), origin)
    ) + CLEARANCE_FT
    within_ft = 2 * blast.size_ft + max(sheet.size_ft for sheet in fight.combatants.values())
    walls = [
        fight.with_top(wall)
        for wall in around(fight.closed_walls(), [origin], within_ft)
        if not wall.gives_way
    ]

    def is_shielded(at: Point, body_ft: float) -> bool:
        low_ft, high_ft = sorted((level_ft, body_ft))
        return any(
            crosses(origin, at, wall.start, wall.end)
            for wall in around(walls, (origin, at))
            if (wall.top_ft is None or wall.top_ft > high_ft)
            and (wall.bottom_ft is None or wall.bottom_ft < low_ft)
        )

    caught = []
    for who, sheet in fight.combatants.items():
        if sheet.at and not (who == attacker and who in there):
            feet_ft = fight.feet_ft(who)
            gap_ft = vertical_gap(feet_ft - level_ft, 0, sheet.size_ft)
            if blast.touches(sheet.at, sheet.size_ft, gap_ft) and not is_shielded(
                sheet.at, feet_ft + CLEARANCE_FT
            ):
                caught.append(who)
    return caught
