"""A fight's log entries as lines of text and as Markdown."""

from collections.abc import Iterable

from knockback._engine.answers import Step
from knockback._fight.log import Entry
from knockback._render.markdown import escaped, fits, in_messages, ruling_paragraphs, styled


def rulings(entry: Entry) -> list[tuple[str, list[Step]]]:
    """A headline and its steps for each target of an attack, or for any other action."""
    parts = zip(entry.headline.split("\n"), entry.blows, strict=False)
    return [(line, list(blow.steps)) for line, blow in parts] or [
        (entry.headline, list(entry.steps))
    ]


def entry_markdown(entry: Entry) -> str:
    """One action is one message: if its arithmetic does not fit, that is left to the log."""
    if fits(whole := "\n\n".join(_paragraphs(entry))):
        return whole
    headlines = (styled(headline, "**") for headline, _ in rulings(entry))
    return in_messages([*headlines, *_warnings(entry), "*The fight's log has the arithmetic.*"])


def log_markdown(name: str, entries: Iterable[Entry]) -> str:
    parts = (part for entry in entries for part in _paragraphs(entry))
    return in_messages([f"# {escaped(name)}", *parts]) + "\n"


def _paragraphs(entry: Entry) -> list[str]:
    return [*(ruling_paragraphs(*ruling) for ruling in rulings(entry)), *_warnings(entry)]


def _warnings(entry: Entry) -> list[str]:
    return [styled(warning, "*") for warning in entry.warnings]
