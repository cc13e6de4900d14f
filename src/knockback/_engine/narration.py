"""The form of an explanation. Each game's story adds its own sentences."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from knockback._engine.answers import Mark, Need, Step
from knockback._engine.questions import Check, D20Roll, Question, Total
from knockback._engine.rolls import Rolls
from knockback._text.names import printable
from knockback._text.units import Units, in_units, spoken_distance

Terms = dict[str, int]
"""The parts of a sum by name: a rule adds them up, and its explanation spells them out."""

MARKS: dict[Mark, str] = {
    "K": "the knockback rule",
    "B": "the base game",
    "R": "our reading",
    "X": "our extension",
}


class Rule(Struct, frozen=True):
    """A rule in our own words. `marks` lists where its parts come from, the main one first."""

    title: str
    marks: tuple[Mark, ...]
    text: str

    @property
    def sources(self) -> str:
        return " and ".join(MARKS[mark] for mark in self.marks)


class Narrator:
    """Collects the steps of one ruling. The rules decide; a narrator only words it."""

    rulebook: ClassVar[Mapping[str, Rule]]

    def __init__(
        self, attacker: str | None, target: str | None, rolls: Rolls, units: Units
    ) -> None:
        self.attacker = printable(attacker) if attacker else "the attacker"
        self.target = printable(target) if target else "the target"
        self.rolls = rolls
        self.units: Units = units
        self.steps: list[Step] = []

    def say(self, rule: str, text: str, mark: Mark | None = None) -> None:
        text = sentence(text) if text[0].islower() else text
        self.steps.append(Step(rule, text, mark or self.rulebook[rule].marks[0]))

    def feet(self, feet: float) -> str:
        return spoken_distance(feet, self.units)

    def rate(self, feet: int) -> str:
        """A short distance that is multiplied, with digits enough for the product to agree."""
        return f"{in_units(feet, self.units):.3g} {self.units}"

    def need(self, question: Question) -> Need:
        """A question as a prompt that says who rolls, for what, and against what."""
        key, who = question.key, question.who
        name = {"attacker": self.attacker, "target": self.target, "gm": "the GM"}[who]
        if not isinstance(question, D20Roll | Total):
            return Need(key, who, sentence(f"{name} {question.purpose}"))
        dice = question.dice
        bonus = question.bonus if isinstance(question, D20Roll) else None
        dc = question.dc if isinstance(question, Check) else None
        prompt = sentence(f"{name} rolls {question.purpose}: {dice.text}")
        prompt += ("" if bonus is None else f"{bonus:+}") + (
            "" if dc is None else f" against DC {dc}"
        )
        return Need(key, who, prompt, dice.text, bonus, dc, dice.low, dice.high)


class Silence:
    """Stands in for a narrator when nobody will read the explanation, as in odds."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        setattr(self, name, _ignore)
        return _ignore


def _ignore(*_: object) -> None:
    pass


def sentence(text: str) -> str:
    """Capitalise our own opening word, and leave a name as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "a ")) else text


def spelled(terms: Terms) -> str:
    """`7 Strength + 3 attack - 4 traded`, leaving out the parts that are 0."""
    return _wordings(*terms.items())[0]


def added(terms: Terms) -> str:
    """`10 + 8 Parry = 18`, or the one part if there is nothing to add up."""
    return _wordings(*terms.items())[1]


@lru_cache(maxsize=4096)
def _wordings(*terms: tuple[str, int]) -> tuple[str, str]:
    # The same few sums recur all evening, and wording them costs more than ruling on them.
    parts = [
        f"{'-' if value < 0 else '+'} {abs(value)} {label}".rstrip()
        for label, value in terms
        if value
    ]
    text = " ".join(parts) or "+ 0"
    text = text[0].strip("+") + text[2:]
    return text, f"{text} = {sum(value for _, value in terms)}" if len(parts) > 1 else text
