"""Playing one variant's fights from start to end.

A turn is a function of where it starts and of its dice. A duel keeps returning to the same few
situations, so each of its turns is played once and then recalled.
"""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.drivers.play import seeded_total
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.state import FightState, Remembered
from knockback._lab.simulation.choose_attack import Judge
from knockback._lab.simulation.experiment import (
    COMBATANT_LIMIT,
    FIGHT_LIMIT,
    LOOKING_ON,
    ROUND_LIMIT,
    Experiment,
    standing_sides,
)
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tactics import Tactics
from knockback._lab.simulation.turn import SEEDS_A_TURN, TurnTaker
from knockback._lab.simulation.turn_cache import TurnCache

_RECALLED_CAST = 2
_SITUATIONS_KEPT = 6000

# Seeds are laid out, not hashed, so that no two fights can ever share a die.
_SEEDS_A_FIGHTER = SEEDS_A_TURN * (ROUND_LIMIT + 1)
_SEEDS_A_FIGHT = _SEEDS_A_FIGHTER * COMBATANT_LIMIT

_FORGOTTEN = Remembered()


class FightEnd(Struct, frozen=True, gc=False):
    """`winner` is a side, or None for a draw."""

    winner: int | None
    rounds: int
    dice: int
    throws: int
    actions_lost: int


class _Situation(Struct):
    """The start of a turn.

    The `parted` were moved by a hit, or moved someone, and have not attacked since.
    """

    fight: FightState
    who: int  # the members of a group act one after another
    standing: frozenset[int]  # the sides that are still in it
    parted: frozenset[int] = frozenset()
    banked_ft: tuple[tuple[int, float], ...] = ()
    turns: "TurnCache[_Turn] | None" = None


class _Turn(Struct, frozen=True):
    after: _Situation
    dice: int
    throws: int
    actions_lost: int
    is_idle: bool


