"""What a Victorious answer adds to the shared one."""

from knockback._engine import answers
from knockback._games.victorious.request import Character


class Impact(answers.BaseImpact, frozen=True, kw_only=True):
    debris: int | None


class Fall(answers.BaseFall, frozen=True):
    damage_taken: int


class Resolved(answers.Resolved, frozen=True, kw_only=True):
    """A finished ruling in Victorious."""

    impacts: tuple[Impact, ...]
    fall: Fall | None
    target: Character
    damage_taken: int
    knockback_number: int
    save_dc: int | None
    arcs_back: bool
