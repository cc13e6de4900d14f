"""M31, M35 and M38: Mutants & Masterminds in a fight."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.dice import D20
from knockback._engine.events import Became, Cost, Did, Emit
from knockback._engine.procedures import Procedure, Stateless, certain
from knockback._engine.questions import Ask, Next
from knockback._engine.turns import (
    Health,
    Manoeuvre,
    Stance,
    TurnRules,
    actor,
    bar_to_rising,
    is_prone,
    without,
)
from knockback._games.mm3.bracing import bar_to_defending, bar_to_starting
from knockback._games.mm3.checks import PassCheck, Tried
from knockback._games.mm3.damage import Damage, resist, victim_of
from knockback._games.mm3.landing import acrobatics_of
from knockback._games.mm3.request import Brace, Character, Options
from knockback._games.mm3.state import conclude, sheet_after, state_of
from knockback._text.units import counted

_SPRING_UP_DC = 20


def _done(sheet: Character, deed: str, cost: Cost, ends_turn: bool = False) -> Procedure[Any]:
    return certain(Did((actor(sheet), f" {deed}."), cost, ends_turn), Became(actor(sheet), sheet))


def _brace(brace: Brace, sheet: Character) -> Procedure[Any]:
    """M35."""
    deed = "braces" if brace == "plain" else f"braces, going {brace}"
    return _done(replace(sheet, brace=brace), deed, "move", ends_turn=True)


def _defend(sheet: Character) -> Procedure[Any]:
    return _done(replace(sheet, defending=True), "Defends", "standard")


def _stand(sheet: Character) -> Procedure[Any]:
    return _done(without(sheet, "prone"), "stands up", "free" if sheet.instant_up else "move")


def _spring_up(sheet: Character) -> Procedure[Any]:
    """M38: whoever fails is still prone, and has spent nothing."""
    who, (skill, bonus) = actor(sheet), acrobatics_of(sheet)
    check = PassCheck("stand", who, (f"{skill} to spring up",), bonus, _SPRING_UP_DC, "table")

    def spring(state: Stateless, emit: Emit) -> Next[Stateless]:
        def tried(passed: bool) -> Stateless:
            result = "a free action" if passed else "still prone, with no action spent"
            emit(Tried("M38", "Spring up", check, {skill: bonus}, result))
            emit(Did((who, " springs up." if passed else " fails to spring up."), "free"))
            emit(Became(who, without(sheet, "prone") if passed else sheet))
            return state

        return Ask(check, tried)

    return Procedure(Stateless(), [spring])


def _bar_to_standing(sheet: Character) -> str | None:
    out = "incapacitated" in sheet.conditions
    return "The incapacitated stay prone (M10)." if out else bar_to_rising(sheet)


def _bracing(label: str, brace: Brace) -> Manoeuvre[Character]:
    return Manoeuvre(
        label,
        partial(_brace, brace),
        partial(bar_to_starting, brace=brace),
        offered=lambda sheet: brace != "defenseless" or sheet.withstand_damage,
    )


_MANOEUVRES: dict[str, Manoeuvre[Character]] = {
    "stand": Manoeuvre("Stand up", _stand, _bar_to_standing, is_prone, everyday=True),
    "kip_up": Manoeuvre(
        "Spring up",
        _spring_up,
        _bar_to_standing,
        lambda sheet: is_prone(sheet) and sheet.acrobatics is not None and not sheet.instant_up,
    ),
    "brace": _bracing("Brace", "plain"),
    "brace_vulnerable": _bracing("Brace, vulnerable", "vulnerable"),
    "brace_defenseless": _bracing("Brace, defenseless", "defenseless"),
    "defend": Manoeuvre("Defend", _defend, bar_to_defending),
}


class Turns(TurnRules[Character, Options]):
    rule = "M38"
    initiative_die = D20
    manoeuvres = _MANOEUVRES

    def initiative(self, sheet: Character) -> tuple[int, ...]:
        bonus = sheet.agility if sheet.initiative is None else sheet.initiative
        return bonus, sheet.dodge, sheet.agility

    def is_out(self, sheet: Character) -> bool:
        return "incapacitated" in sheet.conditions

    def health(self, sheet: Character) -> Health | None:
        return Health(sheet.bruises, counted(sheet.bruises, "bruise")) if sheet.bruises else None

    def rested(self, sheet: Character) -> Character:
        return replace(self.at_turn_start(sheet), bruises=0, conditions=())

    def harm(self, sheet: Character, amount: int, key: str, options: Options) -> Procedure[Any]:
        """M31: resisted as an impact is, with no tumbling and no knockback."""
        victim = victim_of(actor(sheet), sheet, options.degree_bands)
        stage = partial(resist, victim, Damage("M31", key, ("the collision",), amount))
        return Procedure(state_of(sheet), [stage], partial(conclude, victim.who, sheet))

    def consistent(self, sheet: Character, before: Character, typed: bool) -> Character:
        return sheet_after(sheet, state_of(sheet))

    def stances(self, sheet: Character) -> list[Stance]:
        braced = "braced" if sheet.brace == "plain" else f"braced, {sheet.brace}"
        return [Stance(braced, "braced", {"brace": None})] * bool(sheet.brace) + [
            Stance("Defending", "Defending", {"defending": False})
        ] * sheet.defending

    def at_turn_start(self, sheet: Character) -> Character:
        return replace(sheet, brace=None, defending=False)

    def fading(self, sheet: Character) -> tuple[str, ...]:
        """M15."""
        return ("dazed",) * ("dazed" in sheet.conditions)

    def overspent(self, sheet: Character, spent: tuple[Cost, ...]) -> str | None:
        """M38."""
        actions = [cost for cost in spent if cost != "free"]
        for condition in ("dazed", "staggered"):
            if condition in sheet.conditions and len(actions) > 1:
                return f"is {condition}, and has one action a turn (M38)"
        if len(actions) > 2 or actions.count("standard") > 1:
            return "has a standard and a move action a turn, or two moves (M38)"
        return None

    def toughness_as_obstacle(self, sheet: Character) -> int:
        return sheet.toughness
