"""Turns, and the actions other than attacking."""

from typing import Any

import click

from knockback._cli.fight.choices import choice_flags, choices_given
from knockback._cli.fight.doing import Data, action_command, answer_into, rolling_flags, solo_dice
from knockback._cli.fight.targets import prop_ref
from knockback._cli.values import INTEGER, TEXT, read_assignment
from knockback._errors import KnockbackError
from knockback._schema.typed import plain_key, read_integer
from knockback._services.fights import fight_named
from knockback._store.store import Store

_who = click.argument("who", type=TEXT)
_force = click.option("--force", is_flag=True, help="Overrule a refusal. The log says so.")


@action_command("initiative")
@click.argument("totals", type=TEXT, nargs=-1, metavar="[WHO=TOTAL]...")
@click.option("--afresh", is_flag=True, help="Forget the old totals, and start at the top.")
@click.option("--end", is_flag=True, help="Stop checking whose turn it is.")
@click.option("--seed", type=INTEGER, help="Roll the same each time.")
def initiative(
    name: str, totals: tuple[str, ...], afresh: bool, end: bool, seed: int | None
) -> Data:
    """Start turns. Whoever has no typed total is rolled for.

    \b
    Example:
      knockback fight initiative demo Anvil=17 Baron=12
    """
    if end and (totals or afresh):
        raise KnockbackError("--end stops initiative, so give it alone.")
    typed = [
        {"who": who, "total": read_integer(total)} for who, total in map(read_assignment, totals)
    ]
    return (
        {"do": "end_initiative"}
        if end
        else {"do": "initiative", "totals": typed, "afresh": afresh, "seed": seed}
    )


@action_command("next", *rolling_flags(), answering=answer_into)
def next_turn(name: str, **params: Any) -> Data:
    """End this turn, and begin the next.

    \b
    Example:
      knockback fight initiative demo
      knockback fight next demo
    """
    return {"do": "next", **solo_dice(params)}


@action_command("do", *rolling_flags(), *choice_flags(), answering=answer_into)
@_who
@click.argument("manoeuvre", type=TEXT)
@click.argument("target", type=TEXT, required=False)
@click.option("--against", type=TEXT, metavar="WHO", help="The foe that aid is given against.")
@_force
def manoeuvre(
    name: str, who: str, manoeuvre: str, target: str | None, force: bool, **params: Any
) -> Data:
    """Take any of the game's actions other than an attack.

    \b
    Examples:
      knockback fight do demo Baron defend
      knockback fight do demo Anvil grab Baron --auto
    """
    named: Data = {"who": who, "name": plain_key(manoeuvre), "target": target and prop_ref(target)}
    named |= {
        "against": params["against"],
        "choices": choices_given(fight_named(Store.usual(), name)),
    }
    return {"do": "manoeuvre", **named, "force": force, **solo_dice(params)}


@action_command("brace")
@_who
@click.argument(
    "how", type=click.Choice(["plain", "vulnerable", "defenseless"], False), default="plain"
)
@_force
def brace(name: str, who: str, how: str, force: bool) -> Data:
    """Brace against knockback. It ends the turn.

    \b
    Example:
      knockback fight brace demo Baron vulnerable
    """
    return {
        "do": "manoeuvre",
        "who": who,
        "name": f"brace_{how}".removesuffix("_plain"),
        "force": force,
    }


@action_command("defend")
@_who
@_force
def defend(name: str, who: str, force: bool) -> Data:
    """Take the Defend action.

    \b
    Example:
      knockback fight defend demo Baron
    """
    return {"do": "manoeuvre", "who": who, "name": "defend", "force": force}


@action_command("stand", *rolling_flags(), answering=answer_into)
@_who
@click.option("--acrobatics", is_flag=True, help="Try to make it a free action: roll `stand`.")
@_force
def stand(name: str, who: str, acrobatics: bool, force: bool, **params: Any) -> Data:
    """Stand up from prone.

    \b
    Example:
      knockback fight edit demo Baron --add prone
      knockback fight stand demo Baron
    """
    kind = "kip_up" if acrobatics or params["rolls"] else "stand"
    return {"do": "manoeuvre", "who": who, "name": kind, "force": force, **solo_dice(params)}


@action_command("end-scene")
def end_scene(name: str) -> Data:
    """End the scene: all but beaten foes recover, and initiative ends.

    \b
    Example:
      knockback fight end-scene demo
    """
    return {"do": "recover"}


@action_command("delay")
@_force
def delay(name: str, force: bool) -> Data:
    """Let whoever is up wait, and step in later.

    \b
    Example:
      knockback fight initiative demo Anvil=99
      knockback fight delay demo
      knockback fight step-in demo Anvil
    """
    return {"do": "delay", "force": force}


@action_command("ready")
@click.argument("words", type=TEXT, nargs=-1)
def ready(name: str, words: tuple[str, ...]) -> Data:
    """Let whoever is up ready an action, to step in with later.

    \b
    Example:
      knockback fight initiative demo
      knockback fight ready demo when the door opens
    """
    return {"do": "ready", "text": " ".join(words)}


@action_command("step-in", *rolling_flags(), answering=answer_into)
@_who
def step_in(name: str, who: str, **params: Any) -> Data:
    """Give the turn to one who delayed, or its action to one who readied.

    \b
    Example:
      knockback fight initiative demo Anvil=99
      knockback fight delay demo
      knockback fight step-in demo Anvil
    """
    return {"do": "step_in", "who": who, **solo_dice(params)}


@action_command("grant")
@_who
def grant(name: str, who: str) -> Data:
    """Give anyone one more action, in this turn.

    \b
    Example:
      knockback fight initiative demo
      knockback fight grant demo Baron
    """
    return {"do": "grant", "who": who}


COMMANDS = (
    initiative,
    next_turn,
    delay,
    ready,
    step_in,
    grant,
    manoeuvre,
    brace,
    defend,
    stand,
    end_scene,
)
