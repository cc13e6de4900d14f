"""Putting figures on the map."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from knockback._fight.sides import Camp, camp_of
from knockback._fight.state import WORLD, FightState
from knockback._space.grid import Box, Figure, free_squares
from knockback._space.ground import under
from knockback._space.line import Point

T = TypeVar("T")

_OPEN_GROUND = Box(0, 0, 70, 45)
_ACROSS: dict[Camp, float] = {"hero": 0.25, "neutral": 0.5, "foe": 0.75}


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
    rest = dict(mapping)
    rest.pop(who, None)
    return rest


def gathered(fight: FightState) -> FightState:
    """With everyone whom a new map has left outside its edge put onto it."""
    box, squares = fight.board.box, FreeSquares(fight)
    for who, sheet in fight.combatants.items():
        if box and sheet.at and not box.holds(sheet.at):
            fight = placed(fight, who, squares.take(Figure(box.nearest(sheet.at), sheet.size_ft)))
    return fight


def entrance(fight: FightState, camp: Camp) -> Point:
    """Where newcomers of a camp come in: beside their own, or else at their side of the map."""
    for who, sheet in fight.combatants.items():
        if sheet.at and camp_of(sheet) == camp and not fight.is_off_map(who):
            return sheet.at
    if camp != "neutral" and camp in fight.board.entrances:
        return fight.board.entrances[camp]
    box = fight.board.box or _OPEN_GROUND
    return box.right * _ACROSS[camp], box.bottom / 2


class FreeSquares:
    """Hands out free squares. A crowd put down at one point shares one search."""

    def __init__(self, fight: FightState, but: int | None = None, keeps_dry: bool = True) -> None:
        self._board, self._walls, self._ground = fight.board, fight.barriers(), fight.ground()
        self._props = [prop for prop in fight.props.values() if prop.is_in_the_way]
        self._figures, self._keeps_dry = fight.figures(but), keeps_dry
        self._searches: dict[Figure, Iterator[Point]] = {}

    def take(self, figure: Figure, exact: bool = False, gap_ft: float = 0) -> Point:
        """`gap_ft` is kept clear around it."""
        if not exact and figure not in self._searches:
            self._searches[figure] = self._search(figure)
        at = figure.at if exact else next(self._searches[figure], figure.at)
        self._figures.append(Figure(at, figure.size_ft + 2 * gap_ft))
        return at

    def _search(self, figure: Figure) -> Iterator[Point]:
        """Squares on dry ground of one level come first, so that nobody arrives in the river."""
        start, edge = replace(figure, at=WORLD.nearest(figure.at)), self._board.box
        box = edge if edge and edge.holds(start.at) else WORLD
        squares = partial(free_squares, start, self._board.grid_ft, self._walls, self._figures, box)
        level = None
        for at in squares():
            there = under(self._ground, at).terrain
            if self._keeps_dry and there.kind == "water":
                continue
            level = there.height_ft if level is None else level
            if there.height_ft == level and all(prop.gap_ft(at) for prop in self._props):
                yield at
        yield from squares()
