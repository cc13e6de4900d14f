"""Bumpers, as the rest of Knockback sees it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from knockback._engine.answers import Needs
from knockback._engine.course import Spot
from knockback._engine.dice import parse_dice
from knockback._engine.events import Became, Fell
from knockback._engine.fight_rules import FightRules, Health, Manoeuvre, actor
from knockback._engine.odds import SHARED_SUMMARY
from knockback._engine.procedures import Procedure, certain
from knockback._engine.request import RollNames
from knockback._games.protocol import Display, Game, ItHit, Quick
from knockback._text.units import counted
from tests.games.bumpers.hit import Bump, Resolved
from tests.games.bumpers.narrator import BumpersNarrator
from tests.games.bumpers.request import Attack, Character, Choices, Options, Request

_DENTS_TO_STOP = 3


class BumpersFightRules(FightRules[Character, Options]):
    rule = "B1"
    initiative_die = parse_dice("d6")
    manoeuvres: Mapping[str, Manoeuvre[Character]] = MappingProxyType({})

    def initiative(self, sheet: Character) -> tuple[int, ...]:
        return (sheet.steering,)

    def is_out(self, sheet: Character) -> bool:
        return sheet.dents >= _DENTS_TO_STOP

    def health(self, sheet: Character) -> Health | None:
        return Health(sheet.dents, counted(sheet.dents, "dent")) if sheet.dents else None

    def rested(self, sheet: Character) -> Character:
        return replace(sheet, dents=0, conditions=())

    def harm(self, sheet: Character, amount: int, key: str, options: Options) -> Procedure[Any]:
        dents = min(_DENTS_TO_STOP, sheet.dents + amount)
        return certain(Became(actor(sheet), replace(sheet, dents=dents)))

    def fall(
        self, sheet: Character, spot: Spot, options: Options, catcher: Character | None, number: int
    ) -> Procedure[Any]:
        who, after = actor(sheet), replace(sheet, altitude_ft=0, dents=_DENTS_TO_STOP)
        return certain(Fell(who, spot.altitude_ft, spot.terrain), Became(who, after))

    def move_ft(self, sheet: Character) -> float:
        return 20

    def reach_ft(self, sheet: Character, attack: Attack) -> float:
        return 5


class Bumpers(Game[Character, Request, Options]):
    name = "bumpers"
    title = "Bumpers"
    character = Character
    request = Request
    options = Options
    attack = Attack
    choices = Choices
    answers = (Resolved, Needs)
    rolls = RollNames(("bump", "shove"), ())
    summary = SHARED_SUMMARY | {"spinning": "Spinning", "mean_dents": "Mean dents"}
    tally = "dents"
    narrator = BumpersNarrator
    display = Display(
        chances=("thrown", "spinning", "struck"),
        examples={"hit": "--power 2", "odds": "--mass 3", "sweep": "--vary power=0..3"},
        quick=Quick({"attack": ("power",), "target": ("mass",)}, {"attack": {"power": 2}}),
        it_hit=ItHit("choices", {"sure": True}),
        harm="Dents",
    )

    def declare(self, request: Request) -> Bump:
        return Bump(request)

    @property
    def fight_rules(self) -> BumpersFightRules:
        return BumpersFightRules()
