"""What may not be declared: M5-M8, M12, M43, M52, M53 and M57."""

from knockback._errors import KnockbackError
from knockback._games.mm3.combat.attack import may_be_routine, to_hit
from knockback._games.mm3.combat.ranks import strength_of
from knockback._games.mm3.knockback.distance import (
    bar_to_trading,
    knocks_back,
    max_trade,
    trade_basis,
    trade_rule,
    why_no_knockback,
)
from knockback._games.mm3.request import Choices, Request
from knockback._schema.fields import fields_of
from knockback._text.units import counted

_USUAL_CHOICES = {
    "aimed": False,
    "direction": "away",
    "power_attack": 0,
    "all_out": 0,
    "charge": False,
    "range": "short",
}


def check_declaration(request: Request) -> None:
    attack = request.attack
    if not (attack.deals_damage or attack.affliction):
        message = (
            "An attack with no Damage needs an affliction (M52). Give one, or let it deal Damage."
        )
        raise KnockbackError(message, "attack.deals_damage")
    if attack.area:
        _check_area(request)
    _check_knockback(request)
    if request.scene:
        _check_aim(request, is_toward=request.scene.toward is not None)
    _check_to_hit(request)


def _label(choice: str) -> str:
    return {"aimed": "aim", "to_hit": "roll to hit"}.get(choice) or fields_of(Choices)[choice].label


def _check_area(request: Request) -> None:
    for name, usual in (_USUAL_CHOICES | {"to_hit": "hit"}).items():
        if getattr(request.choices, name) not in (None, usual):
            message = f"An area makes no attack check (M53), so it takes no {_label(name)}."
            raise KnockbackError(message, f"choices.{name}")


def _check_knockback(request: Request) -> None:
    choices = request.choices
    if not knocks_back(request):
        bar = why_no_knockback(request)
        for name in ("knockback", "trade", "aimed", "direction"):
            if getattr(choices, name) not in (None, 0, "away"):
                raise KnockbackError(
                    f"{bar} (M5), so it takes no {_label(name)}.", f"choices.{name}"
                )
    if choices.trade < 0:
        raise KnockbackError(
            f"A trade is 0 or more ranks, not {choices.trade}. See M6.", "choices.trade"
        )
    if choices.trade and (untraded := bar_to_trading(request)):
        raise KnockbackError(f"{untraded}. Make the trade 0.", "choices.trade")
    if choices.hurl and (strength := strength_of(request.attacker, choices)) < request.target.mass:
        raise KnockbackError(
            f"Strength {strength} is too little to throw Mass {request.target.mass} (M57).",
            "choices.hurl",
        )
    if choices.trade > (cap := max_trade(request)):
        trait, rank = trade_basis(request)
        raise KnockbackError(
            f"{trait} {rank} can trade at most {counted(cap, 'rank')}, not {choices.trade}. "
            f"See {trade_rule(request)}.",
            "choices.trade",
        )


def _check_aim(request: Request, is_toward: bool) -> None:
    choices = request.choices
    if choices.direction != "away":
        if is_toward:
            message = f"A throw {choices.direction} goes nowhere else (M43). Leave out toward."
            raise KnockbackError(message, "scene.toward")
    elif choices.aimed != is_toward:
        message = "On a scene, aimed and toward go together (M8). Give both, or neither."
        raise KnockbackError(message, "scene.toward")


def _check_to_hit(request: Request) -> None:
    way, choices = to_hit(request), request.choices
    if choices.hurl and way != "hit":
        raise KnockbackError("A held foe is thrown with no attack check (M57).", "choices.to_hit")
    if choices.charge and request.attack.ranged:
        raise KnockbackError("A charge ends in a close attack (M59).", "choices.charge")
    if way in ("roll", "routine") and request.attack.bonus is None:
        raise KnockbackError(
            f'To hit by "{way}" needs the attack\'s bonus. Give one, or say "hit".',
            "choices.to_hit",
        )
    if way == "routine" and not may_be_routine(request.attacker, request.target):
        raise KnockbackError(
            "A routine attack needs a defenseless target, or a minion attacked by a non-minion "
            "(M12). Roll instead.",
            "choices.to_hit",
        )
