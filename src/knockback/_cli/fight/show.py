"""Looking at a fight."""

import click
import msgspec

from knockback._cli.fight.doing import GM_HELP, report, show_pending
from knockback._cli.output import say, show, show_json
from knockback._cli.values import INTEGER, TEXT, name_argument
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight.views.chips import Chip
from knockback._fight.views.gm import View
from knockback._games.registry import GAMES
from knockback._render.terminal import clipped, padded, width_of
from knockback._services.fights import fight_named, view
from knockback._services.posting import log_text, status_text
from knockback._store.store import Store
from knockback._text.units import counted, spoken_distance

_markdown = click.option("--markdown", is_flag=True, help="What the players may know, to post.")
_gm = click.option("--gm", is_flag=True, help=GM_HELP)
_json = click.option("--json", is_flag=True, help="Print JSON, for programs.")


@click.command("show")
@name_argument
@click.argument("who", type=TEXT, required=False)
@_markdown
@_gm
@_json
def show_fight(name: str, who: str | None, markdown: bool, gm: bool, json: bool) -> None:
    """Show the turn order and everyone's state, or one combatant's sheet.

    \b
    Examples:
      knockback fight show demo
      knockback fight show demo Anvil
    """
    if markdown and who is not None:
        raise KnockbackError("--markdown shows the whole fight. Leave out the combatant.")
    if markdown:
        click.echo(status_text(Store.usual(), name, gm))
        return
    if who is not None:
        _show_sheet(name, who, json)
        return
    fight = view(Store.usual(), name)
    if json:
        show_json(fight)
        return
    stage = f"round {fight.turns.round}" if fight.turns.round else "no initiative"
    say(f"{fight.name}: {GAMES[fight.game].title}, {stage}", bold=True)
    usual = msgspec.to_builtins(GAMES[fight.game].options())
    changed = [
        f"{key}={_word(value)}" for key, value in fight.options.items() if value != usual.get(key)
    ]
    say(
        ", ".join(
            [
                counted(len(fight.map.walls), "wall"),
                *[counted(len(fight.props), "prop")] * bool(fight.props),
                *changed,
                f"version {fight.version}",
            ]
        ),
        dim=True,
    )
    if fight.note and not fight.log:
        say(fight.note)
    show([""])
    _show_combatants(fight)
    for logged in fight.log[-1:]:
        show([""])
        say(logged.entry.headline.replace("\n", " "), "Last: ")
    if fight.pending:
        show([""])
        show_pending(fight.pending)


def _show_sheet(name: str, who: str, json: bool) -> None:
    from knockback._cli.roster import show_characters  # which loads the backups too

    fight = fight_named(Store.usual(), name)
    sheet = fight.combatants[fight.find(who)]
    if json:
        show_json(sheet)
    else:
        show_characters([sheet])


def _word(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _show_combatants(fight: View) -> None:
    if not fight.combatants:
        say("Nobody is here yet. Use `knockback fight add`.")
        return
    by_id = {sheet.id: sheet for sheet in fight.combatants}
    sheets = [by_id[who] for who in dict.fromkeys([*fight.turns.order, *by_id])]
    rows = [["  Name", "Init" * bool(fight.turns.round), "At"], *(_start(fight, e) for e in sheets)]
    # Laid out here, since importing the table library takes longer than reading the fight.
    widths = [max(map(width_of, column)) + 2 for column in zip(*rows, strict=True)]
    heading, *starts = ("".join(map(padded, row, widths)) for row in rows)
    say("State", heading, dim=True)
    for start, sheet in zip(starts, sheets, strict=True):
        status = fight.status[sheet.id or 0]
        aloft = f"{spoken_distance(sheet.altitude_ft, fight.units)} up" * bool(sheet.altitude_ft)
        if status.fall_ft > sheet.altitude_ft:
            aloft = f"can fall {spoken_distance(status.fall_ft, fight.units)}"
        chips = [*map(_chip, status.chips), *["delaying"] * (sheet.id in fight.turns.delaying)]
        state = filter(
            None,
            (status.health, *chips, aloft, status.off_map, status.away, "hidden" * sheet.hidden),
        )
        say(", ".join(state) or "fine", start)


def _chip(chip: Chip) -> str:
    return " ".join(filter(None, (chip.label, chip.cause and f"({chip.cause})", chip.until)))


def _start(fight: View, sheet: Sheet) -> list[str]:
    return [
        f"{'>' if sheet.id in fight.turns.up else ' '} {clipped(sheet.name or '', 24)}",
        str(fight.turns.totals.get(sheet.id or 0, "")),
        f"{sheet.at[0]:g},{sheet.at[1]:g}" if sheet.at else "-",
    ]


@click.command("log")
@name_argument
@click.option("--last", type=INTEGER, help="Only so many actions.")
@click.option("--steps", is_flag=True, help="With the arithmetic.")
@_markdown
@_gm
@_json
def log(name: str, last: int | None, steps: bool, markdown: bool, gm: bool, json: bool) -> None:
    """Print what has happened.

    \b
    Example:
      knockback fight log demo --markdown
    """
    last = last if last is None else min(max(0, last), 2**31)
    fight = view(Store.usual(), name, last)
    if json:
        show_json(fight.log)
    elif markdown:
        click.echo(log_text(Store.usual(), name, gm, last), nl=False)
    elif not fight.log:
        say("Nothing has happened yet.")
    for logged in () if json or markdown else fight.log:
        if steps:
            report(logged)
            show([""])
        else:
            say(
                " ".join([*logged.entry.headline.splitlines(), *logged.entry.warnings]),
                f"{logged.version:>4}  ",
            )
