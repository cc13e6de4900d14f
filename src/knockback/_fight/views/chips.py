"""A combatant's conditions, stances and reminders, each with its cause and its end."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from knockback._engine.effects import CARRYING
from knockback._engine.request import Effect, Reminder, Sheet
from knockback._fight.actions.reminders import chip_key, label_of, until_words
from knockback._fight.state import FightState
from knockback._schema.fields import NAME_LIMIT
from knockback._text.names import listed, printable

_SHORT = 14
_NAMED_AT_MOST = 3


class Chip(Struct, frozen=True, omit_defaults=True):
    """A condition with two causes has two chips. `clear` is the action that ends this one."""

    label: str
    short: str
    clear: dict[str, Any] | None = None
    secret: bool = False
    until: str = ""
    cause: str = ""


def chips_of(fight: FightState, who: int) -> Iterator[Chip]:
    sheet = fight.combatants[who]

    def chip(label: str, source: Effect | Reminder, secret: bool, cause: str = "") -> Chip:
        clear = {"do": "clear", "who": who, "text": label[:NAME_LIMIT], "key": chip_key(source)}
        short = label if len(label) <= _SHORT else f"{label[: _SHORT - 1]}\N{HORIZONTAL ELLIPSIS}"
        short = "holding" if isinstance(source, Effect) and source.cause == CARRYING else short
        return Chip(label, short, clear, secret, until_words(fight, source.until), cause)

    causes = [(each, _cause(fight, sheet, each)) for each in sheet.effects]
    for condition in sheet.conditions:
        own = (
            chip(condition, each, each.secret, why)
            for each, why in causes
            if condition in each.conditions
        )
        yield from own
    for effect, why in causes:
        if not effect.conditions:
            yield chip(label_of(fight, effect), effect, effect.secret, why)
    for stance in fight.rules.stances(sheet):
        yield Chip(
            stance.label, stance.short, {"do": "edit", "who": who, "changes": stance.ended_by}
        )
    for reminder in sheet.reminders:
        if not reminder.when_targeted:
            yield chip(printable(reminder.text), reminder, not reminder.shown)


def _cause(fight: FightState, sheet: Sheet, effect: Effect) -> str:
    if effect.cause in ("plain", "word", CARRYING):
        return ""
    ids = [effect.by or 0]
    if effect.is_indivisible and effect.by is None:
        ids = fight.rules.taken_along(sheet, fight.combatants)
    names = [fight.name_of(who) for who in ids if who in fight.combatants]
    if len(names) > _NAMED_AT_MOST:
        names[1:] = [f"{len(names) - 1} others"]
    return fight.rules.describe(effect, listed(names))[1]
