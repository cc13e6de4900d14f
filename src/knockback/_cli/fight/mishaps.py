"""What befalls a combatant with no attack: conditions, reminders, counters, damage and falls."""

from typing import Any

import click

from knockback._cli.fight.doing import Data, action_command, answer_into, rolling_flags, solo_dice
from knockback._cli.fight.targets import catcher_flag
from knockback._cli.values import LENGTH, TEXT, read_assignment
from knockback._errors import KnockbackError
from knockback._schema.typed import plain_key, read_integer

_who = click.argument("who", type=TEXT)


@action_command("remind")
@_who
@click.argument("words", type=TEXT, nargs=-1, required=True)
@click.option("--until-start", type=TEXT, metavar="WHO", help="It ends as their turn starts.")
@click.option("--until-end", type=TEXT, metavar="WHO", help="It ends as their turn ends.")
@click.option("--shown/--secret", default=None, help="To players. Else only conditions are.")
@click.option("--when-targeted", is_flag=True, help="Keep it until they are attacked.")
def remind(name: str, who: str, words: tuple[str, ...], **params: Any) -> Data:
    """Add a condition, or any words to remember.

    `fight edit --clear` takes either away.

    \b
    Examples:
      knockback fight remind demo Baron stunned --until-end Anvil
      knockback fight remind demo Baron holds the detonator
    """
    moments = [
        {"who": whose, "at": at} for at in ("start", "end") if (whose := params[f"until_{at}"])
    ]
    if len(moments) > 1:
        raise KnockbackError("Give --until-start or --until-end, not both.")
    return {
        "do": "remind",
        "who": who,
        "text": " ".join(words),
        "until": next(iter(moments), None),
        "shown": params["shown"],
        "when_targeted": params["when_targeted"],
    }


@action_command("adjust")
@_who
@click.argument("change", type=TEXT, metavar="COUNTER=STEP")
def adjust(name: str, who: str, change: str) -> Data:
    """Raise or lower a counter, such as hit points.

    \b
    Example:
      knockback fight adjust demo Baron bruises=+1
    """
    counter, step = read_assignment(change)
    return {"do": "adjust", "who": who, "field": plain_key(counter), "by": read_integer(step)}


@action_command("damage", *rolling_flags(), catcher_flag(), answering=answer_into)
@_who
@click.argument("amount", type=TEXT)
def damage(name: str, who: str, amount: str, **params: Any) -> Data:
    """Hurt someone with no attacker, by the game's own measure.

    \b
    Example:
      knockback fight damage demo Baron 8 --auto
    """
    harm = {"amount": amount, "catcher": params["catcher"]}
    return {"do": "damage", "who": who, **harm, **solo_dice(params)}


@action_command("fall", *rolling_flags(), catcher_flag(), answering=answer_into)
@_who
@click.argument("height", type=LENGTH, required=False)
@click.option("--water", is_flag=True, help="Into water, whatever the map says.")
def fall(name: str, who: str, height: float | None, water: bool, **params: Any) -> Data:
    """Let someone fall so far; or from their altitude, or off the edge just crossed.

    \b
    Example:
      knockback fight fall demo Baron 60 --catcher Anvil --auto
    """
    fall = {"height_ft": height, "onto": {"kind": "water"} if water else None}
    return {"do": "fall", "who": who, **fall, "catcher": params["catcher"], **solo_dice(params)}


COMMANDS = (remind, adjust, damage, fall)
