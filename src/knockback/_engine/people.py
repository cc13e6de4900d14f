"""Who takes part in a ruling, and sentences that keep track of whom they name."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct

from knockback._text.names import printable

Part = Literal["attacker", "target", "gm"]


class Person(Struct, frozen=True, gc=False, cache_hash=True):
    """`id` is the combatant's, in a fight. `part` is who rolls for it in a single ruling."""

    part: Part
    name: str
    id: int | None = None

    def __str__(self) -> str:
        return self.name


GM = Person("gm", "the GM")


class Privy(Struct, frozen=True, gc=False):
    """Words that may be a secret. Players who may not know them are told `otherwise`.

    They may know them if the sheet of the `owner` is open to them; or, with a `condition`, if
    they can see that the owner has it. With no `otherwise`, the whole sentence goes untold.
    """

    words: str
    otherwise: str | None
    owner: int | None = None
    condition: str | None = None

    def __str__(self) -> str:
        return self.words


Words = str | Person | Privy
Phrase = tuple[Words, ...]
"""Words with the people left in place, so that each viewer can be given the names it may know."""


def person(part: Part, name: str | None, id: int | None) -> Person:
    return Person(part, printable(name) if name else f"the {part}", id)


def worded(phrase: Phrase, name_of: Callable[[Person], str] = str) -> str:
    text, after_name = "", False
    for part in phrase:
        words = name_of(part) if isinstance(part, Person) else str(part)
        if after_name and text[-1:].isdigit() and words[1:2].isdigit():
            words = f" flying{words}"  # never "knocks Goon 2 45 ft"
        text += sentence(words) if not text or text.endswith((". ", "! ")) else words
        after_name = isinstance(part, Person)
    return text


def sentence(text: str) -> str:
    """Capitalise our own opening word, and leave a name as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "a ", "something")) else text


def series(items: Sequence[Words]) -> Phrase:
    """`a, b and c`."""
    joints = ["", *[", "] * (len(items) - 2), " and "]
    return tuple(part for pair in zip(joints, items, strict=False) for part in pair if part)


def joined(phrases: Iterable[Phrase], joint: str = " ") -> Phrase:
    return tuple(part for phrase in phrases if phrase for part in (joint, *phrase))[1:]
