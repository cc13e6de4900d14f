"""`knockback duel` and `knockback simulate`: whole fights, many times over."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from knockback import _cores
from knockback._cli.documents import deliver, document_flags, kind_wanted
from knockback._cli.flags import Flag, SectionedCommand, blaming_flags
from knockback._cli.importing import sheets_from
from knockback._cli.output import as_json, say
from knockback._cli.request import house_rules_flag, house_rules_in
from knockback._cli.values import TEXT, Typed
from knockback._cores import usable_cores
from knockback._engine.request import Sheet
from knockback._errors import KnockbackError
from knockback._fight.state import FightState
from knockback._games.registry import GAMES
from knockback._importers.which_game import game_called
from knockback._lab.simulation.experiment import (
    FIGHT_LIMIT,
    USUAL_FIGHTS,
    VARIANT_LIMIT,
    Design,
    Trade,
    duel_between,
)
from knockback._lab.simulation.report import Notable
from knockback._lab.simulation.running import Simulation
from knockback._render.simulation import FORMATS
from knockback._schema.checking import checked
from knockback._schema.typed import read_integer
from knockback._services.fights import check_free, fight_named
from knockback._services.simulations import save
from knockback._store.store import Store
from knockback._text.names import quoted

_INTERRUPTED = 130
_NOTABLE: dict[Notable, str] = {
    "median": "the median fight",
    "longest": "the longest fight",
    "draw": "a draw",
}
_NUMBER = Typed("N", read_integer)


def _read_trade(text: str) -> tuple[str, Trade]:
    """The side that it is for, or "" for all, and the trade."""
    side, _, value = (part.strip() for part in text.rpartition("="))
    match value.lower():
        case "best":
            return side, "best"
        case "max":
            return side, "max"
        case _ if value.isdecimal():
            return side, read_integer(value)
    raise KnockbackError(
        f"{quoted(text)} is no trade. Write best, max or a number, or heroes=max for one side."
    )


def _flags() -> list[click.Parameter]:
    fights = f"How many for each variant: {USUAL_FIGHTS:,}, and at most {FIGHT_LIMIT:,}."
    return [
        Flag(["--fights"], type=_NUMBER, heading="Fights", path="fights", help=fights),
        Flag(["--seed"], type=_NUMBER, heading="Fights", help="The same seed, the same answer."),
        Flag(["--cores"], type=click.IntRange(1), metavar="N", heading="Fights", help="Else all."),
        Flag(
            ["--trade", "trades"],
            type=Typed("[SIDE=]TRADE", _read_trade),
            multiple=True,
            heading="Tactics",
            path="trade",
            help="best (the default), max or a number; SIDE=0 for one side, or one duellist. "
            "Repeatable.",
        ),
        Flag(
            ["--knockdown"],
            type=click.Choice(["never", "always"], case_sensitive=False),
            heading="Tactics",
            help="Whether to take prone for dazed. By default, never.",
        ),
        house_rules_flag(
            multiple=True,
            help=f"A variant to play. Repeat it to compare up to {VARIANT_LIMIT}. With none, the "
            "rule is played on and off.",
        ),
        Flag(["--json"], is_flag=True, heading="Output", help="Print JSON, for programs."),
        Flag(["--markdown"], is_flag=True, heading="Output", help="For Discord or a forum."),
        *document_flags(FORMATS),
        *(
            Flag(
                [f"--save-{which}"],
                type=TEXT,
                metavar="NAME",
                heading="Output",
                help=f"Save {_NOTABLE[which]} of the first variant, to step through with redo.",
            )
            for which in _NOTABLE
        ),
    ]


def _design(fight: FightState, params: dict[str, Any]) -> Design:
    if len(params["house_rules"]) > VARIANT_LIMIT:
        raise KnockbackError(f"At most {VARIANT_LIMIT} house rules can be compared. Give fewer.")
    files = (house_rules_in(path, fight.system) for path in params["house_rules"])
    trades = dict(params["trades"])
    given = {
        "trade": trades.pop("", None),
        "trades": trades,
        "variants": [{"name": each.name, "options": each.options} for each in files],
        **{name: params[name] for name in ("fights", "seed", "knockdown")},
    }
    return checked({name: value for name, value in given.items() if value is not None}, Design)


def _played_through(simulation: Simulation, cores: int) -> bool:
    """False if Ctrl-C stopped it."""
    bar = click.progressbar(
        length=simulation.experiment.fights,
        label="Fights",
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    try:
        with bar, closing(_cores.run(simulation, cores)) as batches:
            for count in batches:
                bar.update(count)
    except KeyboardInterrupt:
        return False
    return True


def _simulate(fight: FightState, params: dict[str, Any]) -> None:
    simulation = Simulation(fight, _design(fight, params))
    saves = {which: name for which in _NOTABLE if (name := params[f"save_{which}"]) is not None}
    for name in saves.values():
        check_free(Store.usual(), name)  # now, and not after the wait
    finished = _played_through(simulation, min(params["cores"] or sys.maxsize, usable_cores()))
    if (report := simulation.report()) is None:
        raise click.Abort
    output: Path | None = params["output"]
    kind = kind_wanted(FORMATS, "markdown" if params["markdown"] else params["kind"], output)
    deliver(as_json(report) + b"\n" if params["json"] else FORMATS[kind](report), output)
    for which, name in saves.items():
        kept = quoted(save(Store.usual(), simulation, 0, which, name))
        say(f"Saved {_NOTABLE[which]} as {kept}. Each redo plays one step of it.", err=True)
    if not finished:
        sys.exit(_INTERRUPTED)


def _duellists(sources: Sequence[str], game: str | None) -> list[Sheet]:
    sheets = []
    for source in sources:
        first, *others = sheets_from(source, game and game_called(game).name)
        if others:
            raise KnockbackError(
                f"{source} holds {len(others) + 1:,} characters, and one is needed. "
                "Import it, and then give the character's name."
            )
        sheets.append(first)
        game = first.game
    return sheets


def _command(
    name: str, help: str, own: list[click.Parameter], fight: Callable[[dict[str, Any]], FightState]
) -> click.Command:
    @click.pass_context
    def callback(ctx: click.Context, /, **params: Any) -> None:
        with blaming_flags(ctx):
            _simulate(fight(params), params)

    return SectionedCommand(name, callback=callback, params=[*own, *_flags()], help=help)


_DUEL = """Play two characters against each other, many times.

A and B are character files, or names from the roster. They start face to face on open ground.

\b
Example:
  knockback duel examples/mm3/anvil-annie.toml examples/mm3/goon.toml \\
    --trade max
"""

_SIMULATE = """Play a saved fight to its end, many times. It stays as it is.

Ctrl-C prints what is known so far.

\b
Example:
  knockback simulate demo --fights 20 \\
    --house-rules examples/house-rules/mm3-as-written.toml \\
    --house-rules examples/house-rules/mm3-ten-feet.toml
"""

_GAME = Flag(
    ["--game"],
    type=TEXT,
    metavar="|".join(GAMES),
    heading="Fights",
    help="If the characters do not show it.",
)

COMMANDS = (
    _command(
        "duel",
        _DUEL,
        [click.Argument(["a"], type=TEXT), click.Argument(["b"], type=TEXT), _GAME],
        lambda given: duel_between(*_duellists((given["a"], given["b"]), given["game"])),
    ),
    _command(
        "simulate",
        _SIMULATE,
        [click.Argument(["fight"], type=TEXT)],
        lambda given: fight_named(Store.usual(), given["fight"]),
    ),
)
