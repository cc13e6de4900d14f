"""M35, M38, M57 and M58: the actions other than an attack."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.events import Became, Did, Emit
from knockback._engine.fight_rules import (
    Manoeuvre,
    Situation,
    actor,
    always,
    bar_to_rising,
    is_prone,
    without,
)
from knockback._engine.procedures import Procedure, Stateless, certain
from knockback._engine.questions import Next
from knockback._games.mm3.combat import grabs
from knockback._games.mm3.combat.checks import PassCheck, acrobatics_terms, attempt
from knockback._games.mm3.combat.lingering import partners, relieved
from knockback._games.mm3.conditions import in_force
from knockback._games.mm3.knockback.bracing import bar_to_defending, bar_to_starting
from knockback._games.mm3.request import Brace, Character

_SPRING_UP_DC = 20
_RECOVERY_DEFENSE = 2
_ENDED_BY_HERO_POINT = ("stunned", "dazed", "fatigued")

_Now = Situation[Character]


def _done(sheet: Character, deed: str) -> Procedure[Any]:
    return certain(Did((actor(sheet), f" {deed}.")), Became(actor(sheet), sheet))


def _brace(brace: Brace, now: _Now) -> Procedure[Any]:
    """M35."""
    deed = "braces" if brace == "plain" else f"braces, going {brace}"
    return _done(replace(now.sheet, brace=brace), deed)


def _defend(now: _Now) -> Procedure[Any]:
    return _done(replace(now.sheet, defending=True), "Defends")


def _stand(now: _Now) -> Procedure[Any]:
    return _done(without(now.sheet, "prone"), "stands up")


def _spring_up(now: _Now) -> Procedure[Any]:
    """M38: whoever fails is still prone, and has spent nothing."""
    sheet, who = now.sheet, actor(now.sheet)
    bonus = acrobatics_terms(sheet, in_force(sheet.conditions))
    purpose = (f"{next(iter(bonus))} to spring up",)
    check = PassCheck(
        "stand", who, purpose, sum(bonus.values()), _SPRING_UP_DC, now.options.degree_bands
    )

    def spring(state: Stateless, emit: Emit) -> Next[Stateless]:
        def then(passed: bool) -> Stateless:
            emit(Did((who, " springs up." if passed else " fails to spring up.")))
            emit(Became(who, without(sheet, "prone") if passed else sheet))
            return state

        results = "a free action", "still prone, with no action spent"
        return attempt("M38", "Spring up", check, bonus, results, emit, then)

    return Procedure(Stateless(), [spring])


def _recover(now: _Now) -> Procedure[Any]:
    """M58."""
    sheet = replace(now.sheet, has_recovered=True, defense_modifier=_RECOVERY_DEFENSE)
    if worst := next((each for each in ("staggered", "dazed") if each in sheet.conditions), None):
        sheet, result = relieved(sheet, worst), f", and is no longer {worst}"
    else:
        sheet, result = (
            replace(sheet, bruises=max(0, sheet.bruises - 1)),
            " from a bruise" * bool(sheet.bruises),
        )
    return _done(sheet, f"recovers{result}")


def _rally(now: _Now) -> Procedure[Any]:
    """M58: a hero point ends the worst of three conditions."""
    sheet = replace(now.sheet, hero_points=max(0, now.sheet.hero_points - 1))
    if (worst := _ended_by_hero_point(sheet)) is None:
        return _done(sheet, "spends a hero point")
    return _done(relieved(sheet, worst), f"spends a hero point, and is no longer {worst}")


def _ended_by_hero_point(sheet: Character) -> str | None:
    return next((each for each in _ENDED_BY_HERO_POINT if each in sheet.conditions), None)


def _bar_to_rallying(sheet: Character) -> str | None:
    if not sheet.hero_points:
        return "There is no hero point left to spend (M58)."
    return None if _ended_by_hero_point(sheet) else "It ends only stunned, dazed or fatigued (M58)."


def _bar_to_recovering(sheet: Character) -> str | None:
    return "Recovering is once in a fight (M58)." if sheet.has_recovered else None


def _is_hurt(sheet: Character) -> bool:
    return bool(sheet.bruises or {"dazed", "staggered"} & {*sheet.conditions})


def _bar_to_standing(sheet: Character) -> str | None:
    out = "incapacitated" in sheet.conditions
    return "The incapacitated stay prone (M10)." if out else bar_to_rising(sheet)


def _bracing(label: str, brace: Brace) -> Manoeuvre[Character]:
    return Manoeuvre(
        label,
        partial(_brace, brace),
        always("move"),
        partial(bar_to_starting, brace=brace),
        offered=lambda sheet: brace != "defenseless" or sheet.withstand_damage,
        ends_turn=True,
    )


MANOEUVRES: dict[str, Manoeuvre[Character]] = {
    "stand": Manoeuvre(
        "Stand up",
        _stand,
        lambda sheet: "free" if sheet.instant_up else "move",
        _bar_to_standing,
        is_prone,
        everyday=True,
    ),
    "kip_up": Manoeuvre(
        "Spring up",
        _spring_up,
        always("free"),
        _bar_to_standing,
        lambda sheet: is_prone(sheet) and sheet.acrobatics is not None and not sheet.instant_up,
    ),
    "brace": _bracing("Brace", "plain"),
    "brace_vulnerable": _bracing("Brace, vulnerable", "vulnerable"),
    "brace_defenseless": _bracing("Brace, defenseless", "defenseless"),
    "defend": Manoeuvre("Defend", _defend, always("standard"), bar_to_defending),
    "grab": Manoeuvre("Grab", grabs.grab, always("standard"), needs_target=True),
    "escape": Manoeuvre(
        "Escape",
        grabs.escape,
        always("move"),
        offered=lambda sheet: bool(partners(sheet, "held")),
        everyday=True,
    ),
    "release": Manoeuvre(
        "Let go",
        grabs.release,
        always("free"),
        offered=lambda sheet: bool(partners(sheet, "holding")),
    ),
    "recover": Manoeuvre(
        "Recover",
        _recover,
        always("standard"),
        _bar_to_recovering,
        lambda sheet: _is_hurt(sheet) and not sheet.has_recovered,
        ends_turn=True,
    ),
    "rally": Manoeuvre(
        "Hero point: shake it off",
        _rally,
        always("free"),
        _bar_to_rallying,
        lambda sheet: not _bar_to_rallying(sheet),
    ),
}
