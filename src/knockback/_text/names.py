"""Names that people type: showing them safely, and finding what they meant."""

import reprlib
import unicodedata
from collections.abc import Iterable, Sequence

from knockback._errors import KnockbackError, NotFoundError

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_LISTED_AT_MOST = 14


def printable(text: str) -> str:
    """One line with no control characters, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(map(_defused, text))


def _defused(character: str) -> str:
    if character.isspace():
        return " "
    if character in _DIRECTION_CONTROLS or unicodedata.category(character) in ("Cc", "Cs"):
        return "\N{REPLACEMENT CHARACTER}"
    return character


def quoted(value: object) -> str:
    """A user's value, short and safe enough to stand in an error message."""
    if isinstance(value, str):
        return f'"{printable(value if len(value) <= 40 else value[:37] + "...")}"'
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    return printable(reprlib.repr(value))


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def some_of(names: Sequence[str], most: int = 3) -> str:
    """`"A", "B", "C" and 4 more`."""
    shown = [*map(quoted, names[:most])]
    return listed([*shown, f"{len(names) - most:,} more"] if names[most:] else shown)


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the nearest right one."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    if not names:
        return "There are none yet."
    typed = str(word)[:100].casefold()
    begun = [name for name in names if typed and name.startswith(typed)]
    cutoff = 0.6 if len(names) <= _LISTED_AT_MOST else 0
    if nearest := begun or get_close_matches(typed, names, n=1, cutoff=cutoff):
        return f"Did you mean {quoted(names[nearest[0]])}?"
    return f"Use {listed(map(quoted, names.values()), 'or')}."


def folded(name: str) -> str:
    """A name as it is compared: letter case and the way accents were typed do not count."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def find(typed: str, names: Sequence[str], kind: str, by_word: bool = False) -> int:
    """The index of the name that `typed` is, or clearly begins, in any letter case.

    Failing that, `by_word` lets it begin a later word: "Belle" is Wrecking Belle.
    """
    wanted, keys = folded(typed), [folded(name) for name in names]
    if wanted in keys:
        return keys.index(wanted)
    begun = [index for index, key in enumerate(keys) if wanted and key.startswith(wanted)]
    if by_word and wanted and not begun:
        begun = [index for index, key in enumerate(keys) if f" {wanted}" in key]
    if not begun:
        raise NotFoundError(f"No {kind} is called {quoted(typed)}. {suggestion(typed, names)}")
    if len(begun) > 1:
        rivals = listed((quoted(names[index]) for index in begun[:_LISTED_AT_MOST]), "or")
        raise KnockbackError(f"{quoted(typed)} could be {rivals}. Type more of the name.")
    return begun[0]
