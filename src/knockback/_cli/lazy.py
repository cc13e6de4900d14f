"""A group that imports a command only when it is called, so that no ruling waits for the rest."""

from importlib import import_module
from typing import Any

import click

from knockback._text.names import quoted, suggestion


class SuggestingGroup(click.Group):
    """Suggests among `list_commands`, where click knows only the commands already made."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in (names := self.list_commands(ctx)) and not ctx.resilient_parsing:
            ctx.fail(f"No such command {quoted(args[0])}. {suggestion(args[0], names)}")
        return super().resolve_command(ctx, args)


class LazyGroup(SuggestingGroup):
    """`sections` maps a heading of the help to its commands, each with its module in this package.

    A module holds the command as `command`, or among its `COMMANDS`.
    """

    def __init__(self, *args: Any, sections: dict[str, dict[str, str]], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._sections = sections
        self._modules = {
            name: module for each in sections.values() for name, module in each.items()
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._load(cmd_name) if cmd_name in self._modules else None

    def _load(self, name: str) -> click.Command:
        module = import_module(f"knockback._cli.{self._modules[name]}")
        commands: tuple[click.Command, ...] = getattr(module, "COMMANDS", None) or (module.command,)
        return next(command for command in commands if command.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in self._sections.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name, self._load(name).get_short_help_str(66)) for name in names]
                )
