"""Playing one variant's fights from start to end.

A turn is a function of where it starts and of its dice. A duel on open ground keeps returning to
the same few situations, so each of its turns is played once and then recalled.
"""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.drivers.play import seeded_total
from knockback._engine.events import Moved
from knockback._fight import action_types
from knockback._fight.actions.dispatch import carry_out_all
from knockback._fight.state import WORLD, Board, FightState, Remembered
from knockback._lab.simulation.choose_attack import Judge
from knockback._lab.simulation.experiment import (
    COMBATANT_LIMIT,
    FIGHT_LIMIT,
    ROUND_LIMIT,
    Experiment,
    able_in,
    is_open_ground,
)
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.stalemates import DrawReason, Outlook, Referee, outlook_of
from knockback._lab.simulation.striking import Striker
from knockback._lab.simulation.tactics import Playbook, Tactics
from knockback._lab.simulation.turn import SEEDS_A_TURN, TurnTaker
from knockback._lab.simulation.turn_cache import TurnCache
from knockback._memo import MOST_KEPT

_SITUATIONS_KEPT = 16_000

# The edge of the world cuts a flight short, so near it a turn depends on where it is played.
_RECALLED_WITHIN_FT = WORLD.right / 2
_RECALLED_SPAN_FT = WORLD.right / 8

# Seeds are laid out, not hashed, so that no two fights can ever share a die.
_SEEDS_A_FIGHTER = SEEDS_A_TURN * (ROUND_LIMIT + 1)
_SEEDS_A_FIGHT = _SEEDS_A_FIGHTER * COMBATANT_LIMIT

_FORGOTTEN = Remembered()

Script = list[action_types.Action] | None


class FightEnd(Struct, frozen=True, gc=False):
    """`outcome` is the side that won, or why none did."""

    outcome: int | DrawReason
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
    able: frozenset[int]  # those who are still fighting
    standing: frozenset[int]  # their sides
    parted: frozenset[int] = frozenset()
    banked_ft: tuple[tuple[int, float], ...] = ()
    turns: "TurnCache[_Turn] | None" = None


class _Turn(Struct, frozen=True):
    """`shift` is how much farther from its true place the fight lies in `after`, as x + yj."""

    after: _Situation
    shift: complex
    rounds: int
    dice: int
    throws: int
    actions_lost: int
    outlook: Outlook | None


