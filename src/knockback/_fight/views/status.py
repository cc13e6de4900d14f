"""What is worked out about a combatant, so that no screen has to."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from knockback._engine.request import Sheet
from knockback._fight.state import FightState
from knockback._text.names import folded
from knockback._text.units import spoken_distance

Camp = Literal["hero", "foe", "neutral"]

_CAMPS: dict[str, Camp] = {
    **dict.fromkeys(("hero", "heroes", "player", "players", "pc", "pcs"), "hero"),
    **dict.fromkeys(("crowd", "bystanders", "neutral"), "neutral"),
}


class Chip(Struct, frozen=True, omit_defaults=True):
    """A condition or a stance. `clear` is the action that ends it."""

    label: str
    short: str
    clear: dict[str, Any] | None = None


class Status(Struct, frozen=True):
    """`badge` is the number in `health`, and `tags` are the labels of the `chips`."""

    camp: Camp
    health: str | None
    tags: tuple[str, ...]
    out: bool
    off_map: str | None
    last_attack: int | None = None
    manoeuvres: tuple[str, ...] = ()
    everyday: tuple[str, ...] = ()
    badge: int | None = None
    chips: tuple[Chip, ...] = ()


def camp_of(sheet: Sheet) -> Camp:
    return _CAMPS.get(folded(sheet.side or ""), "foe")


def status_of(fight: FightState, who: int) -> Status:
    rules, sheet = fight.rules.turns, fight.combatants[who]
    off_map = "off the map" if fight.is_off_map(who) else None
    if off_map and (flung_ft := fight.memory.flung_ft.get(who)):
        off_map = f"thrown {spoken_distance(flung_ft, fight.settings.units)}, {off_map}"
    health, chips = rules.health(sheet), tuple(_chips(fight, who))
    offered = {name: each for name, each in rules.manoeuvres.items() if each.offered(sheet)}
    return Status(
        camp=camp_of(sheet),
        health=health.words if health else None,
        tags=tuple(chip.label for chip in chips),
        out=rules.is_out(sheet),
        off_map=off_map,
        last_attack=fight.memory.last_attack.get(who),
        manoeuvres=tuple(offered),
        everyday=tuple(name for name, each in offered.items() if each.everyday),
        badge=health.number if health else None,
        chips=chips,
    )


def _chips(fight: FightState, who: int) -> Iterator[Chip]:
    sheet = fight.combatants[who]

    def edit(changes: dict[str, Any]) -> dict[str, Any]:
        return {"do": "edit", "who": who, "changes": changes}

    for condition in sheet.conditions:
        others = [each for each in sheet.conditions if each != condition]
        yield Chip(condition, condition, edit({"conditions": others}))
    for stance in fight.rules.turns.stances(sheet):
        yield Chip(stance.label, stance.short, edit(stance.ended_by))
