"""`knockback backup`: every fight and the roster as one file, out and in."""

from pathlib import Path

import click

from knockback._cli.output import say, write_file
from knockback._cli.values import PATH
from knockback._errors import KnockbackError
from knockback._services import backups
from knockback._store.store import Store
from knockback._text.encoding import read_chunks


@click.group("backup")
def command() -> None:
    """Back up every fight and the roster, or restore them.

    It is the file that "Back up everything" gives in a browser.

    \b
    Example:
      knockback backup save all.knockback-backup
    """


@command.command("save")
@click.argument("file", type=PATH)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def save(file: Path, force: bool) -> None:
    """Write every fight and the roster to one file.

    \b
    Example:
      knockback backup save all.knockback-backup
    """
    for problem in write_file(file, lambda draft: backups.back_up(Store.usual(), draft), force):
        say(f"{problem} It is in the backup as it is.", "Note: ")
    say(f"Wrote {file}. `knockback backup restore` reads it.")


@command.command("restore")
@click.argument("file", type=PATH)
def restore(file: Path) -> None:
    """Add what a backup holds. Nothing is replaced.

    What is here already is left out. What differs from its namesake here
    comes in as a "(copy)".

    \b
    Example:
      knockback backup save all.knockback-backup
      knockback backup restore all.knockback-backup
    """
    restored = backups.restore_everything(Store.usual(), read_chunks(file))
    for name in restored.fights:
        say(f"Restored {name}.")
    say(f"Added to the roster: {len(restored.characters)}. Here already: {restored.already_here}.")
    if restored.problems:
        raise KnockbackError(f"Not everything was restored. {' '.join(restored.problems)}")
