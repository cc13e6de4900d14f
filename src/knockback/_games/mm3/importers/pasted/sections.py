"""A block's text, sorted by its headings into attacks, traits and prose."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from knockback._games.mm3.importers.wording import ATTACK_DETAIL, DAMAGE, OTHER_EFFECT

_FLAGS = re.IGNORECASE | re.MULTILINE
_BREAK = "\n\N{BULLET}\n"
_TRAITS = r"powers(?: (?:&|and) devices)?|devices|equipment|advantages|skills|defen[sc]es?"
_ALONE = r"(?: ?\([^()\n]{0,30}\))?:?$"
_NOT_A_TOTAL = r"(?<!/\n)"  # as in a wrapped "Abilities: 42 / Powers: 68"
_HEADING = re.compile(
    r"(?P<offense>\boffen[sc]e(?: ?:|(?=\sinit))|^offen[sc]e\b"
    rf"|^attacks ?:|^(?:attacks|combat)(?: attacks)?(?: list)?{_ALONE})"
    rf"|(?P<traits>{_NOT_A_TOTAL}(?:^ ?|(?<=\. ))(?:{_TRAITS}) ?:"
    rf"|{_NOT_A_TOTAL}^(?:{_TRAITS}){_ALONE}"
    r"|^(?:advantages|skills) (?!\d))"
    r"|(?P<prose>\bcomplications ?:|\b(?:(?:\w+\spoint\s)?totals?|power points):?\sabilities"
    rf"|^(?:(?:character|power) points|complications"
    rf"|background|history|personality|description|tactics|notes){_ALONE})",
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
    r"(?:(?:close|ranged?|melee|perception)\b"
    r"(?![\s-](?:combat|attack\s\d)|\s[+-]?\d{1,2}(?:,|\s\(\+|$))|(?<=\()[^\n()]{1,40},\sdc\s\d"
    r"|(?:damage|(?:cumulative\s)?affliction)\s\d|dc\s?\d"
    r"|\+\d{1,3}\s(?:ranged\s)?(?:damage|affliction))"
)
_ATTACK_LINES = re.compile(
    rf"(?:^(?![^\n+]{{0,80}}: ?[^\n+]{{0,80}}\d[^\n+]{{0,80}}[a-z] \+)|\binit).{{1,200}}?"
    rf"(?<!damage)\s[+-]\d{{1,3}}[\s,:(-]{{1,4}}{_DETAIL}.*"
    rf"(?:\n(?:{_DETAIL}|damage$|crit|[+-]?\d).*)*+",
    _FLAGS,
)
# A power that has strayed among the attacks has a label, but no bonus and nothing to resist.
_POWER_LINE = re.compile(
    rf"^(?![\N{{BULLET}} ]{{0,2}}(?:{ATTACK_DETAIL}|init|effect|bonus))"
    rf"(?!.{{0,300}}?(?:[+-]\d|\b(?:{DAMAGE}|{OTHER_EFFECT}|{ATTACK_DETAIL})))"
    r"[^\n:,()]{1,60}: .+$(?!\n[+(])",
    _FLAGS,
)


class Sections(NamedTuple):
    """Powers, equipment, advantages and skills are all `traits`: forums often give no headings."""

    offense: str
    traits: str
    prose: str


def sections_of(text: str, abilities_at: int, defenses: list[tuple[int, int]]) -> Sections:
    """Sort all but the defenses. A section also ends at them, and where the abilities stood."""
    gaps = sorted([(0, 0), (abilities_at, abilities_at), *defenses, (len(text), len(text))])
    stretches = (text[start:end] for (_, start), (end, _) in pairwise(gaps))
    texts: defaultdict[str | None, list[str]] = defaultdict(list)
    for index, stretch in enumerate(stretches):
        kind: str | None = "traits" if index else "prose"  # a block opens with its title and story
        start = 0
        for heading in _HEADING.finditer(stretch):
            texts[kind].append(stretch[start : heading.start()].strip())
            kind, start = heading.lastgroup, heading.end()
        texts[kind].append(stretch[start:].strip())
    offense, traits = "\n".join(texts["offense"]), _BREAK.join(texts["traits"])
    attacks = "\n".join([_POWER_LINE.sub("", offense), *_ATTACK_LINES.findall(traits)])
    powers = _BREAK.join([_ATTACK_LINES.sub(_BREAK, traits), *_POWER_LINE.findall(offense)])
    return Sections(attacks.replace("\n\n", "\n"), powers, "\n".join(texts["prose"]))
