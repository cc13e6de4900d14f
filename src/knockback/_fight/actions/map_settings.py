"""The map itself: its grid, its size and its scale."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.actions.walls import with_walls
from knockback._fight.log import Entry, Outcome
from knockback._fight.state import FightState
from knockback._schema.checking import changed
from knockback._text.units import counted

S = TypeVar("S", bound=Struct)


def edit_map(fight: FightState, action: action_types.EditMap) -> Outcome:
    fight = _scaled(fight, action.scale) if action.scale != 1 else fight
    if action.walls is not None:  # a new map owes nothing to the old one's edge and heights
        fight = replace(
            fight, board=replace(fight.board, outside=None, wall_height_ft=None, entrances={})
        )
    fight = replace(fight, board=changed(fight.board, action.changes))
    if action.changes.get("outside") and fight.board.box is None:
        raise KnockbackError("This map has no edge. Give it a width and a height first.", "outside")
    if action.walls is None:
        return Outcome(fight, Entry("Changed the map.", backstage=True))
    memory = replace(fight.memory, beneath={}, wall_dents={})
    fight = with_walls(replace(fight, walls={}, areas={}, props={}, memory=memory), action.walls)
    return Outcome(
        fight, Entry(f"Laid out a map with {counted(len(fight.walls), 'wall')}.", backstage=True)
    )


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
        board=replace(
            board,
            picture=picture,
            entrances={camp: times(at) for camp, at in board.entrances.items()},
        ),
        memory=replace(
            fight.memory,
            beneath={
                key: tuple(moved(wall, "from", "to") for wall in walls)
                for key, walls in fight.memory.beneath.items()
            },
        ),
        props={key: moved(prop, "at") for key, prop in fight.props.items()},
        walls={key: moved(wall, "from", "to") for key, wall in fight.walls.items()},
        areas={key: moved(area, "points") for key, area in fight.areas.items()},
        combatants={who: moved(sheet, "at") for who, sheet in fight.combatants.items()},
    )
