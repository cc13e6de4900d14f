"""Powers that bear on being hit but that no ruling applies, kept as reminders for the GM."""

import re
from collections.abc import Iterator

from knockback._engine.ledger import tidy_name
from knockback._games.mm3.importers.powers import Power
from knockback._games.mm3.importers.wording import CRITICAL_HITS, DAMAGE, KNOCKBACK, phrase

_POWER = phrase(
    r"(?<!affects )(?<!nullify )(?<!weaken )(?<!all )(?<!counters )(?<!penetrates )"
    r"\b(?P<name>insubstantial|deflect|concealment|invisibility|immortality"
    r"|impervious (?:will|fortitude))(?: (?P<rank>\d{1,3})\b|(?= ?(?:[,;.(]|$)))"
)
_HARM = phrase(rf"\b(?P<effect>{DAMAGE}|affliction|weaken) (?P<rank>\d{{1,3}})\b")
_REACTS = phrase(r"\breaction\b(?! time)|\baura\b")
_IMMUNITY = phrase(
    r"(?<!nullify )\bimmunity(?: (?P<rank>\d{1,3})\b)?"
    r"(?: ?\((?P<within>(?:[^()]|\([^()]{0,60}\)){1,600})\)"
    r"|(?: to |: | - )(?!immunity)(?P<after>[^;.()\N{BULLET}]{1,100})|(?<=\d))"
)
_LIST_BREAK = re.compile(r"[,;](?![^()]{0,60}\))")
_APPLIED = phrase(rf"(?:custom: )?(?:{KNOCKBACK}|{CRITICAL_HITS})(?: effects)?(?: \d+)?")


def is_a_reaction(power: Power) -> bool:
    """The word may stand before its effect or after, but in the power's label it is only a name."""
    return bool(_REACTS.search(power.effect.removeprefix(power.label)))


def reminders_in(power: Power) -> Iterator[str]:
    effect = power.effect
    for named in _POWER.finditer(effect):
        yield f"{named['name'].title()} {named['rank'] or ''}"
    for harm in _HARM.finditer(effect) if is_a_reaction(power) else ():
        yield f"Reaction {harm['effect'].title()} {harm['rank']}"
    for immunity in _IMMUNITY.finditer(effect):
        name = f"Immunity {immunity['rank'] or ''}"
        listed = _LIST_BREAK.split(immunity["within"] or immunity["after"] or "")
        details = [*dict.fromkeys(filter(None, map(tidy_name, listed)))]
        if not details:
            yield name
        elif not all(map(_APPLIED.fullmatch, details)):
            yield f"{name} ({', '.join(details)})"
