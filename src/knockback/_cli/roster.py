"""`knockback roster`: the characters kept for any fight."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import click
from msgspec import Struct

from knockback._cli.output import say, show_json, write_file, write_utf8
from knockback._cli.values import PATH, TEXT
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES
from knockback._schema.fields import fields_of
from knockback._services.backups import roster_copies, take_in_roster_copies
from knockback._services.roster import forget, in_roster
from knockback._store.store import Store
from knockback._text.names import listed, printable

_game = click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this one."
)


@click.group("roster")
def command() -> None:
    """List, export or remove the characters that you keep.

    `knockback import` fills the roster, and `knockback fight add` draws on it.

    \b
    Example:
      knockback roster list
    """


@command.command("list")
@_game
@click.option("--json", is_flag=True, help="Print JSON, for programs.")
def list_characters(game: str | None, json: bool) -> None:
    """List the roster.

    \b
    Example:
      knockback roster list --game mm3
    """
    sheets = in_roster(Store.usual(), game)
    if json:
        show_json({"characters": sheets})
    elif sheets:
        show_characters(sheets)
    else:
        say("The roster is empty. Fill it with `knockback import FILE`.")
    if not json and (copies := roster_copies(Store.usual())):
        say(f"A sync left {listed(copies)}. `knockback roster take-in` adds what is new.", "Note: ")


@command.command("take-in")
def take_in() -> None:
    """Add what a sync's conflicted copies of the roster hold.

    Nothing is replaced: a character that differs comes in as a "(copy)".

    \b
    Example:
      knockback roster take-in
    """
    taken = take_in_roster_copies(Store.usual())
    say(f"Added to the roster: {len(taken.characters)}. Here already: {taken.already_here}.")
    if taken.problems:
        raise KnockbackError(f"Not everything was taken in. {' '.join(taken.problems)}")


@command.command("export")
@click.argument("file", type=PATH, required=False)
@_game
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path | None, game: str | None, force: bool) -> None:
    """Write the roster as CSV, or as TSV if FILE ends so.

    \b
    Example:
      knockback roster export cast.csv
    """
    from knockback._importers.roster.writing import write_roster

    text = write_roster(
        in_roster(Store.usual(), game), "\t" if file and file.suffix.lower() == ".tsv" else ","
    )
    if file is None or file == Path("-"):
        write_utf8()
        click.echo(re.sub(r"[^\t\n]+", lambda cells: printable(cells[0]), text), nl=False)
        return
    # Excel reads accents rightly only after a byte order mark.
    write_file(file, lambda draft: draft.write_bytes(text.encode("utf-8-sig")), force)
    say(f"Wrote {file}.")


@command.command("remove")
@click.argument("name", type=TEXT)
@_game
def remove(name: str, game: str | None) -> None:
    """Remove a character, by its whole name. Fights keep their own copy.

    \b
    Example:
      knockback import examples/roster.csv
      knockback roster remove Slipstream
    """
    say(f"Removed {forget(Store.usual(), name, game).name}.")


def show_characters(sheets: Iterable[Sheet], totals: Sequence[str] = ()) -> None:
    """`totals` says what each attack comes to, for a single sheet."""
    for sheet in sheets:
        say(f"{sheet.name or 'Unnamed'} ({sheet.game})", bold=True)
        say(", ".join(_traits(sheet)), "  ")
        for attack, total in zip_longest(sheet.attacks, totals):
            words = ", ".join(_traits(attack)) + (f". In all: {total}" if total else "")
            say(f"{attack.name or 'Attack'}: {words}", "  - ")
        if sheet.other_traits:
            say(" | ".join(sheet.other_traits), "  As text: ")
        for reminder in sheet.reminders:
            if reminder.when_targeted:
                say(reminder.text, "  When targeted: ")


def _traits(struct: Struct) -> Iterator[str]:
    """The main numbers, and whatever else is out of the ordinary."""
    for name, field in fields_of(type(struct)).items():
        value = getattr(struct, name)
        usual = value == field.default and (field.rare or field.kind == "flag" or value is None)
        if name in ("name", "reminders", "other_traits") or usual:
            continue
        if field.kind == "flag":
            yield field.label if value else field.denied
        elif field.spelling and field.spelling.write:
            yield f"{field.label} ({field.spelling.write(value)})"
        else:
            yield f"{field.label} {' '.join(value) if field.kind == 'choices' else _plain(value)}"


def _plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
