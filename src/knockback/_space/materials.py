"""M40: how tough a thing is. Every game's walls use this one table."""

from functools import lru_cache
from math import frexp

from knockback._errors import KnockbackError
from knockback._space.things import Thing, Wall, WallKind
from knockback._text.names import quoted, suggestion

# fmt: off
MATERIALS = {
    "paper": 0, "soil": 0, "glass": 1, "ice": 1, "rope": 1, "wood": 3, "stone": 5, "brick": 5,
    "iron": 7, "reinforced concrete": 8, "steel": 9, "titanium": 15, "super-alloy": 20,
}
# fmt: on
TOUGHNESS_BY_KIND: dict[WallKind, int] = {"wall": 8, "door": 4, "window": 1, "object": 3}

_NOT_LETTERS = str.maketrans("", "", " -_")
_MATERIAL_BY_LETTERS = {name.translate(_NOT_LETTERS): rank for name, rank in MATERIALS.items()}


def toughness_of(thing: Thing) -> int | None:
    """As given, or from its material, or from the kind of wall. None if nothing says."""
    if thing.material is not None:
        if thing.toughness is not None:
            raise KnockbackError("Give either a toughness or a material, not both.")
        return material_toughness(thing.material, thing.thickness_in)
    if thing.toughness is None and isinstance(thing, Wall):
        return TOUGHNESS_BY_KIND[thing.kind]
    return thing.toughness


@lru_cache(maxsize=256)
def material_toughness(material: str, thickness_in: float) -> int:
    """Each whole doubling of an inch adds 1, and each whole halving takes 1 off."""
    base = _MATERIAL_BY_LETTERS.get(material.lower().translate(_NOT_LETTERS))
    if base is None:
        raise KnockbackError(
            f"Unknown material {quoted(material)}. {suggestion(material, MATERIALS)}"
        )
    fraction, exponent = frexp(thickness_in)
    doublings = exponent - 1 if thickness_in >= 1 or fraction == 0.5 else exponent
    return max(0, base + doublings)
