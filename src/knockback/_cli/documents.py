"""`--format` and `--output`, for a command whose answer can be written in several ways."""

from collections.abc import Collection
from pathlib import Path

import click

from knockback._cli.flags import Flag, output_flag
from knockback._cli.output import say, write_file
from knockback._cli.values import PATH

_SUFFIXES = {".csv": "csv", ".md": "markdown", ".svg": "svg", ".html": "html", ".htm": "html"}


def document_flags(kinds: Collection[str]) -> list[Flag]:
    """The first of `kinds` is the usual one."""
    return [
        output_flag(
            ["--format", "kind"],
            type=click.Choice(list(kinds), case_sensitive=False),
            help=f"By default, what the output's name ends in, or {next(iter(kinds))}.",
        ),
        output_flag(["--output", "-o"], type=PATH, help="A file."),
    ]


def kind_wanted(kinds: Collection[str], kind: str | None, output: Path | None) -> str:
    by_name = _SUFFIXES.get(output.suffix.lower()) if output else None
    return kind or (by_name if by_name and by_name in kinds else next(iter(kinds)))


def deliver(text: str | bytes, output: Path | None) -> None:
    if output:
        data = text.encode() if isinstance(text, str) else text
        write_file(output, lambda draft: draft.write_bytes(data), force=True)
        say(f"Wrote {output}.")
    else:
        click.echo(text, nl=False)
