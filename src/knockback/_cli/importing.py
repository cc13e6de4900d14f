"""`knockback import`: maps and characters from other programs."""

import os
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from textwrap import shorten

import click
import msgspec
from msgspec.structs import replace

from knockback._cli.output import can_prompt, say, show_json, with_consent
from knockback._cli.roster import show_characters
from knockback._cli.values import PATH, TEXT
from knockback._engine.found import Found
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError, NotFoundError
from knockback._games.registry import GAMES
from knockback._services.answers import answered, check_answered
from knockback._services.fights import fight_named
from knockback._services.importing import keep_in_fight
from knockback._services.roster import from_roster, keep_in_roster
from knockback._store.store import Store
from knockback._text.encoding import MEGABYTE, read_bytes
from knockback._text.names import listed, quoted, some_of
from knockback._text.units import counted

_MOST_PROMPTS = 20
_QUOTED = 200
_WAY_OUT = "Answer with --answer [NAME:]FIELD=VALUE, or keep what was read with --waive."

answer_option = click.option(
    "--answer",
    "answers",
    type=TEXT,
    multiple=True,
    metavar="[NAME:]FIELD=VALUE",
    help="Answer a question about a character. With no name, for all who are asked it.",
)
waive_option = click.option(
    "--waive", is_flag=True, help="Keep what was read where a question has no answer."
)


@click.command("import")
@click.argument("file", type=PATH)
@click.option("--fight", type=TEXT, help="Into this fight, instead of the roster. A map needs one.")
@click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="A roster's game."
)
@click.option("--grid-ft", type=float, metavar="N", help="Feet a square, if the map's are wrong.")
@click.option("--floor", type=TEXT, help="A scene's floor, by name or number. The ground is 0.")
@answer_option
@waive_option
@click.option(
    "--only-asked", is_flag=True, help="Only those with questions: the rest are kept already."
)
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
    answers: tuple[str, ...],
    waive: bool,
    only_asked: bool,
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
    if only_asked:
        found = found.with_cast(member for member in found.cast if member[1].questions)
    found = answered(found, answers, waive)
    if not json:
        _report(found, all_notes)
    if not (dry_run or json):
        found = _prompted(found)
    ready = found.with_cast(member for member in found.cast if not member[1].questions)
    if not dry_run:
        if not ready.characters:
            check_answered(found, f"Nothing was stored. {_WAY_OUT}")
        with_consent(lambda replace: _keep(ready, fight, replace), force)
    if json:
        show_json(found.to_dict())
        return
    say("Nothing was stored." if dry_run else f"Kept in {fight or 'the roster'}.", bold=True)
    if not dry_run and (held := [sheet.name or "" for sheet, its in found.cast if its.questions]):
        say(f"Not kept: {some_of(held)}. Import the file again with --only-asked. {_WAY_OUT}")


def _prompted(found: Found) -> Found:
    """On a terminal, a few questions are put one by one."""
    if not can_prompt() or len(found.questions) > _MOST_PROMPTS:
        return found
    for sheet, account in found.cast:
        for question in account.questions:
            say(question.worded(sheet.name))
            while typed := click.prompt(
                "Answer, or Enter to leave it open", "", show_default=False
            ):
                try:
                    found = answered(found, [f"{sheet.name or ''}:{question.field}={typed}"])
                    break
                except KnockbackError as error:
                    say(error.message)
    return found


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
        keep_in_roster(Store.usual(), msgspec.to_builtins(found.characters), replace)


def _report(found: Found, all_notes: bool) -> None:
    if layout := found.map:
        kinds = Counter(wall.kind for wall in layout.walls)
        pieces = [counted(count, kind) for kind, count in kinds.items()] or ["no walls"]
        pieces.append("a picture" if layout.picture else "no picture")
        size = f"{layout.width_ft:g} by {layout.height_ft:g} ft, at {layout.grid_ft:g} ft a square"
        say(f"A map of {size}, with {listed(pieces)}.")
        if layout.floors:
            say(f"Its floors, for --floor, are {listed(map(quoted, layout.floors))}.")
    for sheet, account in found.cast:
        show_characters([sheet], account.totals)
    show_notes(found, unfolded=all_notes)
    for sheet, account in found.cast:
        for question in account.questions:
            say(question.worded(sheet.name), "Question: ", bold=True)
            if question.line is not None:
                say(shorten(account.source[question.line].text, _QUOTED), "  From: ")
            say(f"--answer {shlex.quote(f'{sheet.name}:{question.field}=...')}", "  ")


def sheets_from(
    source: str, game: str | None, settle: Callable[[Found], Found] | None = None
) -> tuple[Sheet, ...]:
    """The characters in a file, or the one of that name in the roster.

    `settle` answers the file's questions, for a command that has the flags for it.
    """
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
    found = _prompted(settle(found) if settle else found)
    way_out = "Settle that with `knockback import`, and then give the character's name."
    check_answered(found, _WAY_OUT if settle else way_out)
    return found.characters


def settling(found: Found, answers: Sequence[str], waive: bool, changed: Collection[str]) -> Found:
    """A field that is `changed` for all the characters needs no answer."""
    return found.with_cast(
        (sheet, replace(its, questions=tuple(e for e in its.questions if e.field not in changed)))
        for sheet, its in answered(found, answers, waive).cast
    )


def show_notes(found: Found, err: bool = False, unfolded: bool = False) -> None:
    """Those that need the GM's eye, and then the routine ones or their number."""
    notes = [*found.notes, *found.routine_notes] if unfolded else [*found.notes]
    if found.routine_notes and not unfolded:
        count = counted(len(found.routine_notes), "routine note")
        notes.append(f"{count} folded: see `knockback import --all-notes`.")
    for note in notes:
        say(note, "Note: ", err=err)
