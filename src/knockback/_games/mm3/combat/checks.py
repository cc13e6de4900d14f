"""M1-M3 and M39: how a d20 is read."""

from collections.abc import Callable, Collection

from knockback._engine.events import Emit, Event
from knockback._engine.narration import Terms
from knockback._engine.questions import Ask, Check, Rolled, S
from knockback._games.mm3.conditions import Condition, counts_as
from knockback._games.mm3.request import Bands, Character

NATURAL_20 = 20
WORST_FAILURE = 4
_DEGREE = 5


def boosted(face: int) -> int:
    """M13, M39: a die of 10 or less gets 10 more."""
    return face + 10 if face <= 10 else face


def standing(rolled: Rolled) -> tuple[int, bool]:
    """M39: the number that stands after any hero point, and whether a die really shows it."""
    if rolled.reroll is None or boosted(rolled.reroll) <= rolled.face:
        return rolled.face, True
    return boosted(rolled.reroll), boosted(rolled.reroll) == rolled.reroll


def degrees_of(margin: int, bands: Bands) -> int:
    """M1, M2: degrees of success (1 and up) or of failure (-1 and down) for total - DC."""
    if margin >= 0:
        return 1 + margin // _DEGREE
    return margin // _DEGREE if bands == "table" else -1 - (-margin // _DEGREE)


def penalty_terms(conditions: Collection[Condition]) -> Terms:
    """M50: the worse alone, and never on a resistance check."""
    if counts_as(conditions, "disabled"):
        return {"disabled": -5}
    return {"impaired": -2} if counts_as(conditions, "impaired") else {}


def better_of(*ways: Terms) -> Terms:
    return max(ways, key=lambda terms: sum(terms.values()))


def acrobatics_terms(sheet: Character, conditions: Collection[Condition]) -> Terms:
    """M34: the untrained roll Agility."""
    skill = (
        {"Agility": sheet.agility} if sheet.acrobatics is None else {"Acrobatics": sheet.acrobatics}
    )
    return skill | penalty_terms(conditions)


def athletics_terms(sheet: Character) -> Terms:
    """M57: the untrained roll Strength."""
    rank = sheet.strength if sheet.athletics is None else sheet.athletics
    return {"Athletics": rank} | penalty_terms(sheet.conditions)


class GradedCheck(Check, frozen=True):
    """Any check but an attack. Subclasses keep only the degrees that matter to them."""

    bands: Bands

    def degrees(self, rolled: Rolled) -> int:
        """M3: a natural 20 is one degree better, and only then is failure capped."""
        number, natural = standing(rolled)
        degrees = degrees_of(number + self.bonus - self.dc, self.bands)
        if natural and number == NATURAL_20:
            degrees = 1 if degrees == -1 else degrees + 1
        return max(-WORST_FAILURE, degrees)

    def fails(self, rolled: Rolled) -> bool:
        return self.degrees(rolled) < 0


class PassCheck(GradedCheck, frozen=True):
    def grade(self, rolled: Rolled) -> bool:
        return self.degrees(rolled) > 0


class ResistanceCheck(GradedCheck, frozen=True):
    def grade(self, rolled: Rolled) -> int:
        """Degrees of failure: 0 for any success."""
        return max(0, -self.degrees(rolled))


class TumbleCheck(GradedCheck, frozen=True):
    rank: int

    def grade(self, rolled: Rolled) -> int:
        """M28: the rank that is left once each degree of success has taken 1 off."""
        return max(0, self.rank - max(0, self.degrees(rolled)))


class Tried(Event, frozen=True):
    """A check whose result needs no more than a few words.

    `what` and `result` are how it is told.
    """

    rule: str
    what: str
    check: Check
    bonus: Terms
    passed: bool
    result: str


def attempt(
    rule: str,
    what: str,
    check: Check,
    bonus: Terms,
    results: tuple[str, str],
    emit: Emit,
    then: Callable[[bool], S],
) -> Ask[S]:
    """Ask for a pass or a fail, and tell of it. `results` has the words for a pass first."""

    def tried(passed: bool) -> S:
        emit(Tried(rule, what, check, bonus, passed, results[not passed]))
        return then(passed)

    return Ask(check, tried)
