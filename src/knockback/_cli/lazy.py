"""A group that imports a command only when it is called, so that no ruling waits for the rest."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any

import click

from knockback._text.names import quoted, suggestion


class LazyGroup(click.Group):
    """`makers` has a function for each command, which makes it."""

    def __init__(
        self, name: str, makers: Mapping[str, Callable[[], click.Command]], **settings: Any
    ) -> None:
        super().__init__(name, **settings)
        self.makers = makers

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.makers)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.makers[cmd_name]() if cmd_name in self.makers else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Suggests among them all, where click knows only the commands already made."""
        if args[0] not in self.makers and not ctx.resilient_parsing:
            ctx.fail(f"No such command {quoted(args[0])}. {suggestion(args[0], self.makers)}")
        return super().resolve_command(ctx, args)


class SectionedGroup(LazyGroup):
    """`sections` maps a heading of the help to its commands, each with its module here."""

    def __init__(self, name: str, sections: dict[str, dict[str, str]], **settings: Any) -> None:
        modules = (pair for each in sections.values() for pair in each.items())
        super().__init__(name, {key: partial(_load, key, at) for key, at in modules}, **settings)
        self._sections = sections

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in self._sections.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name, self.makers[name]().get_short_help_str(66)) for name in names]
                )


def _load(name: str, module: str) -> click.Command:
    members = vars(import_module(f"knockback._cli.{module}")).values()
    return next(each for each in members if isinstance(each, click.Command) and each.name == name)
