"""What a flight does to the map."""

from collections.abc import Iterable

from knockback._engine.course import line_of_flight
from knockback._fight.combatants import placed
from knockback._fight.staging import Staged
from knockback._fight.state import WORLD, Fight
from knockback._fight.terrain import breached
from knockback._space.grid import last_free_square


def carried(fight: Fight, staged: Staged, travelled_ft: float, broken: Iterable[str]) -> Fight:
    """The fight once the target has flown: holes in the walls, and its figure set down."""
    scene, board = staged.request.scene, fight.board
    if scene is None:
        return fight
    line, size_ft = line_of_flight(scene), scene.target_size_ft
    gone = set(map(staged.thing, broken))
    fight = breached(
        fight, sorted(key for kind, key in gone if kind == "wall"), line, size_ft, travelled_ft
    )
    if not travelled_ft:
        return fight
    reach_ft = min(travelled_ft, WORLD.room_ahead(line))
    x, y = line.point(reach_ft)
    end = round(x, 3), round(y, 3)
    if board.snap:
        named = zip(staged.things["scene.walls"], scene.walls, strict=True)
        passing = [wall for key, wall in named if key[0] == "obstacle" and key not in gone]
        walls = [*fight.closed_walls(), *passing]
        end = last_free_square(
            line, reach_ft, size_ft, board.grid_ft, walls, fight.figures(staged.who)
        )
    off_map = reach_ft < travelled_ft or (board.box is not None and not board.box.holds(end))
    return placed(fight, staged.who, end, travelled_ft if off_map else None)
