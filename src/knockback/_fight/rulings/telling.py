"""A log entry for blows that have been ruled: the GM's words, and the players'."""

from itertools import chain
from math import inf

from msgspec.structs import replace

from knockback._engine.events import Chose, Fell, Missed, Moved, Struck, every, first
from knockback._engine.narration import Narrator
from knockback._engine.people import Phrase, joined, sentence, worded
from knockback._fight.log import Blow, Entry, LoggedChoice, LoggedFall, LoggedImpact, story_entry
from knockback._fight.rulings.blows import RuledBlow
from knockback._fight.rulings.staging import mark_names
from knockback._fight.state import FightState
from knockback._space.line import Line
from knockback._space.sweep import body_radius
from knockback._text.names import listed

_NAMED_AT_MOST = 3


def entry_of(before: FightState, blows: list[RuledBlow], opening: Phrase = ()) -> Entry:
    """`opening` begins the first line. Several props have one line between them, the last."""
    props = [blow for blow in blows if blow.who not in before.combatants]
    props = props if len({blow.who for blow in props}) > 1 else []
    others = [blow for blow in blows if not props or blow.who in before.combatants]

    def lines(for_players: bool) -> list[list[Phrase]]:
        narrator = before.system.narrator(before.settings.units, for_players)
        knock_ons = [line for blow in props for line in _sentences(narrator, blow)[1:]]
        scenery = [[_scattered(before, props), *knock_ons]] if props else []
        told = [_sentences(narrator, blow) for blow in others] + scenery
        return [[opening, *told[0]], *told[1:]] if opening else told

    return replace(
        story_entry(before, for_players=chain.from_iterable(lines(for_players=True))),
        headline="\n".join(worded(joined(line)) for line in lines(for_players=False)),
        blows=tuple(map(_logged, others + props)),
    )


def _sentences(narrator: Narrator, blow: RuledBlow) -> list[Phrase]:
    told = (ruling for index, ruling in enumerate(blow.rulings) if index not in blow.untold)
    return list(map(narrator.headline, told))


def _scattered(before: FightState, blows: list[RuledBlow]) -> Phrase:
    """`The car and the crate are sent flying; the bench is destroyed.`"""
    fates: dict[str, list[str]] = {}
    for blow in blows:
        sheet, was = blow.fight.combatants[blow.who], before.props.get(blow.who)
        assert sheet.as_prop
        is_worse = sheet.as_prop.state != (was.state if was else "whole")
        fate = [sheet.as_prop.state] * is_worse + ["sent flying"] * (sheet.at != blow.start)
        is_dented = sheet.as_prop.dents > (was.dents if was else 0)
        words = listed(fate) or ("dented" if is_dented else "unmoved")
        fates.setdefault(words, []).append(sheet.name or "")
    return (sentence("; ".join(f"{_some(names)} {fate}" for fate, names in fates.items())) + ".",)


def _some(names: list[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} is"
    can_be_named = len({*names}) == len(names) <= _NAMED_AT_MOST
    return f"{listed(names)} are" if can_be_named else f"{len(names)} things are"


def _logged(played: RuledBlow) -> Blow:
    events = [event for ruling in played.rulings for event in ruling]
    steps = played.fight.system.narrator(played.fight.settings.units).explain(events)
    sheet, moved = played.fight.combatants[played.who], first(Moved, events)
    fell = next((each for each in every(Fell, events) if each.who.id == played.who), None)
    line, travelled_ft = (moved.course.line, moved.travelled_ft) if moved else (None, 0)
    spot = moved.course.spot(travelled_ft) if moved and travelled_ft else None
    choices = [
        LoggedChoice(each.question.key, each.value, each.question.options)
        for each in every(Chose, events)
    ]
    return Blow(
        target=played.who,
        steps=tuple(steps),
        hit=first(Missed, events) is None,
        travelled_ft=travelled_ft,
        start=played.start,
        end=sheet.at,
        crashes=tuple(logged_impact(each, line, sheet.size_ft) for each in every(Struck, events)),
        choices=tuple(choices),
        direction=moved.course.direction if moved else "away",
        fall=LoggedFall(fell.height_ft, fell.onto.kind == "water") if fell else None,
        splash=fell.onto.kind == "water"
        if fell
        else bool(spot and spot.terrain.kind == "water" and not sheet.altitude_ft),
    )


def logged_impact(struck: Struck, line: Line | None, size_ft: float) -> LoggedImpact:
    """Its `things` take in every piece of wall that goes with it, so that a mark marks them all."""
    obstacle, thing = struck.obstacle, struck.obstacle.thing
    return LoggedImpact(
        obstacle.at_ft,
        line.point(obstacle.at_ft + body_radius(size_ft)) if line else None,
        str(obstacle.label),
        struck.broke,
        mark_names(obstacle.sources(True, inf)),
        thing.gives_way,
        thing.debris,
        struck.rank,
    )
