"""What no reader used. It stays on the sheet as text, and a note names what may matter."""

from collections.abc import Iterable

from knockback._games.mm3.importers import wording
from knockback._games.mm3.importers.afflictions import CONDITION
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.listing import Listing
from knockback._games.mm3.importers.powers import Power, without_what_is_read
from knockback._games.mm3.importers.reminders import reminders_in
from knockback._games.mm3.importers.wording import ATTACK_DETAIL, DAMAGE, OTHER_EFFECT, phrase
from knockback._games.mm3.request import Attack

_PLAYED = phrase(rf"\b{ATTACK_DETAIL}|{CONDITION.pattern}")
_DAMAGE = phrase(rf"\b{DAMAGE}\b")
_AFFLICTION = phrase(r"\b(?:affliction|snare|dazzle|sleep|suffocation|mind control)\b")
_SAYS_MORE = phrase(
    r"(?<![^\W\d_])(?!(?:points?|pts?|pp|ranks?|movement|speed|leap|at|miles?|hour|mph|feet|ft|round"
    r"|wide|long|by|spec|cost)\b)[^\W\d_]{2}"
)
_LOOKS_LIKE = {
    "an attack": phrase(
        rf"\b(?:{DAMAGE}|(?!concealment|deflect|teleport|grab){OTHER_EFFECT}(?: \w{{1,12}})?)"
        r"[ :(+]{1,3}\d"
        r"|\b(?:dc|to hit):? \+?\d|\b(?:burst|cone|cloud|line) area\b|\bresisted by\b"
    ),
    "a defense": phrase(
        r"\b(?:impervious|immun(?:e|ity)|invulnerab\w+|deflect|insubstantial|absor[bp]\w+|reflect"
        r"|regeneration|defensive roll|evasion|interpose|uncanny dodge|immovab\w+|knock[- ]?back)\b"
    ),
    "a way to move": phrase(
        r"\b(?:burrow\w*|swim\w*|teleport\w*|swing\w*|permeate|fl(?:ight|y|ies|ying)|leaping"
        r"|jump\w*|glid(?:e|ing)|climb\w*|crawl\w*|slither\w*|walking\b(?! into)|travel"
        r"|speed \d+(?! ?m))\b"
    ),
}


def keep_unused(draft: Draft, powers: Iterable[Power]) -> None:
    """A power is used only if all its words are. One that is partly used is kept whole."""
    for power in powers:
        words = power.effect.removeprefix(power.label) or power.effect
        rest = _without_attack(without_what_is_read(power, words), draft.made_of.get(power))
        for text in (reminders := [*reminders_in(power)]):
            draft.remind(text if power.active else f"If switched on: {text}")
        if rest == words or _SAYS_MORE.search(rest) or reminders:
            keep(draft, power.printed or power.effect, "" if reminders else rest)


def keep_line(draft: Draft, listing: Listing, attack: Attack | None) -> None:
    """An attack's own line, if it says more than the attack does. Anyone can grab."""
    rest = _without_attack(_PLAYED.sub(" ", listing.remarks), attack)
    if _SAYS_MORE.search(rest) or not (attack or listing.origins or listing.name == "Grab"):
        bonus = "" if listing.bonus is None else f"{listing.bonus:+}"
        keep(draft, f"{listing.name} {bonus} {listing.remarks.strip(', ')}", rest if attack else "")


def keep(draft: Draft, text: str, unused: str) -> None:
    """Keep `text`, and point it out if its `unused` words look as if a fight would turn on them."""
    is_a_story = wording.SENTENCE.search(text.partition(":")[0].partition("(")[0])
    kinds = (kind for kind, look in _LOOKS_LIKE.items() if look.search(unused))
    draft.keep(text, None if is_a_story else next(kinds, None))


def _without_attack(words: str, attack: Attack | None) -> str:
    if attack is None:
        return words
    words = _PLAYED.sub(" ", words)
    words = _DAMAGE.sub(" ", words, count=1) if attack.deals_damage else words
    return _AFFLICTION.sub(" ", words, count=1) if attack.affliction else words
