"""The form of an explanation. Each game's narrator adds its own sentences."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Authority, Need, Step
from knockback._engine.effects import openly
from knockback._engine.events import DieRolled, Event
from knockback._engine.people import Phrase, sentence, worded
from knockback._engine.questions import Check, Choice, D20Roll, Question, Rolled, Total
from knockback._engine.request import Sheet
from knockback._schema.fields import Field, fields_of
from knockback._text.units import Units, in_units, spoken_distance

Terms = dict[str, int]
"""The parts of a sum by name: a rule adds them up, and its explanation spells them out."""

MARKS: dict[Authority, str] = {
    "K": "the knockback rule",
    "B": "the base game",
    "R": "our reading",
    "X": "our extension",
}


class Rule(Struct, frozen=True):
    """A rule in our own words. `marks` lists where its parts come from, the main one first.

    In a game's rulebook, `text` is a template over the table's options.
    """

    title: str
    marks: tuple[Authority, ...]
    text: str
    options: tuple[str, ...] = ()  # those that bear on it, and that its text does not quote

    @property
    def sources(self) -> str:
        return " and ".join(MARKS[mark] for mark in self.marks)

    def under(self, options: Struct, noted: bool = True) -> "Rule":
        """With the table's own numbers, and a note of each that is not the source's."""
        fields = fields_of(type(options))
        values = {name: getattr(options, name) for name in fields}
        notes = (
            f" House rule: {difference_in_words(field, values[name])}."
            for name, field in fields.items()
            if noted
            and values[name] != field.default
            and (name in self.options or f"{{{name}}}" in self.text)
        )
        return replace(self, text=self.text.format_map(values) + "".join(notes))


def setting_in_words(option: Field, setting: object) -> str:
    if isinstance(setting, bool):
        return "on" if setting else "off"
    return "none" if setting is None else f"“{setting}”" if option.choices else str(setting)


def difference_in_words(option: Field, value: object) -> str:
    now, usual = (setting_in_words(option, each) for each in (value, option.default))
    return f"{option.label} is {now}, and {usual} in the source"


S = TypeVar("S", bound=Sheet)
_Wording = TypeVar("_Wording", bound=Callable[..., None])


def words(kind: type[Event]) -> Callable[[_Wording], _Wording]:
    """Mark the method of a narrator that words this kind of event."""

    def mark(method: _Wording) -> _Wording:
        vars(method)["words"] = kind
        return method

    return mark


class Narrator:
    """Words events as steps. It comes after the rules, and decides nothing."""

    rulebook: ClassVar[Mapping[str, Rule]]
    _wordings: ClassVar[dict[type[Event], Callable[[Any, Any], None]]] = {}

    def __init__(self, units: Units, for_players: bool = False) -> None:
        self.units: Units = units
        self.for_players = for_players
        self.steps: list[Step] = []
        self.dice: dict[str, Rolled] = {}

    def __init_subclass__(cls) -> None:
        methods = (method for base in reversed(cls.__mro__) for method in vars(base).values())
        cls._wordings = {method.words: method for method in methods if hasattr(method, "words")}

    def tell(self, event: Event) -> None:
        if word := self._wordings.get(type(event)):
            word(self, event)

    def headline(self, events: list[Event]) -> Phrase:
        """A finished hit, or a piece of harm, in one line with none of the characters' numbers."""
        raise NotImplementedError

    def as_seen(self, sheet: S) -> S:
        """A headline reads every sheet through this."""
        return openly(sheet) if self.for_players else sheet

    def explain(self, events: Iterable[Event]) -> list[Step]:
        for event in events:
            if isinstance(event, DieRolled):
                self.dice[event.question.key] = event.rolled
            else:
                self.tell(event)
        return self.steps

    def say(self, rule: str, text: str, mark: Authority | None = None) -> None:
        self.steps.append(Step(rule, sentence(text), mark or self.rulebook[rule].marks[0]))

    def say_once(self, rule: str, text: str) -> None:
        if all(step.text != sentence(text) for step in self.steps):
            self.say(rule, text)

    def say_by(self, options: Struct, option: str, rule: str, text: str) -> None:
        """A step that rests on one of the table's numbers, which may not be the source's."""
        field = fields_of(type(options))[option]
        if getattr(options, option) == field.default:
            self.say(rule, text)
        else:
            self.say(rule, f"{text} (House rule: the source has {field.default}.)", "X")

    def feet(self, feet: float) -> str:
        return spoken_distance(feet, self.units)

    def rate(self, feet: int) -> str:
        """A short distance that is multiplied, with digits enough for the product to agree."""
        return f"{in_units(feet, self.units):.3g} {self.units}"


def prompt_of(question: Question, about: Phrase = ()) -> Phrase:
    """Who rolls, for what, and against what."""
    if not isinstance(question, D20Roll | Total):
        return question.by, " ", *question.purpose, *about
    bonus = f"{question.bonus:+}" if isinstance(question, D20Roll) else ""
    dc = f" against DC {question.dc}" if isinstance(question, Check) else ""
    return question.by, " rolls ", *question.purpose, *about, f": {question.dice.text}{bonus}{dc}"


def need_of(question: Question, about: Phrase = ()) -> Need:
    key, part, prompt = question.key, question.by.part, worded(prompt_of(question, about))
    if isinstance(question, Choice):
        return Need(key, part, prompt, options=question.options)
    assert isinstance(question, D20Roll | Total)
    dice = question.dice
    bonus = question.bonus if isinstance(question, D20Roll) else None
    dc = question.dc if isinstance(question, Check) else None
    return Need(key, part, prompt, dice.text, bonus, dc, dice.low, dice.high, dice.constant)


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
