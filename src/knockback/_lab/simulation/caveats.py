"""What a reader must know beside the headline: all that this fight has and its fighters ignore."""

from collections.abc import Iterator

from knockback._lab.simulation.experiment import LOOKING_ON, Experiment
from knockback._text.names import listed, printable

_MOST_NAMED = 30
_LONGEST_TRAIT = 60


def left_out_of(experiment: Experiment) -> dict[str, list[str]]:
    """By each fighter's name."""
    fight, found = experiment.fight, {}
    for who, sheet in fight.combatants.items():
        texts = (*(each.text for each in sheet.reminders), *sheet.other_traits)
        unused = dict.fromkeys((*fight.rules.unplayed(sheet), *map(printable, texts)))
        if unused and experiment.side_of[who] != LOOKING_ON:
            found[fight.name_of(who)] = [*unused]
    return found


def caveats_of(experiment: Experiment) -> Iterator[str]:
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, traits in left_out_of(experiment).items():
        alike.setdefault(tuple(traits), []).append(name)
    for unused, names in alike.items():
        yield f"Left out for {listed(names)}: {_some_of(unused)}."
    if experiment.fight.props:
        yield "Props are only obstacles here: nobody lifts, throws or attacks one."


def _some_of(traits: tuple[str, ...]) -> str:
    named = [
        each.rstrip(".") if len(each) <= _LONGEST_TRAIT else f"{each[:_LONGEST_TRAIT]}…"
        for each in traits[:_MOST_NAMED]
    ]
    more = [f"{len(traits) - _MOST_NAMED} more"] * (len(traits) > _MOST_NAMED)
    return "; ".join(named + more)
