"""Putting figures on the map."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from knockback._fight.state import WORLD, FightState
from knockback._space.grid import Figure, free_squares
from knockback._space.line import Point

T = TypeVar("T")


def placed(
    fight: FightState, who: int, at: Point | None, flung_ft: float | None = None
) -> FightState:
    """What was remembered of its last place is forgotten."""
    memory = fight.memory
    if flung_ft or who in memory.thrown or who in memory.flung_ft or who in memory.stepped_off_ft:
        memory = replace(
            memory,
            flung_ft=less(memory.flung_ft, who) | ({who: flung_ft} if flung_ft else {}),
            thrown=tuple(each for each in memory.thrown if each != who),
            stepped_off_ft=less(memory.stepped_off_ft, who),
        )
    return replace(
        fight,
        memory=memory,
        combatants=fight.combatants | {who: replace(fight.combatants[who], at=at)},
    )


def less(mapping: dict[int, T], who: int) -> dict[int, T]:
    return {key: value for key, value in mapping.items() if key != who}


def gathered(fight: FightState) -> FightState:
    """With everyone whom a new map has left outside its edge put onto it."""
    box, squares = fight.board.box, FreeSquares(fight)
    for who, sheet in fight.combatants.items():
        if box and sheet.at and not box.holds(sheet.at):
            fight = placed(fight, who, squares.take(Figure(box.nearest(sheet.at), sheet.size_ft)))
    return fight


class FreeSquares:
    """Hands out free squares. A crowd put down at one point shares one search."""

    def __init__(self, fight: FightState, but: int | None = None) -> None:
        self._board, self._walls = fight.board, fight.closed_walls()
        self._figures = fight.figures(but)
        self._searches: dict[Figure, Iterator[Point]] = {}

    def take(self, figure: Figure, exact: bool = False) -> Point:
        if not exact and figure not in self._searches:
            start, edge = replace(figure, at=WORLD.nearest(figure.at)), self._board.box
            box = edge if edge and edge.holds(start.at) else WORLD
            self._searches[figure] = free_squares(
                start, self._board.grid_ft, self._walls, self._figures, box
            )
        at = figure.at if exact else next(self._searches[figure], figure.at)
        self._figures.append(Figure(at, figure.size_ft))
        return at
