"""Knockback rulings and exact odds for Mutants & Masterminds 3e and Victorious.

The names in `__all__` here, in `knockback.mm3` and in `knockback.victorious` are the whole
public API. Modules whose names begin with an underscore are private, and free to change.
"""

from knockback import mm3, victorious
from knockback._contract import odds, resolve
from knockback._engine.answers import Needs, Odds, Resolved
from knockback._errors import KnockbackError
from knockback._space.things import Creature, Obstacle, Scene, Wall

__all__ = [
    "Creature",
    "KnockbackError",
    "Needs",
    "Obstacle",
    "Odds",
    "Resolved",
    "Scene",
    "Wall",
    "mm3",
    "odds",
    "resolve",
    "victorious",
]
