"""Victorious, as the rest of Knockback sees it."""

from functools import cached_property
from typing import Any

from knockback._engine.answers import Needs
from knockback._engine.fight_rules import FightRules
from knockback._engine.hits import Hit
from knockback._engine.narration import Narrator
from knockback._engine.odds import SHARED_SUMMARY
from knockback._engine.readers import Readers
from knockback._engine.request import RollNames
from knockback._games.protocol import Display, Game, ItHit, Quick
from knockback._games.victorious.answer import Resolved
from knockback._games.victorious.request import Attack, Character, Choices, Options, Request


class Victorious(Game[Character, Request, Options]):
    """What a single ruling does not need is imported late, so that one starts at once."""

    name = "victorious"
    title = "Victorious"
    character = Character
    request = Request
    options = Options
    attack = Attack
    choices = Choices
    answers = (Resolved, Needs)
    rolls = RollNames(("attack", "damage", "save", "landing"), ("debris", "fall"))
    summary = SHARED_SUMMARY | {
        "unconscious": "Unconscious",
        "mean_damage_taken": "Mean damage taken",
    }
    tally = "damage_taken"
    display = Display(
        handout=("V2", "V3", "V4", "V5", "V6", "V8", "V9"),
        chances=("thrown", "prone", "unconscious", "struck"),
        examples={
            "hit": "--damage 4 --con-prime",
            "odds": "--damage 2d6+3 --hp 14 --con-prime",
            "sweep": "--vary damage=2..9 --show prone",
        },
        quick=Quick(
            up_front={
                "attack": ("damage", "bonus"),
                "target": ("level", "hp", "ac", "con_mod", "con_prime"),
            },
            opening={"attack": {"damage": "2d6"}, "target": {"level": 3, "con_prime": True}},
        ),
        it_hit=ItHit("tweaks", {"bonus": None}),
        features=("debris",),
        walls_break="breakthrough",
        difficulty="Challenge Level",
        check_terms=("prime",),
    )

    def declare(self, request: Request) -> Hit[Any]:
        from knockback._games.victorious.hit import DeclaredHit

        return DeclaredHit(request)

    def bargain(self, request: Request) -> str:
        from knockback._games.victorious.damage import damage_dice

        return f"Damage {damage_dice(request).text}"

    @cached_property
    def narrator(self) -> type[Narrator]:
        from knockback._games.victorious.narrator import VictoriousNarrator

        return VictoriousNarrator

    @cached_property
    def fight_rules(self) -> FightRules[Character, Options]:
        from knockback._games.victorious.fight_rules import VictoriousFightRules

        return VictoriousFightRules()

    def readers(self) -> Readers:
        from knockback._games.victorious.importers.readers import READERS

        return READERS
