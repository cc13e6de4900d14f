"""What a seat is told, beyond what every player sees."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.fight_rules import SpecialAttack
from knockback._fight.action_types import Attack
from knockback._fight.actions.spending import has_acted, has_action_left, may_act
from knockback._fight.history.commits import History
from knockback._fight.seats.questions import SeatQuestion, questions_for, waiting_id_for
from knockback._fight.sides import is_known
from knockback._fight.state import FightState
from knockback._fight.views.known import as_known, is_seen
from knockback._fight.views.preview import Preview, Prospect, preview_of
from knockback._fight.views.status import Counter, status_of
from knockback._text.units import Units

ORDINARY = "Shown for an ordinary target: the GM has not revealed this one."
_RULE_ID = re.compile(r" \([A-Z]\d+\)")


class SeatView(Struct, frozen=True):
    """`may_act` is true on this combatant's turn, for a granted action, or with no turns.

    `may_attack` and `may_move` say what is left of that turn. A follow-up among the
    `special_attacks` is free.
    `waits` is true when it is their turn, and something is waiting for dice.
    `waiting_id` names an action that waits, once this hero has a part in its dice.
    """

    who: int
    may_act: bool
    may_attack: bool
    may_move: bool
    waits: bool
    waiting_id: int | None
    units: Units
    attacks: tuple[Any, ...]
    last_attack: int | None
    special_attacks: tuple[SpecialAttack, ...]
    manoeuvres: tuple[str, ...]
    targeted: tuple[str, ...]
    counters: tuple[Counter, ...]
    move_ft: float
    leap_ft: float
    may_end_turn: bool
    may_delay: bool
    may_step_in: bool
    traits: dict[str, int]
    other_traits: tuple[str, ...]
    questions: list[SeatQuestion]


def seat_views(history: History, heroes: Iterable[int]) -> dict[int, SeatView]:
    fight = replace(history.fight(), walls={})
    by_all, waits = as_known(fight), history.pending() is not None
    return {
        who: _seat_view(
            by_all if is_seen(fight, who) else as_known(fight, who),
            who,
            waits,
            waiting_id_for(history, who) if waits else None,
            fight.memory.last_attack.get(who),
            questions_for(history, who) if waits else [],
        )
        for who in heroes
    }


def _seat_view(
    known: FightState,
    who: int,
    waits: bool,
    waiting_id: int | None,
    last_attack: int | None,
    questions: list[SeatQuestion],
) -> SeatView:
    status, sheet, turns = status_of(known, who), known.combatants[who], known.turns
    is_free = not known.rules.is_puppet(sheet)
    acts, is_up = is_free and may_act(turns, who), is_free and who in turns.up

    def affordable(names: Iterable[str]) -> tuple[str, ...]:
        costs = {name: known.rules.manoeuvres[name].cost(sheet) for name in names}
        return tuple(name for name in costs if not acts or has_action_left(known, who, costs[name]))

    return SeatView(
        who=who,
        may_act=acts,
        may_attack=acts and has_action_left(known, who, "standard"),
        may_move=acts and status.move_ft > 0 and has_action_left(known, who, "move"),
        waits=who in turns.up and waits,
        waiting_id=waiting_id,
        units=known.settings.units,
        attacks=sheet.attacks,
        last_attack=last_attack,
        special_attacks=status.special_attacks,
        manoeuvres=affordable(status.manoeuvres),
        targeted=affordable(status.targeted),
        counters=status.counters,
        move_ft=status.move_ft,
        leap_ft=status.leap_ft,
        may_end_turn=is_up,
        may_delay=is_up and not has_acted(turns),
        may_step_in=is_free and not is_up and who in (*turns.delaying, *turns.readied),
        traits=known.rules.traits(sheet),
        other_traits=sheet.other_traits,
        questions=questions,
    )


def seat_preview(known: FightState, action: Attack) -> Preview:
    """Odds are given only against those who are known. A player is spared the rules' ids."""
    preview = preview_of(known, action)

    def told(prospect: Prospect) -> Prospect:
        sheet = known.combatants.get(prospect.target or 0)
        if is_known(sheet) if sheet else prospect.target in known.props:
            return prospect
        return replace(prospect, chances=[], warnings=[ORDINARY])

    ways = [replace(way, prospects=list(map(told, way.prospects))) for way in preview.options]
    overreach = preview.overreach and _RULE_ID.sub("", preview.overreach)
    return replace(preview, options=ways, overreach=overreach)
