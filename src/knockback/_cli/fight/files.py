"""Starting, listing, copying and deleting fights."""

from pathlib import Path
from typing import Any

import click

from knockback._cli.output import can_prompt, say, show_json, write_file
from knockback._cli.values import PATH, TEXT, name_argument
from knockback._errors import KnockbackError
from knockback._fight.examples import backdrops, examples
from knockback._games.registry import GAMES
from knockback._services import backups, fights, seating
from knockback._store.store import Store
from knockback._text.encoding import read_chunks
from knockback._text.names import quoted


@click.command("new")
@name_argument
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Which rules.")
@click.option("--example", type=TEXT, help=f"A ready-made fight: {', '.join(examples())}.")
@click.option("--backdrop", type=TEXT, help=f"A map with its props: {', '.join(backdrops())}.")
@click.option("--walls-break/--walls-hold", default=None, help="A hard throw goes through a wall.")
@click.option("--party", type=TEXT, metavar="FIGHT", help="With its heroes, seats and rules.")
@click.option("--rested", is_flag=True, help="That party has recovered.")
def new(name: str, game: str | None, example: str | None, **setting: Any) -> None:
    """Start a fight, on an open grid, on a backdrop or from an example.

    \b
    Examples:
      knockback fight new rooftop --game mm3
      knockback fight new heist --game mm3 --backdrop street --walls-break
      knockback fight new palace --example glasshouse
      knockback fight new chase --party demo
    """
    name = fights.new_fight(Store.usual(), name, game, example and example.lower(), **setting)
    fight = fights.view(Store.usual(), name)
    say(f"Started {fight.name} ({GAMES[fight.game].title}).", bold=True)
    say(fight.note or "Bring people in with `knockback fight add`.")


@click.command("list")
@click.option("--json", is_flag=True, help="Print JSON, for programs.")
def list_fights(json: bool) -> None:
    """List the fights, the latest first.

    \b
    Example:
      knockback fight list
    """
    listings = fights.listings(Store.usual())
    if json:
        show_json(listings)
        return
    for each in listings:
        detail = f"{GAMES[each.game].title}, version {each.version}" if each.game else each.problem
        say(f"{each.name}: {detail}")
    if not listings:
        say("There are no fights yet. Try `knockback fight new demo --example diner`.")


@click.command("present")
@click.argument("name", type=TEXT, required=False)
@click.option("--off", is_flag=True, help="Clear the table.")
def present(name: str | None, off: bool) -> None:
    """Put a fight on the table: the players' link shows that one only.

    \b
    Example:
      knockback fight present demo
    """
    if off == (name is not None):
        raise KnockbackError("Give either a fight's name, or --off.")
    seating.put_on_table(Store.usual(), name)
    say("The table is clear." if off else f"{name} is on the table.")


@click.command("rename")
@name_argument
@click.argument("new_name", type=TEXT)
def rename(name: str, new_name: str) -> None:
    """Give a fight another name. On the table, it stays there with its seats.

    \b
    Example:
      knockback fight rename demo lunch
    """
    say(f"{name} is now {seating.rename_fight(Store.usual(), name, new_name)}.")


@click.command("duplicate")
@name_argument
@click.argument("new_name", type=TEXT)
def duplicate(name: str, new_name: str) -> None:
    """Copy a fight, history included, under another name.

    \b
    Example:
      knockback fight duplicate demo rehearsal
    """
    say(f"Copied {name} as {fights.duplicate(Store.usual(), name, new_name)}.")


@click.command("export")
@name_argument
@click.argument("file", type=PATH)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(name: str, file: Path, force: bool) -> None:
    """Write a fight to one file, picture and history included.

    \b
    Example:
      knockback fight export demo demo.knockback
    """
    fights.check_exists(Store.usual(), name)
    write_file(file, lambda draft: backups.export(Store.usual(), name, draft), force)
    say(f"Wrote {file}. `knockback fight restore` reads it.")


@click.command("restore")
@click.argument("file", type=PATH)
@click.argument("name", type=TEXT, required=False)
def restore(file: Path, name: str | None) -> None:
    """Bring in an exported fight, under its own name or another.

    \b
    Example:
      knockback fight export demo demo.knockback
      knockback fight restore demo.knockback rematch
    """
    say(f"Restored {backups.restore(Store.usual(), read_chunks(file), name)}.")


@click.command("delete")
@name_argument
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def delete(name: str, yes: bool) -> None:
    """Delete a fight for good. It asks first.

    \b
    Example:
      knockback fight delete demo --yes
    """
    fights.check_exists(Store.usual(), name)
    if not yes and not can_prompt():
        raise KnockbackError(f"Deleting {quoted(name)} cannot be undone. Add --yes to confirm.")
    if yes or click.confirm(f"Delete {quoted(name)} for good?", abort=True):
        seating.delete_fight(Store.usual(), name)
        say(f"Deleted {name}.")
