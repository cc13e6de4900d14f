"""A block's text, sorted by its headings into attacks and traits, without the prose."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

_FLAGS = re.IGNORECASE | re.MULTILINE
_TRAITS = r"powers(?: (?:&|and) devices)?|devices|equipment|advantages|skills|defen[sc]es?"
_ALONE = r"(?: ?\([^()\n]{0,30}\))?:?$"
_NOT_A_TOTAL = r"(?<!/\n)"  # as in a wrapped "Abilities: 42 / Powers: 68"
_HEADING = re.compile(
    r"(?P<offense>\boffen[sc]e(?: ?:|(?=\sinit))|^offen[sc]e\b"
    rf"|^attacks ?:|^(?:attacks|combat){_ALONE})"
    rf"|(?P<traits>{_NOT_A_TOTAL}(?:^|(?<=\. ))(?:{_TRAITS}) ?:"
    rf"|{_NOT_A_TOTAL}^(?:{_TRAITS}){_ALONE}"
    r"|^advantages (?!\d))"
    r"|(?P<prose>\bcomplications ?:|\b(?:totals?|power points):?\sabilities"
    rf"|^(?:complications|background|history|personality|description|tactics|notes){_ALONE})",
    _FLAGS,
)
# Hero Lab prints a vehicle or a headquarters after its owner, with powers of its own.
_VEHICLE_SCORE = r"(?:str|strength|speed|def|defense|tou|toughness):?\s\S{1,4}?[,;]?\s"
VEHICLE = re.compile(
    rf"^(?:{_VEHICLE_SCORE}){{0,3}}toughness\s\d+,\ssize\b"
    rf"|^(?:size:?\s\w+[,;]?\s)?str(?:ength)?:?\s\d+[,;]?\s(?=speed|def)(?:{_VEHICLE_SCORE}){{1,2}}tou",
    _FLAGS,
)
_DETAIL = (
    r"(?:close|ranged?|melee|perception|(?:damage|(?:cumulative\s)?affliction)\s\d|dc\s?\d"
    r"|\+\d{1,3}\s(?:ranged\s)?(?:damage|affliction))"
)
_ATTACK_LINES = re.compile(
    rf"(?:^|\binit).{{1,200}}?\s[+-]\d{{1,3}}[\s,:(-]{{1,4}}{_DETAIL}.*"
    rf"(?:\n(?:{_DETAIL}|damage$|crit|[+-]?\d).*)*+",
    _FLAGS,
)


class Sections(NamedTuple):
    """Powers, equipment, advantages and skills are all `traits`: forums often give no headings."""

    offense: str
    traits: str


def sections_of(text: str, abilities_at: int, defenses: tuple[int, int]) -> Sections:
    """Sort all but the defenses. A section also ends at them, and where the abilities stood."""
    if vehicle := VEHICLE.search(text, max(abilities_at, defenses[1])):
        text = text[: vehicle.start()]
    gaps = sorted([(0, 0), (abilities_at, abilities_at), defenses, (len(text), len(text))])
    stretches = (text[start:end] for (_, start), (end, _) in pairwise(gaps))
    texts: defaultdict[str | None, list[str]] = defaultdict(list)
    for index, stretch in enumerate(stretches):
        kind: str | None = "traits" if index else "prose"  # a block opens with its title and story
        start = 0
        for heading in _HEADING.finditer(stretch):
            texts[kind].append(stretch[start : heading.start()].strip())
            kind, start = heading.lastgroup, heading.end()
        texts[kind].append(stretch[start:].strip())
    traits = "\n\N{BULLET}\n".join(texts["traits"])
    return Sections("\n".join(texts["offense"]) or _unheaded_offense(traits), traits)


def _unheaded_offense(traits: str) -> str:
    """From the first line that can only be an attack to the last."""
    lines = list(_ATTACK_LINES.finditer(traits))
    return traits[lines[0].start() : lines[-1].end()] if lines else ""
