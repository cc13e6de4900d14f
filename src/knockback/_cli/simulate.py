"""`knockback duel` and `knockback simulate`: whole fights, many times over."""

import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from knockback import _cores
from knockback._cli.documents import deliver, document_flags, kind_wanted
from knockback._cli.flags import Flag, SectionedCommand, output_flag
from knockback._cli.importing import sheets_from
from knockback._cli.output import as_json, say
from knockback._cli.request import format_flags, house_rules_flag, house_rules_in
from knockback._cli.values import INTEGER, TEXT, Typed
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
_fights = partial(Flag, heading="Fights")
_tactics = partial(Flag, heading="Tactics")
_NOTABLE: dict[Notable, str] = {
    "median": "the median fight",
    "longest": "the longest fight",
    "draw": "a draw",
}


def _read_trade(text: str) -> tuple[str, str | int]:
    """The side that it is for, or "" for all, and the trade."""
    side, _, value = (part.strip() for part in text.rpartition("="))
    if value.lower() in ("best", "max"):
        return side, value.lower()
    if value.isdecimal():
        return side, read_integer(value)
    raise KnockbackError(
        f"{quoted(text)} is no trade. Write best, max or a number, or heroes=max for one side."
    )


def _flags() -> list[click.Parameter]:
    fights = f"How many for each variant: {USUAL_FIGHTS:,}, and at most {FIGHT_LIMIT:,}."
    return [
        _fights(["--fights"], type=INTEGER, path="fights", help=fights),
        _fights(["--seed"], type=INTEGER, help="The same seed, the same answer."),
        _fights(["--cores"], type=click.IntRange(1), metavar="N", help="Else all."),
        _tactics(
            ["--trade", "trades"],
            type=Typed("[SIDE=]TRADE", _read_trade),
            multiple=True,
            path="trade",
            help="best (the default), max or a number; SIDE=0 for one side, or one duellist. "
            "Repeatable.",
        ),
        _tactics(
            ["--knockdown"],
            type=click.Choice(["never", "always"], case_sensitive=False),
            help="Whether to take prone for dazed. By default, never.",
        ),
        house_rules_flag(
            multiple=True,
            help=f"A variant to play. Repeat it to compare up to {VARIANT_LIMIT}. With none, the "
            "rule is played on and off.",
        ),
        *format_flags(),
        *document_flags(FORMATS),
        *(
            output_flag(
                [f"--save-{which}"],
                type=TEXT,
                metavar="NAME",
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
    finished = _played_through(
        simulation, min(params["cores"] or sys.maxsize, _cores.usable_cores())
    )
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


_GAME = _fights(
    ["--game"], type=TEXT, metavar="|".join(GAMES), help="If the characters do not show it."
)


@click.command(cls=SectionedCommand, params=[_GAME, *_flags()])
@click.argument("a", type=TEXT)
@click.argument("b", type=TEXT)
def duel(a: str, b: str, game: str | None, **params: Any) -> None:
    """Play two characters against each other, many times.

    A and B are character files, or names from the roster. They start face to face on open ground.

    \b
    Example:
      knockback duel examples/mm3/anvil-annie.toml examples/mm3/goon.toml \\
        --trade max
    """
    _simulate(duel_between(*_duellists((a, b), game)), params)


@click.command(cls=SectionedCommand, params=_flags())
@click.argument("fight", type=TEXT)
def simulate(fight: str, **params: Any) -> None:
    """Play a saved fight to its end, many times. It stays as it is.

    Ctrl-C prints what is known so far.

    \b
    Example:
      knockback simulate demo --fights 20 \\
        --house-rules examples/house-rules/mm3-as-written.toml \\
        --house-rules examples/house-rules/mm3-ten-feet.toml
    """
    _simulate(fight_named(Store.usual(), fight), params)
