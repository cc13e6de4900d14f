"""What befalls a combatant with no attack: conditions, reminders, counters, damage and falls."""

from typing import Any

import click

from knockback._cli.fight.choices import choice_flags, own_fields
from knockback._cli.fight.doing import Data, action_command, rolling_flags, solo_dice, this_fight
from knockback._cli.request import catcher_flag
from knockback._cli.values import INTEGER, LENGTH, TEXT, read_assignment, who_argument
from knockback._errors import KnockbackError
from knockback._schema.typed import plain_key, read_integer


def until_given(params: Data) -> Data | None:
    ends = ("start", "end", "next_end")
    moments = [{"who": whose, "at": at} for at in ends if (whose := params.get(f"until_{at}"))]
    if len(moments) > 1:
        raise KnockbackError("Give only one of --until-start, --until-end and --until-next-end.")
    return next(iter(moments), None)


@action_command("remind")
@who_argument
@click.argument("words", type=TEXT, nargs=-1, required=True)
@click.option("--until-start", type=TEXT, metavar="WHO", help="It ends as their turn starts.")
@click.option("--until-end", type=TEXT, metavar="WHO", help="It ends as their turn ends.")
@click.option("--until-next-end", type=TEXT, metavar="WHO", help="As their next turn ends.")
@click.option("--shown/--secret", default=None, help="To players. Else only conditions are.")
@click.option("--when-targeted", is_flag=True, help="Keep it until they are attacked.")
def remind(who: str, words: tuple[str, ...], **params: Any) -> Data:
    """Add a condition, or any words to remember.

    `fight edit --clear` takes either away.

    \b
    Examples:
      knockback fight remind demo Baron stunned --until-end Anvil
      knockback fight remind demo Baron holds the detonator
    """
    return {
        "do": "remind",
        "who": who,
        "text": " ".join(words),
        "until": until_given(params),
        "shown": params["shown"],
        "when_targeted": params["when_targeted"],
    }


@action_command("adjust")
@who_argument
@click.argument("change", type=TEXT, metavar="COUNTER=STEP")
def adjust(who: str, change: str) -> Data:
    """Raise or lower a counter, such as hit points.

    \b
    Example:
      knockback fight adjust demo Baron bruises=+1
    """
    counter, step = read_assignment(change)
    return {"do": "adjust", "who": who, "field": plain_key(counter), "by": read_integer(step)}


@action_command("damage", *rolling_flags(), catcher_flag())
@who_argument
@click.argument("amount", type=TEXT)
def damage(who: str, amount: str, **params: Any) -> Data:
    """Hurt someone with no attacker, by the game's own measure.

    \b
    Example:
      knockback fight damage demo Baron 8 --auto
    """
    harm = {"amount": amount, "catcher": params["catcher"]}
    return {"do": "damage", "who": who, **harm, **solo_dice(params)}


@action_command("fall", *rolling_flags(), catcher_flag())
@who_argument
@click.argument("height", type=LENGTH, required=False)
@click.option("--water", is_flag=True, help="Into water, whatever the map says.")
def fall(who: str, height: float | None, water: bool, **params: Any) -> Data:
    """Let someone fall so far; or from their altitude, or off the edge just crossed.

    \b
    Example:
      knockback fight fall demo Baron 60 --catcher Anvil --auto
    """
    fall = {"height_ft": height, "onto": {"kind": "water"} if water else None}
    return {"do": "fall", "who": who, **fall, "catcher": params["catcher"], **solo_dice(params)}


@action_command("check", *rolling_flags(), *choice_flags())
@who_argument
@click.argument("trait", type=TEXT)
@click.option("--dc", type=INTEGER, help="To beat; in some games, the Challenge Level.")
@click.option("--against", type=TEXT, metavar="WHO[:TRAIT]", help="Who opposes it, and with what.")
@click.option("--modifier", type=INTEGER, default=0, help="Added to the roll.")
@click.option("--prime/--no-prime", default=None, help="For an attribute that the sheet lacks.")
@click.option("--leaves", type=TEXT, help="A condition, for a beaten opponent or whoever fails.")
@click.option("--until-next-end", type=TEXT, metavar="WHO", help="That ends with their next turn.")
def check(who: str, trait: str, **params: Any) -> Data:
    """Check any trait, against a DC or an opponent.

    \b
    Examples:
      knockback fight check demo Anvil athletics --dc 15 --leaves prone --auto
      knockback fight check demo Anvil stealth --against Baron:perception --auto
    """
    target, _, their_trait = (params["against"] or "").partition(":")
    return {
        "do": "check",
        "who": who,
        "trait": trait,
        "target": target or None,
        "their_trait": their_trait or None,
        "until": until_given(params),
        "choices": own_fields(this_fight(), "choices"),
        **{key: params[key] for key in ("dc", "modifier", "prime", "leaves")},
        **solo_dice(params),
    }
