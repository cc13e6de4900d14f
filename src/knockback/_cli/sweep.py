"""`knockback sweep`: what a rule does over a range, for those who tune house rules."""

import re
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from knockback._cli.documents import deliver, document_flags, kind_wanted
from knockback._cli.flags import Flag
from knockback._cli.request import games_group, request_command
from knockback._cli.values import TEXT
from knockback._errors import KnockbackError
from knockback._games.registry import GAMES, Game
from knockback._lab.sweep import CELL_LIMIT, Axis, cell_count, figure_named, sweep
from knockback._render.chart import sweep_svg
from knockback._render.sweep import sweep_csv, sweep_markdown, sweep_text
from knockback._schema.fields import Field, fields_of
from knockback._schema.typed import read_integer, read_value
from knockback._space.things import Obstacle
from knockback._text.names import quoted, suggestion

_FORMATS = {"table": sweep_text, "csv": sweep_csv, "markdown": sweep_markdown, "svg": sweep_svg}
_RANGE = re.compile(r"([+-]?\d{1,9})(?:\.\.|-)([+-]?\d{1,9})(?::(\d{1,9}))?")
_QUIET_SECONDS = 1

_Variable = tuple[tuple[str | int, ...], str, Field]

_HELP = """Show one figure of a hit over one or two ranges.

Fields go by the names of their flags; the first --wall's are wall-distance, wall-toughness and
wall-thickness. {remark}A sweep has at most {limit:,} cells.

\b
Example:
  knockback sweep {name} {example}
"""


def _sweep(request: dict[str, Any], params: dict[str, Any]) -> None:
    game, output = GAMES[request["game"]], params["output"]
    if not 1 <= len(params["vary"]) <= 2:
        raise KnockbackError("Give --vary once or twice, such as --vary damage=1..12.")
    fields = _fields(request)
    axes = [_axis(text, fields, numeric=True) for text in params["vary"]]
    axes += [_axis(params["compare"], fields, numeric=False)] if params["compare"] else []
    if len({axis.path for axis in axes}) < len(axes):
        raise KnockbackError("The same field is varied twice. Name each one once.")
    _suit_wall(request, axes)
    settled = "trade" in request["choices"] or any(axis.path[-1] == "trade" for axis in axes)
    at_cap = "trade" in fields and not settled
    figure = figure_named(game, params["show"])
    result = sweep(request, axes, figure, at_cap, _progress(cell_count(axes)))
    kind = kind_wanted(_FORMATS, params["kind"], output)
    deliver(_FORMATS[kind](result), output)
    if kind == "csv":
        click.echo("".join(f"{gap}\n" for gap in result.gaps), nl=False, err=True)


def _suit_wall(request: dict[str, Any], axes: list[Axis]) -> None:
    """A varied Toughness replaces the wall's material, and a varied thickness needs one."""
    varied = {axis.path[-1] for axis in axes if axis.path[0] == "obstacles"}
    if "toughness" in varied:
        request["obstacles"][0].pop("material", None)
    if "thickness_in" in varied and "material" not in request["obstacles"][0]:
        raise KnockbackError("Thickness counts only for a material. Give one: --wall 20:stone.")


def _fields(request: dict[str, Any]) -> dict[str, _Variable]:
    """Each field that can be varied, by every name that it goes by: its path, label and kind."""
    found: dict[str, _Variable] = {}
    for flag in click.get_current_context().command.params:
        if isinstance(flag, Flag) and (field := flag.field):
            part, name = flag.path.split(".")
            shared = part == "target" and field.role == "both"
            label = f"Target's {field.label}" if shared else field.label
            for spelling in (*flag.opts, flag.path, *field.short * (field.role == "target")):
                found[_plain(spelling)] = (part, name), label, field
    for name in ("at_ft", "toughness", "thickness_in") if request["obstacles"] else ():
        field = fields_of(Obstacle)[name]
        entry = ("obstacles", 0, name), f"Wall {field.label}", field
        found[_plain(f"wall-{field.label.split()[0]}")] = found[_plain(f"obstacles[0].{name}")] = (
            entry
        )
    return found


def _plain(name: str) -> str:
    return re.sub(r"[._]", "-", name.strip().lower().lstrip("-"))


def _axis(text: str, fields: dict[str, _Variable], numeric: bool) -> Axis:
    name, _, values = text.partition("=")
    if _plain(name) not in fields:
        raise KnockbackError(f"Unknown field {quoted(name)}. {suggestion(_plain(name), fields)}")
    path, label, field = fields[_plain(name)]
    if numeric:
        if field.kind not in ("integer", "number", "dice") or not values:
            raise KnockbackError(
                f"--vary takes a numeric field and a range, like damage=1..12, not {quoted(text)}. "
                "For a setting, use --compare."
            )
        return Axis(path, label, _numbers(values.replace(" ", "")))
    settings = [read_value(field, value) for value in values.split(",") if values]
    settings = settings or ([False, True] if field.kind == "flag" else list(field.choices))
    if len(settings) != 2:
        raise KnockbackError(f"--compare needs two values, like {name}=A,B.")
    return Axis(path, label, settings)


def _numbers(text: str) -> Sequence[int]:
    if not (match := _RANGE.fullmatch(text)):
        try:
            return [read_integer(each) for each in text.split(",")]
        except KnockbackError:
            message = f"{quoted(text)} is not a range. Write 1..12, 0..20:5 or 1,4,9."
            raise KnockbackError(message) from None
    first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
    if first > last or not step:
        raise KnockbackError(f"The range {text} is empty. Go from low to high, by 1 or more.")
    return range(first, last + 1, step)


def _progress(total: int) -> Callable[[], None]:
    """Counts cells on standard error, once a sweep has run long enough to wonder about."""
    started = time.monotonic()
    due, done = started + _QUIET_SECONDS, 0

    def on_cell() -> None:
        nonlocal due, done
        done += 1
        now = time.monotonic()
        if now >= due or (done == total and now >= started + _QUIET_SECONDS):
            due, live = now + _QUIET_SECONDS, sys.stderr.isatty() and done < total
            click.echo(f"{done:,} of {total:,} cells" + "\r" * live, nl=not live, err=True)

    return on_cell


def _flags(game: Game) -> list[Flag]:
    flag = partial(Flag, type=TEXT, heading="Sweep")
    return [
        flag(
            ["--vary"],
            multiple=True,
            metavar="FIELD=RANGE",
            help="1..12, 0..20:5 or 1,4,9. The first makes the rows, a second the columns.",
        ),
        flag(["--compare"], metavar="FIELD[=A,B]", help="Two settings side by side."),
        flag(
            ["--show"],
            default="distance",
            metavar="FIGURE",
            help=f"distance (the default), travelled, {', '.join(game.summary)}.",
        ),
        *document_flags(_FORMATS),
    ]


def _command(game: Game) -> click.Command:
    remark = "The trade is at its cap unless --trade fixes it. " * (
        "trade" in fields_of(game.choices)
    )
    example = game.display.examples["sweep"]
    help = _HELP.format(name=game.name, remark=remark, example=example, limit=CELL_LIMIT)
    return request_command(game, help, _flags(game), _sweep)


command = games_group("sweep", "Vary a hit over ranges, as a table, CSV or chart.", _command)
