"""Ruling on a hit again, with a corrected die, a hero point or the GM's second thoughts."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.dice import D20
from knockback._engine.rolls import seeded_total
from knockback._errors import KnockbackError
from knockback._fight.actions import Amend, Correction, Strike, Target
from knockback._fight.log import Entry
from knockback._fight.state import Fight
from knockback._text.names import listed, quoted


class Played(Struct, frozen=True):
    """An attack with every name made an id and every die filled in. This Struct is stored.

    `luck` seeds the rerolls that we make for it, so that asking twice gives the same die.
    """

    strike: Strike
    luck: int


def as_played(fight: Fight, strike: Strike, entry: Entry, luck: int) -> Played:
    rolled = {blow.target: blow.rolls for blow in entry.blows}
    ids = [fight.find(target.who) for target in strike.targets]
    targets = tuple(
        replace(target, who=who, rolls=target.rolls | rolled[who])
        for who, target in zip(ids, strike.targets, strict=True)
    )
    return Played(replace(strike, attacker=fight.find(strike.attacker), targets=targets), luck)


def amended(fight: Fight, played: Played, amend: Amend) -> Strike:
    """The attack with the corrections laid over it."""
    strike = played.strike
    targets: dict[Any, Target] = {target.who: target for target in strike.targets}
    for correction in amend.targets:
        who = fight.find(correction.who)
        if who not in targets:
            raise KnockbackError(f"{fight.name_of(who)} was no target of the last hit.", "targets")
        targets[who] = _corrected(
            targets[who], correction, played.luck if amend.seed is None else amend.seed
        )
    again = replace(strike, targets=tuple(targets.values()), marks=strike.marks + amend.marks)
    if again == strike:
        raise KnockbackError("That would change nothing. Give another die, or a mark.")
    return again if amend.seed is None else replace(again, seed=amend.seed)


def _corrected(old: Target, correction: Correction, seed: int) -> Target:
    rolls, rerolls = old.rolls | correction.rolls, dict(old.rerolls)
    for key in (*correction.roll_again, *correction.rerolls):
        if key not in rolls:
            dice = listed(rolls) or "no dice"
            raise KnockbackError(f"The hit has no {quoted(key)} die. It had {dice}.", "targets")
    for key in correction.roll_again:
        if key in rerolls:
            raise KnockbackError(f"A hero point was already spent on {key} (M39).", "roll_again")
        rerolls[key] = seeded_total(seed, f"reroll_{old.who}_{key}", D20)
    return replace(
        old,
        rolls=rolls,
        rerolls=rerolls | correction.rerolls,
        knockdown=correction.knockdown or old.knockdown,
        obstacles=correction.obstacles or old.obstacles,
    )
