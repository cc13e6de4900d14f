"""`knockback odds`: what each choice is worth, before any die is rolled."""

import sys
from functools import partial
from typing import Any

import click

from knockback._cli.flags import Flag, dice_flag
from knockback._cli.output import say, show, show_json
from knockback._cli.request import format_flags, games_group, request_command
from knockback._cli.values import INTEGER
from knockback._contract import read_request
from knockback._games.comparison import Row, columns, compare, row_of, spread_of
from knockback._games.protocol import Adviser
from knockback._games.registry import Game, game_of
from knockback._games.rulings import declared, odds_of
from knockback._lab.advice import advise
from knockback._render.markdown import escaped, table_markdown
from knockback._render.odds import chance_lines, comparison_cells, comparison_lines
from knockback._text.units import percent

_HELP = """{summary}

\b
Example:
  knockback odds {name} {example}
"""


def _compared(adviser: Adviser[Any], data: dict[str, Any], params: dict[str, Any]) -> None:
    request = read_request(data)
    declared(request)  # refuses an illegal declaration, which the table would pass over
    goal, defender = params["goal"], params["defender"]
    notes: list[str] = []
    if defender or goal:
        ways, notes = (adviser.defending if defender else adviser.attacking)(request)
    else:
        ways = game_of(request).trades(request)
    rows = compare(ways)
    usual = next((row for row, way in zip(rows, ways, strict=True) if way.usual), rows[0])
    advice = goal and advise(adviser, rows, usual, goal, defender)
    best = advice.best if advice else None
    if params["json"]:
        show_json(
            odds_of(request).to_dict() | {"rows": list(map(_as_json, rows)), "advice": advice}
        )
    elif params["markdown"]:
        show([f"**{escaped(advice.sentence)}**", ""] if advice else [])
        click.echo(table_markdown(comparison_cells(rows, best)))
    else:
        say(advice.sentence if advice else _overview(rows), bold=True)
        show(["", *comparison_lines(rows, best, _has_blocks()), ""])
        for note in ["Distance is on a hit. The chances count misses too.", *notes]:
            say(note, dim=True)


def _overview(rows: list[Row]) -> str:
    least, most = (pick(row.summary["hit"] for row in rows) for pick in (min, max))
    return f"The attack hits {' to '.join(dict.fromkeys(map(percent, (least, most))))} of the time."


def _as_json(row: Row) -> dict[str, Any]:
    return {
        "label": row.label,
        "distance_ft": row.throws[-1].distance_ft,
        "travelled_ft": row.throws[-1].travelled_ft,
        "summary": row.odds.to_dict()["summary"],
    }


def _alone(data: dict[str, Any], params: dict[str, Any]) -> None:
    row = row_of("", read_request(data))
    if params["json"]:
        show_json(row.odds.to_dict())
        return
    events = {label: row.summary[name] for name, label in columns([row]).items()}
    distances = spread_of(row)
    if params["markdown"]:
        cells = [[label, percent(chance)] for label, chance in (events | distances).items()]
        click.echo(table_markdown([["Outcome", "Chance"], *cells]))
        return
    say(_overview([row]), bold=True)
    show(["", *chance_lines(events, _has_blocks()), ""])
    say("Distance travelled", bold=True)
    show(chance_lines(distances, _has_blocks()))


def _has_blocks() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def _flags() -> list[Flag]:
    """`hit`'s ways of getting dice are accepted, so that a command line can be reused as it is."""
    ignored = partial(dice_flag, help="Ignored: odds cover every die that is not given.")
    dice = ignored(["--auto", "--ask"], is_flag=True), ignored(["--seed"], type=INTEGER)
    return [*format_flags(), *dice]


def _advice_flags(adviser: Adviser[Any]) -> list[Flag]:
    return [
        Flag(
            ["--goal"],
            type=click.Choice(list(adviser.goals), case_sensitive=False),
            heading="Advice",
            help="Mark the way that best serves this goal.",
        ),
        Flag(
            ["--defender"],
            is_flag=True,
            heading="Advice",
            help="Compare the target's ways to meet the hit. A goal is then what to avoid.",
        ),
    ]


def _command(game: Game) -> click.Command:
    text = partial(_HELP.format, name=game.name, example=game.display.examples["odds"])
    if adviser := game.adviser():
        help = text(summary="Exact odds for each legal trade, or for each way to meet the hit.")
        flags = [*_advice_flags(adviser), *_flags()]
        return request_command(game, help, flags, partial(_compared, adviser))
    help = text(summary="Exact odds of being thrown, and of how far.")
    return request_command(game, help, _flags(), _alone)


command = games_group("odds", "Exact odds for a hit, with advice on the trade.", _command)
