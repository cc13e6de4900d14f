"""Walls, the grid and the house rules. Drawing walls is the browser's job."""

import click

from knockback._cli.fight.doing import Data, action_command
from knockback._cli.output import say, show
from knockback._cli.values import TEXT, read_changes
from knockback._errors import KnockbackError
from knockback._fight.state import Board
from knockback._render.terminal import aligned, clipped
from knockback._schema.typed import read_integer
from knockback._services.fights import fight_named
from knockback._space.things import Wall

_changes = click.argument("changes", type=TEXT, nargs=-1, required=True, metavar="FIELD=VALUE...")


@click.command("walls")
@click.argument("name", type=TEXT)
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
        for wall in fight_named(name).walls.values()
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
@click.argument("changes", type=TEXT, nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--erase", is_flag=True, help="Remove them.")
def wall(name: str, ids: str, changes: tuple[str, ...], erase: bool) -> Data:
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


@action_command("map")
@_changes
def grid(name: str, changes: tuple[str, ...]) -> Data:
    """Set grid_ft, snap, width_ft or height_ft.

    \b
    Example:
      knockback fight map demo snap=no
    """
    return {"do": "map", "changes": read_changes(Board, changes)}


@action_command("options")
@_changes
def options(name: str, changes: tuple[str, ...]) -> Data:
    """Set house rules, or units=m.

    \b
    Example:
      knockback fight options demo breakthrough=no degree_bands=prose
    """
    fields = read_changes(fight_named(name).rules.options, changes)
    return {"do": "settings", "units": fields.pop("units", None), "options": fields}


COMMANDS = (walls, wall, grid, options)
