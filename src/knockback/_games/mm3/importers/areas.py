"""The shape and size of an Area effect, and the effects that make no attack check."""

import re
from typing import Any

from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.wording import DAMAGE, OTHER_EFFECT, phrase

_EFFECT = rf"(?:{DAMAGE}|{OTHER_EFFECT})"
_SHAPE = r"(?:burst|cloud|cone|cylinder|line|perception|shapeable)"
# Not the word in passing, as in "ends when the target leaves the area".
_SHAPED_AREA = phrase(rf"\b({_SHAPE})[ -]area\b|\barea\b[^,;]{{0,25}}?\b({_SHAPE})\b")
_PLAIN_AREA = phrase(rf"\barea {_EFFECT}|(?:^|[,;:(] ?)area\b(?! (?:attacks|effects))")
_PERCEPTION_RANGE = phrase(
    rf"\bperception(?:[- ]range|(?! area)(?: \w{{1,12}}){{0,2}} {_EFFECT})|\bmind control \d"
    r"|\brange(?: \d)?[ :(]{1,3}perception|(?:^|[,;(] ?)perception ?[,;)]"
)
_CLAUSE_END = re.compile(r"[,;](?!\d)|\b(?:reach|range)\b", re.I)
_LENGTH = phrase(r"(\d[\d,]{0,6})[- ]?(?:(ft|feet|foot|')|m\b|met[er])")
_AREA_RANKS = phrase(rf"\b(?:area|{_SHAPE})\)? ([2-9])\b(?![\d.])")
_FT_PER_METRE = 10 / 3  # as the game's own tables round it

# The shape that each is played as, and its size at one rank.
_SHAPES = {
    "burst": ("burst", 30),
    "cloud": ("burst", 15),
    "cylinder": ("burst", 30),
    "cone": ("cone", 60),
    "line": ("line", 30),
}


def makes_a_check(listing: Listing) -> bool:
    """Sheets print a bonus even for Area and Perception effects, which cannot miss."""
    return not (is_area(listing) or has_perception_range(listing))


def is_area(listing: Listing) -> bool:
    return bool(_SHAPED_AREA.search(listing.words) or _PLAIN_AREA.search(listing.words))


def has_perception_range(listing: Listing) -> bool:
    return bool(_PERCEPTION_RANGE.search(listing.words))


def area_of(draft: Draft, listing: Listing) -> dict[str, Any] | None:
    if not is_area(listing):
        return None
    stated = _SHAPED_AREA.search(listing.words)
    printed = (stated[1] or stated[2]).lower() if stated else ""
    shape, size_ft = _SHAPES.get(printed, _SHAPES["burst"])
    clauses = [each for each in _CLAUSE_END.split(listing.words) if _SHAPED_AREA.search(each)]
    size_ft = _size_in(", ".join(clauses), size_ft)
    if shape != printed:
        note = draft.routine_note if printed in _SHAPES else draft.note
        note(f"the area of {listing.name} is entered as a {size_ft} ft burst.")
    return {"shape": shape, "size_ft": size_ft}


def _size_in(words: str, one_rank_ft: int) -> int:
    """The longest length, since a line gives its width too. Each further rank doubles it."""
    lengths = [
        int(number.replace(",", "")) * (1 if feet else _FT_PER_METRE)
        for number, feet in _LENGTH.findall(words)
    ]
    ranks = _AREA_RANKS.search(words)
    return round(max(lengths, default=0)) or one_rank_ft << (int(ranks[1]) - 1 if ranks else 0)
