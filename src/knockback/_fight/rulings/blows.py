"""Playing what befalls one combatant, with all that it does to others, and logging it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.answers import Step
from knockback._engine.course import Spot
from knockback._engine.events import (
    Chose,
    Event,
    Fell,
    Missed,
    Moved,
    SetDown,
    Spilled,
    Struck,
    every,
    first,
)
from knockback._engine.people import Phrase, joined, worded
from knockback._engine.procedures import Procedure
from knockback._engine.request import Sheet
from knockback._fight.log import Blow, Entry, LoggedChoice, LoggedFall, LoggedImpact, story_entry
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion
from knockback._fight.rulings.applying import applied
from knockback._fight.rulings.staging import mark_names
from knockback._fight.state import FightState
from knockback._space.ground import DROP_FT, PLAIN_GROUND, under
from knockback._space.line import Line, Point
from knockback._space.sweep import body_radius


class RuledBlow(Struct, frozen=True):
    """The fight afterwards, and the events of each ruling: the combatant's own come first.

    The `untold` rulings, by index, are of more harm to bystanders who were out of the fight.
    """

    fight: FightState
    who: int
    start: Point | None
    rulings: list[list[Event]]
    untold: tuple[int, ...] = ()


def ruled_blow(
    fight: FightState,
    who: int,
    procedure: Procedure[Any],
    dice: ActionDice,
    target: int | None = None,
    catcher: Sheet | None = None,
) -> RuledBlow | OpenQuestion:
    """`target` says whose dice of an attack are used. `catcher` is for `who`, should it drop."""
    rules, start, rulings = fight.rules, fight.combatants[who].at, list[list[Event]]()
    # A procedure is made when its turn comes, from the sheet as it then is.
    queue: deque[tuple[int, Callable[[Sheet], Procedure[Any]]]] = deque(
        [(who, lambda _: procedure)]
    )
    untold: tuple[int, ...] = ()
    while queue:
        whose, make = queue.popleft()
        before = fight.combatants[whose]
        if isinstance(events := dice.play(fight, make(before), target), OpenQuestion):
            return events
        fight = applied(fight, events)
        if rulings and rules.is_out(before) and not first(Fell, events):
            untold += (len(rulings),)
        rulings.append([*events, SetDown(at)] if (at := fight.combatants[whose].at) else events)
        for spill in every(Spilled, events):
            if spill.onto.id is not None:
                queue.append(
                    (
                        spill.onto.id,
                        partial(
                            rules.harm, amount=spill.amount, key=spill.key, options=fight.options
                        ),
                    )
                )
        now = fight.combatants[whose]
        if now.altitude_ft > DROP_FT and rules.is_helpless_aloft(now) > rules.is_helpless_aloft(
            before
        ):
            fall = partial(
                rules.fall,
                spot=spot_of(fight, whose, now.altitude_ft),
                options=fight.options,
                catcher=catcher if whose == who else None,
                number=len(rulings) + (target is not None),
            )
            queue.append((whose, fall))
    return RuledBlow(fight, who, start, rulings, untold)


def spot_of(fight: FightState, who: int, altitude_ft: float) -> Spot:
    at = fight.combatants[who].at
    return Spot(under(fight.ground(), at).terrain if at else PLAIN_GROUND, altitude_ft)


def entry_of(fight: FightState, blows: list[RuledBlow]) -> Entry:
    sentences, lines, logged = [], [], []
    for played in blows:
        narrator = fight.system.narrator(fight.settings.units)
        events = [event for ruling in played.rulings for event in ruling]
        told: list[Phrase] = [
            narrator.headline(ruling)
            for index, ruling in enumerate(played.rulings)
            if index not in played.untold
        ]
        logged.append(_logged(played, events, narrator.explain(events)))
        lines.append(worded(joined(told)))
        sentences += told
    return replace(story_entry(fight, *sentences), headline="\n".join(lines), blows=tuple(logged))


def _logged(played: RuledBlow, events: list[Event], steps: list[Step]) -> Blow:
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
