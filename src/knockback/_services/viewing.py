"""A fight as the GM sees it."""

from typing import Any, Literal

from msgspec import Struct

from knockback._engine.request import Sheet
from knockback._errors import NotFoundError
from knockback._fight.state import Fight, Picture, Turns
from knockback._space.things import Wall
from knockback._store import fights_folder
from knockback._store.fight_file import Logged
from knockback._text.names import folded
from knockback._text.units import Units, spoken_distance

RECENT_ENTRIES = 50

Camp = Literal["hero", "foe", "neutral"]
_CAMPS: dict[str, Camp] = {
    **dict.fromkeys(("hero", "heroes", "player", "players", "pc", "pcs"), "hero"),
    **dict.fromkeys(("crowd", "bystanders", "neutral"), "neutral"),
}


class Status(Struct, frozen=True):
    """What is worked out about a combatant, so that no screen has to."""

    camp: Camp
    health: str | None
    tags: tuple[str, ...]
    out: bool
    off_map: str | None
    last_attack: int | None = None
    manoeuvres: tuple[str, ...] = ()


class MapView(Struct, frozen=True):
    grid_ft: float
    snap: bool
    width_ft: float | None
    height_ft: float | None
    picture: Picture | None
    walls: list[Wall]


class View(Struct, frozen=True):
    """`combatants` and `map.walls` can be sent in a request as they are."""

    name: str
    game: str
    version: int
    options: dict[str, Any]
    units: Units
    note: str
    combatants: list[Sheet]
    status: dict[int, Status]
    turns: Turns
    map: MapView
    log: list[Logged]
    can_undo: bool
    can_redo: bool


def view(name: str, entries: int | None = RECENT_ENTRIES) -> View:
    with fights_folder.open_fight(name) as file:
        fight, log = file.fight(), file.log(entries)
        version, done, undone = file.version(), file.last("done"), file.first("undone")
    settings, board = fight.settings, fight.board
    return View(
        name=fight.name,
        game=fight.game,
        version=version,
        options=settings.options,
        units=settings.units,
        note=settings.note,
        combatants=list(fight.combatants.values()),
        status={who: _status(fight, who) for who in fight.combatants},
        turns=fight.turns,
        map=MapView(
            board.grid_ft,
            board.snap,
            board.width_ft,
            board.height_ft,
            board.picture,
            list(fight.walls.values()),
        ),
        log=log,
        can_undo=done is not None,
        can_redo=undone is not None,
    )


def logged(name: str, version: int) -> Logged:
    with fights_folder.open_fight(name) as file:
        if not 0 < version <= file.version():
            raise NotFoundError(f"The log has no entry {version}.", "version")
        return file.record(version).logged


def fight_named(name: str) -> Fight:
    with fights_folder.open_fight(name) as file:
        return file.fight()


def _status(fight: Fight, who: int) -> Status:
    rules, sheet = fight.rules.turns, fight.combatants[who]
    off_map = "off the map" if fight.is_off_map(who) else None
    if off_map and (flung_ft := fight.memory.flung_ft.get(who)):
        off_map = f"thrown {spoken_distance(flung_ft, fight.settings.units)}, {off_map}"
    return Status(
        camp=_CAMPS.get(folded(sheet.side or ""), "foe"),
        health=rules.health(sheet),
        tags=(*sheet.conditions, *filter(None, [rules.stance(sheet)])),
        out=rules.is_out(sheet),
        off_map=off_map,
        last_attack=fight.memory.last_attack.get(who),
        manoeuvres=tuple(name for name, each in rules.manoeuvres.items() if each.offered(sheet)),
    )
