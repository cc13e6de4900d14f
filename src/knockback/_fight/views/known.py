"""The fight as the players know it. What is worked out from this can give nothing away."""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from knockback._engine.fight_rules import without
from knockback._engine.people import Person, Phrase, worded
from knockback._engine.request import Sheet
from knockback._fight.state import FightState, Remembered, Turns
from knockback._fight.views.status import camp_of
from knockback._space.things import Terrain, Wall, WallKind

T = TypeVar("T", bound=Terrain)

UNSEEN = "something"

_IN_PLAIN_SIGHT = ("id", "name", "side", "group", "at", "size_ft", "altitude_ft", "conditions")


def is_known(sheet: Sheet) -> bool:
    return sheet.revealed or camp_of(sheet) == "hero"


def seen_kind(wall: Wall) -> WallKind:
    return "wall" if wall.secret and not wall.open else wall.kind


def is_seen(fight: FightState, who: int, own: int | None = None) -> bool:
    """A player sees their `own` hero even while it is hidden."""
    return who == own or not fight.combatants[who].hidden


def for_players(fight: FightState, phrase: Phrase, own: int) -> str:
    def name_of(person: Person) -> str:
        return person.name if not person.id or is_seen(fight, person.id, own) else UNSEEN

    return worded(phrase, name_of)


def as_known(fight: FightState, own: int | None = None) -> FightState:
    """With no one hidden, an ordinary sheet for each unrevealed one, and ordinary walls."""
    outside = fight.board.outside
    return replace(
        fight,
        board=replace(fight.board, outside=outside and _terrain(outside)),
        turns=Turns(round=fight.turns.round),
        memory=Remembered(
            last_choices={
                who: each for who, each in fight.memory.last_choices.items() if who == own
            }
        ),
        combatants={
            who: _sheet(fight, sheet, own)
            for who, sheet in fight.combatants.items()
            if is_seen(fight, who, own)
        },
        walls=dict(zip(fight.walls, _walls(tuple(fight.walls.values())), strict=True)),
        areas={key: _terrain(area) for key, area in fight.areas.items()},
    )


def _sheet(fight: FightState, sheet: Sheet, own: int | None) -> Sheet:
    secret = (each.text for each in sheet.reminders if each.imposes and not each.shown)
    shown = (
        each if each.until and is_seen(fight, each.until.who, own) else replace(each, until=None)
        for each in sheet.reminders
        if each.shown
    )
    sheet = replace(without(sheet, *secret), reminders=tuple(shown))
    if is_known(sheet):
        return sheet
    return fight.system.character(**{name: getattr(sheet, name) for name in _IN_PLAIN_SIGHT})


@lru_cache(maxsize=2)
def _walls(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    return tuple(map(_wall, walls))


def _wall(wall: Wall) -> Wall:
    kind = seen_kind(wall)
    return Wall(
        id=wall.id,
        start=wall.start,
        end=wall.end,
        kind=kind,
        open=wall.open,
        gives_way=kind == "window",
        top_ft=wall.top_ft,
        bottom_ft=wall.bottom_ft,
    )


def _terrain(terrain: T) -> T:
    return replace(terrain, toughness=None, fall_modifier=None)
