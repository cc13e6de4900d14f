"""Turns, and the actions other than attacking."""

from typing import Any

import click

from knockback._cli.fight.choices import choice_flags, own_fields
from knockback._cli.fight.doing import Data, action_command, rolling_flags, solo_dice, this_fight
from knockback._cli.fight.targets import prop_ref
from knockback._cli.values import INTEGER, TEXT, read_assignment, who_argument
from knockback._errors import KnockbackError
from knockback._schema.typed import plain_key, read_integer

_force = click.option("--force", is_flag=True, help="Overrule a refusal. The log says so.")


@action_command("initiative")
@click.argument("totals", type=TEXT, nargs=-1, metavar="[WHO=TOTAL]...")
@click.option("--afresh", is_flag=True, help="Forget the old totals, and start at the top.")
@click.option("--end", is_flag=True, help="Stop checking whose turn it is.")
@click.option("--seed", type=INTEGER, help="Roll the same each time.")
def initiative(totals: tuple[str, ...], afresh: bool, end: bool, seed: int | None) -> Data:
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


@action_command("next", *rolling_flags())
def next_turn(**params: Any) -> Data:
    """End this turn, and begin the next.

    \b
    Example:
      knockback fight initiative demo
      knockback fight next demo
    """
    return {"do": "next", **solo_dice(params)}


@action_command("do", *rolling_flags(), *choice_flags())
@who_argument
@click.argument("manoeuvre", type=TEXT)
@click.argument("target", type=TEXT, required=False)
@click.option("--against", type=TEXT, metavar="WHO", help="The foe that aid is given against.")
@_force
def manoeuvre(who: str, manoeuvre: str, target: str | None, force: bool, **params: Any) -> Data:
    """Take any of the game's actions other than an attack.

    \b
    Examples:
      knockback fight do demo Baron defend
      knockback fight do demo Anvil grab Baron --auto
    """
    aim = {"target": target and prop_ref(target), "against": params["against"]}
    action = _manoeuvre(who, plain_key(manoeuvre), force) | aim
    return action | {"choices": own_fields(this_fight(), "choices")} | solo_dice(params)


def _manoeuvre(who: str, name: str, force: bool) -> Data:
    return {"do": "manoeuvre", "who": who, "name": name, "force": force}


@action_command("brace")
@who_argument
@click.argument(
    "how", type=click.Choice(["plain", "vulnerable", "defenseless"], False), default="plain"
)
@_force
def brace(who: str, how: str, force: bool) -> Data:
    """Brace against knockback. It ends the turn.

    \b
    Example:
      knockback fight brace demo Baron vulnerable
    """
    return _manoeuvre(who, f"brace_{how}".removesuffix("_plain"), force)


@action_command("defend")
@who_argument
@_force
def defend(who: str, force: bool) -> Data:
    """Take the Defend action.

    \b
    Example:
      knockback fight defend demo Baron
    """
    return _manoeuvre(who, "defend", force)


@action_command("stand", *rolling_flags())
@who_argument
@click.option("--acrobatics", is_flag=True, help="Try to make it a free action: roll `stand`.")
@_force
def stand(who: str, acrobatics: bool, force: bool, **params: Any) -> Data:
    """Stand up from prone.

    \b
    Example:
      knockback fight edit demo Baron --add prone
      knockback fight stand demo Baron
    """
    kind = "kip_up" if acrobatics or params["rolls"] else "stand"
    return _manoeuvre(who, kind, force) | solo_dice(params)


@action_command("end-scene")
def end_scene() -> Data:
    """End the scene: all but beaten foes recover, and initiative ends.

    \b
    Example:
      knockback fight end-scene demo
    """
    return {"do": "recover"}


@action_command("delay")
@_force
def delay(force: bool) -> Data:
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
def ready(words: tuple[str, ...]) -> Data:
    """Let whoever is up ready an action, to step in with later.

    \b
    Example:
      knockback fight initiative demo
      knockback fight ready demo when the door opens
    """
    return {"do": "ready", "text": " ".join(words)}


@action_command("step-in", *rolling_flags())
@who_argument
def step_in(who: str, **params: Any) -> Data:
    """Give the turn to one who delayed, or its action to one who readied.

    \b
    Example:
      knockback fight initiative demo Anvil=99
      knockback fight delay demo
      knockback fight step-in demo Anvil
    """
    return {"do": "step_in", "who": who, **solo_dice(params)}


@action_command("grant")
@who_argument
def grant(who: str) -> Data:
    """Give anyone one more action, in this turn.

    \b
    Example:
      knockback fight initiative demo
      knockback fight grant demo Baron
    """
    return {"do": "grant", "who": who}
