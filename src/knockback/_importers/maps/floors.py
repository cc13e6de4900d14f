"""The floors of a scene that holds the walls of all of them in one list. Heights are in feet."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import inf
from typing import NamedTuple

from knockback._errors import KnockbackError
from knockback._text.names import find, folded, listed, quoted
from knockback._text.units import plain_number

FLOOR_LIMIT = 200

_HEADROOM_FT = 7.5  # What starts lower is a sill or a lintel, and no storey of its own.
_JOISTS_FT = 1.5  # A storey from 0 to 10 is usually given walls from 0 to 9.
_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")


class Span(NamedTuple):
    """From how low to how high something reaches."""

    bottom: float = -inf
    top: float = inf


class Floor(NamedTuple):
    """`id` is what the walls call it, if they name their floors."""

    name: str = ""
    span: Span = Span()
    id: str | None = None

    @property
    def base(self) -> float:
        """The height at which figures stand."""
        bottom, top = self.span
        if bottom <= 0 < top:
            return 0
        return bottom if bottom > -inf else top - _HEADROOM_FT

    def holds(self, wall: Span) -> bool:
        """A wall of the floor above may dip into this one, and is still not on it."""
        belongs_above = wall.bottom >= self.base + _HEADROOM_FT and wall.top > self.span.top
        return wall.bottom < self.span.top and wall.top > self.base and not belongs_above

    def bottom_of(self, wall: Span) -> float | None:
        """How high over this floor a wall starts. None if it stands on it."""
        return self._above(wall.bottom) if wall.bottom > self.base else None

    def top_of(self, wall: Span) -> float | None:
        """How high a low wall is. None if it reaches the ceiling, so that nobody flies over it."""
        return self._above(wall.top) if wall.top < self.span.top - _JOISTS_FT else None

    def _above(self, height: float) -> float:
        return plain_number(round(height - self.base, 3))


def all_floors(stated: Sequence[Floor], walls: Collection[Span]) -> list[Floor]:
    """Those that a scene lists, and any more that its walls show. Lists often omit the ground."""
    _check_count(stated)
    if any(floor.id for floor in stated):
        return _in_order(stated)
    unlisted = [
        storey
        for storey in _storeys_among(walls)
        if not any(floor.holds(Span(storey.base, storey.base + _HEADROOM_FT)) for floor in stated)
        and (not stated or any(map(storey.holds, walls)))
    ]
    return _in_order([*stated, *unlisted])


def _storeys_among(spans: Collection[Span]) -> list[Floor]:
    bases = [0.0]
    for bottom in sorted(span.bottom for span in spans):
        if bottom >= bases[-1] + _HEADROOM_FT:
            bases.append(bottom)
    for bottom, top in sorted(spans, reverse=True):
        if -inf < bottom <= bases[0] - _HEADROOM_FT and top <= bases[0]:
            bases.insert(0, bottom)
        _check_count(bases)
    return [Floor(span=Span(base, top)) for base, top in zip(bases, [*bases[1:], inf], strict=True)]


def _in_order(floors: Sequence[Floor]) -> list[Floor]:
    """From the lowest, each under a name of its own."""
    seen: Counter[str] = Counter()
    ordered = []
    for floor in sorted(floors, key=lambda floor: floor.base):
        name = floor.name or _called(floor.base)
        seen[folded(name)] += 1
        repeat = seen[folded(name)]
        ordered.append(floor._replace(name=name if repeat == 1 else f"{name} ({repeat})"))
    return ordered


def chosen(floors: Sequence[Floor], wanted: str | None, opens_on: str | None = None) -> Floor:
    """The floor of that name or number, counted from the ground floor's 0, or else that one."""
    ground = min(floors, key=lambda floor: (abs(floor.base), floor.id != opens_on))
    if not wanted:
        return ground
    names, lowest = [floor.name for floor in floors], -floors.index(ground)
    if _NUMBER.fullmatch(wanted.strip()) and folded(wanted) not in map(folded, names):
        if 0 <= (place := int(wanted) - lowest) < len(floors):
            return floors[place]
    elif any(folded(name).startswith(folded(wanted)) for name in names):
        try:
            return floors[find(wanted, names, "floor")]
        except KnockbackError as error:
            raise KnockbackError(error.message, "floor") from None
    choices = (f"{quoted(name)} ({number})" for number, name in enumerate(names, lowest))
    advice = f"Choose {listed(choices, 'or')}." if len(floors) > 1 else "It has only one."
    raise KnockbackError(f"This map has no floor {quoted(wanted)}. {advice}", "floor")


def _called(base: float) -> str:
    return f"{abs(base):.4g} ft {'up' if base > 0 else 'down'}" if base else "Ground floor"


def _check_count(floors: Sequence[object]) -> None:
    if len(floors) > FLOOR_LIMIT:
        raise KnockbackError(f"This scene has more than the limit of {FLOOR_LIMIT} floors.")
