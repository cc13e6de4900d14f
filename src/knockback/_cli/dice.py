"""Getting the dice that a ruling still needs: from the table, or from a seed."""

import sys
from typing import Any

import click

from knockback._cli.flags import Flag, dice_flag
from knockback._cli.output import can_prompt
from knockback._cli.values import INTEGER
from knockback._engine.answers import Need
from knockback._engine.dice import Dice, parse_dice
from knockback._engine.drivers.play import fresh_seed, seeded_total
from knockback._errors import KnockbackError
from knockback._render.terminal import wrapped
from knockback._schema.typed import read_integer
from knockback._text.names import listed


def dice_flags() -> list[Flag]:
    return [
        dice_flag(["--ask"], is_flag=True, help="Prompt for real dice, one at a time."),
        dice_flag(["--auto"], is_flag=True, help="Roll whatever is missing."),
        dice_flag(["--seed"], type=INTEGER, help="Like --auto, and the same each time."),
    ]


def seed_given(params: dict[str, Any]) -> int | None:
    seed: int | None = params["seed"]
    return fresh_seed() if seed is None and params["auto"] else seed


def how_to_give(need: Need, prefix: str = "") -> str:
    """What is missing, and the flag that gives it."""
    if need.options:
        flags = (f"--{need.key} {each.value}" for each in need.options)
        return f"{need.prompt}. Add {listed(flags, 'or')}."
    return f"{need.prompt}. Add --roll {prefix}{need.key}=N, or --ask, or --auto."


def ask_into(holder: dict[str, Any], need: Need) -> None:
    """Put the answer among the `rolls` or the `choices` of a request, an action or a target."""
    part, ask = ("rolls", _ask_roll) if need.dice else ("choices", _ask_choice)
    holder.setdefault(part, {})[need.key] = ask(need)


def _ask_choice(need: Need) -> str:
    """Two options are a yes and a no. Enter takes the last, as odds do."""
    (yes, *_, no), replies = need.options, {each.value: each.value for each in need.options}
    question = f"Type {listed(replies, 'or')}"
    if len(need.options) == 2:
        question = f"{yes.label}? (y/N)"
        replies = {"y": yes.value, "n": no.value, "yes": yes.value, "no": no.value}
    while (reply := _reply(need, question).lower()) and reply not in replies:
        click.echo(f"  Type {listed(list(replies)[: len(need.options)], 'or')}.", err=True)
    return replies.get(reply, no.value)


def _ask_roll(need: Need) -> int:
    """The table types what the dice show, and we add the rest."""
    dice = parse_dice(need.dice or "")
    low, high = dice.low - dice.constant, dice.high - dice.constant
    bare = f", without the {dice.constant:+}" * bool(dice.constant)
    while True:
        reply = _reply(need, f"Rolled ({low}-{high}{bare}, or Enter to roll it)")
        try:
            shown = read_integer(reply) if reply else _ours(dice)
            if low <= shown <= high:
                return shown + dice.constant
            problem = f"{dice.text} shows {low} to {high}{bare}, not {shown}."
        except KnockbackError as error:
            problem = error.message
        click.echo("\n".join(wrapped(problem, "  ")), err=True)


def _ours(dice: Dice) -> int:
    shown = seeded_total(fresh_seed(), "", dice) - dice.constant
    click.echo(f"  Rolled {shown}.", err=True)
    return shown


def _reply(need: Need, question: str) -> str:
    """Prompts go to standard error, so that the answer alone can be piped on."""
    click.echo("\n".join([*wrapped(need.prompt), f"  {question}: "]), nl=False, err=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not can_prompt():
        click.echo(err=True)
    if not line:
        raise KnockbackError(f"The input ended before {need.key} was answered. {how_to_give(need)}")
    return line.strip()
