"""What events do to a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from knockback._engine.events import Became, Event, Moved, Struck, every, first
from knockback._engine.shared_manoeuvres import hands_free
from knockback._fight.board.breaches import breached
from knockback._fight.board.placing import placed
from knockback._fight.board.props import rest_after_flight, with_prop
from knockback._fight.state import WORLD, FightState
from knockback._space.grid import last_free_square
from knockback._space.ground import under
from knockback._space.line import Point


def applied(fight: FightState, events: Sequence[Event]) -> FightState:
    """The first who `Became` anything is whom the events are about."""
    sheets = [(each.who.id, each) for each in every(Became, events) if each.who.id]
    for who, became in sheets:
        sheet = fight.rules.consistent(became.sheet, fight.combatants[who], typed=False)
        fight = fight.with_sheet(who, sheet)
    if moved := first(Moved, events):
        fight = carried(fight, sheets[0][0], moved, every(Struck, events))
    return fight


def carried(fight: FightState, who: int, moved: Moved, struck: Sequence[Struck]) -> FightState:
    """The fight once a combatant has flown: holes in the walls, and its figure set down."""
    line, scene, travelled_ft = moved.course.line, moved.course.scene, moved.travelled_ft
    if line is None or scene is None:
        return fight
    size_ft = fight.combatants[who].size_ft
    broken = {
        source.id
        for each in struck
        for source in each.obstacle.sources(each.broke, travelled_ft)
        if each.broke and source.id and source.place == "scene.walls"
    }
    walls = [wall for wall in scene.walls if not wall.open and wall.id not in broken]
    for key in broken & fight.props.keys():  # M64
        fight = with_prop(fight, replace(fight.props[key], state="destroyed", anchored=False))
    if holed := sorted(broken - fight.props.keys()):
        intact, fight = fight, breached(fight, holed, line, size_ft, travelled_ft)
        walls += [wall for _, wall in fight.walls_since(intact)]
    if not travelled_ft:
        return fight
    reach_ft, sheet = min(travelled_ft, WORLD.room_ahead(line)), fight.combatants[who]
    if sheet.as_prop:
        at = rest_after_flight(fight, fight.props[who], line, reach_ft)
        return fight.with_sheet(who, replace(sheet, at=at))
    if sheet.effects:  # M66
        fight = fight.with_sheet(who, hands_free(sheet))
    x, y = line.point(reach_ft)
    end = round(x, 3), round(y, 3)
    if fight.board.snap:
        terrain = moved.course.spot(travelled_ft).terrain

        def is_as_ruled(centre: Point) -> bool:
            there = under(scene.areas, centre).terrain
            return (there.height_ft, there.kind) == (terrain.height_ft, terrain.kind)

        # A square is no use if it would put the figure back on the roof that it has left.
        grid_ft, figures = fight.board.grid_ft, fight.figures(who)
        end = last_free_square(line, reach_ft, size_ft, grid_ft, walls, figures, is_as_ruled) or end
    box = fight.board.box
    off_map = reach_ft < travelled_ft or (box is not None and not box.holds(end))
    fight = placed(fight, who, end, travelled_ft if off_map else None)
    return replace(fight, memory=replace(fight.memory, thrown=(*fight.memory.thrown, who)))
