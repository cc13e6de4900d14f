"""The parts of a line to read aloud that both games say alike."""

from collections.abc import Sequence

from knockback._engine.narration import Narrator, sentence
from knockback._text.names import listed

_NAMED_AT_MOST = 3
_WORTH_SAYING_FT = 0.5


def missed(story: Narrator) -> str:
    return sentence(f"{story.attacker} misses {story.target}.")


def flown(story: Narrator, feet: float, struck: Sequence[tuple[str, bool]]) -> str:
    """`A knocks B 30 ft through the window and into the wall`, from (label, broke) pairs."""
    through = list(dict.fromkeys(label for label, broke in struck if broke))
    if len(through) > _NAMED_AT_MOST:
        through[_NAMED_AT_MOST - 1 :] = ["much else"]
    route = [f" through {listed(through)}"] if through else []
    route += [f" into {label}" for label, broke in struck if not broke]
    distance = f" {story.feet(feet)}" if feet >= _WORTH_SAYING_FT else ""
    return f"{story.attacker} knocks {story.target}{distance}{' and'.join(route) or ' back'}"


def line(action: str, results: Sequence[str]) -> str:
    return sentence(f"{action}: {listed(results)}.")
