"""What is worked out about a combatant, so that no screen has to."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from knockback._engine.fight_rules import SpecialAttack
from knockback._engine.request import Sheet
from knockback._fight.actions.combatants import counters_of
from knockback._fight.actions.mishaps import fall_at_hand_ft
from knockback._fight.actions.reminders import until_words
from knockback._fight.board.distances import moves_away
from knockback._fight.state import FightState
from knockback._text.names import folded, printable
from knockback._text.units import counted, spoken_distance

Camp = Literal["hero", "foe", "neutral"]

_SHORT = 14
_CAMPS: dict[str, Camp] = {
    **dict.fromkeys(("hero", "heroes", "player", "players", "pc", "pcs"), "hero"),
    **dict.fromkeys(("crowd", "bystanders", "neutral"), "neutral"),
}


class Chip(Struct, frozen=True, omit_defaults=True):
    """A condition, a stance or a reminder. `clear` is the action that ends it."""

    label: str
    short: str
    clear: dict[str, Any] | None = None
    secret: bool = False
    until: str = ""


class Counter(Struct, frozen=True):
    field: str
    label: str
    value: int


class Status(Struct, frozen=True):
    """`badge` is the number in `health`, and `tags` are the labels of the `chips`.

    `away` says how far a thrown figure is from the fight. `fall_ft` is the fall that is at hand.
    """

    camp: Camp
    health: str | None
    tags: tuple[str, ...]
    out: bool
    off_map: str | None
    last_attack: int | None = None
    manoeuvres: tuple[str, ...] = ()
    targeted: tuple[str, ...] = ()  # manoeuvres that need a target
    everyday: tuple[str, ...] = ()
    badge: int | None = None
    chips: tuple[Chip, ...] = ()
    counters: tuple[Counter, ...] = ()
    special_attacks: tuple[SpecialAttack, ...] = ()
    away: str | None = None
    move_ft: float = 0
    fall_ft: float = 0
    rerolls_left: int = 0


def camp_of(sheet: Sheet) -> Camp:
    return _CAMPS.get(folded(sheet.side or ""), "foe")


def status_of(fight: FightState, who: int) -> Status:
    rules, sheet = fight.rules, fight.combatants[who]
    off_map = "off the map" if fight.is_off_map(who) else None
    if off_map and (flung_ft := fight.memory.flung_ft.get(who)):
        off_map = f"thrown {spoken_distance(flung_ft, fight.settings.units)}, {off_map}"
    health, chips = rules.health(sheet), tuple(_chips(fight, who))
    offered = {name: each for name, each in rules.manoeuvres.items() if each.offered(sheet)}
    moves = who in fight.memory.thrown and not rules.is_out(sheet) and moves_away(fight, who)
    return Status(
        camp=camp_of(sheet),
        health=health.words if health else None,
        tags=tuple(chip.label for chip in chips),
        out=rules.is_out(sheet),
        off_map=off_map,
        last_attack=fight.memory.last_attack.get(who),
        manoeuvres=tuple(name for name, each in offered.items() if not each.needs_target),
        targeted=tuple(name for name, each in offered.items() if each.needs_target),
        everyday=tuple(name for name, each in offered.items() if each.everyday),
        badge=health.number if health else None,
        chips=chips,
        counters=tuple(
            Counter(name, field.label, value)
            for name, field in counters_of(fight.system).items()
            if (value := getattr(sheet, name)) is not None
        ),
        special_attacks=tuple(rules.special_attacks(sheet, fight.combatants)),
        away=f"{counted(moves, 'move')} from the fight" if moves else None,
        move_ft=rules.move_ft(sheet),
        fall_ft=fall_at_hand_ft(fight, who),
        rerolls_left=rules.rerolls_left(sheet),
    )


def _chips(fight: FightState, who: int) -> Iterator[Chip]:
    sheet = fight.combatants[who]

    def edit(changes: dict[str, Any]) -> dict[str, Any]:
        return {"do": "edit", "who": who, "changes": changes}

    for condition in sheet.conditions:
        others = [each for each in sheet.conditions if each != condition]
        timers = [each for each in sheet.reminders if each.imposes and each.text == condition]
        secret, until = (
            (not timers[-1].shown, until_words(fight, timers[-1])) if timers else (False, "")
        )
        yield Chip(condition, condition, edit({"conditions": others}), secret, until.strip())
    for stance in fight.rules.stances(sheet):
        yield Chip(stance.label, stance.short, edit(stance.ended_by))
    for index, reminder in enumerate(sheet.reminders):
        if not (reminder.imposes or reminder.when_targeted):
            rest = msgspec.to_builtins(sheet.reminders[:index] + sheet.reminders[index + 1 :])
            label, until = printable(reminder.text), until_words(fight, reminder).strip()
            short = (
                label if len(label) <= _SHORT else f"{label[: _SHORT - 1]}\N{HORIZONTAL ELLIPSIS}"
            )
            yield Chip(label, short, edit({"reminders": rest}), not reminder.shown, until)
