"""Mutants & Masterminds, as the rest of Knockback sees it."""

from functools import cached_property

from knockback._engine.course import check_direction
from knockback._engine.fight_rules import FightRules
from knockback._engine.narration import Narrator
from knockback._engine.odds import SHARED_SUMMARY
from knockback._engine.readers import Readers
from knockback._engine.request import Alternative, RollNames
from knockback._errors import KnockbackError
from knockback._games.mm3.hit import answer
from knockback._games.mm3.knockback.bracing import bar_to_holding
from knockback._games.mm3.knockback.distance import bar_to_knockback, plan_of
from knockback._games.mm3.request import Attack, Character, Choices, Options, Request
from knockback._games.mm3.ruling import DeclaredHit
from knockback._games.protocol import Adviser, Display, Game, ItHit, Quick


class MutantsAndMasterminds(Game[Character, Request, Options]):
    """What a single ruling does not need is imported late, so that one starts at once."""

    name = "mm3"
    title = "Mutants & Masterminds 3e"
    character = Character
    request = Request
    options = Options
    attack = Attack
    choices = Choices
    answers = (answer.Resolved, answer.Needs)
    rolls = RollNames(
        ("attack", "defend", "dodge", "toughness", "affliction", "landing", "catch", "catcher"),
        ("tumble", "impact", "bystander", "fall_tumble", "fall"),
    )
    harm_roll = "toughness"
    summary = SHARED_SUMMARY | {
        "dazed": "Dazed",
        "staggered": "Staggered",
        "incapacitated": "Incapacitated",
        "afflicted": "Afflicted",
        "broken": "Broken",
        "destroyed": "Destroyed",
        "mean_bruises": "Mean bruises",
    }
    tally = "bruises"
    display = Display(
        chances=("prone", "dazed", "staggered", "incapacitated", "struck"),
        rare_chances=("afflicted", "fell", "broken", "destroyed"),
        examples={
            "hit": "--strength 7 --damage 3 --trade 4",
            "odds": "--strength 7 --toughness 10 --goal prone",
            "sweep": "--vary strength=2..12 --compare extreme-knockback",
        },
        quick=Quick(
            up_front={
                "attacker": ("strength",),
                "attack": ("damage", "bonus"),
                "target": ("toughness", "mass", "parry", "acrobatics"),
            },
            opening={
                "attacker": {"strength": 7},
                "attack": {"damage": 3},
                "target": {"toughness": 8},
                "choices": {"trade": 4},
            },
        ),
        it_hit=ItHit("choices", {"to_hit": "hit"}),
        reroll="Hero point",
        features=("hero_points",),
        set_by_options=("trade", "knockback", "aimed", "direction", "hurl"),
        remembered=("trade", "knockback"),
        players_choose=(
            "trade",
            "knockback",
            "direction",
            "power_attack",
            "all_out",
            "charge",
            "extra_effort",
        ),
        in_plain_sight=("brace", "defending", "defense_modifier"),
        hero_starts_with={"hero_points": 1},
        handout=tuple(f"M{n}" for n in (5, 6, 8, 19, 21, 22, 23, 24, 26, 28, 32, 35, 36)),
        simulated=(
            "Whoever is controlled, transformed or left helpless by a third degree counts as out.",
        ),
        unsimulated=(
            "hero points",
            "Power Attack",
            "All-out Attack",
            "charging",
            "aiming",
            "Recover",
            "Defend",
            "bracing",
            "grabs",
            "catching",
            "feints and the like",
            "extra effort",
        ),
        walls_break="breakthrough",
        harm="Damage rank",
    )

    def declare(self, request: Request) -> DeclaredHit:
        return DeclaredHit(request)

    def check_unforced(self, request: Request) -> None:
        """M35, M36."""
        target = request.target
        if request.choices.direction == "away":
            check_direction(request.scene)
        if target.brace and (bar := bar_to_holding(target, target.brace)):
            raise KnockbackError(f"{bar} Change or remove the brace.", "target.brace")

    def longest_throw_ft(self, request: Request) -> float:
        return plan_of(request).distance_ft

    def bargain(self, request: Request) -> str:
        if request.choices.hurl:
            return ""
        plan, effect = plan_of(request), "Damage" if request.attack.deals_damage else "Affliction"
        return f"{effect} {plan.damage_rank}, DC {plan.damage_dc}"

    def aim_cost(self, request: Request) -> str | None:
        """M8, M53, M57."""
        if bar_to_knockback(request) or request.attack.area:
            return None
        return "free" if request.choices.hurl else f"-{request.options.aim_penalty} to hit"

    def trades(self, request: Request) -> list[Alternative]:
        from knockback._games.mm3.hit.alternatives import trades

        return trades(request)

    def adviser(self) -> Adviser[Request]:
        from knockback._games.mm3.hit.alternatives import ADVISER

        return ADVISER

    @cached_property
    def narrator(self) -> type[Narrator]:
        from knockback._games.mm3.wording.narrator import Mm3Narrator

        return Mm3Narrator

    @cached_property
    def fight_rules(self) -> FightRules[Character, Options]:
        from knockback._games.mm3.fight_rules import Mm3FightRules

        return Mm3FightRules()

    def readers(self) -> Readers:
        from knockback._games.mm3.importers.readers import READERS

        return READERS
