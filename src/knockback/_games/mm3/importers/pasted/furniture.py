"""Page numbers and running heads, which a copy from a PDF drops wherever a page ends."""

import re
from collections.abc import Iterator

from knockback._games.mm3.importers.pasted.scores import HIGHEST_USUAL_RANK, LABEL
from knockback._games.mm3.importers.wording import EFFECT, SKILLS, phrase

_LONGEST_HEAD = 80
_MOST_LINES = 6
_LONE_NUMBER = re.compile(r"\d{1,4}")
_SURELY_A_HEAD = phrase(
    r"(?:\d{1,4}[ \N{BULLET}-]{1,3})?(?:chapter \w|appendix\b|mutants (?:&|and) masterminds"
    r"|(?:\w+ ){0,2}(?:hero.s handbook|gamemaster.s guide)|threat report|power profile)"
    r"|(?:page|pg?\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?$|\d{1,4} of \d{1,4}$|- ?\d{1,4} ?-$"
    r"|.{0,60}\(order ?#\d+\)$|.{0,60} page \d{1,4}$|\(?continued\b.{0,30}$"
)
_WORD = r"(?:[^\W\d_a-z][^\W\d_]*(?:['\u2019-][^\W\d_]+)*|of|the|and|to|in|for|[&\N{BULLET}-])"
_LIKE_A_HEAD = re.compile(
    rf"(?:(?P<front>\d{{1,4}}) )?(?P<words>{_WORD}(?::? {_WORD}){{0,7}})(?: (?P<back>\d{{1,4}}))?"
)
_BOOKISH = phrase(r"\d|book\b|\b(?:guide|gallery|edition|files|villains|archetypes|adventures)\b")
_TAKES_A_RANK = (
    rf"(?:{EFFECT}|{LABEL}|impervious|penetrating|roll|crawling|critical|evasion|takedown"
    rf"|{'|'.join(SKILLS)}|init|initiative|pl|level|ranks?|crit)"
)
GAME_WORD = phrase(
    rf"\b(?:{_TAKES_A_RANK}|abilities|powers|devices|equipment|advantages|skills|offen[sc]e|attacks?"
    r"|defen[sc]es?|defensive|complications|totals?|close|ranged|area|knockback|instant|up|unarmed"
    r"|immune|withstand|extreme|causes|safe|fall|prone|dazed|stunned|incapacitated|cumulative|improved|multiattack|name|role|minion)\b"
)
_AWAITS_A_RANK = phrase(rf"\b{_TAKES_A_RANK}[:.]?$")
_AWAITS_ANY_NUMBER = phrase(r"(?:\b(?:dc|immunity|weight|wt)[:.]?|[\N{BULLET}=+/(]|\d-)$")
_ENDS_IN_A_LABEL = phrase(rf"(?<!enhanced )(?<!impervious )(?<!by )\b{LABEL}:?$")
_ONLY_SCORES = phrase(rf"(?:{LABEL}\b|immune|[\d ,:=/+-])++$")
_STARTS_WITH_A_VALUE = re.compile(r"[+-]?\d|-(?: |$)|immune\b", re.I)
_STARTS_WITH_A_LABEL = phrase(rf"{LABEL}\b")
_ONLY_A_LEVEL = phrase(r"(?:pl|power level)[:.]? ?\d.{0,20}")
_FOLLOWS_A_NAME = phrase(
    r"[-( ]{0,3}(?:pl|power level)[:.]? ?\d|str(?:ength)?\b|role:|abilities:?$"
)


def without_furniture(lines: list[str]) -> tuple[list[str], list[str]]:
    """Tell the lines that belong to the blocks from those that belong to the page."""
    kept: list[str] = []
    dropped: list[str] = []
    among_scores = False
    for suspects, line in _suspects_and_next_line(lines):
        if suspects:
            gap = _Gap(kept[-1] if kept else "", suspects, line, among_scores)
            for index, suspect in enumerate(suspects):
                (dropped if gap.is_furniture(index) else kept).append(suspect)
        if line:
            kept.append(line)
        among_scores = bool(
            _ENDS_IN_A_LABEL.search(line, max(0, len(line) - _LONGEST_HEAD))
            or (among_scores and _ONLY_SCORES.match(line))
        )
    return kept, dropped


