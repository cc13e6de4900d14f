"""V5: any save or attribute check."""

from knockback._engine.events import Checked, Did, Emit, Event
from knockback._engine.fight_rules import Situation, Trial, actor
from knockback._engine.narration import Terms
from knockback._engine.procedures import Procedure, Stateless
from knockback._engine.questions import Ask, Check, Next
from knockback._games.victorious.request import Character
from knockback._games.victorious.saves import challenge_base, save_terms
from knockback._text.names import find

_ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class Tested(Event, frozen=True):
    check: Check
    bonus: Terms
    dc: Terms
    passed: bool


def _terms(sheet: Character, attribute: str) -> Terms:
    """The sheet keeps two modifiers. For the other four, the table types one."""
    if attribute == "constitution":
        return save_terms(sheet)
    if attribute == "dexterity":
        return {"Dexterity": sheet.dex_mod, "level": sheet.level}
    return {"level": sheet.level}


def traits(sheet: Character) -> dict[str, int]:
    return {name: sum(_terms(sheet, name).values()) for name in _ATTRIBUTES}


def check(now: Situation[Character], trial: Trial) -> Procedure[Stateless]:
    """A trial's `dc` is the Challenge Level. An opponent adds its level to that."""
    sheet, who = now.sheet, actor(now.sheet)
    attribute = _ATTRIBUTES[find(trial.trait, _ATTRIBUTES, "attribute")]
    primes = {"constitution": sheet.con_prime, "dexterity": sheet.dex_prime}
    is_prime = primes.get(attribute, False) if trial.prime is None else trial.prime
    bonus = _terms(sheet, attribute) | {"modifier": trial.modifier}
    level = (trial.dc or 0) + (now.target.level if now.target else 0)
    dc = {"base": challenge_base(is_prime), "Challenge Level": level}
    name = attribute.capitalize()
    question = Check("check", who, (name,), sum(bonus.values()), sum(dc.values()))
    foe = (" against ", actor(now.target)) if now.target else ()

    def stage(state: Stateless, emit: Emit) -> Next[Stateless]:
        def rolled(passed: bool) -> Stateless:
            emit(Tested(question, bonus, dc, passed))
            emit(Did((who, f" checks {name}", *foe, f": {'success' if passed else 'failure'}.")))
            emit(Checked(passed))
            return state

        return Ask(question, rolled)

    return Procedure(Stateless(), [stage])
