"""The steps of a ruling as lines of text."""

from collections.abc import Iterable

from knockback._engine.answers import Step
from knockback._engine.narration import MARKS
from knockback._render.terminal import WIDTH, width_of, wrapped


def authority(step: Step) -> str | None:
    """Who says so, where it is not one of the sources."""
    return MARKS[step.mark] if step.mark in ("R", "X") else None


def citation(step: Step) -> str:
    return ", ".join(filter(None, (step.rule, authority(step))))


def step_lines(steps: Iterable[Step]) -> list[str]:
    lines = []
    for step in steps:
        lines += wrapped(step.text, f"  {step.rule:<4}")
        if ours := authority(step):
            if width_of(f"{lines[-1]} [{ours}]") > WIDTH:
                lines.append(" " * 5)
            lines[-1] += f" [{ours}]"
    return lines
