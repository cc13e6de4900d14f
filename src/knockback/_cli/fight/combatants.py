"""Adding, editing, moving and removing combatants."""

from itertools import chain
from typing import Any

import click
import msgspec

from knockback._cli.fight.doing import Data, action_command, this_fight
from knockback._cli.importing import answer_option, settling, sheets_from, waive_option
from knockback._cli.values import INTEGER, POINT, TEXT, changes_argument, read_changes, who_argument
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, NotFoundError
from knockback._schema.fields import fields_of
from knockback._services.importing import check_game
from knockback._space.line import Point
from knockback._text.names import find, folded


@action_command("add")
@click.argument("source", type=TEXT, metavar="FILE")
@changes_argument
@click.option("--at", type=POINT, help="Its centre, in feet. Without it, it has no position.")
@click.option("--copies", type=INTEGER, default=1, help="So many, numbered and side by side.")
@click.option("--apart", is_flag=True, help="On open ground, at its own camp's side of the map.")
@answer_option
@waive_option
def add(
    source: str,
    changes: tuple[str, ...],
    at: Point | None,
    copies: int,
    answers: tuple[str, ...],
    waive: bool,
    apart: bool,
) -> Data:
    """Add the characters in a file, or one from the roster by name.

    \b
    Example:
      knockback fight add demo examples/mm3/goon.toml --copies 3 --at 12.5,77.5
    """
    fight = this_fight()
    fields = read_changes(fight.system.character, changes)
    sheets = sheets_from(source, fight.game, lambda found: settling(found, answers, waive, fields))
    check_game(fight, sheets)
    characters = [msgspec.to_builtins(sheet) | fields for sheet in sheets]
    return {
        "do": "add",
        "characters": characters,
        "copies": copies,
        "at": at,
        "apart": apart,
        "fresh": not fields.keys() & fight.system.display.hero_starts_with,
    }


@action_command("edit")
@who_argument
@changes_argument
@click.option(
    "--add", "added", type=TEXT, multiple=True, metavar="CONDITION", help="Mark a condition."
)
@click.option(
    "--clear",
    type=TEXT,
    multiple=True,
    metavar="CONDITION",
    help="Clear a condition or a reminder.",
)
@click.option(
    "--attack", type=TEXT, help="Set the fields of this attack instead, adding it if new."
)
def edit(
    who: str,
    changes: tuple[str, ...],
    added: tuple[str, ...],
    clear: tuple[str, ...],
    attack: str | None,
) -> Data:
    """Change any stat or condition. The GM has the last word.

    \b
    Examples:
      knockback fight edit demo Baron toughness=12 mass=400lb --add dazed
      knockback fight edit demo Anvil --attack Headbutt bonus=6 damage=2
    """
    if not (changes or added or clear):
        raise KnockbackError("Say what to change, such as toughness=9 or --clear dazed.")
    fight = this_fight()
    sheet = fight.combatants[fight.find(who)]
    if attack is None:
        fields = read_changes(fight.system.character, changes)
    else:
        fields = {"attacks": _attacks(sheet, attack, read_changes(fight.system.attack, changes))}
    noted = {
        word: [each for each in sheet.reminders if folded(each.text).startswith(folded(word))]
        for word in clear
    }
    if gone := [*chain(*noted.values())]:
        fields["reminders"] = msgspec.to_builtins([e for e in sheet.reminders if e not in gone])
        clear = tuple(word for word in clear if not noted[word])
    if added or clear:
        known = fields_of(fight.system.character)["conditions"].choices
        on, off = (
            {known[find(each, known, "condition")] for each in words} for words in (added, clear)
        )
        fields["conditions"] = sorted({*fields.get("conditions", sheet.conditions), *on} - off)
    return {"do": "edit", "who": who, "changes": fields}


def _attacks(sheet: Sheet, name: str, fields: Data) -> list[Any]:
    attacks: list[Data] = list(msgspec.to_builtins(sheet.attacks))
    try:
        attacks[find(name, [each["name"] or "" for each in attacks], "attack")] |= fields
    except NotFoundError:
        attacks.append({"name": name} | fields)
    return attacks


@action_command("move")
@who_argument
@click.option("--to", type=POINT, help="Its new centre, in feet.")
@click.option(
    "--free", is_flag=True, help="The GM puts it there: it is not the combatant's action."
)
@click.option("--back", is_flag=True, help="Onto the map, in the nearest free square.")
@click.option("--off", is_flag=True, help="Take away its position.")
def move(who: str, to: Point | None, free: bool, back: bool, off: bool) -> Data:
    """Move a combatant, or bring it back onto the map.

    \b
    Examples:
      knockback fight move demo Anvil --to 22.5,57.5
      knockback fight move demo Baron --back
    """
    if (to is not None) + back + off != 1:
        raise KnockbackError("Give one of --to X,Y, --back and --off.")
    return (
        {"do": "recall", "who": who}
        if back
        else {"do": "move", "who": who, "to": to, "free": free or off}
    )


@action_command("remove")
@who_argument
def remove(who: str) -> Data:
    """Take a combatant out of the fight.

    \b
    Example:
      knockback fight remove demo Baron
    """
    return {"do": "remove", "who": who}
