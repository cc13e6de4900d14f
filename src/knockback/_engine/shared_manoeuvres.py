"""Actions that any game may list among its own."""

from typing import Any, TypeVar

from knockback._engine.effects import CARRYING, ended, imposed, without
from knockback._engine.events import Became, Did
from knockback._engine.fight_rules import Manoeuvre, Situation, actor, always
from knockback._engine.people import Privy
from knockback._engine.procedures import Procedure, certain
from knockback._engine.request import Sheet

S = TypeVar("S", bound=Sheet)


def stand(now: Situation[S]) -> Procedure[Any]:
    sheet, who = now.sheet, actor(now.sheet)
    deed = who, Privy(" stands up.", None, sheet.id, "prone")
    return certain(Did(deed), Became(who, without(sheet, "prone")))


def is_carrying(sheet: Sheet) -> bool:
    return any(each.cause == CARRYING for each in sheet.effects)


def hands_free(sheet: S) -> S:
    return ended(sheet, lambda each: each.cause == CARRYING)


def lift(now: Situation[S]) -> Procedure[Any]:
    """Whatever was in hand is put down."""
    sheet, prop, who = now.sheet, now.target, actor(now.sheet)
    assert prop
    carrying = sheet.effect_type(cause=CARRYING, by=prop.id, name=prop.name)
    return certain(
        Did((who, f" lifts {prop.name}.")), Became(who, imposed(hands_free(sheet), carrying))
    )


def _put_down(now: Situation[S]) -> Procedure[Any]:
    sheet, who = now.sheet, actor(now.sheet)
    name = next((each.name for each in sheet.effects if each.cause == CARRYING), "nothing")
    return certain(Did((who, f" puts {name} down.")), Became(who, hands_free(sheet)))


PUT_DOWN: Manoeuvre[Any] = Manoeuvre(
    "Put it down",
    _put_down,
    always("free"),
    lambda sheet: None if is_carrying(sheet) else "There is nothing in hand.",
    is_carrying,
)
