"""Refusing obstacles and ground that could never be used, whether or not a hit reaches them."""

from collections.abc import Callable, Sequence

from knockback._engine.dice import parse_dice
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._space.polygons import check_simple
from knockback._space.things import AREA_POINT_LIMIT, Area, Thing, Wall


def check_as_sent(request: BaseRequest) -> None:
    """What a fight has checked once and for all, or allows: an obstacle named beside the map."""
    if request.scene:
        if request.obstacles:
            raise KnockbackError("Give either obstacles or a scene, not both.", "obstacles")
        check_areas(request.scene.areas, "scene.areas")
        for index, wall in enumerate(request.scene.walls):
            if wall.bottom_ft is not None:
                check_top(wall, f"scene.walls[{index}].top_ft")


def check_areas(areas: Sequence[Area], field: str, other_points: int = 0) -> None:
    if sum(len(area.points) for area in areas) + other_points > AREA_POINT_LIMIT:
        message = f"The areas may have {AREA_POINT_LIMIT:,} points in all. Use simpler outlines."
        raise KnockbackError(message, field)
    for index, area in enumerate(areas):
        check_simple(area.points, f"{field}[{index}].points")
        if area.ceiling_ft is not None and area.ceiling_ft <= area.height_ft:
            raise KnockbackError(
                "The ceiling must be above its own ground. Both count from the same level, "
                f"so give more than {area.height_ft:g} ft.",
                f"{field}[{index}].ceiling_ft",
            )


def check_top(wall: Wall, field: str = "top_ft") -> None:
    if wall.top_ft is not None and wall.bottom_ft is not None and wall.top_ft <= wall.bottom_ft:
        raise KnockbackError(
            f"A wall's top must be above its bottom. Give more than {wall.bottom_ft:g} ft.", field
        )


def placed_things(request: BaseRequest) -> list[tuple[str, Sequence[Thing]]]:
    """Each list of things in a request, with its field."""
    scene = request.scene
    on_map = [("scene.walls", scene.walls), ("scene.creatures", scene.creatures)] if scene else []
    return [("obstacles", request.obstacles), *on_map] if request.obstacles else [*on_map]


def check_course(request: BaseRequest) -> None:
    if request.ground and request.scene:
        raise KnockbackError("On a map, the ground comes from its areas. Leave this out.", "ground")
    if len({stretch.from_ft for stretch in request.ground}) < len(request.ground):
        raise KnockbackError(
            "Two stretches of ground start at the same distance. Move one.", "ground"
        )
    for place, things in placed_things(request):
        if {thing.debris for thing in things} != {None}:  # most maps have none to check
            for index, thing in enumerate(things):
                check_debris(thing, f"{place}[{index}].debris")


def check_toughness(request: BaseRequest, check: Callable[[Thing], object]) -> None:
    """Run a game's check on every thing whose Toughness could be at fault, and say where."""
    for place, things in placed_things(request):
        for thing in {(each.material, each.toughness): each for each in things}.values():
            try:  # once for each sort, as a map may have 50,000
                check(thing)
            except KnockbackError as error:
                sorts = [(each.material, each.toughness) for each in things]
                index = sorts.index((thing.material, thing.toughness))
                name = "toughness" if thing.material is None else "material"
                raise KnockbackError(error.message, f"{place}[{index}].{name}") from None


def check_debris(thing: Thing, field: str = "debris") -> None:
    parse_dice(0 if thing.debris is None else thing.debris, field)
