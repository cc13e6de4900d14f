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
# Each skill, and the ability that it adds to.
SKILLS = {
    **dict.fromkeys(("acrobatics", "stealth"), "agility"),
    **dict.fromkeys(("deception", "intimidation", "persuasion"), "presence"),
    **dict.fromkeys(("expertise", "investigation", "technology", "treatment"), "intellect"),
    **dict.fromkeys(("insight", "perception"), "awareness"),
    **dict.fromkeys(("ranged combat", "sleight of hand", "vehicles"), "dexterity"),
    "athletics": "strength",
    "close combat": "fighting",
}
KNOCKBACK = r"knock[- ]{0,2}back"
CRITICAL_HITS = r"crit(?:ical(?: hit)?)?s"
DEFENSE = r"(?:fort(?:itude)?|will|dodge|parry)\b"
RANKED_DAMAGE = phrase(rf"(?<!withstand )\b{DAMAGE}(?: rank)?:? ?([+-]?\d{{1,4}})\b")
RANKED_EFFECT = phrase(rf"\b(?:{DAMAGE}|{OTHER_EFFECT})(?: visuals?)? \d")
STRENGTH_BASED = phrase(r"\bstr(?:ength)?[- ]{0,2}(?:based|effect|damage)\b")
UNARMED = phrase(r"\bunarmed\b")
THROW = phrase(r"throw(?:n|ing)?(?: objects?)?$")
SENTENCE = re.compile(r"(?:\b[a-z']{1,20},?\s){7}")
# What an attack's line or power may say that a fight plays, or that says nothing more.
ATTACK_DETAIL = (
    r"(?:str(?:ength)?[- ]{0,2}(?:based|effect)?|(?:increased )?ranged?|close|melee|perception"
    r"|burst|cloud|cone|cylinder|line|area|radius|sphere|multi-?attack|selective|penetrating"
    rf"|(?:improved )?crit(?:ical)?|(?:causes?|extreme) {KNOCKBACK}|lethal|linked|cumulative"
    r"|progressive|(?:resisted|overcome) (?:and overcome )?by(?: damage)?|alternate resistance|dc"
    rf"|(?:1st|2nd|3rd|limited) degree|extra condition|standard|instant|toughness|{DEFENSE}"
    r"|extras?|feats?|vs|to hit|attack|and)\b"
)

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


def best_ranked(pattern: re.Pattern[str], words: str) -> re.Match[str] | None:
    """A sheet may name a modifier twice, and give its `rank` only the second time."""
    return max(pattern.finditer(words), key=lambda match: bool(match["rank"]), default=None)


def number_in(pattern: re.Pattern[str], text: str) -> int | None:
    match = pattern.search(text)
    return int(match[1]) if match else None


def defense_called(word: str) -> str:
    """A defense's field, from its name or its short form."""
    return "fortitude" if word.lower() == "fort" else word.lower()


def split_label(name: str) -> tuple[str, str]:
    """Hero Lab's `Label: Effect 3` as its two parts. Gear, such as `Knife`, shows no effect."""
    label, _, effect = name.rpartition(":")
    is_an_attack = RANKED_EFFECT.search(effect) or STRENGTH_BASED.search(effect)
    if is_an_attack or (label and effect[-1:].isdigit()):
        return label.strip() or name, effect.strip()
    return name, ""
