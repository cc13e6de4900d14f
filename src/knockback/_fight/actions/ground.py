"""Drawing and changing areas of ground and water."""

from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.course_checks import check_areas
from knockback._errors import KnockbackError, NotFoundError
from knockback._fight import action_types
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import FightState
from knockback._schema.checking import checked
from knockback._space.things import AREA_LIMIT, Area
from knockback._text.names import printable


def add_area(fight: FightState, action: action_types.AddArea) -> Outcome:
    if len(fight.areas) >= AREA_LIMIT:
        raise KnockbackError(f"A map holds at most {AREA_LIMIT:,} areas.", "area")
    fight, (key,) = fight.with_new_ids(1)
    return _put(fight, key, action.area, "Drew")


def edit_area(fight: FightState, action: action_types.EditArea) -> Outcome:
    return _put(
        fight, action.id, msgspec.to_builtins(_area(fight, action.id)) | action.changes, "Changed"
    )


def remove_area(fight: FightState, action: action_types.RemoveArea) -> Outcome:
    entry = Entry(f"Erased {_called(_area(fight, action.id))}.", backstage=True)
    areas = {key: area for key, area in fight.areas.items() if key != action.id}
    return Outcome(replace(fight, areas=areas), entry)


def _put(fight: FightState, key: int, data: dict[str, Any], verb: str) -> Outcome:
    area = checked(data | {"id": key}, Area)
    others = sum(len(each.points) for other, each in fight.areas.items() if other != key)
    try:
        check_areas([area], "areas", others)
    except KnockbackError as error:
        raise KnockbackError(error.message, (error.field or "points").rpartition(".")[2]) from None
    return Outcome(
        replace(fight, areas=fight.areas | {key: area}),
        Entry(f"{verb} {_called(area)}.", backstage=True),
    )


def _area(fight: FightState, key: int) -> Area:
    if key not in fight.areas:
        raise NotFoundError(f"This fight has no area {key}. It may have been erased.")
    return fight.areas[key]


def _called(area: Area) -> str:
    return printable(area.name or "an area")
