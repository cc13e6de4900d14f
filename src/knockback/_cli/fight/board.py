"""Walls, areas, the grid and the house rules. Drawing walls is the browser's job."""

from pathlib import Path

import click

from knockback._cli.fight.doing import Data, action_command, this_fight
from knockback._cli.output import say, show
from knockback._cli.request import house_rules_flag, house_rules_in
from knockback._cli.values import (
    INTEGER,
    LENGTH,
    POINT,
    TEXT,
    changes_argument,
    name_argument,
    read_changes,
)
from knockback._errors import KnockbackError
from knockback._fight.state import Board
from knockback._render.terminal import aligned, clipped
from knockback._schema.typed import read_integer
from knockback._services.fights import fight_named
from knockback._space.grid import Box
from knockback._space.line import Point
from knockback._space.things import Area, Wall
from knockback._store.store import Store


@click.command("walls")
@name_argument
def walls(name: str) -> None:
    """List the walls, with their ids.

    \b
    Example:
      knockback fight walls demo
    """
    rows = [
        [
            str(wall.id),
            clipped(wall.name or wall.kind, 20),
            " ".join(f"{x:g},{y:g}" for x, y in (wall.start, wall.end)),
            clipped(_make(wall), 26),
        ]
        for wall in fight_named(Store.usual(), name).walls.values()
    ]
    if rows:
        show(aligned([["Id", "What", "From, to", "Made of"], *rows], left=4))
    else:
        say("There are no walls. Draw some with `knockback serve`, or import a map.")


def _make(wall: Wall) -> str:
    material = wall.material and f"{wall.thickness_in:g} in {wall.material}"
    toughness = wall.toughness is not None and f"Toughness {wall.toughness}"
    traits = (material, toughness, wall.open and "open", wall.gives_way and "gives way")
    return ", ".join(trait for trait in traits if isinstance(trait, str))


@action_command("wall")
@click.argument("ids", type=TEXT)
@changes_argument
@click.option("--erase", is_flag=True, help="Remove them.")
def wall(ids: str, changes: tuple[str, ...], erase: bool) -> Data:
    """Change or erase walls, by their ids.

    \b
    Example:
      knockback fight wall demo 12,13 material=steel thickness_in=2
    """
    keys = [read_integer(each) for each in ids.split(",")]
    if erase == bool(changes):
        raise KnockbackError("Give either changes, such as open=yes, or --erase.")
    if erase:
        return {"do": "remove_walls", "ids": keys}
    return {"do": "edit_walls", "ids": keys, "changes": read_changes(Wall, changes)}


@click.command("areas")
@name_argument
def areas(name: str) -> None:
    """List the areas of ground and water, with their ids.

    \b
    Example:
      knockback fight areas demo
    """
    rows = [
        [
            str(each.id),
            clipped(each.name or each.kind, 20),
            f"{each.kind} at {each.height_ft:g} ft"
            + ("" if each.ceiling_ft is None else f", ceiling {each.ceiling_ft:g}"),
            clipped(" ".join(f"{x:g},{y:g}" for x, y in each.points[:9]), 26),
        ]
        for each in fight_named(Store.usual(), name).areas.values()
    ]
    if rows:
        show(aligned([["Id", "What", "Height", "Corners"], *rows], left=4))
    else:
        say("The map is flat. `knockback fight area` draws a roof, a pit or a river.")


@action_command("area")
@changes_argument
@click.option(
    "--corner",
    "corners",
    type=POINT,
    multiple=True,
    help="Two make a rectangle, and more a polygon.",
)
@click.option("--id", "key", type=INTEGER, help="Change this area, instead of drawing one.")
@click.option("--erase", is_flag=True, help="Remove it.")
def area(
    changes: tuple[str, ...], corners: tuple[Point, ...], key: int | None, erase: bool
) -> Data:
    """Draw, change or erase an area of ground or water.

    \b
    Example:
      knockback fight area demo name=pit height_ft=-20 --corner 0,0 --corner 9,9
    """
    if len(corners) == 2:
        corners = Box(*corners[0], *corners[1]).corners
    fields = read_changes(Area, changes) | ({"points": corners} if corners else {})
    if key is None and (erase or not corners):
        raise KnockbackError("Give --corner at least twice for a new area, or --id for an old one.")
    if key is None:
        return {"do": "add_area", "area": fields}
    return (
        {"do": "remove_area", "id": key}
        if erase
        else {"do": "edit_area", "id": key, "changes": fields}
    )


@action_command("map")
@changes_argument
@click.option("--beyond", type=LENGTH, metavar="DROP", help="Past the edge is a drop of so much.")
def grid(changes: tuple[str, ...], beyond: float | None) -> Data:
    """Set grid_ft, snap, width_ft, height_ft or wall_height_ft.

    \b
    Examples:
      knockback fight map demo snap=no
      knockback fight map demo --beyond 120
    """
    outside = {} if beyond is None else {"outside": {"height_ft": -beyond} if beyond else None}
    if not (changes or outside):
        raise KnockbackError("Say what to change, such as snap=no or --beyond 120.")
    return {"do": "map", "changes": read_changes(Board, changes) | outside}


@action_command("options", house_rules_flag(help="A file of options. The others stay as they are."))
@changes_argument
def options(changes: tuple[str, ...], house_rules: Path | None) -> Data:
    """Set house rules, or units=m.

    \b
    Example:
      knockback fight options demo breakthrough=no degree_bands=prose
    """
    if not (changes or house_rules):
        raise KnockbackError("Say what to change, such as units=m or --house-rules FILE.")
    game = this_fight().system
    fields = read_changes(game.options, changes)
    action = {"do": "settings", "units": fields.pop("units", None), "options": fields}
    if house_rules:
        rules = house_rules_in(house_rules, game)
        action |= {"options": rules.options | fields, "rules_name": rules.name}
    return action
