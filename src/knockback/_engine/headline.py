"""The parts of a line to read aloud that every game says alike."""

from collections.abc import Sequence

from knockback._engine.events import Event, Moved, SetDown, Struck, every, first
from knockback._engine.people import Person, Phrase, joined, series
from knockback._text.names import listed
from knockback._text.units import Units, spoken_distance

_NAMED_AT_MOST = 3
_WORTH_SAYING_FT = 0.5


def missed(attacker: Person, target: Person) -> Phrase:
    return attacker, " misses ", target, "."


def flown(attacker: Person, target: Person, events: list[Event], units: Units) -> Phrase:
    """`A knocks B 30 ft through the window and into the wall`."""
    moved, struck = first(Moved, events), every(Struck, events)
    assert moved
    broken = [each.obstacle for each in struck if each.broke]
    passed = broken
    if line := moved.line:
        figure = first(SetDown, events)
        end = figure.at if figure else line.point(moved.travelled_ft)
        passed = [each for each in broken if each.is_passed(line.origin, end)]
    through = _few([each.label for each in passed])
    smashed = _few([each.label for each in broken if each not in passed])
    legs = [("through ", *through)] if through else []
    legs += [("into ", each.obstacle.label) for each in struck if not each.broke]
    route = joined(legs, " and ") or ("back",)
    feet = moved.travelled_ft
    distance = f" {spoken_distance(feet, units)} " if feet >= _WORTH_SAYING_FT else " "
    return (
        attacker,
        " knocks ",
        target,
        distance,
        *route,
        *((", smashing ", *smashed) * bool(smashed)),
    )


def _few(labels: list[str | Person]) -> Phrase:
    distinct = list(dict.fromkeys(labels))
    if len(distinct) > _NAMED_AT_MOST:
        distinct[_NAMED_AT_MOST - 1 :] = ["much else"]
    return series(distinct)


def with_results(action: Phrase, results: Sequence[str]) -> Phrase:
    return *action, f": {listed(results)}."
