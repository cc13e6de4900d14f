"""M57: grabbing, escaping, and the end of a hold."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from knockback._engine.events import Became, Did, Emit, Event
from knockback._engine.fight_rules import Situation, actor
from knockback._engine.people import person
from knockback._engine.procedures import Procedure, Stateless, certain
from knockback._engine.questions import Ask, Next
from knockback._errors import KnockbackError
from knockback._games.mm3.combat.attack import attack_stage
from knockback._games.mm3.combat.checks import (
    PassCheck,
    ResistanceCheck,
    Tried,
    acrobatics_terms,
    attempt,
)
from knockback._games.mm3.combat.defenses import defense_terms
from knockback._games.mm3.combat.lingering import imposed, let_go, partners
from knockback._games.mm3.combat.state import State, exposure, state_of
from knockback._games.mm3.conditions import Condition, in_force
from knockback._games.mm3.knockback.distance import EFFECT_DC
from knockback._games.mm3.request import Attack, Character, Lingering, Request

_HOLDING: tuple[Condition, ...] = ("hindered", "vulnerable")


def grab(now: Situation[Character]) -> Procedure[Any]:
    sheet, target = now.sheet, now.target
    assert target
    holder, held = person("attacker", sheet.name, sheet.id), actor(target)
    request = Request(
        attacker=sheet, target=target, attack=_grabbing_attack(sheet), options=now.options
    )
    ways = {"Strength": target.strength}, defense_terms(target, "dodge", exposure(target))
    bonus = max(ways, key=lambda terms: sum(terms.values()))
    trait, dc = next(iter(bonus)), EFFECT_DC + sheet.strength
    purpose = (f"{trait} against the grab",)
    check = ResistanceCheck(
        "grab", held, purpose, sum(bonus.values()), dc, now.options.degree_bands
    )

    def resisted(state: State, emit: Emit, degrees: int) -> State:
        condition: Condition = "bound" if degrees > 1 else "restrained"
        emit(
            Tried(
                "M57", purpose[0], check, bonus, not degrees, condition if degrees else "resisted"
            )
        )
        if degrees:
            emit(Did((holder, " grabs ", held, f": {condition}.")))
            emit(Became(held, _in_hold(target, "held", sheet, (condition,))))
            emit(Became(holder, _in_hold(sheet, "holding", target, _HOLDING)))
        return replace(state, over=not degrees)

    def conclude(state: State) -> list[Event]:
        return [Did((holder, " fails to grab ", held, "."))] * state.over

    stages = [
        attack_stage(request, holder, held),
        lambda state, emit: Ask(check, partial(resisted, state, emit)),
    ]
    return Procedure(state_of(target), stages, conclude)


def _grabbing_attack(sheet: Character) -> Attack:
    """The bonus is that of an attack called Grab, or else of the first close one that has any."""
    close = [
        each for each in sheet.attacks if each.bonus is not None and not (each.ranged or each.area)
    ]
    close.sort(key=lambda each: ("grab" not in (each.name or "").lower(), not each.strength_based))
    return Attack(bonus=close[0].bonus if close else None)


def _in_hold(
    sheet: Character,
    kind: Literal["held", "holding"],
    other: Character,
    names: tuple[Condition, ...],
) -> Character:
    sheet = let_go(sheet, other.id)
    cause = Lingering(
        kind=kind, other=other.id, conditions=imposed(names, sheet.conditions, sheet.lingering)
    )
    return replace(
        sheet, conditions=(*sheet.conditions, *names), lingering=(*sheet.lingering, cause)
    )


def escape(now: Situation[Character]) -> Procedure[Any]:
    sheet, holder = now.sheet, _partner(now, "held", "is not held")
    who, athletics = actor(sheet), sheet.strength if sheet.athletics is None else sheet.athletics
    ways = {"Athletics": athletics}, acrobatics_terms(sheet, in_force(sheet.conditions))
    bonus = max(ways, key=lambda terms: sum(terms.values()))
    purpose, dc = (f"{next(iter(bonus))} to escape",), EFFECT_DC + holder.strength
    check = PassCheck("escape", who, purpose, sum(bonus.values()), dc, now.options.degree_bands)

    def struggle(state: Stateless, emit: Emit) -> Next[Stateless]:
        def then(passed: bool) -> Stateless:
            emit(
                Did(
                    (who, " escapes " if passed else " fails to escape ", actor(holder), "."),
                )
            )
            emit(Became(who, let_go(sheet, holder.id) if passed else sheet))
            return state

        return attempt("M57", "Escape", check, bonus, ("free", "still held"), emit, then)

    return Procedure(Stateless(), [struggle])


def release(now: Situation[Character]) -> Procedure[Any]:
    who, held = actor(now.sheet), _partner(now, "holding", "holds nobody")
    return certain(
        Did((who, " lets go of ", actor(held), ".")),
        Became(who, let_go(now.sheet, held.id)),
    )


def _partner(now: Situation[Character], kind: str, otherwise: str) -> Character:
    others = [now.cast[other] for other in partners(now.sheet, kind) if other in now.cast]
    if not others:
        raise KnockbackError(f"{actor(now.sheet)} {otherwise} (M57).", "name")
    return now.target if now.target and now.target in others else others[0]


def holds_settled(cast: Mapping[int, Character]) -> dict[int, Character]:
    """A hold that has ended at one end ends at the other. The stunned hold nobody."""

    def is_held(holder: int, held: int) -> bool:
        return (
            holder in cast
            and held in cast
            and held in partners(cast[holder], "holding")
            and holder in partners(cast[held], "held")
            and not in_force(cast[holder].conditions).stunned
        )

    changed = {}
    for who, sheet in cast.items():
        if sheet.lingering:
            loose = [other for other in partners(sheet, "held") if not is_held(other, who)]
            for other in loose + [
                other for other in partners(sheet, "holding") if not is_held(who, other)
            ]:
                changed[who] = sheet = let_go(sheet, other)
    return changed
