"""Mass and size, which no sheet prints as such."""

from collections.abc import Sequence

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.doubts import bare_weight
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.powers import GROWTH, SHRINKING, Power, rank_of
from knockback._games.mm3.mass_text import has_unit
from knockback._games.mm3.measures import mass_of_weight
from knockback._text.names import quoted

_HUMAN_MASS = 2
_GROWTH_PER_SIZE = 4
_GROWN_SIZES = ("medium", "large", "huge", "gargantuan", "colossal", "awesome")
_WIDTH_FT = {"fine": 0.5, "diminutive": 1, "tiny": 2.5}
_WIDTH_FT |= zip(_GROWN_SIZES[1:], (10, 15, 20, 30, 40), strict=True)


def read_body(draft: Draft, powers: Sequence[Power], weight: str | int, size: str = "") -> None:
    """Fill in Mass and size. A stated weight, rank or size already includes any Growth."""
    growth = max((rank_of(GROWTH, power) for power in powers if power.active), default=0)
    if any(rank_of(GROWTH, power) > growth for power in powers):
        draft.note("Growth is switched off on the sheet, and was left out.")
    mass = weight if isinstance(weight, int) else _weighed(draft, weight)
    draft.values["mass"] = _estimated(draft, powers, growth) if mass is None else mass

    size = size.lower() or _GROWN_SIZES[min(growth // _GROWTH_PER_SIZE, len(_GROWN_SIZES) - 1)]
    if width_ft := _WIDTH_FT.get(size):
        draft.values["size_ft"] = width_ft
        draft.routine_note(f"a {size} figure is taken to be {width_ft} ft wide.")


def _weighed(draft: Draft, weight: str) -> int | None:
    if not weight.strip():
        return None
    try:
        if has_unit(weight):
            return mass_of_weight(weight)
        doubt = bare_weight(weight.strip(" ,."))
        draft.ask(doubt.field, doubt.text, weight, doubt.choices)
        return int(doubt.choices[0].changes["mass"])
    except KnockbackError:
        draft.note(f"the weight {quoted(weight)} could not be read.")
        return None


def _estimated(draft: Draft, powers: Sequence[Power], growth: int) -> int:
    mass = _HUMAN_MASS + growth
    basis = f"a person's {_HUMAN_MASS} plus Growth {growth}" if growth else "as for most people"
    draft.routine_note(f"with no weight to go by, Mass is taken as {mass}, {basis}.")
    if any(rank_of(SHRINKING, power) for power in powers):
        draft.note("Shrinking was not counted. Lower Mass if it is in use.")
    return mass
