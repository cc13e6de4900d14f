"""A character's skills, and how they are typed as one short text."""

import re
from typing import Annotated

from msgspec import Meta

from knockback._errors import KnockbackError
from knockback._schema.fields import NAME_LIMIT, Rank, Spelling
from knockback._schema.typed import plain_text
from knockback._text.names import quoted

_SKILL = re.compile(r"(\D+?)[ :=]*([+-]?\d{1,3})")
_HINT = "Such as: deception 8, insight 5."

Skills = Annotated[
    dict[
        Annotated[
            str,
            Meta(
                pattern=r"^[^A-Z]+$", max_length=NAME_LIMIT, description="a name in small letters"
            ),
        ],
        Rank,
    ],
    Meta(max_length=100),
]


def _read(text: str) -> dict[str, int]:
    skills = {}
    for part in filter(str.strip, re.split("[,;|]", plain_text(text).lower())):
        if not (found := _SKILL.fullmatch(part.strip())):
            raise KnockbackError(f"{quoted(part.strip())} is no skill with a total. {_HINT}")
        skills[found[1]] = int(found[2])
    return skills


def _write(skills: dict[str, int]) -> str:
    return ", ".join(f"{name} {total}" for name, total in skills.items())


SKILLS_SPELLING = Spelling(_HINT, _read, _write)
