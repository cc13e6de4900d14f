"""What a Bumpers request holds."""

from typing import Annotated, Literal

from knockback._engine.request import ATTACK_LIST, CONDITION_LIST, BaseRequest, Sheet
from knockback._schema.fields import Count, FeetPerPoint, Name, Rank, Record, about

Condition = Literal["prone", "spinning"]


class Attack(Record, kw_only=True, frozen=True):
    """A way to ram."""

    name: Annotated[Name | None, about("Name", "What to call it.", role="sheet")] = None
    power: Annotated[Count, about("Power", "Adds to the shove.")] = 0


class Character(Sheet, kw_only=True, frozen=True):
    """A car."""

    game: Literal["bumpers"] = "bumpers"
    steering: Annotated[Rank, about("Steering", "For the bump.", role="attacker")] = 0
    mass: Annotated[Count, about("Mass", "Sandbags aboard.", role="target")] = 0
    dents: Annotated[Count, about("Dents", "Three stop it.", role="target", counter=True)] = 0
    conditions: Annotated[
        tuple[Condition, ...], CONDITION_LIST, about("Conditions", "Those in force.", rare=True)
    ] = ()
    attacks: Annotated[tuple[Attack, ...], ATTACK_LIST] = ()


class Choices(Record, kw_only=True, frozen=True):
    """What the driver declares."""

    sure: Annotated[bool, about("Sure bump", "It needs no roll.")] = False
    flourish: Annotated[
        Literal["tip", "spin", "wave", "ask"], about("Flourish", "What follows a slide.")
    ] = "wave"


class Options(Record, kw_only=True, frozen=True):
    """The fairground's house rules."""

    feet_per_pip: Annotated[FeetPerPoint, about("Feet per pip", "How slippery it is.")] = 10


class Request(BaseRequest, kw_only=True, frozen=True, tag="bumpers"):
    """One bump."""

    attacker: Character = Character()
    target: Character = Character()
    attack: Attack = Attack()
    choices: Choices = Choices()
    options: Options = Options()