class FightLoop:
    def __init__(self, experiment: Experiment, start: FightState, routes: RouteFinder) -> None:
        self._experiment, self._start, self._routes = experiment, start, routes
        self._judge, self._rules = Judge(experiment, start), start.rules
        self._slots = {who: slot * _SEEDS_A_FIGHTER for slot, who in enumerate(start.combatants)}
        self._counts_rounds = any(map(self._rules.counts_rounds, start.combatants.values()))
        self._recalls = len(start.combatants) <= _RECALLED_CAST and not (
            start.walls or start.areas or start.board.box or self._counts_rounds
        )
        self._known: dict[Hashable, _Situation] = {}
        self._openings: dict[Hashable, tuple[tuple[int, ...], _Situation]] = {}

    def fight(self, number: int, script: list[action_types.Action] | None = None) -> FightEnd:
        """A fighter's nth turn with dice has the same dice in every variant, whenever it comes."""
        first_seed = (self._experiment.seed * FIGHT_LIMIT + number) * _SEEDS_A_FIGHT
        seeds = {who: first_seed + slot for who, slot in self._slots.items()}
        order, now, dice = self._opening(seeds, script)
        places = {who: place for place, who in enumerate(order)}
        rounds, throws, actions_lost, idle = 1, 0, 0, 0
        while True:
            who = now.who
            seed = seeds[who]
            turn = (now.turns and now.turns.recall(seed)) or self._played(now, seed, script)
            if turn.dice:
                seeds[who] = seed + SEEDS_A_TURN
            now, idle = turn.after, (idle + 1) * turn.is_idle
            dice, throws, actions_lost = (
                dice + turn.dice,
                throws + turn.throws,
                actions_lost + turn.actions_lost,
            )
            if len(now.standing) < 2:
                return FightEnd(min(now.standing, default=None), rounds, dice, throws, actions_lost)
            rounds += places[now.who] <= places[who]
            if rounds > ROUND_LIMIT or idle > 2 * len(order):  # nobody will ever act again
                return FightEnd(None, ROUND_LIMIT, dice, throws, actions_lost)

    def _opening(
        self, seeds: dict[int, int], script: list[action_types.Action] | None
    ) -> tuple[tuple[int, ...], _Situation, int]:
        """The turn order, the first turn, and the dice that it took."""
        fight, rules = self._start, self._rules
        rolls = {} if fight.turns.round else initiative_rolls(fight, seeds)
        key = tuple(rolls.values())
        if script is not None or (opening := self._openings.get(key)) is None:
            if rolls:
                totals = (
                    action_types.TypedTotal(who, face + rules.initiative(fight.combatants[who])[0])
                    for who, face in rolls.items()
                )
                action = action_types.Initiative(totals=tuple(totals), seed=0)
                fight = carry_out_all(fight, action).fight
                if script is not None:
                    script.append(action)
            opening = fight.turns.order, self._situation(fight, frozenset(), (), script)
            if self._recalls and script is None:
                self._openings[key] = opening
        return *opening, len(rolls)

    def _played(
        self, now: _Situation, seed: int, script: list[action_types.Action] | None
    ) -> _Turn:
        actor, banked = TurnTaker(now.fight, now.who, seed, script), dict(now.banked_ft)
        who, is_out = actor.who, self._rules.is_out
        tactics = Tactics(actor, self._experiment, self._judge, self._routes, banked.get(who, 0))
        if self._experiment.side_of[who] != LOOKING_ON and not is_out(now.fight.combatants[who]):
            tactics.play()
        moved, parted = tactics.moved or {}, now.parted
        if tactics.moved is not None:
            displaced = [each for each in moved if not is_out(actor.fight.combatants[each])]
            parted = parted.difference([who]).union(displaced, [who] * bool(displaced))
        if banked or tactics.banked_ft:
            banked[who] = tactics.banked_ft
        still_banked = tuple(
            (each, feet) for each, feet in banked.items() if feet and each not in moved
        )
        up = now.fight.turns.up
        following = up[up.index(who) + 1 :]
        if len(self._standing(actor.fight)) > 1 and not following:
            actor.end_turn()
        turn = _Turn(
            self._situation(actor.fight, parted, still_banked, script, next(iter(following), None)),
            len(actor.dice),
            sum(not each.stumbles for each in moved.values()),
            tactics.actions_on_foot * (who in now.parted),
            not (actor.dice or tactics.actions_on_foot or self._counts_rounds)
            and actor.fight.combatants == now.fight.combatants,
        )
        if now.turns and turn.after.turns:
            now.turns.keep(actor.dice, turn)
        return turn

    def _standing(self, fight: FightState) -> frozenset[int]:
        return standing_sides(fight, self._experiment.side_of)

    def _situation(
        self,
        fight: FightState,
        parted: frozenset[int],
        banked_ft: tuple[tuple[int, float], ...],
        script: list[action_types.Action] | None,
        who: int | None = None,
    ) -> _Situation:
        who = who or fight.turns.current or 0
        if not self._recalls or script is not None:
            return _Situation(fight, who, self._standing(fight), parted, banked_ft)
        standing = self._standing(fight)
        fight = _anywhere_any_time(fight)
        turns = fight.turns
        key = (
            standing
            if len(standing) < 2
            else (
                *fight.combatants.values(),
                turns.order,
                who,
                turns.up,
                *turns.spent.items(),
                parted,
                banked_ft,
            )
        )
        if (known := self._known.get(key)) is None:
            known = _Situation(fight, who, standing, parted, banked_ft)
            if len(self._known) < _SITUATIONS_KEPT:
                known.turns, self._known[key] = TurnCache(), known
        return known


def initiative_rolls(fight: FightState, seeds: dict[int, int]) -> dict[int, int]:
    """One die for each group, and for each who is in none."""
    leaders = {sheet.group or who: who for who, sheet in reversed(fight.combatants.items())}
    die = fight.rules.initiative_die
    return {who: seeded_total(seeds[who], "initiative", die) for who in leaders.values()}


def _anywhere_any_time(fight: FightState) -> FightState:
    """On open ground, neither the round nor the place on the map makes any difference."""
    turns, first = fight.turns, next(iter(fight.combatants.values()))
    at = turns.order.index(turns.current)
    turns = replace(
        turns, round=1, order=turns.order[at:] + turns.order[:at], totals={}, acted=turns.up
    )
    x, y = first.at or (0, 0)
    grid_ft, cast = fight.board.grid_ft, fight.combatants
    across, down = x // grid_ft * grid_ft, y // grid_ft * grid_ft
    if across or down:
        cast = {
            who: replace(
                sheet,
                at=sheet.at and (round(sheet.at[0] - across, 3), round(sheet.at[1] - down, 3)),
            )
            for who, sheet in cast.items()
        }
    return replace(fight, turns=turns, combatants=cast, memory=_FORGOTTEN)
