"""The parts of a line to read aloud that every game says alike."""

from collections.abc import Sequence

from knockback._engine.events import Event, Fell, Moved, SetDown, Struck, every, first
from knockback._engine.people import Person, Phrase, Words, joined, series
from knockback._space.things import Terrain
from knockback._text.names import listed, printable
from knockback._text.units import Units, spoken_distance

_NAMED_AT_MOST = 3
_WORTH_SAYING_FT = 0.5


def missed(attacker: Person, target: Person) -> Phrase:
    return attacker, " misses ", target, "."


def flown(
    attacker: Person, target: Person, events: list[Event], units: Units, verb: str = "knocks"
) -> Phrase:
    """`A knocks B 30 ft through the window, off the roof and 120 ft down into the river`."""
    moved, struck, fell = first(Moved, events), every(Struck, events), first(Fell, events)
    assert moved
    course, feet = moved.course, moved.travelled_ft
    passed = broken = [each.obstacle for each in struck if each.broke]
    if line := course.line:
        figure = first(SetDown, events)
        end = figure.at if figure else line.point(feet)
        passed = [each for each in broken if each.is_passed(line.origin, end)]
    through = _few([each.label for each in passed])
    legs: list[Phrase] = [("through ", *through)] if through else []
    legs += [("into ", each.obstacle.label) for each in struck if not each.broke]
    start, spot = course.start, course.spot(feet)
    if course.direction != "away":
        legs[:1] = [joined([(course.direction,), *legs[:1]])]
    elif spot.over_a_drop and not start.over_a_drop:
        legs.append((f"off {printable(start.terrain.name or 'the edge')}",))
    elif spot.terrain.kind == "water" != start.terrain.kind and not spot.over_a_drop:
        legs.append((_onto(spot.terrain).strip(),))
    if fell and course.direction == "down":
        feet, legs[-1] = fell.height_ft, (*legs[-1], _onto(fell.onto) or " into the ground")
    elif fell:
        way = "back down" if course.direction == "up" else "down"
        legs = [
            *(legs or [("back",)]),
            (f"{spoken_distance(fell.height_ft, units)} {way}{_onto(fell.onto)}",),
        ]
    route = joined([joined(legs[:-1], ", "), *legs[-1:]], " and ") or ("back",)
    distance = f" {spoken_distance(feet, units)} " if feet >= _WORTH_SAYING_FT else " "
    smashed = _few([each.label for each in broken if each not in passed])
    return (
        attacker,
        f" {verb} ",
        target,
        distance,
        *route,
        *((", smashing ", *smashed) * bool(smashed)),
    )


def falling(fell: Fell, units: Units) -> str:
    """`falls 120 ft into the river`."""
    return f"falls {spoken_distance(fell.height_ft, units)}{_onto(fell.onto)}"


def _onto(terrain: Terrain) -> str:
    if terrain.kind == "water":
        return f" into {printable(terrain.name or 'the water')}"
    return f" to {printable(terrain.name)}" if terrain.name else ""


def _few(labels: list[Words]) -> Phrase:
    distinct = list(dict.fromkeys(labels))
    if len(distinct) > _NAMED_AT_MOST:
        distinct[_NAMED_AT_MOST - 1 :] = ["much else"]
    return series(distinct)


def with_results(action: Phrase, results: Sequence[str]) -> Phrase:
    return *action, f": {listed(results)}." if results else "."
