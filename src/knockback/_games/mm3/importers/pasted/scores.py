"""Abilities and defenses: labels paired with their values, whatever the layout.

Each value belongs to the oldest label that still waits for one. That one rule reads
`STR 4, STA 3`, a row of labels above a row of values, and the columns that a PDF interleaves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from knockback._errors import KnockbackError
from knockback._games.mm3.importers.wording import phrase

_ABILITIES = {
    "strength": "str|strength",
    "stamina": "sta|stamina",
    "agility": "ag[li]|agility",
    "dexterity": "dex|dexterity",
    "fighting": "fgt|fighting",
    "intellect": "int|intellect|intelligence",
    "awareness": "awe|awareness",
    "presence": "pre|presence",
}
_DEFENSES = {
    "dodge": "dodge",
    "parry": "parry",
    "fortitude": "fort|fortitude",
    "toughness": "tou|tough|toughness",
    "will": "will",
}

LABEL = f"(?:{'|'.join([*_ABILITIES.values(), *_DEFENSES.values()])})"
HIGHEST_USUAL_RANK = 30

_NUMBER = r"[+-]?\d{1,30}"
_VALUE = (
    rf"(?:{_NUMBER}(?: ?[+-] ?\d{{1,3}}){{1,5}} ?= ?)?"
    rf"(?P<first>{_NUMBER})(?: ?/ ?(?P<second>{_NUMBER}|-))?(?:\.(?!\d))?(?![\w.-])"
    r"|(?:-{1,3}|immune|absent|none|n/a)(?![\w+-])"
)
_BRACKETED = r"\([^()]{0,120}\)"
_DICE_RANGE = r"\d\d?-\d\d?(?=\n)"  # strays in from a random table printed alongside
_NOT_A_DECOY = (
    r"(?<!enhanced )(?<!lifting )(?<!weaken )(?<!\bvs )(?<!\bvs\. )(?<!\bby )"
    r"(?!(?<=impervious )tou)"
)
# As in "Affliction 8, Will", with the defenses on the next line.
_ENDS_ANOTHER_LINE = re.compile(r"(?<=[\d,] )\w+\n[a-z]+:? [+-]?\d", re.I)
_INSIDE_A_POWER = re.compile(r"(?:\(|\benhanced\b|\btraits?\b)[^\n.)\N{BULLET}]*\Z", re.I)
_NUMBER_FIRST = re.compile(r"(?:^|[,;:\N{BULLET}] ?)([+-]?\d{1,2} )\Z", re.M)
_WORD_FOLLOWS = re.compile(r" [^\W\d]")
_LOOK_BACK = 60
_MOST_STARTS = 50_000
_LONGEST_INTERRUPTION = 60
_LONGEST_BETWEEN_ROWS = 400
_MOST_TOKENS = 30
_MOST_PAGE_NUMBERS = 2


class Score(NamedTuple):
    """A printed value: `6`, `6/5`, or no rank at all for a dash or `Immune`."""

    rank: int | None
    second: int | None = None
    aside: str = ""


@dataclass
class Run:
    """Scores that are printed together. `garbled` holds labels that fit no value for certain."""

    spans: list[tuple[int, int]]  # whatever lies between two of them is no part of it
    scores: dict[str, Score] = field(default_factory=dict)
    garbled: set[str] = field(default_factory=set)
    orphans: set[str] = field(default_factory=set)  # labels that end it, with no value after
    has_values: bool = False
    in_columns: bool = False
    has_a_low_page: bool = False  # a page number that could be one of the values instead

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def labels(self) -> set[str]:
        return self.scores.keys() | self.garbled

    def absorb(self, other: "Run") -> None:
        self.spans = sorted([*self.spans, *other.spans])
        self.scores |= other.scores
        self.garbled |= other.garbled
        self.orphans |= other.orphans
        self.in_columns |= other.in_columns
        self.has_a_low_page |= other.has_a_low_page


class _Token(NamedTuple):
    """A label, or else a value. `alone` is for a bare number that has a line to itself."""

    label: str
    score: Score
    gap: str
    alone: bool = False


class Scanner:
    """Finds the runs of one family of labels."""

    def __init__(self, spellings: dict[str, str]) -> None:
        labels = "|".join(f"(?P<{name}>{words})" for name, words in spellings.items())
        initials = "".join({words[0] for words in spellings.values()})
        label = rf"\b(?=[{initials}]){_NOT_A_DECOY}(?:{labels})(?![a-z]|-[a-z])"
        self._label = phrase(label)
        self._token = phrase(
            rf"(?P<gap>[ ,;:=.]{{0,8}})(?:{label}|{_DICE_RANGE}"
            rf"|(?P<value>{_VALUE})(?: ?(?P<aside>{_BRACKETED}))?|{_BRACKETED})"
        )
        self._names = frozenset(spellings)

    def runs(self, text: str) -> Iterator[Run]:
        """The runs in order, rejoined where a heading or a remark has come between two halves."""
        earlier = None
        for run in self._unbroken_runs(text):
            if earlier and _continues(earlier, run):
                earlier.absorb(run)
                continue
            if earlier:
                yield earlier
            earlier = run
        if earlier:
            yield earlier

    def _unbroken_runs(self, text: str) -> Iterator[Run]:
        position = 0
        for _ in range(_MOST_STARTS):
            if not (label := self._label.search(text, position)):
                return
            start = label.start()
            is_inside = _INSIDE_A_POWER.search(text, max(0, start - _LOOK_BACK), start)
            if is_inside or _ENDS_ANOTHER_LINE.match(text, start):
                position = label.end()
                continue
            lead = _NUMBER_FIRST.search(text, max(position, start - _LOOK_BACK), start)
            run = self._run_from(text, start, lead)
            position = max(run.end, label.end())
            if run.has_values:
                yield run
        raise KnockbackError(
            f"This text names abilities or defenses in more than {_MOST_STARTS:,} places. "
            "Paste only the stat blocks, or import it in parts."
        )

    def _is_anothers(self, text: str, value: re.Match[str]) -> bool:
        """Whether a number that no label waits for begins a line or an entry of other words."""
        is_worded = value["gap"] != " " and _WORD_FOLLOWS.match(text, value.end())
        return bool(is_worded and not self._label.match(text, value.end() + 1))

    def _run_from(self, text: str, start: int, lead: re.Match[str] | None) -> Run:
        """`lead` is a number just before the first label, which may prove to be its value."""
        end = start
        tokens: list[_Token] = []
        seen: set[str | None] = set()
        for _ in range(_MOST_TOKENS):
            if not (match := self._token.match(text, end)) or match.lastgroup in seen:
                break
            is_spare = match["value"] and len(tokens) == 2 * len(seen) and not tokens[-1].alone
            if is_spare and self._is_anothers(text, match):
                break
            end = match.end()
            if match.lastgroup in self._names:
                seen.add(match.lastgroup)
                tokens.append(_Token(str(match.lastgroup), Score(None), match["gap"]))
            elif match["value"]:
                ends_line = text[end : end + 1] in ("\n", "")
                alone = ends_line and "\n" in match["gap"] and match["value"].isdigit()
                tokens.append(_Token("", _score(match), match["gap"], alone and not match["aside"]))
        if lead and tokens:
            led = [_Token("", Score(int(lead[1])), ""), tokens[0]._replace(gap=" "), *tokens[1:]]
            if _labels_first(led)[0].label:
                start, tokens = lead.start(1), led
        run = Run([(start, end)])
        if len(tokens) > len(seen):
            _pair(run, _without_page_numbers(run, _labels_first(tokens)))
        return run


def _labels_first(tokens: list[_Token]) -> list[_Token]:
    """`7 toughness` turned round: a value that no label waits for, and a label with none after."""
    leads = [False] * len(tokens) + [True]
    for at in reversed(range(len(tokens) - 1)):
        value, label, *rest = tokens[at : at + 3]
        is_a_pair = value.score.rank is not None and label.label and label.gap == " "
        ends = leads[at + 2] or not {",", ";"}.isdisjoint(rest[0].gap)
        leads[at] = bool(is_a_pair and ends)
    turned, waiting = [*tokens], 0
    for at in range(len(turned)):
        if leads[at] and not waiting and turned[at] is tokens[at]:
            value, label = tokens[at : at + 2]
            turned[at : at + 2] = label._replace(gap=value.gap), value._replace(gap=" ")
        waiting = max(0, waiting + (1 if turned[at].label else -1))
    return turned


def _without_page_numbers(run: Run, tokens: list[_Token]) -> list[_Token]:
    """Where a value finds no label waiting, the highest lone number that can be spared goes."""
    for _ in range(_MOST_PAGE_NUMBERS):
        balances = list(accumulate(1 if token.label else -1 for token in tokens))
        surplus = balances.index(-1) if -1 in balances else None
        suspects = [
            (token.score.rank or 0, at)
            for at, token in enumerate(tokens)
            if token.alone
            and (_is_beyond_ranks(token, at, tokens) if surplus is None else at <= surplus)
        ]
        if not suspects:
            break
        page, at = max(suspects)
        run.has_a_low_page |= page <= HIGHEST_USUAL_RANK
        tokens = [*tokens[:at], *tokens[at + 1 :]]
    return tokens


def _is_beyond_ranks(token: _Token, at: int, tokens: list[_Token]) -> bool:
    """A block that breaks off at the foot of a page must not end on the page's number."""
    return at == len(tokens) - 1 and (token.score.rank or 0) > HIGHEST_USUAL_RANK


