"""The actions other than an attack."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.effects import without
from knockback._engine.events import Became, Did, Emit, Granted
from knockback._engine.fight_rules import (
    Manoeuvre,
    Situation,
    actor,
    always,
    bar_to_rising,
    is_prone,
)
from knockback._engine.people import Privy
from knockback._engine.procedures import Procedure, Stateless, certain
from knockback._engine.questions import Next
from knockback._engine.shared_manoeuvres import PUT_DOWN, stand
from knockback._games.mm3.combat import contests, grabs, recovery
from knockback._games.mm3.combat.afflictions import to_shake_off
from knockback._games.mm3.combat.causes import of_cause
from knockback._games.mm3.combat.checks import PassCheck, acrobatics_terms, attempt
from knockback._games.mm3.combat.effort import bar_to_effort, strained
from knockback._games.mm3.combat.lifting import bar_to_lifting, heave
from knockback._games.mm3.combat.recovery import is_hurt, is_tired
from knockback._games.mm3.conditions import counts_as
from knockback._games.mm3.knockback.bracing import bar_to_defending, bar_to_starting
from knockback._games.mm3.request import Brace, Character

_SPRING_UP_DC = 20

_Now = Situation[Character]


def _done(sheet: Character, deed: str) -> Procedure[Any]:
    return certain(Did((actor(sheet), f" {deed}.")), Became(actor(sheet), sheet))


def _brace(brace: Brace, now: _Now) -> Procedure[Any]:
    """M35."""
    deed = "braces" if brace == "plain" else f"braces, going {brace}"
    return _done(replace(now.sheet, brace=brace), deed)


def _defend(now: _Now) -> Procedure[Any]:
    return _done(replace(now.sheet, defending=True), "Defends")


def _spring_up(now: _Now) -> Procedure[Any]:
    """M38: whoever fails is still prone, and has spent nothing."""
    sheet, who = now.sheet, actor(now.sheet)
    bonus = acrobatics_terms(sheet, sheet.conditions)
    purpose = (f"{next(iter(bonus))} to spring up",)
    check = PassCheck(
        "stand", who, purpose, sum(bonus.values()), _SPRING_UP_DC, now.options.degree_bands
    )

    def spring(state: Stateless, emit: Emit) -> Next[Stateless]:
        def then(passed: bool) -> Stateless:
            deed = " springs up." if passed else " fails to spring up."
            emit(Did((who, Privy(deed, None, sheet.id, "prone"))))
            emit(Became(who, without(sheet, "prone") if passed else sheet))
            return state

        results = "a free action", "still prone, with no action spent"
        return attempt("M38", "Spring up", check, bonus, results, emit, then)

    return Procedure(Stateless(), [spring])


def _bar_to_standing(sheet: Character) -> str | None:
    out = "incapacitated" in sheet.conditions
    return "The incapacitated stay prone (M10)." if out else bar_to_rising(sheet)


def _push_on(now: _Now) -> Procedure[Any]:
    """M62."""
    who = actor(now.sheet)
    deed = who, " makes an extra effort, for one more action."
    return certain(Did(deed), Became(who, strained(now.sheet, "action")), Granted())


def _recovering(
    label: str, make: Callable[[_Now], Procedure[Any]], offered: Callable[[Character], object]
) -> Manoeuvre[Character]:
    return Manoeuvre(
        label,
        make,
        always("standard"),
        recovery.bar_to_recovering,
        lambda sheet: bool(offered(sheet)) and not sheet.has_recovered,
        ends_turn=True,
    )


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
        stand,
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
    "grab": Manoeuvre("Grab", grabs.grab, always("standard"), target="foe", is_close=True),
    "escape": Manoeuvre(
        "Escape",
        grabs.escape,
        always("move"),
        offered=lambda sheet: bool(of_cause(sheet, "held")),
        everyday=True,
    ),
    "release": Manoeuvre(
        "Let go",
        grabs.release,
        always("free"),
        offered=lambda sheet: bool(of_cause(sheet, "holding")),
    ),
    "recover": _recovering(
        "Recover",
        recovery.recover,
        lambda sheet: is_hurt(sheet) or is_tired(sheet) or to_shake_off(sheet),
    ),
    "recover_fatigue": _recovering(
        "Recover from fatigue",
        recovery.recover_from_fatigue,
        lambda sheet: is_tired(sheet) and is_hurt(sheet),
    ),
    "recover_affliction": _recovering(
        "Recover: check against the Affliction",
        recovery.recover_from_affliction,
        lambda sheet: to_shake_off(sheet) and (is_hurt(sheet) or is_tired(sheet)),
    ),
    "rally": Manoeuvre(
        "Hero point: shake it off",
        recovery.rally,
        always("free"),
        recovery.bar_to_rallying,
        lambda sheet: not recovery.bar_to_rallying(sheet),
    ),
    "extra_effort": Manoeuvre(
        "Extra effort: one more action",
        _push_on,
        always("free"),
        bar_to_effort,
        lambda sheet: (
            not (sheet.minion or bar_to_effort(sheet) or counts_as(sheet.conditions, "stunned"))
        ),
        rare=True,
    ),
    "feint": Manoeuvre("Feint", contests.feint, always("standard"), target="foe", rare=True),
    "demoralize": Manoeuvre(
        "Demoralize", contests.demoralize, always("standard"), target="foe", rare=True
    ),
    "trip": Manoeuvre(
        "Trip", contests.trip, always("standard"), target="foe", is_close=True, rare=True
    ),
    "aid": Manoeuvre(
        "Aid an attack",
        partial(contests.aid, "aid_attack"),
        always("standard"),
        target="ally",
        rare=True,
    ),
    "aid_defense": Manoeuvre(
        "Aid a defense",
        partial(contests.aid, "aid_defense"),
        always("standard"),
        target="ally",
        rare=True,
    ),
    "lift": Manoeuvre("Lift", heave, always("move"), target="prop", bar_on=bar_to_lifting),
    "put_down": PUT_DOWN,
}
