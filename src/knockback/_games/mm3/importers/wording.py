"""The game's terms, as sheets spell them."""

import re


def phrase(pattern: str) -> re.Pattern[str]:
    """A pattern in any letter case, whose spaces also match where a line was wrapped.

    Patterns meet text from strangers, so every repeat that could backtrack has an upper bound.
    """
    return re.compile(pattern.replace(" ", r"\s"), re.IGNORECASE)


# Blast and Strike are the book's ready-made powers for ranged and close Damage.
DAMAGE = r"(?:damage|dmg|blast|strike)"
OTHER_EFFECT = (
    r"(?:affliction|weaken|nullify|grab|snare|dazzle|sleep|suffocation|transform|concealment"
    r"|mind (?:reading|control)|move object|deflect|teleport|illusion)"
)
KNOCKBACK = r"knock[- ]{0,2}back"
RANKED_DAMAGE = phrase(rf"(?<!withstand )\b{DAMAGE}(?: rank)?:? ?([+-]?\d{{1,4}})\b")
RANKED_EFFECT = phrase(rf"\b(?:{DAMAGE}|{OTHER_EFFECT}) \d")
STRENGTH_BASED = phrase(r"\bstr(?:ength)?[- ]{0,2}(?:based|effect|damage)\b")


def split_label(name: str) -> tuple[str, str]:
    """Hero Lab's `Label: Effect 3` as its two parts. Gear, such as `Knife`, shows no effect."""
    label, _, effect = name.rpartition(":")
    if (
        RANKED_EFFECT.search(effect)
        or STRENGTH_BASED.search(effect)
        or (label and effect[-1:].isdigit())
    ):
        return label.strip() or name, effect.strip()
    return name, ""