def _suspects_and_next_line(lines: list[str]) -> Iterator[tuple[list[str], str]]:
    suspects: list[str] = []
    for line in lines:
        if len(suspects) < _MOST_LINES and is_suspect(line):
            suspects.append(line)
        else:
            yield suspects, line
            suspects = []
    yield suspects, ""


def is_suspect(line: str) -> bool:
    if len(line) > _LONGEST_HEAD:
        return False
    if _LONE_NUMBER.fullmatch(line) or _SURELY_A_HEAD.match(line):
        return True
    return bool(_LIKE_A_HEAD.fullmatch(line)) and not GAME_WORD.search(line)


class _Gap:
    """Lone numbers and lines like titles, judged by the text on either side of them."""

    def __init__(self, before: str, suspects: list[str], after: str, among_scores: bool) -> None:
        self._suspects, self._after, self._among_scores = suspects, after, among_scores
        self._numbers = [at for at, line in enumerate(suspects) if _LONE_NUMBER.fullmatch(line)]
        ending = before[-_LONGEST_HEAD:]
        takes_any = bool(_AWAITS_ANY_NUMBER.search(ending))
        awaits = takes_any or bool(_AWAITS_A_RANK.search(ending))
        self._splits_a_phrase = awaits and bool(_STARTS_WITH_A_VALUE.match(after))
        if among_scores:
            self._values = self._numbers  # only a count of the labels can tell
        elif awaits and not self._splits_a_phrase:
            ranks = [at for at in self._numbers if _is_a_rank(suspects[at])]
            self._values = ranks or (self._numbers[:1] if takes_any else [])
        else:
            self._values = []
        self._follows_a_level = bool(_ONLY_A_LEVEL.fullmatch(before))
        self._names = self._possible_names()

    def is_furniture(self, at: int) -> bool:
        line = self._suspects[at]
        if at in self._numbers:
            return at not in self._values
        if not (head := _LIKE_A_HEAD.fullmatch(line)) or _SURELY_A_HEAD.match(line):
            return True
        if head["back"] and _is_a_rank(head["back"]) and not line.isupper():
            return False  # as like a power as a running head
        if self._splits_a_phrase or any(value > at for value in self._values):
            return True
        if line in self._suspects[at + 1 :]:
            return True  # a name at a block's foot is often printed twice, and one is kept
        if at in self._names or (line in self._suspects[:at] and not _BOOKISH.search(line)):
            return False
        if self._among_scores and self._interrupts_scores():
            return True
        if page := head["front"] or head["back"]:
            return not _is_a_rank(page) or (line.isupper() and not self._after.isupper())
        beside_a_page = any(
            self._is_a_page(number) for number in self._numbers if abs(number - at) == 1
        )
        return beside_a_page and (line.isupper() or bool(_BOOKISH.search(line)))

    def _is_a_page(self, at: int) -> bool:
        return at not in self._values or not _is_a_rank(self._suspects[at])

    def _interrupts_scores(self) -> bool:
        after = self._after
        return bool(_STARTS_WITH_A_VALUE.match(after) or _STARTS_WITH_A_LABEL.match(after))

    def _possible_names(self) -> list[int]:
        """A character's or an attack's. Of several, one that reads like a book's is not."""
        leads = _FOLLOWS_A_NAME.match(self._after) or self._after.startswith(("+", "("))
        if not (leads or (self._follows_a_level and not self._after)):
            return []
        titles = [
            at
            for at, line in enumerate(self._suspects)
            if at not in self._numbers and not _SURELY_A_HEAD.match(line)
        ]
        return [at for at in titles if not _BOOKISH.search(self._suspects[at])] or titles[-1:]


def _is_a_rank(number: str) -> bool:
    return int(number) <= HIGHEST_USUAL_RANK
