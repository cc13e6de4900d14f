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
EFFECT = (
    rf"(?:{DAMAGE}|{OTHER_EFFECT}|burrowing|communication|comprehend|create|elongation|environment"
    r"|extra limbs|feature|flight|force field|growth|healing|immortality|immunity|insubstantial"
    r"|leaping|luck control|morph|movement|protection|quickness|regeneration|remote sensing|senses"
    r"|shrinking|speed|summon|swimming|variable|wall[- ]?crawling)"
)
KNOCKBACK = r"knock[- ]{0,2}back"
CRITICAL_HITS = r"crit(?:ical(?: hit)?)?s"
DEFENSE = r"(?:fort(?:itude)?|will|dodge|parry)\b"
RANKED_DAMAGE = phrase(rf"(?<!withstand )\b{DAMAGE}(?: rank)?:? ?([+-]?\d{{1,4}})\b")
RANKED_EFFECT = phrase(rf"\b(?:{DAMAGE}|{OTHER_EFFECT})(?: visuals?)? \d")
STRENGTH_BASED = phrase(r"\bstr(?:ength)?[- ]{0,2}(?:based|effect|damage)\b")
UNARMED = phrase(r"\bunarmed\b")

_OWNS_ANOTHER = phrase(
    r"\b(?:summon \d|headquarters|vehicle ?:)|(?:^|\()vehicle\b|^(?:sidekick|minions?) ?\d* ?[(:]"
    r"|\bdefense:? -?\d{1,2}[,;] tou"
)
_VEHICLE_SIZE = phrase(r"\b(?:medium|large|huge|gargantuan|colossal|awesome)(?: size)? ?[,;)]")
_VEHICLE_SCORE = phrase(r"[,;:(] ?(?:str?|strength|tou|toughness):? \d")
_OWN_BODY = phrase(r"\b(?:growth|shrinking|morph)\b")


def is_someone_elses(effect: str) -> bool:
    """A vehicle's Flight, or a summoned creature's, is not the character's own."""
    if _OWNS_ANOTHER.search(effect):
        return True
    has_a_body = _VEHICLE_SIZE.search(effect) and _VEHICLE_SCORE.search(effect)
    return bool(has_a_body and not _OWN_BODY.search(effect))


def defense_called(word: str) -> str:
    """A defense's field, from its name or its short form."""
    return "fortitude" if word.lower() == "fort" else word.lower()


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
