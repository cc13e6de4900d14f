"""`knockback import`: maps and characters from other programs."""

import os
import sys
from collections import Counter
from pathlib import Path

import click

from knockback._cli.output import say, show_json, with_consent
from knockback._cli.roster import show_characters
from knockback._cli.values import PATH, TEXT
from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, NotFoundError
from knockback._games.registry import GAMES
from knockback._render.terminal import wrapped
from knockback._services.fights import fight_named
from knockback._services.importing import keep_in_fight
from knockback._services.roster import from_roster, keep_in_roster
from knockback._store.store import Store
from knockback._text.encoding import MEGABYTE, read_bytes
from knockback._text.names import listed, quoted
from knockback._text.units import counted


@click.command("import")
@click.argument("file", type=PATH)
@click.option("--fight", type=TEXT, help="Into this fight, instead of the roster. A map needs one.")
@click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="A roster's game."
)
@click.option("--grid-ft", type=float, metavar="N", help="Feet a square, if the map's are wrong.")
@click.option("--floor", type=TEXT, help="A scene's floor, by name or number. The ground is 0.")
@click.option("--all-notes", is_flag=True, help="Show the routine notes too.")
@click.option("--dry-run", is_flag=True, help="Only report what would be read.")
@click.option("--force", is_flag=True, help="Replace a character or a map without asking.")
@click.option("--json", is_flag=True, help="Print the report as JSON.")
def command(
    file: Path,
    fight: str | None,
    game: str | None,
    grid_ft: float | None,
    floor: str | None,
    all_notes: bool,
    dry_run: bool,
    force: bool,
    json: bool,
) -> None:
    """Import a map, stat blocks, Hero Lab or Foundry files, or a roster.

    The kind is told from the content. FILE may be - for pasted text.

    \b
    Example:
      knockback import examples/roster.csv
    """
    found = read_found(
        file, game or (fight_named(Store.usual(), fight).game if fight else None), grid_ft, floor
    )
    if not json:
        _report(found, all_notes)
    if not dry_run:
        with_consent(lambda replace: _keep(found, fight, replace), force)
    if json:
        show_json(found.to_dict())
    else:
        say("Nothing was stored." if dry_run else f"Kept in {fight or 'the roster'}.", bold=True)


def read_found(
    file: Path, game: str | None, grid_ft: float | None = None, floor: str | None = None
) -> Found:
    from knockback._importers.recognise import FILE_LIMIT_MB, read_any  # slow, and seldom needed

    if file == Path("-"):
        data = sys.stdin.buffer.read(FILE_LIMIT_MB * MEGABYTE + 1)
    else:
        data = read_bytes(file, FILE_LIMIT_MB)
    try:
        return read_any(data, game, grid_ft, floor)
    except KnockbackError as error:
        raise _with_flag(error, game) from None


def _with_flag(error: KnockbackError, game: str | None) -> KnockbackError:
    """The importers' messages name no flag, since the page shows them too."""
    if error.field == "game" and game is None:
        flags = listed((f"--game {name}" for name in GAMES), "or")
    elif error.field == "grid_ft":
        flags = "--grid-ft"
    else:
        return error
    return KnockbackError(f"{error.message} Use {flags}.", error.field)


def _keep(found: Found, fight: str | None, replace: bool) -> None:
    if fight:
        keep_in_fight(Store.usual(), fight, found, replace)
    elif found.map:
        raise KnockbackError(
            "A map goes into a fight. Add --fight NAME; `knockback fight new` starts one."
        )
    else:
        keep_in_roster(Store.usual(), found.to_dict()["characters"], replace)


def _report(found: Found, all_notes: bool) -> None:
    if layout := found.map:
        kinds = Counter(wall.kind for wall in layout.walls)
        pieces = [counted(count, kind) for kind, count in kinds.items()] or ["no walls"]
        pieces.append("a picture" if layout.picture else "no picture")
        size = f"{layout.width_ft:g} by {layout.height_ft:g} ft, at {layout.grid_ft:g} ft a square"
        say(f"A map of {size}, with {listed(pieces)}.")
        if layout.floors:
            say(f"Its floors, for --floor, are {listed(map(quoted, layout.floors))}.")
    show_characters(found.characters)
    show_notes(found, unfolded=all_notes)


def sheets_from(source: str, game: str | None) -> tuple[Sheet, ...]:
    """The characters in a file, or the one of that name in the roster."""
    if source != "-" and not os.path.exists(source):  # noqa: PTH110 (Path raises on a long name)
        try:
            return (from_roster(Store.usual(), source, game),)
        except NotFoundError:
            raise NotFoundError(
                f"There is no file {quoted(source)}, and nobody of that name in the roster."
            ) from None
    found = read_found(Path(source), game)
    if not found.characters:
        raise KnockbackError(f"{source} holds a map. Use `knockback import FILE --fight NAME`.")
    show_notes(found, err=True)
    return found.characters


def show_notes(found: Found, err: bool = False, unfolded: bool = False) -> None:
    """Those that need the GM's eye, and then the routine ones or their number."""
    notes = [*found.notes, *found.routine_notes] if unfolded else [*found.notes]
    lines = [line for note in notes for line in wrapped(note, "Note: ")]
    if found.routine_notes and not unfolded:
        count = counted(len(found.routine_notes), "routine note")
        lines += wrapped(f"{count} folded: see `knockback import --all-notes`.", "Note: ")
    for line in lines:
        click.echo(line, err=err)
