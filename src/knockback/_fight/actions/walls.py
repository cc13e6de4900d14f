"""Drawing, changing and erasing walls."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from knockback._engine.course_checks import check_debris, check_top
from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.openings import given_back, let_in
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import FightState
from knockback._schema.checking import checked
from knockback._space.line import Point
from knockback._space.materials import toughness_of
from knockback._space.things import WALL_LIMIT, Wall
from knockback._text.names import printable
from knockback._text.units import counted


def add_walls(fight: FightState, action: action_types.AddWalls) -> Outcome:
    drawn = counted(len(action.walls), "wall")
    after = with_walls(fight, action.walls)
    new = after.walls_since(fight)
    for _, wall in new:
        check_top(wall)
    after = let_in(after, (key for key, _ in new))
    return Outcome(after, Entry(f"Drew {drawn}.", backstage=True))


def edit_walls(fight: FightState, action: action_types.EditWalls) -> Outcome:
    dx, dy = action.by
    edited = {}
    for key in action.ids:
        old = fight.wall(key)
        ends = {"from": old.start, "to": old.end}
        moved = {end: (round(x + dx, 3), round(y + dy, 3)) for end, (x, y) in ends.items()}
        data = msgspec.to_builtins(old) | moved | _implied(old, action.changes) | action.changes
        edited[key] = _read_wall(fight, data | {"id": key}, "")
        if {"top_ft", "bottom_ft"} & action.changes.keys():
            check_top(edited[key])
    first = edited[action.ids[0]]
    if len(edited) == 1 and set(action.changes) == {"open"}:
        what = printable(first.name or f"the {first.kind}")
        entry = Entry(f"{'Opened' if first.open else 'Closed'} {what}.")
    else:
        entry = Entry(f"Changed {counted(len(edited), 'wall')}.", backstage=True)
    if "thickness_in" in action.changes and not all(wall.material for wall in edited.values()):
        entry = replace(entry, warnings=("Thickness counts only for a wall that has a material.",))
    shifted = [key for key, wall in edited.items() if _place(wall) != _place(fight.walls[key])]
    # An opening that is moved leaves its wall whole, unless it has only been made a wall itself.
    leaving = [key for key in shifted if _place(edited[key])[:2] != _place(fight.walls[key])[:2]]
    after = given_back(replace(fight, walls=fight.walls | edited), leaving)
    walled_up = {key for key in shifted if edited[key].kind not in ("door", "window")}
    return Outcome(let_in(_forgetting(after, walled_up), shifted), entry)


def _place(wall: Wall) -> tuple[Point, Point, str]:
    return wall.start, wall.end, wall.kind


def _forgetting(fight: FightState, ids: Collection[int]) -> FightState:
    beneath = {key: each for key, each in fight.memory.beneath.items() if key not in ids}
    return replace(fight, memory=replace(fight.memory, beneath=beneath))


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
    entry = Entry(f"Erased {counted(len(gone), 'wall')}.", backstage=True)
    return Outcome(given_back(replace(fight, walls=walls), gone), entry)


def with_walls(fight: FightState, walls: list[dict[str, Any]]) -> FightState:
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
