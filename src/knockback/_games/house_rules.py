"""A table's options under a name, as a small file holds them."""

from typing import Any

from msgspec import Struct, json

from knockback._games.registry import GAMES
from knockback._schema.fields import fields_of
from knockback._text.names import printable


class HouseRules(Struct, frozen=True):
    """`options` holds only those that the file names, and it changes no others."""

    game: str
    name: str
    options: dict[str, Any]

    def to_toml(self) -> str:
        """Every option is written, so that the file gives the same rules to any fight."""
        lines = [
            f"{key} = {_toml(value)}" for key, value in (("game", self.game), ("name", self.name))
        ]
        for name, field in fields_of(GAMES[self.game].options).items():
            value = self.options.get(name, field.default)
            source = f" In the source: {_toml(field.default)}." * (value != field.default)
            lines += ["", f"# {field.help}{source}", f"{name} = {_toml(value)}"]
        return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    """A flat value is written as in JSON, but TOML has no null."""
    value = "none" if value is None else value
    return json.encode(printable(value) if isinstance(value, str) else value).decode()
