"""Changing the map: its walls, its grid and its size."""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from knockback._engine.course_checks import check_debris
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import FightState
from knockback._schema.checking import changed, checked
from knockback._space.materials import toughness_of
from knockback._space.things import WALL_LIMIT, Wall
from knockback._text.names import printable
from knockback._text.units import counted

S = TypeVar("S", bound=msgspec.Struct)


def add_walls(fight: FightState, action: action_types.AddWalls) -> Outcome:
    drawn = counted(len(action.walls), "wall")
    return Outcome(_with_walls(fight, action.walls), Entry(f"Drew {drawn}."))


def edit_walls(fight: FightState, action: action_types.EditWalls) -> Outcome:
    dx, dy = action.by
    edited = {}
    for key in action.ids:
        old = fight.wall(key)
        ends = {"from": old.start, "to": old.end}
        shifted = {end: (round(x + dx, 3), round(y + dy, 3)) for end, (x, y) in ends.items()}
        data = msgspec.to_builtins(old) | shifted | _implied(old, action.changes) | action.changes
        edited[key] = _read_wall(fight, data | {"id": key}, "")
    first = edited[action.ids[0]]
    if len(edited) == 1 and set(action.changes) == {"open"}:
        what = printable(first.name or f"the {first.kind}")
        entry = Entry(f"{'Opened' if first.open else 'Closed'} {what}.")
    else:
        entry = Entry(f"Changed {counted(len(edited), 'wall')}.")
    if "thickness_in" in action.changes and not all(wall.material for wall in edited.values()):
        entry = replace(entry, warnings=("Thickness counts only for a wall that has a material.",))
    return Outcome(replace(fight, walls=fight.walls | edited), entry)


def _implied(old: Wall, changes: dict[str, Any]) -> dict[str, Any]:
    """A material and a Toughness replace each other, and only windows start out giving way."""
    implied: dict[str, Any] = {}
    if changes.get("material") or changes.get("toughness") is not None:
        implied |= {"material": None, "toughness": None}
    if changes.get("kind", old.kind) != old.kind:
        implied["gives_way"] = changes["kind"] == "window"
    return implied


def remove_walls(fight: FightState, action: action_types.RemoveWalls) -> Outcome:
    gone = {key for key in action.ids if fight.wall(key)}
    walls = {key: wall for key, wall in fight.walls.items() if key not in gone}
    return Outcome(replace(fight, walls=walls), Entry(f"Erased {counted(len(gone), 'wall')}."))


def edit_map(fight: FightState, action: action_types.EditMap) -> Outcome:
    fight = _scaled(fight, action.scale) if action.scale != 1 else fight
    fight = replace(fight, board=changed(fight.board, action.changes))
    if action.changes.get("outside") and fight.board.box is None:
        raise KnockbackError("This map has no edge. Give it a width and a height first.", "outside")
    if action.walls is None:
        return Outcome(fight, Entry("Changed the map."))
    fight = _with_walls(replace(fight, walls={}, areas={}), action.walls)
    return Outcome(fight, Entry(f"Laid out a map with {counted(len(fight.walls), 'wall')}."))


def _scaled(fight: FightState, scale: float) -> FightState:
    def times(value: Any) -> Any:
        return (
            tuple(map(times, value))
            if isinstance(value, tuple)
            else value and round(value * scale, 3)
        )

    def moved(struct: S, *names: str) -> S:
        data = msgspec.to_builtins(struct)
        return changed(struct, {name: times(data[name]) for name in names})

    board = moved(fight.board, "width_ft", "height_ft")
    picture = board.picture and moved(board.picture, "at", "width_ft", "height_ft")
    return replace(
        fight,
        board=replace(board, picture=picture),
        walls={key: moved(wall, "from", "to") for key, wall in fight.walls.items()},
        areas={key: moved(area, "points") for key, area in fight.areas.items()},
        combatants={who: moved(sheet, "at") for who, sheet in fight.combatants.items()},
    )


def _with_walls(fight: FightState, walls: list[dict[str, Any]]) -> FightState:
    if len(fight.walls) + len(walls) > WALL_LIMIT:
        raise KnockbackError(f"A map holds at most {WALL_LIMIT:,} walls.", "walls")
    fight, ids = fight.with_new_ids(len(walls))
    added = {
        key: _read_wall(
            fight,
            {"gives_way": data.get("kind") == "window"} | data | {"id": key},
            f"walls[{index}]",
        )
        for index, (key, data) in enumerate(zip(ids, walls, strict=True))
    }
    return replace(fight, walls=fight.walls | added)


def _read_wall(fight: FightState, data: dict[str, Any], path: str) -> Wall:
    """Checked now, so that a misspelt material cannot stop a later attack."""
    wall = checked(data, Wall, path)
    check_debris(wall)
    toughness_of(wall)
    return wall
