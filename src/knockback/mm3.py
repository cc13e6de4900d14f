"""The typed request and answer for Mutants & Masterminds 3e."""

from knockback._games.mm3.attack_parts import Affliction, AreaEffect
from knockback._games.mm3.hit.answer import Needs, Resolved
from knockback._games.mm3.request import (
    Attack,
    Character,
    Choices,
    Options,
    Request,
)

__all__ = [
    "Affliction",
    "AreaEffect",
    "Attack",
    "Character",
    "Choices",
    "Needs",
    "Options",
    "Request",
    "Resolved",
]
