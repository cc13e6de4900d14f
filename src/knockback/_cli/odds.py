"""`knockback odds`: what each choice is worth, before any die is rolled."""

import sys
from typing import Any, cast

import click

from knockback._cli.flags import Flag
from knockback._cli.output import say, show, show_json
from knockback._cli.request import format_flags, request_command
from knockback._cli.values import INTEGER
from knockback._contract import card_of, odds_of, read_request
from knockback._games.mm3 import alternatives
from knockback._games.mm3.attack import to_hit
from knockback._games.mm3.request import Request
from knockback._games.table import GAMES
from knockback._lab.advice import GOALS, advise
from knockback._lab.comparison import Row, columns, compare, row_of, spread_of
from knockback._render.markdown import escaped, table_markdown
from knockback._render.odds import chance_lines, comparison_cells, comparison_lines
from knockback._text.units import percent

_MM3_HELP = """Exact odds for each legal trade, or for each way to meet the hit.

\b
Examples:
  knockback odds mm3 --strength 7 --damage 3 --toughness 10 --goal prone
  knockback odds mm3 --strength 12 --trade 4 --toughness 9 --defender
"""
_VICTORIOUS_HELP = """Exact odds of being thrown, and of how far.

\b
Example:
  knockback odds victorious --damage 2d6+3 --hp 14 --con-prime --level 3
"""


@click.group("odds")
def command() -> None:
    """Exact odds for a hit, with advice on the trade.

    \b
    Examples:
      knockback odds mm3 --strength 7 --damage 3 --toughness 10
      knockback odds victorious --damage 2d6+3
    """


def _mm3(data: dict[str, Any], params: dict[str, Any]) -> None:
    request = cast(Request, read_request(data))
    card_of(request)  # refuses an illegal declaration, which the table would pass over
    goal, defender = params["goal"], params["defender"]
    notes: list[str] = []
    if defender:
        ways, notes = alternatives.stances(request)
        if to_hit(request) in ("hit", "critical"):
            notes.append("The attack is taken to hit, so Defend and exposure count for little.")
    else:
        ways = (alternatives.trades_and_knockdowns if goal else alternatives.trades)(request)
        notes = ["+KD: knockdown is taken whenever it is offered."] if goal else []
    rows = compare(ways)
    usual = next((row for row in rows if row.label == "Trade 0"), rows[0])
    advice = goal and advise(rows, usual, goal, defender)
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


def _victorious(data: dict[str, Any], params: dict[str, Any]) -> None:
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
    ignored = {"heading": "Dice", "help": "Ignored: odds cover every die that is not given."}
    return [
        *format_flags(),
        Flag(["--auto", "--ask"], is_flag=True, **ignored),
        Flag(["--seed"], type=INTEGER, **ignored),
    ]


_ADVICE_FLAGS = [
    Flag(
        ["--goal"],
        type=click.Choice(list(GOALS), case_sensitive=False),
        heading="Advice",
        help="Mark the best way to knock them out, put them on the ground or send them far.",
    ),
    Flag(
        ["--defender"],
        is_flag=True,
        heading="Advice",
        help="Compare standing, Defend and each brace. A goal is then what to avoid.",
    ),
]
command.add_command(request_command(GAMES["mm3"], _MM3_HELP, [*_ADVICE_FLAGS, *_flags()], _mm3))
command.add_command(request_command(GAMES["victorious"], _VICTORIOUS_HELP, _flags(), _victorious))
