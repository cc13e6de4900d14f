"""M8-M13 and M54-M56: the attack check."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from knockback._engine.effects import ended, imposed
from knockback._engine.events import Emit, Event, Missed
from knockback._engine.narration import Terms
from knockback._engine.people import Person
from knockback._engine.procedures import Stage
from knockback._engine.questions import Ask, Check, D20Roll, Next, Rolled
from knockback._games.mm3.combat.causes import of_cause
from knockback._games.mm3.combat.checks import NATURAL_20, boosted, penalty_terms, standing
from knockback._games.mm3.combat.defenses import defense_terms
from knockback._games.mm3.combat.effort import strained
from knockback._games.mm3.combat.ranges import RANGE_PENALTIES
from knockback._games.mm3.combat.state import State, exposure, is_prone
from knockback._games.mm3.request import Character, Request, ToHit

Swing = Literal["miss", "hit", "critical"]

ROUTINE_DIE = 10
_PASSIVE_DIE = 10


class Attacked(Event, frozen=True):
    """`guard` is the 10 of the DC, or the Defend die in its place. `extra_dc` is Multiattack's."""

    request: Request
    target: Person
    swing: Swing
    extra_dc: int
    guard: int


class AttackCheck(Check, frozen=True):
    """M11, M54. `threat` is the lowest die that is critical; None where none is."""

    threat: int | None
    any_hit_is_critical: bool
    multiattack: bool

    def grade(self, rolled: Rolled) -> tuple[Swing, int]:
        number, natural = standing(rolled)
        margin = number + self.bonus - self.dc
        if (natural and number == 1) or not (margin >= 0 or (natural and number == NATURAL_20)):
            return "miss", 0
        threatens = natural and self.threat is not None and number >= self.threat
        critical = self.any_hit_is_critical or (margin >= 0 and threatens)
        extra_dc = 5 if margin >= 10 else 2 if margin >= 5 else 0
        return "critical" if critical else "hit", extra_dc * self.multiattack

    def fails(self, rolled: Rolled) -> bool:
        return self.grade(rolled)[0] == "miss"


class OpenDie(D20Roll, frozen=True):
    """An attack die that cannot be graded until the target has rolled its Defend die."""

    check: AttackCheck

    def grade(self, rolled: Rolled) -> Rolled:
        return rolled


class DefendDie(D20Roll, frozen=True):
    """M13: the die that stands in for the 10 of the attack's DC."""

    def grade(self, rolled: Rolled) -> int:
        return max(boosted(rolled.face), boosted(rolled.reroll or rolled.face))


def to_hit(request: Request) -> ToHit:
    attack, choices = request.attack, request.choices
    if choices.to_hit:
        return choices.to_hit
    if attack.bonus is None or attack.area or choices.hurl:
        return "hit"
    return "routine" if request.target.as_prop else "roll"  # M64


def may_be_routine(attacker: Character, target: Character) -> bool:
    """M12."""
    return exposure(target) == "defenseless" or (target.minion and not attacker.minion)


def bonus_terms(request: Request) -> Terms:
    """M8, M9, M50, M54-M56, M59, M61, M62: all that is added to the attacker's die."""
    attacker, target, attack, choices = (
        request.attacker,
        request.target,
        request.attack,
        request.choices,
    )
    against_prone = -5 if attack.ranged else 5 * (not target.prone_fighting)
    spread = attack.multiattack and request.target_count > 1
    return {
        "bonus": attack.bonus or 0,
        "modifier": choices.attack_modifier,
        "aimed": -request.options.aim_penalty * choices.is_aimed,
        "Power Attack": -choices.power_attack,
        "All-out Attack": choices.all_out,
        "charge": -2 * choices.charge,
        "targets": -request.target_count * spread,
        "prone target": against_prone * is_prone(target),
        "while prone": -5 * (is_prone(attacker) and not (attack.ranged or attacker.prone_fighting)),
        f"{choices.range} range": RANGE_PENALTIES[choices.range or "short"],
        "extra effort": 2 * (choices.extra_effort == "bonus"),
        "aided": _aid(attacker, "aid_attack", target),
        "blind": -5 * ("blind" in attacker.conditions or "unaware" in attacker.conditions),
        **penalty_terms(attacker.conditions),
    }


