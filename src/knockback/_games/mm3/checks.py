"""M1-M3 and M39: how a d20 is read."""

from knockback._engine.events import Event
from knockback._engine.narration import Terms
from knockback._engine.questions import Check, Rolled
from knockback._games.mm3.request import Bands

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


class GradedCheck(Check, frozen=True):
    """A Toughness or Acrobatics check. Subclasses keep only the degrees that matter to them."""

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
    """A plain check outside the chain of a hit. `what` and `result` are how it is told."""

    rule: str
    what: str
    check: Check
    bonus: Terms
    result: str
