"""A fight's log entries as lines of text and as Markdown."""

from collections.abc import Iterable

from knockback._engine.answers import Step
from knockback._fight.log import Entry
from knockback._render.markdown import escaped, ruling_markdown


def rulings(entry: Entry) -> list[tuple[str, list[Step]]]:
    """A headline and its steps for each target of an attack, or for any other action."""
    blows = [(blow.headline, list(blow.steps)) for blow in entry.blows]
    return blows or [(entry.headline, list(entry.steps))]


def entry_markdown(entry: Entry) -> str:
    parts = [ruling_markdown(*ruling) for ruling in rulings(entry)]
    return "\n\n".join([*parts, *(f"*{escaped(warning)}*" for warning in entry.warnings)])


def log_markdown(name: str, entries: Iterable[Entry]) -> str:
    return "\n\n".join([f"# {escaped(name)}", *map(entry_markdown, entries)]) + "\n"
