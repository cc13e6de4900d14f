"""An actor's JSON, read with no trust in its shape.

Foundry stores whatever a form, a macro or an older version left: `0` for no link, a list for an
object, text for a number. So a part of the wrong shape counts as missing.
"""

from typing import Any, NamedTuple

from knockback._errors import KnockbackError
from knockback._schema.typed import read_integer
from knockback._text.names import printable, quoted

_SYSTEM_ID = "mutants-and-masterminds-3e"
_LONGEST_TEXT = 5_000


class Node(NamedTuple):
    """A place in the document, which may hold nothing."""

    value: object
    path: str = ""

    def at(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".removeprefix("."))

    @property
    def entries(self) -> list["Node"]:
        """What a list holds, or an object that is keyed by position."""
        match self.value:
            case dict(found):
                pairs = sorted(found.items(), key=lambda pair: str(pair[0]).zfill(9))
            case list(found):
                pairs = [*enumerate(found)]
            case _:
                pairs = []
        return [Node(value, f"{self.path}.{key}") for key, value in pairs if value]

    @property
    def text(self) -> str:
        return self.value[:_LONGEST_TEXT].strip() if isinstance(self.value, str) else ""

    @property
    def is_set(self) -> bool:
        return self.value in (True, "true")

    @property
    def number(self) -> int:
        """The sheet itself counts an empty number as 0."""
        if not self.value:
            return 0
        try:
            return read_integer(str(self.value))
        except ValueError:
            place = printable(self.path[:100])
            raise KnockbackError(f"{place} is {quoted(self.value)}, not a whole number.") from None


def actor_in(document: dict[str, Any]) -> Node:
    """The document, or an error that says what it is if not a character."""
    match document:
        case {"_stats": {"systemId": str(system)}} if system != _SYSTEM_ID:
            raise KnockbackError(
                f"This Foundry actor is for the {quoted(system)} system. Only {_SYSTEM_ID} is read."
            )
        case {"type": "vehicule" | "qg"}:
            raise KnockbackError(
                "This Foundry actor is a vehicle or a headquarters, not a character."
            )
        case {"type": "personnage"} | {"system": {"caracteristique": _}}:
            return Node(document)
    raise KnockbackError(f"This is not a character from Foundry's {_SYSTEM_ID} system.")
