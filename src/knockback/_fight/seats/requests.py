"""All that a player's seat may ask for. None names who acts, a seed, or anyone else's die."""

from typing import Annotated, Any

from msgspec import Meta, field

from knockback._schema.fields import Id, Name, Point, Record

_Choices = Annotated[dict[Name, Any], Meta(max_length=20)]


class BaseSeatAction(Record, frozen=True, kw_only=True, tag_field="do"):
    pass


class SeatAttack(BaseSeatAction, frozen=True, kw_only=True, tag="attack"):
    """`attack` is an index into the sheet's attacks, and `special` into its special attacks."""

    targets: Annotated[tuple[Id, ...], Meta(max_length=20)] = ()
    attack: Id = 0
    special: Id | None = None
    choices: _Choices = field(default_factory=dict)
    toward: Point | None = None
    area_at: Point | None = None


class SeatMove(BaseSeatAction, frozen=True, kw_only=True, tag="move"):
    to: Point


class SeatManoeuvre(BaseSeatAction, frozen=True, kw_only=True, tag="manoeuvre"):
    name: Name
    target: Id | None = None
    against: Id | None = None
    choices: _Choices = field(default_factory=dict)


class SeatCheck(BaseSeatAction, frozen=True, kw_only=True, tag="check"):
    """It is proposed, and the GM says what it must beat."""

    trait: Name
    target: Id | None = None
    choices: _Choices = field(default_factory=dict)


class SeatDescribe(BaseSeatAction, frozen=True, kw_only=True, tag="describe"):
    """Something else, in a line of text. It is always proposed."""

    text: Annotated[str, Meta(min_length=1, max_length=300)]


class SeatDelay(BaseSeatAction, frozen=True, kw_only=True, tag="delay"):
    pass


class SeatReady(BaseSeatAction, frozen=True, kw_only=True, tag="ready"):
    text: Annotated[str, Meta(max_length=150)] = ""


class SeatStepIn(BaseSeatAction, frozen=True, kw_only=True, tag="step_in"):
    pass


class SeatEndTurn(BaseSeatAction, frozen=True, kw_only=True, tag="next"):
    pass


class SeatAnswer(BaseSeatAction, frozen=True, kw_only=True, tag="answer"):
    """Answer one question of the hit `to`. With no `face` and no `choice`, we roll.

    A die that could be rerolled is first only shown. A second answer then keeps it, or
    with `reroll` spends a point on another: `face`, or ours.
    """

    to: Id
    key: Name
    face: int | None = None
    choice: Name | None = None
    keep: bool = False
    reroll: bool = False


SeatDeed = (
    SeatAttack
    | SeatMove
    | SeatManoeuvre
    | SeatCheck
    | SeatDescribe
    | SeatEndTurn
    | SeatDelay
    | SeatReady
    | SeatStepIn
)
SeatAction = SeatDeed | SeatAnswer
