"""Remembering how a blow went for each fall of its dice.

A rule sees no map, only what lies along the flight. So a blow goes the same way wherever that is
the same, and one that moves nobody goes the same way anywhere.
"""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.course import Course
from knockback._engine.events import (
    Became,
    DieRolled,
    Event,
    Fell,
    Missed,
    Moved,
    Spilled,
    Struck,
    every,
    first,
)
from knockback._engine.fight_rules import Reach
from knockback._engine.procedures import Procedure, certain
from knockback._engine.request import BaseRequest, Sheet
from knockback._fight.action_types import Attack
from knockback._fight.board.distances import separation
from knockback._fight.rulings.blows import RuledBlow
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import AttackIndex, Judge, fighter
from knockback._lab.simulation.turn import TurnTaker
from knockback._lab.simulation.turn_cache import SeededDie, TurnCache
from knockback._memo import Memo
from knockback._space.materials import toughness_of
from knockback._space.things import Thing

_BLOWS_KEPT = 20_000
_OF_A_FLIGHT = Moved, Struck, Spilled, Fell
_ANY_WAY = -1  # a miss is the same whatever the trade


class _Blow(Struct, frozen=True, gc=False):
    """Those of its events that a fight acts on. Its `flight` is kept without its place."""

    dice: list[DieRolled]
    became: Became
    flight: list[Event]
    is_harmless: bool

    def befalling(self, target: Sheet) -> Became:
        return Became(self.became.who, replace(self.became.sheet, at=target.at))

    def events(self, target: Sheet, course: Course | None) -> list[Event]:
        """As they are for this target, where it now stands."""
        flight = (_along(course, each) for each in self.flight) if course else ()
        return [*self.dice, self.befalling(target), *flight]


def _along(course: Course | None, event: Event) -> Event:
    if isinstance(event, Struck):
        return replace(event, obstacle=course and course.obstacles[event.number - 1])
    return replace(event, course=course) if isinstance(event, Moved) else event


class _Case(Struct, frozen=True, gc=False):
    """One attack on one `target`. Its blows are `known` by way; a throw, by what it meets too."""

    target: Sheet
    seed: int
    key: Hashable
    known: dict[Hashable, TurnCache[_Blow]]

    def recall(self, slot: Hashable) -> _Blow | None:
        cache = self.known.get(slot)
        return cache.recall(self.seed) if cache else None


class BlowCache:
    """For one variant. A recalled die stands for any face with the same outcome."""

    def __init__(self, start: FightState, judge: Judge) -> None:
        self.rules, self.judge, self._room = start.rules, judge, _BLOWS_KEPT
        self._reaches: Memo[Reach] = Memo()
        self._known: dict[Hashable, dict[Hashable, TurnCache[_Blow]]] = {}

    def cases(self, actor: TurnTaker, strike: Attack, index: AttackIndex) -> dict[int, _Case]:
        """By target. There are none if its blows depend on more than a case holds."""
        fight, who, cases = actor.fight, actor.who, {}
        attacker = fight.combatants[who]
        effects = attacker.effects and tuple(filter(self.rules.sways_attacks, attacker.effects))
        for seed, each in enumerate(strike.targets, actor.attack_seed):
            target = fight.combatants[foe := int(each.who)]
            if target.altitude_ft or target.at == strike.area_at or fight.memory.follow_up:
                return {}  # the aloft may fall, and whoever is at a burst's origin is never moved
            places = who, effects, index, attacker.at, attacker.altitude_ft, foe, target.at
            reach = self._reaches.get(places)
            if reach is None and (apart := separation(fight, who, foe)):
                attack = self.judge.attack(who, index)
                reach = self._reaches.keep(places, self.rules.reach(attacker, attack, apart))
            key = who, effects, index, reach, replace(target, at=None)
            cases[foe] = _Case(target, seed, key, self._known.get(key, {}))
        return cases

    def keep(self, case: _Case, slot: Hashable, events: list[Event]) -> None:
        became, *others = every(Became, events)
        if self._room and not others:
            flight = [_along(None, each) for each in events if isinstance(each, _OF_A_FLIGHT)]
            blow = _Blow(every(DieRolled, events), became, flight, became.sheet == case.target)
            cache = self._known.setdefault(case.key, {}).setdefault(slot, TurnCache())
            cache.keep([SeededDie(0, die) for die in blow.dice], blow)
            self._room -= 1


class Recollection:
    """What is known of the blows of one attack, which is about to be made."""

    def __init__(
        self, cache: BlowCache, actor: TurnTaker, strike: Attack, index: AttackIndex
    ) -> None:
        self._cache, self._actor, self._index = cache, actor, index
        self._cases = {} if actor.script is not None else cache.cases(actor, strike, index)
        self._unknown: dict[int, tuple[Hashable, float]] = {}
        self._miss: int | None = None

    def misses(self) -> bool:
        """If that is known, the attack has been made, and no trade need be chosen."""
        self._miss = _ANY_WAY
        return self.moves_nobody(_ANY_WAY)

    def moves_nobody(self, way: int) -> bool:
        """If that is known, the attack has been made, with no look at the map."""
        changes, dice = [], []
        for offset, case in enumerate(self._cases.values()):
            if not (blow := case.recall(way)) or self._may_earn_more(blow.became.sheet):
                return False
            if not blow.is_harmless:
                changes.append(blow.befalling(case.target))
            dice += [SeededDie(offset, die) for die in blow.dice]
        if self._cases:
            self._actor.attack_again(changes, dice)
        return bool(self._cases)

    def _may_earn_more(self, target: Sheet) -> bool:
        """A follow-up depends on who stands near."""
        cast, rules, who = self._actor.fight.combatants, self._cache.rules, self._actor.who
        return rules.is_out(target) and any(
            rules.follow_up(cast[who], target, other, None, None) for other in cast.values()
        )

    def procedure(self, way: int, request: BaseRequest) -> Procedure[Any] | None:
        """One blow of an attack that is being made, if it is known."""
        target, who, judge = request.target, self._actor.who, self._cache.judge
        case = self._cases.get(foe := target.id or 0)
        if not (request.scene and case and case.target is target):  # or another has struck it
            return None
        course = meets = None
        if reach_ft := judge.ways(who, self._index, fighter(target).unhurt)[way][1]:
            course, _ = judge.survey(who, self._index, target, request.scene)
            meets = met_along(course, reach_ft)
        if blow := case.recall((way, meets)) or case.recall(way):
            return certain(*blow.events(target, course))
        self._unknown[foe] = meets, reach_ft
        return None

    def learn(self, way: int, blow: RuledBlow, thrown_ft: float) -> None:
        meets, reach_ft = self._unknown.get(blow.who, (None, -1))
        if thrown_ft <= reach_ft:  # or it may have met more than was looked for
            events = blow.rulings[0]
            slot = (way, meets) if thrown_ft else (first(Missed, events) and self._miss) or way
            self._cache.keep(self._cases[blow.who], slot, events)


def met_along(course: Course, feet: float) -> Hashable:
    """All that a rule can know of a course, so far along it."""
    obstacles = tuple(
        (each.at_ft, each.unbreakable, each.creature and each.label, *_make_of(each.thing))
        for each in course.obstacles
        if each.at_ft <= feet
    )
    return obstacles, *course.stretches


def _make_of(thing: Thing) -> tuple[Hashable, ...]:
    return toughness_of(thing), thing.gives_way, thing.debris
