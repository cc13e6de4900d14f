"""Who is on whose side, and whose sheet the players may read."""

from typing import Literal

from knockback._engine.request import Sheet
from knockback._text.names import folded

Camp = Literal["hero", "foe", "neutral"]

_CAMPS: dict[str, Camp] = {
    **dict.fromkeys(("hero", "heroes", "player", "players", "pc", "pcs"), "hero"),
    **dict.fromkeys(("crowd", "bystanders", "neutral"), "neutral"),
}


def camp_of(sheet: Sheet) -> Camp:
    return "neutral" if sheet.bystander else _CAMPS.get(folded(sheet.side or ""), "foe")


def side_of(sheet: Sheet) -> str | None:
    """None for a bystander. Every word for the heroes is one side."""
    if sheet.bystander:
        return None
    return "heroes" if camp_of(sheet) == "hero" else folded(sheet.side or "")


def is_known(sheet: Sheet) -> bool:
    return sheet.revealed or camp_of(sheet) == "hero"
