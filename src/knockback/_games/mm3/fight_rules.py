"""M31, M38, M50 and M58: Mutants & Masterminds in a fight."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import D20
from knockback._engine.events import Cost
from knockback._engine.fight_rules import (
    FightRules,
    Health,
    Reach,
    Separation,
    SpecialAttack,
    Stance,
    actor,
    aloft,
    without,
)
from knockback._engine.procedures import Procedure
from knockback._games.mm3.combat import ranges
from knockback._games.mm3.combat.afflictions import shaking_off
from knockback._games.mm3.combat.damage import Damage, resist
from knockback._games.mm3.combat.falls import Descent, fall_stages
from knockback._games.mm3.combat.grabs import holds_settled
from knockback._games.mm3.combat.lingering import let_go, owned, partners, relieved
from knockback._games.mm3.combat.state import (
    HURT_NAMES,
    conclude,
    is_prone,
    sheet_after,
    state_of,
    with_conditions,
)
from knockback._games.mm3.combat.victims import Victim
from knockback._games.mm3.conditions import in_force
from knockback._games.mm3.manoeuvres import MANOEUVRES
from knockback._games.mm3.request import Attack, Character, Choices, Options
from knockback._space.blasts import Shape
from knockback._text.names import listed, printable
from knockback._text.units import counted

_HARMS = {"bystander": ("M31", "the collision"), "catcher": ("M47", "the catch")}
_ROUNDS_TO_REGENERATE = 10
# Roughly the share of the hits to a knockout that are still needed, in an even match.
_LEFT_BY_A_BRUISE, _LEFT_IF_STAGGERED = 0.9, 0.6


class Mm3FightRules(FightRules[Character, Options]):
    rule = "M38"
    initiative_die = D20
    manoeuvres = MANOEUVRES

    def initiative(self, sheet: Character) -> tuple[int, ...]:
        bonus = sheet.agility if sheet.initiative is None else sheet.initiative
        return bonus, sheet.dodge, sheet.agility

    def is_out(self, sheet: Character) -> bool:
        return "incapacitated" in sheet.conditions

    def health(self, sheet: Character) -> Health | None:
        return Health(sheet.bruises, counted(sheet.bruises, "bruise")) if sheet.bruises else None

    def rested(self, sheet: Character) -> Character:
        sheet = self.at_turn_start(sheet)
        return replace(sheet, bruises=0, conditions=(), lingering=(), has_recovered=False)

    def harm(self, sheet: Character, amount: int, key: str, options: Options) -> Procedure[Any]:
        """M31, M47: resisted as an impact is, with no tumbling and no knockback."""
        victim = Victim(actor(sheet), sheet, options.degree_bands)
        rule, against = _HARMS.get(key.partition("_")[0], ("M14", "the Damage"))
        stage = partial(resist, victim, Damage(rule, key, (against,), amount))
        return Procedure(state_of(sheet), [stage], partial(conclude, victim.who, sheet))

    def fall(
        self, sheet: Character, spot: Spot, options: Options, catcher: Character | None, number: int
    ) -> Procedure[Any]:
        """M22, M46-M48, M57."""
        sheet = replace(let_go(sheet), altitude_ft=0, clinging=False)
        victim, descent = (
            Victim(actor(sheet), sheet, options.degree_bands),
            Descent(spot.altitude_ft, spot.terrain),
        )
        stages = list(fall_stages(victim, {True: descent}, catcher, number))
        return Procedure(
            replace(state_of(sheet), fell=True), stages, partial(conclude, victim.who, sheet)
        )

    def is_helpless_aloft(self, sheet: Character) -> bool:
        """M44."""
        return is_prone(sheet) or in_force(sheet.conditions).stunned

    def move_ft(self, sheet: Character) -> float:
        return ranges.move_ft(sheet)

    def reach_ft(self, sheet: Character, attack: Attack) -> float:
        return ranges.best_reach_ft(sheet, attack)

    def reach(self, sheet: Character, attack: Attack, apart: Separation) -> Reach:
        return ranges.reach(sheet, attack, apart)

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
            for held in partners(sheet, "holding")
            if held in cast
        ]

    def rerolls_left(self, sheet: Character) -> int:
        return sheet.hero_points

    def after_reroll(self, sheet: Character) -> Character:
        return replace(sheet, hero_points=max(0, sheet.hero_points - 1))

    def settled(self, cast: Mapping[int, Character]) -> Mapping[int, Character]:
        return holds_settled(cast)

    def consistent(self, sheet: Character, before: Character, typed: bool) -> Character:
        """The GM's clearing a condition ends its cause. In play, the cause keeps it up."""
        if typed:
            sheet = relieved(sheet, *({*before.conditions} - {*sheet.conditions}))
            sheet = aloft(sheet, before, sheet.can_fly and not sheet.clinging)
        return sheet_after(sheet, with_conditions(state_of(sheet), owned(sheet.lingering)))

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
        if not (sheet.brace or sheet.defending or sheet.defense_modifier):
            return sheet
        return replace(sheet, brace=None, defending=False, defense_modifier=0)

    def at_turn_end(self, sheet: Character, options: Options) -> Procedure[Any] | None:
        return (
            shaking_off(Victim(actor(sheet), sheet, options.degree_bands))
            if sheet.lingering
            else None
        )

    def at_round_end(self, sheet: Character, number: int) -> tuple[Character, str] | None:
        """M58: Regeneration. It does not end what an Affliction keeps up."""
        if not sheet.regeneration:
            return None
        so_far, earlier = (
            sheet.regeneration * each // _ROUNDS_TO_REGENERATE for each in (number, number - 1)
        )
        bruises = min(sheet.bruises, so_far - earlier)
        curable = {*HURT_NAMES.values()} & {*sheet.conditions} - owned(sheet.lingering)
        cured = sorted(curable)[: so_far - earlier - bruises]
        healed = [counted(bruises, "bruise")] * bool(bruises) + [f"being {name}" for name in cured]
        after = without(replace(sheet, bruises=sheet.bruises - bruises), *cured)
        return (after, f"regenerates from {listed(healed)}") if healed else None

    def fading(self, sheet: Character) -> tuple[str, ...]:
        """M15."""
        return ("dazed",) * ("dazed" in sheet.conditions and "dazed" not in owned(sheet.lingering))

    def actions_in_turn(self, sheet: Character) -> int:
        """M38, M50."""
        return 0 if in_force(sheet.conditions).stunned else 1 if _slowed_by(sheet) else 2

    def overspent(self, sheet: Character, spent: tuple[Cost, ...]) -> str | None:
        actions, allowed = [cost for cost in spent if cost != "free"], self.actions_in_turn(sheet)
        if len(actions) <= allowed and actions.count("standard") <= 1:
            return None
        if allowed == 0:
            return None if self.is_out(sheet) else "is stunned, and has no actions (M50)"
        if allowed == 1:
            return f"is {_slowed_by(sheet)}, and has one action a turn (M38)"
        return "has a standard and a move action a turn, or two moves (M38)"

    def vigour(self, sheet: Character) -> float:
        left = _LEFT_BY_A_BRUISE**sheet.bruises * (not self.is_out(sheet))
        return left * _LEFT_IF_STAGGERED if "staggered" in sheet.conditions else left

    def flies(self, sheet: Character) -> bool:
        return sheet.can_fly

    def counts_rounds(self, sheet: Character) -> bool:
        return sheet.regeneration > 0

    def toughness_as_obstacle(self, sheet: Character) -> int:
        return sheet.toughness


def _slowed_by(sheet: Character) -> str | None:
    return next(
        (each for each in sheet.conditions if each in ("compelled", "dazed", "staggered")), None
    )
