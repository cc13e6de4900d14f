"""Dice and checks, as every chapter of the explanation tells them."""

from knockback._engine.narration import Narrator, Terms, added, words
from knockback._games.mm3.combat.checks import (
    NATURAL_20,
    WORST_FAILURE,
    Tried,
    degrees_of,
    standing,
)
from knockback._games.mm3.combat.contests import Totalled
from knockback._games.mm3.hit.declaring import Declared
from knockback._games.mm3.wording.rulebook import RULEBOOK


class CheckWording(Narrator):
    rulebook = RULEBOOK
    hit: Declared

    @words(Tried)
    def _tried(self, event: Tried) -> None:
        self._checked(
            event.rule, event.what, event.check.key, event.bonus, event.check.dc, event.result
        )

    @words(Totalled)
    def _totalled(self, event: Totalled) -> None:
        total = added({"rolled": self._die(event.key)} | event.bonus)
        self.say("M61", f"{event.who} checks {next(iter(event.bonus))}: {total}.")

    def _checked(
        self, rule: str, what: str, key: str, bonus: Terms, dc: object, result: str
    ) -> None:
        total = added({"rolled": self._die(key)} | bonus)
        self.say(rule, f"{what}: {total}, against DC {dc}: {result}.")
        self._natural_20(key)

    def _die(self, key: str) -> int:
        """The number that a roll counts as, explaining a hero point if one was spent."""
        number, _ = standing(self.dice[key])
        if self.dice[key].reroll is not None:
            self.say("M39", f"Hero point: {self._faces(key)} counts as {number}.")
        return number

    def _faces(self, key: str) -> str:
        rolled = self.dice[key]
        again = "" if rolled.reroll is None else f", rerolled as {rolled.reroll},"
        return f"a die of {rolled.face}{again}"

    def _natural(self, key: str) -> int | None:
        number, natural = standing(self.dice[key])
        return number if natural else None

    def _natural_20(self, key: str) -> None:
        if self._natural(key) == NATURAL_20:
            self.say("M3", "The natural 20 made that one degree better.")

    def _banded(self, key: str, margin_less_die: int, bands: str) -> None:
        """Say so where the book's table and its prose would grade this failure differently."""
        margin = standing(self.dice[key])[0] + margin_less_die
        if degrees_of(margin, "prose") != degrees_of(margin, "table") > -WORST_FAILURE:
            self.say("M2", f"Failing by exactly {-margin} is graded by the book's {bands}.", "R")
