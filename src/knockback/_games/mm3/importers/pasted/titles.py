"""Finding each block's name, above its abilities or at its foot."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from knockback._games.mm3.importers.pasted.scores import Run
from knockback._games.mm3.importers.pasted.sections import VEHICLE
from knockback._games.mm3.importers.wording import phrase

POWER_LEVEL = phrase(r"\b(?:pl|power level)[:.]? ?(\d{1,2})(?!\d)")
_LONGEST_NAME = 80
_LONGEST_LINE = 300
_MOST_HEADER_LINES = 20
_MOST_WRAPS = 4
_SUBTITLES = 4
_NARROW_COLUMN = 45
_WIDTH_SAMPLE = 500
_MOST_POWER_LEVELS = 10
_NAME_FIELD = re.compile(r"^(?:(?:character |hero |code ?)?name|hero|character) ?: ?", re.I)
_HEADER_FIELD = phrase(
    r"\b(?:role|affiliations?|groups?|real name|identity|alias(?:es)?|occupation|operations|base"
    r"|created by|creator|appearance|concept|origin|quote|player|mode|rating|status|notes?) ?:"
)
_WRAPPED_LABEL = phrase(r"group|real|base of|first|known|secret")
_NAME_PART = re.compile(r"(?:(?:[^\Wa-z\d][^\s,;()]*|of|the|and|von|de)(?: |$))+")
_OTHER_FIELD = re.compile(r"[^:]{1,30}:")
_SECTION = phrase(
    r"(?:abilities|attributes|powers|advantages|skills|offen[sc]e|defen[sc]es?|complications)\b:?$"
)
_LABELLED = re.compile(rf"{_NAME_FIELD.pattern}.+?(?= \w+:|$)", re.I | re.M)
_NOT_A_NAME = phrase(
    rf"^{_SECTION.pattern}"
    r"|\b(?:dodge|parry|fort|fortitude|tou|toughness|will|abilities|summon|sidekick|impervious)"
    r":? [+-]?(?:\d|immune)"
    r"|^without |^(?:offensive|defensive|effective)$|=|\((?![^()]*\))"
)
_POINT_TOTALS = re.compile(r".*= ?\d[\d ]*")
_ROLE = phrase(r" ?\(minion\)$")
_TWICE = re.compile(r"^(\S{1,40} .{1,40}) \1$")
_NAME_TRIM = " -,:;/(\N{BULLET}"


class Title(NamedTuple):
    """A character's name, and the span of text that holds it and the power level."""

    name: str
    start: int
    end: int
    rival: str = ""  # the line above, if it could as well be the name


def titles_of(text: str, runs: list[Run], headings: frozenset[str]) -> Iterator[Title]:
    """Each block's title. A PDF may put it last, and then the next block must not claim it."""
    ends_with_title = bool(_power_level_lines(text, runs[-1].end, len(text)))
    ceilings = [*(run.start for run in runs[1:]), len(text)]
    floor = 0
    for run, ceiling in zip(runs, ceilings, strict=True):
        below = _power_level_lines(text, run.end, ceiling)
        if above := _power_level_lines(text, floor, run.start):
            title = _named(text, above[-1], floor, run.start, headings)
        elif below and (ends_with_title or below[1:]):
            title = _named(text, below[0], run.end, ceiling, frozenset())
            top = next(_lines_above(text, floor, run.start), (0, ""))[1]
            if not below[0].name and _NAME_PART.fullmatch(top) and _as_name(top) != title.name:
                title = title._replace(rival=_as_name(top))
        else:
            start = _line_start(text, floor, run.start)
            line = Title(_as_name(text[start : run.start]), start, run.start)
            title = _named(text, line, floor, run.start, headings)
        floor = max(run.end, title.end)
        yield title


def _power_level_lines(text: str, floor: int, ceiling: int) -> list[Title]:
    """The lines that give a power level, with nothing but a name in front of it.

    A title is near one end of the stretch, so the middle of a long one is passed over.
    """
    levels = POWER_LEVEL.finditer(text, floor, ceiling)
    lines = []
    for level in (*islice(levels, _MOST_POWER_LEVELS), *deque(levels, _MOST_POWER_LEVELS)):
        start = _line_start(text, floor, level.start())
        if totals := _POINT_TOTALS.match(text, start, level.start()):
            start = totals.end()
        front = text[start : level.start()].strip(_NAME_TRIM)
        end = _line_end(text, level.end(), ceiling)
        if (not front or _as_name(front)) and not _heads_a_vehicle(text, level.end(), end):
            lines.append(Title(_as_name(front), start, end))
    return lines


