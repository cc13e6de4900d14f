"""Writing to the terminal."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, TypeVar

import click
import msgspec

from knockback._engine.answers import Step
from knockback._errors import KnockbackError, OverrulableError
from knockback._render.ruling import step_lines
from knockback._render.terminal import wrapped

T = TypeVar("T")


class Failure(click.ClickException):
    """Bad input: a message on standard error, and exit status 2."""

    exit_code = 2

    def __init__(self, error: KnockbackError) -> None:
        hint = " Add --force to do it anyway." if isinstance(error, OverrulableError) else ""
        super().__init__(error.message + hint)

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo("\n".join(wrapped(self.message, "Error: ")), file, err=True)


def show(lines: Iterable[str], err: bool = False, **style: Any) -> None:
    plain = not style or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    for line in lines:
        click.echo(line if plain else click.style(line, **style), err=err)


def say(text: str, prefix: str = "", **style: Any) -> None:
    show(wrapped(text, prefix), **style)


def as_json(data: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data), indent=2)


def show_json(data: object) -> None:
    click.echo(as_json(data))


def show_ruling(headline: str, steps: list[Step]) -> None:
    say(headline, bold=True)
    if steps:
        show(["", *step_lines(steps)])


def can_prompt() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def with_consent(attempt: Callable[[bool], T], force: bool) -> T:
    """Try something that might overwrite; on a terminal, ask before it does."""
    try:
        return attempt(force)
    except OverrulableError as refusal:
        if not can_prompt():
            raise
        say(refusal.message)
        click.confirm("Go ahead?", abort=True)
        return attempt(True)


def write_file(path: Path, fill: Callable[[Path], T], force: bool) -> T:
    """`fill` is given an empty file, which takes the place of `path` whole, or not at all."""
    from knockback._store import drafts  # a ruling writes no file

    def write(replace: bool) -> T:
        try:
            with drafts.drafting(path, replace) as draft:
                return fill(draft)
        except drafts.TakenError:
            raise OverrulableError(f"{path} exists already, and would be replaced.") from None
        except OSError as error:
            raise KnockbackError(
                f"Cannot write {path}: {error.strerror}. Check the path and the disk."
            ) from None

    return with_consent(write, force)


def write_utf8() -> None:
    """CSV and Markdown are documents: redirected, they must not lose letters to a code page."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
