"""The skills in a block's text, such as `Close Combat: Claws 2 (+9)`."""

import re

from knockback._engine.ledger import tidy_names
from knockback._games.mm3.importers.draft import Draft
from knockback._games.mm3.importers.pasted.brackets import masked
from knockback._games.mm3.importers.wording import SKILLS, phrase
from knockback._schema.typed import read_integer

_SPECIALISED = ("close combat", "expertise", "ranged combat")
_SKILL = phrase(
    rf"(?<!enhanced )\b(?P<name>{'|'.join(SKILLS).replace(' ', '[- ]')})"
    r"(?::? ?\((?P<within>[^()\d+-][^()]{0,40})\)|(?: ?:| -) (?P<after>[^,;:()+\d]{1,40}?))?"
    r":? {0,2}"
    r"(?:(?P<ranks>\d{1,3}|-)?(?: ranks?)? ?\((?P<bonus>[+-] ?\d{1,3}|\d{1,3}(?=\)))"
    r"(?:/[+-]\d+)?\)?"
    r"|\d{1,3} ?[+-] ?\d{1,3} ?= ?(?P<sum>[+-]?\d{1,3})"
    r"|(?:\+\d{1,3} ?\((?=[+-]))?(?P<signed>[+-]\d{1,3})\)?"
    r"|(?:ranks? )?(?P<alone>\d{1,3})(?: ranks?)?)(?!\d)"
)


def without_skills(draft: Draft, traits: str) -> str:
    """Read the skills, and give back the rest. A bare number is ranks, and a signed one a total."""
    outside, as_ranks = masked(traits), []

    def read(skill: re.Match[str]) -> str:
        if outside[skill.start()] == "_":
            return skill[0]
        name = " ".join(skill["name"].lower().replace("-", " ").split())
        if skill["alone"]:
            total = int(skill["alone"]) + draft.abilities.get(SKILLS[name], 0)
            as_ranks.append(f"{name.title()} {total:+}")
        else:
            total = read_integer(skill["bonus"] or skill["sum"] or skill["signed"])
        if name in _SPECIALISED and (field := skill["within"] or skill["after"]):
            name = f"{name}: {field.strip()}"
        if (skill["ranks"] or skill["alone"]) not in ("0", "-"):
            draft.add_skill(name, total)
        return "\N{BULLET}"

    rest = _SKILL.sub(read, traits)
    if as_ranks:
        draft.note(f"bare skill numbers are taken as ranks, which makes {tidy_names(as_ranks)}.")
    return rest
