"""Knockback rulings and exact odds for Mutants & Masterminds 3e and Victorious.

The names in `__all__` here, in `knockback.mm3` and in `knockback.victorious` are the whole
public API. Modules whose names begin with an underscore are private, and free to change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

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
    from knockback import mm3, victorious
    from knockback._contract import odds, resolve
    from knockback._engine.answers import Needs, Resolved
    from knockback._engine.odds import Odds
    from knockback._errors import KnockbackError
    from knockback._library.fight import Fight
    from knockback._library.simulation import Simulated, duel, simulate
    from knockback._space.things import Area, Creature, Obstacle, Scene, Stretch, Wall
else:
    # Each name is imported when it is first wanted, so that the command starts at once.
    _HOMES = {
        "_contract": ("odds", "resolve"),
        "_engine.answers": ("Needs", "Resolved"),
        "_engine.odds": ("Odds",),
        "_errors": ("KnockbackError",),
        "_library.fight": ("Fight",),
        "_library.simulation": ("Simulated", "duel", "simulate"),
        "_space.things": ("Area", "Creature", "Obstacle", "Scene", "Stretch", "Wall"),
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'knockback' has no attribute {name!r}")
        home = next((home for home, names in _HOMES.items() if name in names), None)
        module = _import_module(f"knockback.{home or name}")
        return globals().setdefault(name, getattr(module, name) if home else module)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
