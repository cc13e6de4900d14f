"""Knockback rulings and exact odds for Mutants & Masterminds 3e and Victorious.

The names in `__all__` here, in `knockback.mm3` and in `knockback.victorious` are the whole
public API. Modules whose names begin with an underscore are private, and free to change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from knockback import mm3, victorious
from knockback._contract import odds, resolve
from knockback._engine.answers import Needs, Resolved
from knockback._engine.odds import Odds
from knockback._errors import KnockbackError
from knockback._space.things import Area, Creature, Obstacle, Scene, Stretch, Wall

__all__ = [
    "Area",
    "Creature",
    "Fight",
    "KnockbackError",
    "Needs",
    "Obstacle",
    "Odds",
    "Resolved",
    "Scene",
    "Simulated",
    "Stretch",
    "Wall",
    "duel",
    "mm3",
    "odds",
    "resolve",
    "simulate",
    "victorious",
]

if _TYPE_CHECKING:
    from knockback._public_fight import Fight
    from knockback._public_simulation import Simulated, duel, simulate
else:

    def __getattr__(name: str) -> object:
        # Fights are imported when they are first wanted, so that a ruling starts at once.
        if name not in __all__:
            raise AttributeError(f"module 'knockback' has no attribute {name!r}")
        module = "_public_fight" if name == "Fight" else "_public_simulation"
        return getattr(_import_module(f"knockback.{module}"), name)
