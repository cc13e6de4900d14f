"""V7, V11 and V16: Victorious in a fight."""

from functools import partial
from math import inf
from typing import Any

from msgspec.structs import replace

from knockback._engine.course import Spot
from knockback._engine.dice import parse_dice
from knockback._engine.effects import as_typed, without
from knockback._engine.events import Cost
from knockback._engine.fight_rules import (
    FightRules,
    Health,
    Manoeuvre,
    actor,
    aloft,
    always,
    bar_to_rising,
    is_prone,
)
from knockback._engine.procedures import Procedure
from knockback._engine.request import Effect, roll_key
from knockback._engine.shared_manoeuvres import PUT_DOWN, lift, stand
from knockback._games.victorious import checks
from knockback._games.victorious.damage import hurt
from knockback._games.victorious.falls import fall
from knockback._games.victorious.request import Attack, Character, Options
from knockback._games.victorious.state import (
    conclude,
    is_unconscious,
    settled_sheet,
    state_of,
)

_CLOSE_FT = 5


def _bar_to_standing(sheet: Character) -> str | None:
    return "The unconscious stay prone (V9)." if is_unconscious(sheet, 0) else bar_to_rising(sheet)


_MANOEUVRES: dict[str, Manoeuvre[Character]] = {
    "stand": Manoeuvre(
        "Stand up", stand, always("minor"), _bar_to_standing, is_prone, everyday=True
    ),
    "lift": Manoeuvre("Lift", lift, always("minor"), target="prop"),
    "put_down": PUT_DOWN,
}


class VictoriousFightRules(FightRules[Character, Options]):
    rule = "V11"
    initiative_die = parse_dice("d10")
    manoeuvres = _MANOEUVRES
    getting_up = ("stand",)

    traits = staticmethod(checks.traits)
    check = staticmethod(checks.check)

    def initiative(self, sheet: Character) -> tuple[int, ...]:
        return sheet.initiative or 0, sheet.dex_mod

    def is_out(self, sheet: Character) -> bool:
        return is_unconscious(sheet, 0)

    def health(self, sheet: Character) -> Health | None:
        return None if sheet.hp is None else Health(sheet.hp, f"{sheet.hp} hp")

    def rested(self, sheet: Character) -> Character:
        full = sheet.hp if sheet.hp is None or sheet.max_hp is None else max(sheet.hp, sheet.max_hp)
        return replace(sheet, hp=full)

    def harm(self, sheet: Character, amount: int, key: str, options: Options) -> Procedure[Any]:
        who = actor(sheet)
        stage = partial(hurt, who, sheet, amount)
        return Procedure(state_of(sheet), [stage], partial(conclude, who, sheet))

    def fall(
        self, sheet: Character, spot: Spot, options: Options, catcher: Character | None, number: int
    ) -> Procedure[Any]:
        who, sheet = actor(sheet), replace(sheet, altitude_ft=0)
        stage = partial(fall, who, sheet, options, spot, roll_key("fall", number))
        return Procedure(state_of(sheet), [stage], partial(conclude, who, sheet))

    def move_ft(self, sheet: Character) -> float:
        return sheet.move_ft

    def reach_ft(self, sheet: Character, attack: Attack) -> float:
        return inf if attack.ranged else _CLOSE_FT

    def vigour(self, sheet: Character) -> float:
        return 0 if self.is_out(sheet) else sheet.hp or 1

    def flies(self, sheet: Character) -> bool:
        return sheet.can_fly

    def consistent(self, sheet: Character, before: Character, typed: bool) -> Character:
        """Unless they are given, full hit points are those held until the first wound.

        Till then, a typed figure that leaves the character standing is a correction.
        """
        lost = sheet.hp is not None and before.hp is not None and sheet.hp < before.hp
        if lost and sheet.max_hp is None and (not typed or is_unconscious(sheet, 0)):
            sheet = replace(sheet, max_hp=before.hp)
        if typed:
            sheet = aloft(as_typed(sheet), before, sheet.can_fly)
            if is_unconscious(replace(sheet, conditions=()), 0):  # so that healing wakes it
                sheet = without(sheet, "unconscious", among=lambda each: each.cause == "plain")
        return settled_sheet(sheet)

    def seat_may(self, sheet: Character, spent: tuple[Cost, ...]) -> bool:
        """V16: one attack and one move."""
        return spent.count("standard") <= 1 and spent.count("move") <= 1

    def describe(self, effect: Effect, other: str) -> tuple[str, str]:
        return "", "out of hit points, until healed" * (effect.cause == "hit_points")