def _pair(run: Run, tokens: list[_Token]) -> None:
    labels: list[str] = []
    values: list[Score] = []
    just_paired: list[str] = []
    for label, score, gap, _ in tokens:
        if label:
            if run.scores and len(labels) == 1 and not values and "," in gap:
                labels = []  # "STA , AGL 6": a copy from a PDF has lost the dash.
            labels.append(label)
            just_paired = []
        elif labels:
            values.append(score)
            run.has_values = True
            run.in_columns |= len(labels) > 1 and len(values) > 1 and "\n" in gap
        elif score.rank is not None and gap == " ":
            run.garbled.update(just_paired)  # one number too many in a row spoils it
        if labels and len(values) == len(labels):
            run.scores.update(zip(labels, values, strict=True))
            just_paired, labels, values = labels, [], []
    (run.garbled if values else run.orphans).update(labels)


def _score(token: re.Match[str]) -> Score:
    first, second = token["first"], token["second"]
    return Score(
        rank=int(first) if first else None,
        second=int(second) if second and second != "-" else None,
        aside=token["aside"] or "",
    )


def _continues(earlier: Run, later: Run) -> bool:
    are_rows = min(len(earlier.labels), len(later.labels)) > 1
    near = later.start - earlier.end <= (
        _LONGEST_BETWEEN_ROWS if are_rows else _LONGEST_INTERRUPTION
    )
    return near and earlier.labels.isdisjoint(later.labels)


ability_scanner = Scanner(_ABILITIES)
defense_scanner = Scanner(_DEFENSES)
