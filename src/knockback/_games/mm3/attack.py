"""M8-M13: the attack check."""

from typing import Literal

from msgspec.structs import replace

from knockback._engine.events import Emit, Event, Missed
from knockback._engine.narration import Terms
from knockback._engine.people import Person
from knockback._engine.questions import Ask, Check, D20Roll, Next, Rolled
from knockback._errors import KnockbackError
from knockback._games.mm3.checks import NATURAL_20, boosted, standing
from knockback._games.mm3.request import Character, Request, ToHit
from knockback._games.mm3.state import State, exposure, is_prone
from knockback._games.mm3.tables import half

Swing = Literal["miss", "hit", "critical"]

ROUTINE_DIE = 10
_PASSIVE_DIE = 10


class Attacked(Event, frozen=True):
    """`guard` is the 10 of the DC, or the Defend die in its place."""

    swing: Swing
    guard: int = _PASSIVE_DIE


class AttackCheck(Check, frozen=True):
    """M11. `threat` is the lowest die that is critical; None where none is."""

    threat: int | None
    any_hit_is_critical: bool

    def grade(self, rolled: Rolled) -> Swing:
        number, natural = standing(rolled)
        meets_dc = number + self.bonus >= self.dc
        if (natural and number == 1) or not (meets_dc or (natural and number == NATURAL_20)):
            return "miss"
        threatens = natural and self.threat is not None and number >= self.threat
        return "critical" if self.any_hit_is_critical or (meets_dc and threatens) else "hit"

    def fails(self, rolled: Rolled) -> bool:
        return self.grade(rolled) == "miss"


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
    return request.choices.to_hit or ("hit" if request.attack.bonus is None else "roll")


def may_be_routine(attacker: Character, target: Character) -> bool:
    """M12."""
    return exposure(target) == "defenseless" or (target.minion and not attacker.minion)


def check_to_hit(request: Request) -> None:
    way = to_hit(request)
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


def bonus_terms(request: Request) -> Terms:
    """M8, M9: all that is added to the attacker's die."""
    ranged = request.attack.ranged
    return {
        "bonus": request.attack.bonus or 0,
        "modifier": request.choices.attack_modifier,
        "aimed": -request.options.aim_penalty * request.choices.aimed,
        "prone target": (-5 if ranged else 5) * is_prone(request.target),
        "while prone": 0 if ranged else -5 * is_prone(request.attacker),
    }


def defense_terms(request: Request) -> Terms:
    """M9, M10: the target's Parry or Dodge, less what being exposed costs it."""
    target = request.target
    name, rank = ("Dodge", target.dodge) if request.attack.ranged else ("Parry", target.parry)
    exposed = exposure(target)
    if not exposed or rank <= 0:
        return {name: rank}
    return {name: rank, exposed: (half(rank) if exposed == "vulnerable" else 0) - rank}


def is_defended(request: Request) -> bool:
    """M13: a defenseless target gets no Defend die."""
    return request.target.defending and exposure(request.target) != "defenseless"


def attack_check(request: Request, attacker: Person) -> AttackCheck:
    """M9, M11, M12: the check against a target that does not Defend."""
    target = request.target
    can_be_critical = to_hit(request) == "roll" and (target.minion or not request.attacker.minion)
    return AttackCheck(
        "attack",
        attacker,
        ("to hit",),
        sum(bonus_terms(request).values()),
        _PASSIVE_DIE + sum(defense_terms(request).values()),
        NATURAL_20 - request.attack.improved_critical if can_be_critical else None,
        can_be_critical and exposure(target) == "defenseless",
    )


def attack(
    request: Request, attacker: Person, target: Person, state: State, emit: Emit
) -> Next[State]:
    way = to_hit(request)

    def landed(swing: Swing, guard: int = _PASSIVE_DIE) -> State:
        emit(Attacked(swing, guard))
        if swing == "miss":
            emit(Missed())
        return replace(state, over=swing == "miss", critical=swing == "critical")

    if way == "hit" or way == "critical":
        return landed(way)
    check = attack_check(request, attacker)
    defense = check.dc - _PASSIVE_DIE

    def against_defend(die: Rolled) -> Next[State]:
        return Ask(
            DefendDie("defend", target, ("to Defend",), defense),
            lambda guard: landed(replace(check, dc=guard + defense).grade(die), guard),
        )

    if way == "routine":
        die = Rolled(ROUTINE_DIE)
        return against_defend(die) if is_defended(request) else landed(check.grade(die))
    if is_defended(request):
        return Ask(OpenDie(check.key, check.by, check.purpose, check.bonus, check), against_defend)
    return Ask(check, landed)