def guard_terms(request: Request) -> Terms:
    """M9, M56: all that is added to the 10 of the DC."""
    target = request.target
    terms = defense_terms(target, "dodge" if request.attack.ranged else "parry", exposure(target))
    return terms | {
        "Improved Defense": 2 * (target.improved_defense and is_defended(request)),
        "aided": _aid(target, "aid_defense", request.attacker),
    }


def _aid(sheet: Character, cause: str, foe: Character) -> int:
    """M61."""
    aids = of_cause(sheet, cause)
    return sum(each.rank for each in aids if each.against in (None, foe.id)) if aids else 0


def off_guard(request: Request) -> Request:
    """M61: a feint leaves its target vulnerable, for this one attack of the feinter's."""
    target = request.target
    for feint in of_cause(target, "feint"):
        if feint.by == request.attacker.id:
            opened = replace(feint, conditions=("vulnerable",))
            return replace(request, target=imposed(ended(target, feint.__eq__), opened))
    return request


def back_on_guard(target: Character) -> Character:
    return ended(target, lambda each: each.cause == "feint" and bool(each.conditions))


def attacker_after(request: Request) -> Character:
    """M55, M62: what lasts until the attacker's next turn starts."""
    sheet, choices = request.attacker, request.choices
    if choices.all_out:
        sheet = replace(sheet, defense_modifier=-choices.all_out)
    return strained(sheet, choices.extra_effort, request.attack.name)


def is_defended(request: Request) -> bool:
    """M13: a defenseless target gets no Defend die."""
    return request.target.defending and exposure(request.target) != "defenseless"


def _attack_check(request: Request, attacker: Person) -> AttackCheck:
    """M9, M11, M12, M56: the check against a target that does not Defend."""
    target = request.target
    can_be_critical = (
        to_hit(request) == "roll"
        and (target.minion or not request.attacker.minion)
        and not target.critical_immunity
    )
    return AttackCheck(
        "attack",
        attacker,
        ("to hit",),
        sum(bonus_terms(request).values()),
        _PASSIVE_DIE + sum(guard_terms(request).values()),
        NATURAL_20 - request.attack.improved_critical if can_be_critical else None,
        can_be_critical and exposure(target) == "defenseless",
        request.attack.multiattack and request.target_count == 1,
    )


def attack_stage(request: Request, attacker: Person, target: Person) -> Stage[State]:
    way = to_hit(request)
    if way == "hit" or way == "critical":
        return partial(_landed, request, target, guard=_PASSIVE_DIE, result=(way, 0))
    return partial(_attack, request, target, _attack_check(request, attacker))


def _attack(
    request: Request, target: Person, check: AttackCheck, state: State, emit: Emit
) -> Next[State]:
    landed, defense = partial(_landed, request, target, state, emit), check.dc - _PASSIVE_DIE

    def against_defend(die: Rolled) -> "Next[State]":
        return Ask(
            DefendDie("defend", target, ("to Defend",), defense),
            lambda guard: landed(guard, replace(check, dc=guard + defense).grade(die)),
        )

    if to_hit(request) == "routine":
        die = Rolled(ROUTINE_DIE)
        return (
            against_defend(die) if is_defended(request) else landed(_PASSIVE_DIE, check.grade(die))
        )
    if is_defended(request):
        return Ask(OpenDie(check.key, check.by, check.purpose, check.bonus, check), against_defend)
    return Ask(check, partial(landed, _PASSIVE_DIE))


def _landed(
    request: Request,
    target: Person,
    state: State,
    emit: Emit,
    guard: int,
    result: tuple[Swing, int],
) -> State:
    swing, extra_dc = result
    emit(Attacked(request, target, swing, extra_dc, guard))
    if swing == "miss":
        emit(Missed())
        return replace(state, over=True, moves=False)
    critical = swing == "critical"
    moves = critical if request.options.knockback_on == "critical" else state.moves  # M49
    return replace(state, critical=critical, extra_dc=extra_dc, moves=moves)
