"""Mutants & Masterminds in a fight."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import D20
from knockback._engine.effects import CARRYING, as_typed
from knockback._engine.events import Cost
from knockback._engine.fight_rules import (
    FightRules,
    Health,
    Separation,
    SpecialAttack,
    Stance,
    actor,
    aloft,
)
from knockback._engine.procedures import Procedure
from knockback._engine.questions import Rolled
from knockback._games.mm3 import simulating
from knockback._games.mm3.combat import contests, ranges
from knockback._games.mm3.combat.afflictions import shaking_off, to_shake_off
from knockback._games.mm3.combat.causes import describe, let_go
from knockback._games.mm3.combat.checks import standing
from knockback._games.mm3.combat.damage import Damage, resist
from knockback._games.mm3.combat.defenses import Victim
from knockback._games.mm3.combat.effort import overreach, tired
from knockback._games.mm3.combat.falls import Descent, fall_stages
from knockback._games.mm3.combat.grabs import held_by, holds_settled
from knockback._games.mm3.combat.lifting import wielded
from knockback._games.mm3.combat.recovery import regenerated
from knockback._games.mm3.combat.state import (
    conclude,
    is_prone,
    settled_sheet,
    state_of,
)
from knockback._games.mm3.conditions import PUPPET, counts_as
from knockback._games.mm3.knockback.bracing import braced_toughness
from knockback._games.mm3.manoeuvres import MANOEUVRES
from knockback._games.mm3.request import Attack, Character, Choices, Options
from knockback._schema.fields import RANK_LIMIT
from knockback._space.blasts import Shape
from knockback._space.props import Prop
from knockback._text.names import printable
from knockback._text.units import counted

_HARMS = {"bystander": ("M31", "the collision"), "catcher": ("M47", "the catch")}
_NEXT_TO_FT = 5
_SLOWING = frozenset(("compelled", "dazed", "staggered"))


class Mm3FightRules(FightRules[Character, Options]):
    rule = "M38"
    initiative_die = D20
    manoeuvres = MANOEUVRES
    ties = frozenset(("held", "holding", CARRYING))
    hits_props = True
    follow_up_name = "Takedown"
    wear_steps = simulating.BRUISE_STEPS
    getting_up = ("kip_up", "stand", "escape")

    move_ft = staticmethod(ranges.move_ft)
    leap_ft = staticmethod(ranges.leap_ft)
    reach_ft = staticmethod(ranges.best_reach_ft)
    reach = staticmethod(ranges.reach)
    at_distance = staticmethod(ranges.at_distance)
    overreach = staticmethod(overreach)
    check = staticmethod(contests.check)
    wielded = staticmethod(wielded)
    taken_along = staticmethod(held_by)
    settled = staticmethod(holds_settled)
    describe = staticmethod(describe)
    vigour = staticmethod(simulating.vigour)
    wear = staticmethod(simulating.wear)
    with_wear = staticmethod(simulating.with_wear)
    is_beaten = staticmethod(simulating.is_beaten)
    sways_attacks = staticmethod(simulating.sways_attacks)
    wears_down = staticmethod(simulating.wears_down)
    unplayed = staticmethod(simulating.unplayed)
    at_round_end = staticmethod(regenerated)

    def initiative(self, sheet: Character) -> tuple[int, ...]:
        bonus = sheet.agility if sheet.initiative is None else sheet.initiative
        return bonus, sheet.dodge, sheet.agility

    def is_out(self, sheet: Character) -> bool:
        return "incapacitated" in sheet.conditions

    def health(self, sheet: Character) -> Health | None:
        return Health(sheet.bruises, counted(sheet.bruises, "bruise")) if sheet.bruises else None

    def rested(self, sheet: Character) -> Character:
        sheet = self.at_turn_start(sheet)
        return replace(sheet, bruises=0, has_recovered=False)

    def for_next_fight(self, sheet: Character) -> Character:
        return replace(self.at_turn_start(sheet), has_recovered=False)

    def harm(self, sheet: Character, amount: int, key: str, options: Options) -> Procedure[Any]:
        """M31, M47: resisted as an impact is, with no tumbling and no knockback."""
        victim = _victim(sheet, options)
        rule, against = _HARMS.get(key.partition("_")[0], ("M14", "the Damage"))
        stage = partial(resist, victim, Damage(rule, key, (against,), amount))
        return Procedure(state_of(sheet), [stage], partial(conclude, victim.who, sheet))

    def fall(
        self, sheet: Character, spot: Spot, options: Options, catcher: Character | None, number: int
    ) -> Procedure[Any]:
        """M22, M46-M48, M57."""
        sheet = replace(let_go(sheet), altitude_ft=0, clinging=False)
        victim, descent = (
            _victim(sheet, options),
            Descent(spot.altitude_ft, spot.terrain),
        )
        stages = list(fall_stages(victim, {True: descent}, catcher, number))
        return Procedure(
            replace(state_of(sheet), fell=True), stages, partial(conclude, victim.who, sheet)
        )

    def is_helpless_aloft(self, sheet: Character) -> bool:
        """M44."""
        return is_prone(sheet) or counts_as(sheet.conditions, "stunned")

    def closes_in(self, choices: Choices) -> bool:
        return choices.charge

    def blast(self, attack: Attack) -> tuple[Shape, float] | None:
        return (attack.area.shape, attack.area.extent_ft) if attack.area else None

    def special_attacks(
        self, sheet: Character, cast: Mapping[int, Character]
    ) -> list[SpecialAttack]:
        """M57."""
        return [
            SpecialAttack(
                f"Throw {printable(cast[held].name or '')}", held, {"name": "Throw"}, {"hurl": True}
            )
            for held in held_by(sheet, cast)
        ]

    def rerolls_left(self, sheet: Character) -> int:
        return sheet.hero_points

    def number_of(self, rolled: Rolled) -> int:
        return standing(rolled)[0]

    def with_rerolls(self, sheet: Character, left: int) -> Character:
        return replace(sheet, hero_points=min(left, RANK_LIMIT))

    def is_selective(self, attack: Attack) -> bool:
        return attack.selective

    def follow_up(
        self,
        sheet: Character,
        dropped: Character,
        other: Character,
        between: Separation | None,
        away: Separation | None,
    ) -> Literal["at once", "after a move"] | None:
        """M62: Takedown. With no map, the GM knows who is next to whom."""
        if not (sheet.takedown and dropped.minion and other.minion):
            return None
        if between is None or away is None or between.gap_ft < _NEXT_TO_FT:
            return "at once"
        stride_ft = max(self.move_ft(sheet), self.leap_ft(sheet)) + sheet.reach_ft
        return "after a move" if sheet.takedown > 1 and away.gap_ft < stride_ft else None

    def traits(self, sheet: Character) -> dict[str, int]:
        names = contests.traits(sheet)
        return {name: sum(contests.trait_terms(sheet, name).values()) for name in names}

    def prop_sheet(self, prop: Prop) -> dict[str, Any]:
        return {"mass": prop.mass, "toughness": prop.toughness}

    def is_puppet(self, sheet: Character) -> bool:
        """M50."""
        return not PUPPET.isdisjoint(sheet.conditions)

    def consistent(self, sheet: Character, before: Character, typed: bool) -> Character:
        if typed:
            sheet = aloft(as_typed(sheet), before, sheet.can_fly and not sheet.clinging)
        return settled_sheet(sheet)

    def stances(self, sheet: Character) -> list[Stance]:
        braced = "braced" if sheet.brace == "plain" else f"braced, {sheet.brace}"
        guard = f"{sheet.defense_modifier:+} Dodge and Parry", f"{sheet.defense_modifier:+} defense"
        stances = (
            (sheet.brace, Stance(braced, "braced", {"brace": None})),
            (sheet.defending, Stance("Defending", "Defending", {"defending": False})),
            (sheet.defense_modifier, Stance(*guard, {"defense_modifier": 0})),
        )
        return [stance for holds, stance in stances if holds]

    def at_turn_start(self, sheet: Character) -> Character:
        sheet = tired(sheet)
        if not (sheet.brace or sheet.defending or sheet.defense_modifier):
            return sheet
        return replace(sheet, brace=None, defending=False, defense_modifier=0)

    def at_turn_end(self, sheet: Character, options: Options, number: int) -> Procedure[Any] | None:
        return shaking_off(_victim(sheet, options), number) if to_shake_off(sheet) else None

    def actions_in_turn(self, sheet: Character) -> int:
        """M38, M50."""
        return 0 if counts_as(sheet.conditions, "stunned") else 1 if _slowed_by(sheet) else 2

    def overspent(self, sheet: Character, spent: tuple[Cost, ...]) -> str | None:
        actions, allowed = [cost for cost in spent if cost != "free"], self.actions_in_turn(sheet)
        if len(actions) <= allowed and actions.count("standard") <= 1:
            return None
        if allowed == 0:
            return None if self.is_out(sheet) else "is stunned, and has no actions (M50)"
        if allowed == 1:
            return f"is {_slowed_by(sheet)}, and has one action a turn (M38)"
        return "has a standard and a move action a turn, or two moves (M38)"

    def flies(self, sheet: Character) -> bool:
        return sheet.can_fly

    def counts_rounds(self, sheet: Character) -> bool:
        return sheet.regeneration > 0

    def toughness_as_obstacle(self, sheet: Character) -> int:
        return sheet.toughness


def _victim(sheet: Character, options: Options) -> Victim:
    return Victim(actor(sheet), sheet, options.degree_bands, braced_toughness(sheet))


def _slowed_by(sheet: Character) -> str | None:
    return next(filter(_SLOWING.__contains__, sheet.conditions), None)
