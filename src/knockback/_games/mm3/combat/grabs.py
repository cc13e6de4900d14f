"""M57: grabbing, escaping, and the end of a hold."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.effects import ended, imposed
from knockback._engine.events import Became, Did, Emit, Event
from knockback._engine.fight_rules import Separation, Situation, actor
from knockback._engine.procedures import Procedure, Stateless, certain
from knockback._engine.questions import Ask, Next
from knockback._engine.request import people_of
from knockback._errors import KnockbackError
from knockback._games.mm3.combat.attack import (
    attack_stage,
    attacker_after,
    back_on_guard,
    off_guard,
)
from knockback._games.mm3.combat.causes import let_go, of_cause
from knockback._games.mm3.combat.checks import (
    PassCheck,
    ResistanceCheck,
    Tried,
    acrobatics_terms,
    athletics_terms,
    attempt,
    better_of,
)
from knockback._games.mm3.combat.damage import counted_degrees
from knockback._games.mm3.combat.defenses import defense_terms
from knockback._games.mm3.combat.ranks import CRITICAL_DC, EFFECT_DC, damage_terms
from knockback._games.mm3.combat.state import State, exposure, state_of
from knockback._games.mm3.conditions import Condition, counts_as
from knockback._games.mm3.request import Attack, Character, Effect, Request

_HOLDING = Effect(cause="holding", conditions=("hindered", "vulnerable"))
_BOUND_AT = 2


def unarmed(now: Situation[Character], name: str, modifier: int = 0) -> Request:
    """A close attack check, with every modifier that an attack takes.

    Its bonus is that of an attack of that name, or else of the first close one that has any.
    """
    attacks = [each for each in now.sheet.attacks if not (each.ranged or each.area)]
    close = [each for each in attacks if each.bonus is not None]
    close.sort(key=lambda each: (name not in (each.name or "").lower(), not each.strength_based))
    choices = replace(now.choices, attack_modifier=now.choices.attack_modifier + modifier)
    attack = Attack(name=name, bonus=close[0].bonus if close else None)
    assert now.target
    return off_guard(
        Request(
            attacker=now.sheet,
            target=now.target,
            attack=attack,
            choices=replace(choices, aimed=False, direction="away", trade=0),
            options=now.options,
        )
    )


def grab(now: Situation[Character]) -> Procedure[Any]:
    request = unarmed(now, "grab")
    sheet, target, (holder, held) = request.attacker, request.target, people_of(request)
    bonus = better_of(
        {"Strength": target.strength}, defense_terms(target, "dodge", exposure(target))
    )
    purpose = (f"{next(iter(bonus))} against the grab",)
    dc = EFFECT_DC + sum(damage_terms(request).values()) + request.choices.dc_modifier
    earlier = sum(each.degree for each in of_cause(target, "held") if each.by == sheet.id)

    def resist(state: State, emit: Emit) -> Next[State]:
        check = ResistanceCheck(
            "grab",
            held,
            purpose,
            sum(bonus.values()),
            dc + CRITICAL_DC * state.critical,
            now.options.degree_bands,
        )

        def resisted(rolled: int | None) -> State:
            degrees = counted_degrees(target.minion, rolled)
            hold = _hold(sheet, earlier + degrees) if degrees else None
            if rolled is not None:
                result = hold.conditions[0] if hold else "resisted"
                emit(Tried("M57", purpose[0], check, bonus, not degrees, result))
            return replace(state, affliction=hold)

        return resisted(None) if state.critical and target.minion else Ask(check, resisted)

    def conclude(state: State) -> Iterator[Event]:
        after = back_on_guard(target if state.over else let_go(target, sheet.id))
        if hold := state.affliction:
            yield Did((holder, " grabs ", held, f": {hold.conditions[0]}."))
            after = imposed(after, hold)
        else:
            freed = ", who breaks free" * bool(earlier and not state.over)
            yield Did((holder, " fails to grab ", held, f"{freed}."))
        yield Became(held, after)
        yield Became(holder, attacker_after(request))

    return Procedure(state_of(target), [attack_stage(request, holder, held), resist], conclude)


def _hold(holder: Character, degrees: int) -> Effect:
    names: tuple[Condition, ...] = (
        ("bound",) if degrees >= _BOUND_AT else ("restrained", "immobile")
    )
    return Effect(cause="held", by=holder.id, conditions=names, degree=min(degrees, _BOUND_AT))


def held_by(sheet: Character, cast: Mapping[int, Character]) -> list[int]:
    if not of_cause(sheet, "holding"):
        return []
    return [
        who
        for who, other in cast.items()
        for each in of_cause(other, "held")
        if each.by == sheet.id
    ]


def escape(now: Situation[Character]) -> Procedure[Any]:
    sheet, who = now.sheet, actor(now.sheet)
    holder = _partner(now, [each.by or 0 for each in of_cause(sheet, "held")], "is not held")
    bonus = better_of(athletics_terms(sheet), acrobatics_terms(sheet, sheet.conditions))
    purpose, dc = (f"{next(iter(bonus))} to escape",), EFFECT_DC + holder.strength
    check = PassCheck("escape", who, purpose, sum(bonus.values()), dc, now.options.degree_bands)

    def struggle(state: Stateless, emit: Emit) -> Next[Stateless]:
        def then(passed: bool) -> Stateless:
            emit(Did((who, " escapes " if passed else " fails to escape ", actor(holder), ".")))
            emit(Became(who, let_go(sheet, holder.id) if passed else sheet))
            return state

        return attempt("M57", "Escape", check, bonus, ("free", "still held"), emit, then)

    return Procedure(Stateless(), [struggle])


def release(now: Situation[Character]) -> Procedure[Any]:
    held = _partner(now, held_by(now.sheet, now.cast), "holds nobody")
    return certain(
        Did((actor(now.sheet), " lets go of ", actor(held), ".")),
        Became(actor(held), let_go(held, now.sheet.id)),
    )


def _partner(now: Situation[Character], ids: list[int], otherwise: str) -> Character:
    if not ids:
        raise KnockbackError(f"{actor(now.sheet)} {otherwise} (M57).", "name")
    return now.target if now.target and now.target.id in ids else now.cast[ids[0]]


def holds_settled(
    cast: Mapping[int, Character],
    before: Mapping[int, Character],
    newly_apart: Callable[[int, int], Separation | None],
) -> dict[int, Character]:
    """A hold is kept on whoever is held. The holder's own conditions follow from that."""

    def is_over(who: int, hold: Effect) -> bool:
        if hold.cause != "held":
            return False
        if (holder := cast.get(hold.by or 0)) is None or counts_as(holder.conditions, "stunned"):
            return True
        was_holding = of_cause(before.get(hold.by or 0, holder), "holding")
        apart = newly_apart(hold.by or 0, who)
        return bool(was_holding and not of_cause(holder, "holding")) or bool(
            apart and apart.gap_ft >= holder.reach_ft
        )

    affected = {who: sheet for who, sheet in cast.items() if sheet.effects}
    changed = {who: ended(sheet, partial(is_over, who)) for who, sheet in affected.items()}
    holders = {each.by or 0 for sheet in changed.values() for each in of_cause(sheet, "held")}
    for who, sheet in changed.items():
        if who not in holders:
            changed[who] = ended(sheet, lambda each: each.cause == "holding")
    for who in holders:
        changed[who] = imposed(changed.get(who, cast[who]), _HOLDING)
    return {who: sheet for who, sheet in changed.items() if sheet is not cast[who]}
