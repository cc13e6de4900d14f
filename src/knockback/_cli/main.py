"""The `knockback` command."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from knockback._cli.lazy import SectionedGroup
from knockback._cli.output import Failure, show_json, write_utf8
from knockback._errors import KnockbackError

_SECTIONS = {
    "At the table": {"hit": "hit", "serve": "serve", "fight": "fight", "rules": "rules"},
    "Before the game": {
        "odds": "odds",
        "sweep": "sweep",
        "duel": "simulate",
        "simulate": "simulate",
        "import": "importing",
        "roster": "roster",
        "backup": "backup",
    },
    "For programs": {"resolve": "resolve", "schema": "schema"},
}


class _Main(SectionedGroup):
    def main(self, *args: Any, **settings: Any) -> Any:
        try:
            return super().main(*args, **settings)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            reason = f"Cannot write the output: {error.strerror}. Free some space."
        # Python would otherwise try the rest of the output again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        with suppress(OSError):  # the errors may be bound for the same disk
            Failure(KnockbackError(f"{reason} Any change was saved.")).show()
        sys.exit(Failure.exit_code)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "sweep" or any(each.startswith(("--markdown", "--format")) for each in args):
            write_utf8()
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        wants_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            hint = f" Did you mean {error.possibilities[0]}?" if error.possibilities else ""
            refusal = KnockbackError(f"No such option {error.option_name}.{hint} See --help.")
        except KnockbackError as error:
            refusal = error
        if wants_json:
            show_json(refusal.to_dict())
        raise Failure(refusal)


@click.group(
    cls=_Main, sections=_SECTIONS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="knockback")
def main() -> None:
    """Knockback for Mutants & Masterminds 3e (mm3) and Victorious.

    \b
    Example:
      knockback hit mm3 --strength 7 --damage 3 --trade 4
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not crash a narrow code page
