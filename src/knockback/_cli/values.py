"""The values of flags: fields, walls, rolls and points, as people type them."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._schema.fields import fields_of
from knockback._schema.typed import plain_key, read_integer, read_value, read_values
from knockback._space.things import Obstacle
from knockback._text.names import quoted
from knockback._text.units import read_length


class Typed(click.ParamType[Any]):
    """A flag's value, read by one of our own functions."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name = name
        self.read = read

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return self.name if isinstance(param, click.Option) else None

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.read(_text(value)) if isinstance(value, str) else value
        except KnockbackError as error:
            flag = f"{param.opts[0]}: " if param else ""
            raise KnockbackError(flag + error.message) from None


def _text(argument: str) -> str:
    """Bytes that the shell could not decode arrive as surrogates, which no file can hold."""
    return argument.encode(errors="replace").decode()


def read_assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise KnockbackError(f"{quoted(text)} needs a name and a value, like toughness=9.")
    return name.strip(), value


def read_changes(struct: type[Struct], assignments: Iterable[str]) -> dict[str, Any]:
    """`toughness=9`, `mass=350lb` and the like, as changes to a Struct."""
    fields = fields_of(struct)
    changes: dict[str, Any] = {}
    for key, text in map(read_assignment, assignments):
        name = plain_key(key)
        try:
            if name in ("at", "from", "to"):
                changes[name] = None if text.lower() in ("", "none") else read_point(text)
            else:
                changes[name] = read_value(fields[name], text) if name in fields else text
        except KnockbackError as error:
            raise KnockbackError(f"{name}: {error}", name) from None
    return changes


def _roll(text: str) -> tuple[str, int]:
    name, face = read_assignment(text)
    return name.lower(), read_integer(face)


def _obstacle(text: str) -> dict[str, Any]:
    distance, *parts = (part.strip() for part in text.split(":"))
    obstacle: dict[str, Any] = {"at_ft": read_length(distance, "ft")}
    for part in parts:
        word = part.lower().replace("-", "_").replace(" ", "_")
        key, equals, value = part.partition("=")
        if equals:
            obstacle |= read_values(Obstacle, {key: value})
        elif word in ("gives_way", "creature"):
            obstacle[word] = True
        elif "material" in obstacle and "thickness_in" not in obstacle:
            obstacle["thickness_in"] = read_length(part, "in")
        elif "material" in obstacle or "toughness" in obstacle:
            raise KnockbackError(
                f"{quoted(part)} is one part too many. Write 20:stone, 20:stone:12in or 20:8."
            )
        elif part[:1].isalpha():
            obstacle["material"] = part
        else:
            obstacle["toughness"] = read_integer(part)
    return obstacle


_RIGHT_BEHIND_FT = 0.01  # a stretch that begins at 0 is the ground under the target


def _stretch(kind: str, text: str) -> dict[str, Any]:
    """`20:120` is ground from 20 ft on that lies 120 ft lower. A name may follow."""
    distance, *parts = (part.strip() for part in text.split(":", 2))
    if not parts and kind != "water":
        raise KnockbackError(f"{quoted(text)} needs a distance and a drop, like 20:120.")
    drop = parts[0] if parts else "0"
    height_ft = read_length(drop.removeprefix("-"), "ft") * (1 if drop.startswith("-") else -1)
    named = {"name": parts[1]} if parts[1:] else {}
    from_ft = read_length(distance, "ft") or _RIGHT_BEHIND_FT
    return {"from_ft": from_ft, "height_ft": height_ft, "kind": kind, **named}


def read_point(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.strip("()[] ").split(","))
    except ValueError:
        raise KnockbackError(
            f"{quoted(text)} is not a point. Write x,y in feet: 12.5,20."
        ) from None
    return x, y


PATH = click.Path(path_type=Path, readable=False)  # opened by us, for a message of our own
TEXT = Typed("TEXT", str)
INTEGER = Typed("N", read_integer)
ROLL = Typed("NAME=FACE", _roll)
OBSTACLE = Typed("FT[:WHAT]", _obstacle)
LEDGE = Typed("FT:DROP", partial(_stretch, "ground"))
WATER = Typed("FT[:DROP]", partial(_stretch, "water"))
LENGTH = Typed("FT", partial(read_length, unit="ft"))
POINT = Typed("X,Y", read_point)

name_argument = click.argument("name", type=TEXT)
who_argument = click.argument("who", type=TEXT)
changes_argument = click.argument("changes", type=TEXT, nargs=-1, metavar="[FIELD=VALUE]...")