def _heads_a_vehicle(text: str, level_end: int, line_end: int) -> bool:
    return bool(VEHICLE.match(text, line_end + 1) or VEHICLE.search(text, level_end, line_end))


def _named(text: str, line: Title, floor: int, ceiling: int, headings: frozenset[str]) -> Title:
    """`line`, widened to take in the name: above it, past any `Role: ...` lines, or else below."""
    if line.name:
        return _unwrapped(text, line, floor)
    around = max(floor, line.start - _LONGEST_LINE), min(ceiling, line.end + _LONGEST_LINE)
    if (named := _LABELLED.search(text, *around)) and (name := _as_name(named[0])):
        return Title(name, min(line.start, named.start()), max(line.end, named.end()))
    above = list(islice(_lines_above(text, floor, line.start), _MOST_HEADER_LINES))
    above = [(start, words) for start, words in above if not _SECTION.match(words)]
    past_fields = above[_header_length(above) :][:_SUBTITLES]
    near = [*takewhile(lambda each: not _NOT_A_NAME.search(each[1]), past_fields)]
    sure = [each for each in near if each[1] in headings]
    likely = [each for each in near if _NAME_PART.fullmatch(each[1])]
    for start, words in (*sure, *likely, *near, *above[:1]):
        if name := _as_name(words):
            title = _unwrapped(text, Title(name, start, line.end), floor)
            rivals = [words for at, words in likely if at < title.start and not sure]
            return title._replace(rival="".join(rivals[:1]))
    end = _line_end(text, line.end + 1, ceiling)
    name = _as_name(text[line.end + 1 : end])
    return Title(name, line.start, end) if name else line


def _lines_above(text: str, floor: int, start: int) -> Iterator[tuple[int, str]]:
    while start > floor:
        end, start = start - 1, _line_start(text, floor, start - 1)
        yield start, text[start:end]


def _header_length(above: list[tuple[int, str]]) -> int:
    """How many of the lines are fields such as `Role: ...`, or what has wrapped from one."""
    length = 0
    for count, (_, line) in enumerate(above, 1):
        if count - length > _MOST_WRAPS or _NOT_A_NAME.search(line.partition("(")[0]):
            break
        if _HEADER_FIELD.search(line) or (count == length + 1 and _OTHER_FIELD.match(line)):
            length = count
    starts_a_label = length and above[length:] and _WRAPPED_LABEL.fullmatch(above[length][1])
    return length + 1 if starts_a_label else length


def _unwrapped(text: str, title: Title, floor: int) -> Title:
    """In a narrow column, a line too full for the name's first word is the start of the name."""
    width = max(map(len, text[title.start : title.start + _WIDTH_SAMPLE].split("\n")))
    if width > _NARROW_COLUMN or _NAME_FIELD.match(text[title.start : title.end]):
        return title
    for start, line in islice(_lines_above(text, floor, title.start), _MOST_WRAPS):
        is_full = len(line) + len(title.name.split()[0]) >= width
        if line == title.name or not (is_full and _NAME_PART.fullmatch(line) and _as_name(line)):
            break
        if line.isupper() != title.name.isupper() or line.endswith(":"):
            break
        title = Title(_as_name(f"{line} {title.name}") or title.name, start, title.end)
    return title


def _as_name(line: str) -> str:
    """The name that a line holds, or nothing if it reads like part of a block or a sentence."""
    name = _ROLE.sub("", _NAME_FIELD.sub("", line).strip(_NAME_TRIM))
    name = _TWICE.sub(r"\1", name)
    is_sentence = name.endswith(".") and name.count(" ") > 2
    if is_sentence or len(name) > _LONGEST_NAME or _NOT_A_NAME.search(name):
        return ""
    return name if any(map(str.isalpha, name)) else ""


def _line_start(text: str, floor: int, position: int) -> int:
    """Neither this nor `_line_end` looks far, so that one endless line costs no more than many."""
    floor = max(floor, position - _LONGEST_LINE)
    return max(floor, text.rfind("\n", floor, position) + 1)


def _line_end(text: str, position: int, ceiling: int) -> int:
    ceiling = min(ceiling, position + _LONGEST_LINE)
    end = text.find("\n", position, ceiling)
    return ceiling if end < 0 else end
