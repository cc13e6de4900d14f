"""Flags derived from the described fields.

One rule names them. A character's trait takes its role as a prefix (`--target-strength`), with
a short alias where only one role could be meant (`--toughness`). The attack, the choices and
the options take none.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from msgspec import Struct

from knockback._cli.values import Typed
from knockback._errors import KnockbackError
from knockback._schema.fields import Field, fields_of
from knockback._schema.typed import read_value

_METAVARS = {
    "integer": "N",
    "number": "N",
    "dice": "DICE",
    "choices": "A,B",
    "text": "TEXT",
    "spelled": "TEXT",
}
# A bare --strength is the attacker's, and knockback is both a choice and an option.
_ALIASES = {"attacker.strength": "strength"}
_RENAMED = {"options.knockback": "knockback-rule"}
_ROLES = ("attacker", "target")


class Flag(click.Option):
    """An option that is listed under a heading, and may stand for a field of a request."""

    def __init__(
        self, *args: Any, heading: str, path: str = "", field: Field | None = None, **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self.heading, self.path, self.field = heading, path, field

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        """Only the shortest spelling, since the heading gives the rule for the other."""
        name = self.opts[0]
        if self.secondary_opts:
            name = f"--[no-]{name[2:]}"
        elif not self.is_flag:
            name += f" {self.make_metavar(ctx)}"
        return name, self.help or ""


dice_flag = partial(Flag, heading="Dice")
output_flag = partial(Flag, heading="Output")
in_the_way_flag = partial(Flag, heading="In the way", multiple=True)


class SectionedCommand(click.Command):
    """A command with so many flags that its help sorts them under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                heading = param.heading if isinstance(param, Flag) else "Options"
                sections.setdefault(heading, []).append(record)
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KnockbackError as error:
            raise _blaming_flags(ctx, error) from None


def field_flags(part: str, struct: type[Struct], heading: str) -> Iterator[Flag]:
    """A flag for each field of `struct` that counts in that part of a request."""
    for field in fields_of(struct).values():
        if field.role in ("both", part):
            yield _flag(f"{part}.{field.name}", field, heading)


def _flag(path: str, field: Field, heading: str) -> Flag:
    part, word = path.partition(".")[0], field.name.replace("_", "-")
    names = [f"{part}-{word}" if part in _ROLES else _RENAMED.get(path, word)]
    if field.role == "target" or path in _ALIASES:
        names.insert(0, _ALIASES.get(path, word))
    if field.role == "target" and word.endswith("-ft"):
        names.insert(0, word.removesuffix("-ft"))
    settings: dict[str, Any] = {"field": field, "help": field.help, "default": None}
    if field.label.lower().replace(" ", "-") != word:
        settings["help"] = f"{field.label}. {field.help}"
    if field.kind == "flag":
        declared = [f"--{name}/--no-{name}" for name in names]
    else:
        declared = [f"--{name}" for name in names]
        metavar = _METAVARS.get(field.kind, "|".join(field.choices))
        settings["type"] = Typed(metavar, partial(read_value, field))
        if field.kind == "choices":
            settings["help"] += f" Of: {', '.join(field.choices)}."
        if field.spelling:
            settings["help"] += f" {field.spelling.hint}"
    return Flag([*declared, path.replace(".", "_")], heading=heading, path=path, **settings)


def given(ctx: click.Context, part: str) -> dict[str, Any]:
    """The fields of one part of a request that were set by flags."""
    return {
        flag.path.removeprefix(f"{part}."): ctx.params[flag.name]
        for flag in _path_flags(ctx)
        if flag.name
        and flag.path.startswith(f"{part}.")
        and ctx.get_parameter_source(flag.name) is ParameterSource.COMMANDLINE
    }


def _blaming_flags(ctx: click.Context, error: KnockbackError) -> KnockbackError:
    """An error about a request's field, reworded in terms of the flag that set it."""
    field = error.field or ""
    for flag in _path_flags(ctx):
        if field == flag.path or field.startswith((f"{flag.path}.", f"{flag.path}[")):
            name, text = flag.opts[0], error.message
            if index := re.match(r"obstacles\[(\d+)\]\.?", field):
                name = name if int(index[1]) < len(ctx.params["walls"]) else "--bystander"
                text = text.replace(index[0], "").replace(f" in {index[0][:-1]}", "")
            exact = field == flag.path and text.startswith(field)
            message = text.replace(field, name, 1) if exact else f"{name}: {text}"
            return type(error)(message, error.field)
    return error


def _path_flags(ctx: click.Context) -> Iterator[Flag]:
    return (param for param in ctx.command.params if isinstance(param, Flag) and param.path)
