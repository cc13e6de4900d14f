"""Playing what befalls one combatant, with all that it does to others."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from knockback._engine.course import Spot
from knockback._engine.events import (
    Event,
    Fell,
    SetDown,
    Spilled,
    every,
    first,
)
from knockback._engine.procedures import Procedure
from knockback._engine.request import Sheet
from knockback._fight.rulings.action_dice import ActionDice, OpenQuestion
from knockback._fight.rulings.applying import applied
from knockback._fight.state import FightState
from knockback._space.ground import DROP_FT, PLAIN_GROUND, under
from knockback._space.line import Point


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
    rules, start = fight.rules, fight.combatants[who].at
    rulings: list[list[Event]] = []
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
        if hangs_helpless(fight, before, now := fight.combatants[whose]):
            fall = partial(
                rules.fall,
                spot=spot_of(fight, whose, now.altitude_ft),
                options=fight.options,
                catcher=catcher if whose == who else None,
                number=len(rulings) + (target is not None),
            )
            queue.append((whose, fall))
    return RuledBlow(fight, who, start, rulings, untold)


def hangs_helpless(fight: FightState, before: Sheet, now: Sheet) -> bool:
    """M44: in the air, and newly unable to stay there."""
    is_helpless = fight.rules.is_helpless_aloft
    return now.altitude_ft > DROP_FT and is_helpless(now) and not is_helpless(before)


def spot_of(fight: FightState, who: int, altitude_ft: float) -> Spot:
    at = fight.combatants[who].at
    return Spot(under(fight.ground(), at).terrain if at else PLAIN_GROUND, altitude_ft)
