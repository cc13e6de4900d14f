"""Getting the dice that a ruling still needs: from the table, or from a seed."""

import sys
from typing import Any

import click

from knockback._cli.flags import Flag
from knockback._cli.output import can_prompt
from knockback._cli.values import INTEGER
from knockback._engine.answers import Need
from knockback._engine.dice import Dice, parse_dice
from knockback._engine.rolls import fresh_seed, seeded_total
from knockback._errors import KnockbackError
from knockback._render.terminal import wrapped
from knockback._schema.typed import read_integer


def dice_flags() -> list[Flag]:
    return [
        Flag(["--ask"], is_flag=True, heading="Dice", help="Prompt for real dice, one at a time."),
        Flag(["--auto"], is_flag=True, heading="Dice", help="Roll whatever is missing."),
        Flag(["--seed"], type=INTEGER, heading="Dice", help="Like --auto, and the same each time."),
    ]


def seed_given(params: dict[str, Any]) -> int | None:
    seed: int | None = params["seed"]
    return fresh_seed() if seed is None and params["auto"] else seed


def how_to_give(need: Need, prefix: str = "") -> str:
    """What is missing, and the flag that gives it."""
    if need.dice is None:
        return f"{need.prompt}. Add --knockdown always or --knockdown never."
    return f"{need.prompt}. Add --roll {prefix}{need.key}=N, or --ask, or --auto."


def ask_knockdown(need: Need) -> str:
    while (reply := _reply(need, "Knock down? (y/N)").lower()) not in ("y", "yes", "n", "no", ""):
        click.echo("  Type y or n.", err=True)
    return "always" if reply.startswith("y") else "never"


def ask_roll(need: Need) -> int:
    dice = parse_dice(need.dice or "")
    while True:
        reply = _reply(need, f"Rolled ({dice.low}-{dice.high}, or Enter to roll it)")
        try:
            return _face(reply, dice)
        except KnockbackError as error:
            click.echo("\n".join(wrapped(error.message, "  ")), err=True)


def _face(reply: str, dice: Dice) -> int:
    if not reply:
        face = seeded_total(fresh_seed(), "", dice)
        click.echo(f"  Rolled {face}.", err=True)
        return face
    if not dice.low <= (face := read_integer(reply)) <= dice.high:
        raise KnockbackError(f"{dice.text} shows {dice.low} to {dice.high}, not {face}.")
    return face


def _reply(need: Need, question: str) -> str:
    """Prompts go to standard error, so that the answer alone can be piped on."""
    click.echo("\n".join([*wrapped(need.prompt), f"  {question}: "]), nl=False, err=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not can_prompt():
        click.echo(err=True)
    if not line:
        raise KnockbackError(f"The input ended before {need.key} was answered. {how_to_give(need)}")
    return line.strip()
