"""What events do to a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from knockback._engine.events import Became, Event, Moved, Struck, every, first
from knockback._fight.state import WORLD, FightState
from knockback._fight.terrain import breached
from knockback._space.grid import last_free_square
from knockback._space.line import Point


def applied(fight: FightState, events: Sequence[Event]) -> FightState:
    """The first who `Became` anything is whom the events are about."""
    sheets = [(each.who.id, each) for each in every(Became, events) if each.who.id]
    for who, became in sheets:
        sheet = fight.rules.turns.consistent(became.sheet, fight.combatants[who], typed=False)
        fight = renewed(fight.with_sheet(who, sheet), who, became.renewed)
    if moved := first(Moved, events):
        fight = carried(fight, sheets[0][0], moved, every(Struck, events))
    return fight


def renewed(fight: FightState, who: int, conditions: Sequence[str]) -> FightState:
    """A condition that is brought on again during one's own turn lasts through the next."""
    if who != fight.turns.current or not conditions:
        return fight
    fading = tuple(each for each in fight.turns.fading if each not in conditions)
    return replace(fight, turns=replace(fight.turns, fading=fading))


def carried(fight: FightState, who: int, moved: Moved, struck: Sequence[Struck]) -> FightState:
    """The fight once a combatant has flown: holes in the walls, and its figure set down."""
    line, travelled_ft, board = moved.line, moved.travelled_ft, fight.board
    if line is None:
        return fight
    size_ft = fight.combatants[who].size_ft
    broken = {
        source.id
        for each in struck
        for source in each.obstacle.sources(each.broke, travelled_ft)
        if each.broke and source.id and source.place == "scene.walls"
    }
    if broken:
        fight = breached(fight, sorted(broken), line, size_ft, travelled_ft)
    if not travelled_ft:
        return fight
    reach_ft = min(travelled_ft, WORLD.room_ahead(line))
    x, y = line.point(reach_ft)
    end = round(x, 3), round(y, 3)
    if board.snap:
        walls, figures = fight.closed_walls(), fight.figures(who)
        end = last_free_square(line, reach_ft, size_ft, board.grid_ft, walls, figures)
    off_map = reach_ft < travelled_ft or (board.box is not None and not board.box.holds(end))
    return placed(fight, who, end, travelled_ft if off_map else None)


def placed(
    fight: FightState, who: int, at: Point | None, flung_ft: float | None = None
) -> FightState:
    if flung_ft or who in fight.memory.flung_ft:
        others = {key: feet for key, feet in fight.memory.flung_ft.items() if key != who}
        flung = others | {who: flung_ft} if flung_ft else others
        fight = replace(fight, memory=replace(fight.memory, flung_ft=flung))
    return fight.with_sheet(who, replace(fight.combatants[who], at=at))