class FightLoop:
    """Given a `script`, a fight is played with nothing recalled, and its actions go there."""

    def __init__(self, experiment: Experiment, start: FightState, routes: RouteFinder) -> None:
        self._experiment, self._start, self._routes = experiment, start, routes
        self._judge, self._rules = Judge(experiment, start), start.rules
        self._slots = {who: slot * _SEEDS_A_FIGHTER for slot, who in enumerate(start.combatants)}
        self._recalls = _is_plain_duel(start)
        self._book = Playbook(experiment, self._judge, routes)
        self._striker = Striker(experiment, start, self._judge, routes)
        self._sides_of = lru_cache(MOST_KEPT)(
            lambda able: frozenset(map(experiment.side_of.__getitem__, able))
        )
        self._known: dict[Hashable, _Situation] = {}
        self._openings: dict[Hashable, tuple[int, _Situation, complex]] = {}

    def fight(self, number: int, script: Script = None) -> FightEnd:
        """A fighter's nth turn with dice has the same dice in every variant, whenever it comes."""
        first_seed = (self._experiment.seed * FIGHT_LIMIT + number) * _SEEDS_A_FIGHT
        seeds = {who: first_seed + slot for who, slot in self._slots.items()}
        opener, now, offset, dice = self._opening(seeds, script)
        recalls = self._recalls and script is None
        referee, throws, actions_lost = Referee(), 0, 0
        outcome: int | DrawReason | None = None
        while outcome is None:
            seed = seeds[who := now.who]
            cache = now.turns if abs(offset) < _RECALLED_WITHIN_FT else None
            turn = (cache and cache.recall(seed)) or self._played(now, offset, seed, cache, script)
            if turn.dice:
                seeds[who] = seed + SEEDS_A_TURN
            now, offset, dice = turn.after, offset + turn.shift, dice + turn.dice
            throws, actions_lost = throws + turn.throws, actions_lost + turn.actions_lost
            referee.seen.add(turn.outlook)
            if len(now.standing) < 2:
                outcome = min(now.standing) if now.standing else "all_out"
            elif now.who == opener if recalls else turn.rounds:
                outcome = referee.end_round()
        return FightEnd(outcome, referee.round, dice, throws, actions_lost)

    def _opening(
        self, seeds: dict[int, int], script: Script
    ) -> tuple[int, _Situation, complex, int]:
        """Who opens each round, the first turn and its offset, and the dice that it took."""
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
            able = able_in(fight, self._experiment.side_of)
            first = _Situation(fight, fight.turns.current or 0, able, self._sides_of(able))
            opening = fight.turns.order[0], *self._filed(first, script)
            if self._recalls and script is None:
                self._openings[key] = opening
        return *opening, len(rolls)

    def _played(
        self,
        now: _Situation,
        offset: complex,
        seed: int,
        cache: TurnCache[_Turn] | None,
        script: Script,
    ) -> _Turn:
        """Always in its true place."""
        began, who, able, parted = _shifted(now.fight, offset), now.who, now.able, now.parted
        actor, banked = TurnTaker(began, who, seed, script), now.banked_ft
        outlook, throws, actions_lost = None, 0, 0
        if who in able:
            banked_ft = dict(banked).get(who, 0) if banked else 0
            tactics = Tactics(actor, able, self._book, banked_ft)
            moved: dict[int, Moved] = {}
            if intent := tactics.approach():
                moved = self._striker.strike(actor, tactics, intent)
                parted -= {who}
                able = self._still_able(began, able, actor.fight)
            if moved:
                throws = sum(not each.stumbles for each in moved.values())
                parted |= displaced | {who} if (displaced := able.intersection(moved)) else set()
            if banked or tactics.mover.banked_ft:
                feet = dict(banked) | {who: tactics.mover.banked_ft}
                banked = tuple(each for each in feet.items() if each[1] and each[0] not in moved)
            outlook = outlook_of(actor, tactics, self._judge)
            actions_lost = tactics.actions_on_foot * (who in now.parted)
        up = began.turns.up
        following = up[up.index(who) + 1 :]
        if len(self._sides_of(able)) > 1 and not following:
            played = actor.fight
            actor.end_turn()
            able = self._still_able(played, able, actor.fight)
        next_up = following[0] if following else actor.fight.turns.current or 0
        after, place = self._filed(
            _Situation(actor.fight, next_up, able, self._sides_of(able), parted, banked), script
        )
        turn = _Turn(
            after,
            place - offset,
            actor.fight.turns.round - now.fight.turns.round,
            len(actor.dice),
            throws,
            actions_lost,
            outlook,
        )
        if cache and after.turns and abs(turn.shift) < _RECALLED_SPAN_FT:
            cache.keep(actor.dice, turn)
        return turn

    def _still_able(
        self, before: FightState, able: frozenset[int], fight: FightState
    ) -> frozenset[int]:
        cast, is_beaten = before.combatants, self._rules.is_beaten
        for who, sheet in () if fight.combatants is cast else fight.combatants.items():
            if sheet is not cast[who] and is_beaten(sheet) == (who in able):
                return able_in(fight, self._experiment.side_of)
        return able

    def _filed(self, now: _Situation, script: Script) -> tuple[_Situation, complex]:
        """As it is kept, and how far that lies from where it truly is."""
        if not self._recalls or script is not None:
            return now, 0
        one, other = (complex(*sheet.at or (0, 0)) for sheet in now.fight.combatants.values())
        square_ft = self._routes.ground.pace_ft
        offset = complex(one.real // square_ft, one.imag // square_ft) * square_ft
        now.fight = fight = _at_any_time(_shifted(now.fight, -offset))
        if abs(one - other) >= _RECALLED_SPAN_FT:
            return now, offset
        key: Hashable = now.standing
        if len(now.standing) > 1:
            spent = tuple(fight.turns.spent.items())
            key = *fight.combatants.values(), now.who, spent, now.parted, now.banked_ft
        if (known := self._known.get(key)) is None and len(self._known) < _SITUATIONS_KEPT:
            now.turns, self._known[key] = TurnCache(), now
        return known or now, offset


def initiative_rolls(fight: FightState, seeds: dict[int, int]) -> dict[int, int]:
    """One die for each group, and for each who is in none. Bystanders roll none."""
    takers = reversed([each for each in fight.combatants.items() if not each[1].bystander])
    leaders, die = {sheet.group or who: who for who, sheet in takers}, fight.rules.initiative_die
    return {who: seeded_total(seeds[who], "initiative", die) for who in leaders.values()}


def _is_plain_duel(fight: FightState) -> bool:
    """Two who simply take turns, where neither the round nor the place makes any difference."""
    cast, turns = fight.combatants.values(), fight.turns
    is_regular = turns.acted == turns.order[: len(turns.acted)] and turns.acted[-1:] == turns.up
    return (
        len({sheet.group or sheet.id for sheet in cast}) == len(cast) == 2
        and is_open_ground(fight)
        and fight.board.grid_ft == Board().grid_ft
        and is_regular
        and not (turns.delaying or turns.readied or any(map(fight.rules.counts_rounds, cast)))
    )


def _shifted(fight: FightState, by: complex) -> FightState:
    if not by:
        return fight
    cast = {
        who: replace(sheet, at=(round(at[0] + by.real, 3), round(at[1] + by.imag, 3)))
        for who, sheet in fight.combatants.items()
        if (at := sheet.at)
    }
    return replace(fight, combatants=cast)


def _at_any_time(fight: FightState) -> FightState:
    turns = fight.turns
    order = turns.order if turns.order[0] == turns.current else turns.order[::-1]
    turns = replace(turns, round=1, order=order, totals={}, acted=turns.up)
    return replace(fight, turns=turns, memory=_FORGOTTEN)
