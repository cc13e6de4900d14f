"""An item as a power. Its description is pasted rules text, and so is not searched."""

import re

from knockback._games.mm3.importers.foundry.document import Item
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import phrase

_MARKUP = re.compile(r"<[^<>]{0,200}>|&nbsp;")
_FRENCH = {
    "Flight": r"vol",
    "Growth": r"croissance|agrandissement",
    "Shrinking": r"r[ée]tr[ée]cissement",
    "Movement": r"mouvement|d[ée]placement",
    "Wall-crawling": r"adh[ée]rence(?: aux murs)?|(?:marche|grimpe|rampe)r? (?:sur les|aux) murs",
    "Immunity": r"immunit[ée]s?",
    "Causes Knockback": r"(?:cause|provoque) (?:une? |d[ue] |la )?(?:recul|projection)",
    "Extreme Knockback": r"(?:recul|projection) extr[êe]me",
    "Knockback": r"reculs?|projections?|repoussements?",
    "Impervious": r"imp[ée]n[ée]trable|imperm[ée]able",
    "Toughness": r"robustesse",
    "Force Field": r"champ de force",
    "Enhanced": r"am[ée]lior[ée]e?s?|augment[ée]e?s?",
    "Defensive Roll": r"(?:roulade|jet|roul[ée]) d[ée]fensi(?:ve|f)",
    "Instant Up": r"r[ée]tablissement|(?:relev[ée]|redressement) (?:instantan|[ée]clair)\w{0,2}",
    "Withstand Damage": r"(?:encaisser|r[ée]sister aux)(?: les)? d[ée]g[âa]ts",
    "Strength-based": r"bas[ée]e?s? sur la force",
    "Damage": r"d[ée]g[âa]ts?|dommages?",
    "Penetrating": r"p[ée]n[ée]trante?s?|perforante?s?",
    "Unarmed": r"(?:[àa] )?mains? nues?|sans armes?",
}
_ENGLISH = list(_FRENCH)
_FRENCH_TERM = phrase(rf"\b(?:{'|'.join(f'({terms})' for terms in _FRENCH.values())})\b")
_RANKED_BY_NAME = phrase(
    r"^(movement|wall[- ]?crawling|damage|(?:ranged|strength-based) damage)\b(?! \d)"
)


def in_english(text: str) -> str:
    """Text on one line, without HTML, and with the French for the terms that matter translated."""
    plain = " ".join(_MARKUP.sub(" ", text).split())
    return _FRENCH_TERM.sub(lambda term: _ENGLISH[(term.lastindex or 1) - 1], plain)


def as_power(item: Item) -> Power:
    """The item in a stat block's form: `Movement 2 (Wall-crawling)`."""
    sheet = item.system
    extras = sheet.extras.values() if isinstance(sheet.extras, dict) else sheet.extras
    details = filter(None, [sheet.main_effects, *(extra.name for extra in extras)])
    name = _RANKED_BY_NAME.sub(rf"\1 {item.rank}", in_english(item.name))
    effect = f"{name} ({in_english(', '.join(details))})".removesuffix(" ()")
    return Power(
        effect, max(1, item.rank), active=item.type != "pouvoir" or sheet.active is not False
    )
