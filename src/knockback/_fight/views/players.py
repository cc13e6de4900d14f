"""A fight as the players may see it.

It is built from a list of what is allowed, so that a field added to the GM's view stays secret.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache

from msgspec import Struct

from knockback._engine.course import Direction
from knockback._engine.people import Person, worded
from knockback._fight.history.commits import History
from knockback._fight.log import Blow, Entry, LoggedFall
from knockback._fight.state import FightState, Picture
from knockback._fight.views.gm import RECENT_ENTRIES
from knockback._fight.views.known import UNSEEN, is_known, seen_kind
from knockback._fight.views.status import Chip, Status, status_of
from knockback._space.blasts import Blast
from knockback._space.line import Point
from knockback._space.things import Wall
from knockback._text.units import Units


class Token(Struct, frozen=True):
    id: int
    name: str | None
    at: Point | None
    size_ft: float
    altitude_ft: float
    group: str | None


class SeenWall(Struct, frozen=True, rename={"start": "from", "end": "to"}):
    id: int | None
    start: Point
    end: Point
    kind: str
    open: bool
    top_ft: float | None


class SeenArea(Struct, frozen=True):
    """With no points, it is what lies outside the map."""

    id: int | None
    name: str | None
    kind: str
    height_ft: float
    ceiling_ft: float | None
    points: tuple[Point, ...]


class SeenMap(Struct, frozen=True):
    grid_ft: float
    snap: bool
    width_ft: float | None
    height_ft: float | None
    picture: Picture | None
    walls: list[SeenWall]
    areas: list[SeenArea]
    outside: SeenArea | None


class SeenImpact(Struct, frozen=True):
    at: Point | None
    broke: bool


class SeenBlow(Struct, frozen=True):
    target: int
    hit: bool
    start: Point | None
    end: Point | None
    crashes: list[SeenImpact]
    direction: Direction
    fall: LoggedFall | None
    splash: bool


class SeenEntry(Struct, frozen=True):
    headline: str
    blows: list[SeenBlow]
    blast: Blast | None


class SeenLogged(Struct, frozen=True):
    version: int
    kind: str
    entry: SeenEntry


class SeenTurns(Struct, frozen=True):
    round: int
    order: list[int]
    current: int | None


class PlayersView(Struct, frozen=True):
    name: str
    game: str
    id: str
    version: int
    revision: int
    units: Units
    combatants: list[Token]
    status: dict[int, Status]
    turns: SeenTurns
    map: SeenMap
    log: list[SeenLogged]


def players_view(history: History, entries: int = RECENT_ENTRIES) -> PlayersView:
    fight, (fight_id, revision) = history.fight(), history.identity()
    seen = {who: sheet for who, sheet in fight.combatants.items() if not sheet.hidden}
    hidden = {*fight.combatants, *fight.memory.left_unseen} - seen.keys()
    board, walls = fight.board, list(_walls(tuple(fight.walls.values())))
    areas = [
        SeenArea(each.id, each.name, each.kind, each.height_ft, each.ceiling_ft, each.points)
        for each in fight.areas.values()
    ]
    beyond = board.outside
    outside = (
        SeenArea(None, beyond.name, beyond.kind, beyond.height_ft, None, ()) if beyond else None
    )
    return PlayersView(
        name=fight.name,
        game=fight.game,
        id=fight_id,
        version=history.version(),
        revision=revision,
        units=fight.settings.units,
        combatants=[
            Token(who, sheet.name, sheet.at, sheet.size_ft, sheet.altitude_ft, sheet.group)
            for who, sheet in seen.items()
        ],
        status={who: _status(status_of(fight, who), is_known(seen[who])) for who in seen},
        turns=_turns(fight, seen),
        map=SeenMap(
            board.grid_ft,
            board.snap,
            board.width_ft,
            board.height_ft,
            board.picture,
            walls,
            areas,
            outside,
        ),
        log=_story(history, hidden, entries),
    )


def _story(history: History, hidden: set[int], entries: int) -> list[SeenLogged]:
    """The latest entries that can be told, however much the hidden have done since."""
    wanted = entries
    while True:
        log = history.log(wanted, story=True)
        told = [
            SeenLogged(logged.version, logged.kind, entry)
            for logged in log
            if (entry := _entry(logged.entry, hidden))
        ]
        if len(told) >= entries or len(log) < wanted:
            return told[-entries:]
        wanted *= 2


@lru_cache(maxsize=2)
def _walls(walls: tuple[Wall, ...]) -> tuple[SeenWall, ...]:
    return tuple(
        SeenWall(wall.id, wall.start, wall.end, seen_kind(wall), wall.open, wall.top_ft)
        for wall in walls
    )


def _turns(fight: FightState, seen: Collection[int]) -> SeenTurns:
    """During a hidden combatant's turn, the marker stays on the last one who was seen."""
    turns, order = fight.turns, [who for who in fight.turns.order if who in seen]
    if turns.current is None or turns.current in seen or not order:
        return SeenTurns(turns.round, order, turns.current if order else None)
    # Whoever is out of the fight was passed over.
    able = [who for who in order if not fight.rules.is_out(fight.combatants[who])] or order
    earlier = turns.order[: turns.order.index(turns.current)]
    so_far = [who for who in able if who in earlier]
    if so_far or turns.round == 1:
        return SeenTurns(turns.round, order, so_far[-1] if so_far else None)
    return SeenTurns(turns.round - 1, order, able[-1])


def _status(status: Status, is_open: bool) -> Status:
    chips = tuple(Chip(chip.label, chip.short) for chip in status.chips if not chip.secret)
    return Status(
        status.camp,
        status.health if is_open else None,
        tuple(chip.label for chip in chips),
        status.out,
        status.off_map,
        badge=status.badge if is_open else None,
        chips=chips,
    )


def _entry(entry: Entry, hidden_now: set[int]) -> SeenEntry | None:
    """Whoever was hidden then, or is now, is "something". What only they did is left out."""
    secret = {actor.id for actor in entry.cast if actor.hidden or actor.id in hidden_now}
    headline = " ".join(_sentences(entry, secret))
    blows = [_blow(blow) for blow in entry.blows if blow.target not in secret]
    return SeenEntry(headline, blows, None if secret else entry.blast) if headline else None


def _sentences(entry: Entry, secret: set[int]) -> Iterator[str]:
    people = {
        actor.id: Person("target", UNSEEN if actor.id in secret else actor.name)
        for actor in entry.cast
    }
    for sentence in entry.told:
        named = {part for part in sentence if isinstance(part, int)}
        if not named or named - secret:
            yield worded(
                tuple(people[part] if isinstance(part, int) else part for part in sentence)
            )


def _blow(blow: Blow) -> SeenBlow:
    impacts = [SeenImpact(each.at, each.broke) for each in blow.crashes]
    return SeenBlow(
        blow.target, blow.hit, blow.start, blow.end, impacts, blow.direction, blow.fall, blow.splash
    )
