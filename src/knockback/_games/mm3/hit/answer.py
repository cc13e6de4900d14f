"""What a Mutants & Masterminds answer adds to the shared one."""

from knockback._engine import answers
from knockback._games.mm3.combat.damage import Resistance
from knockback._games.mm3.knockback.distance import Plan
from knockback._games.mm3.request import Character


class Impact(answers.BaseImpact, frozen=True, kw_only=True):
    rank: int
    rank_after_tumble: int
    degrees: int
    bystander_rank: int | None


class Fall(answers.BaseFall, frozen=True):
    rank: int
    rank_left: int
    caught: bool
    degrees: int
    catcher_rank: int | None


class Needs(answers.Needs, frozen=True, kw_only=True):
    """A ruling that waits for a roll or a choice, with all that no die will change."""

    plan: Plan


class Resolved(answers.Resolved, frozen=True, kw_only=True):
    """A finished ruling in Mutants & Masterminds."""

    impacts: tuple[Impact, ...]
    fall: Fall | None
    target: Character
    critical: bool
    degrees: int
    resistance: Resistance
    knockdown: bool
    dodged: bool
    affliction_degrees: int
    plan: Plan
