"""Abilities and defenses: labels paired with their values, whatever the layout.

Each value belongs to the oldest label that still waits for one. That one rule reads
`STR 4, STA 3`, a row of labels above a row of values, and the columns that a PDF interleaves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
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

_NUMBER = r"[+-]?\d{1,30}"
_VALUE = (
    rf"(?:{_NUMBER}(?: ?[+-] ?\d{{1,3}}){{1,5}} ?= ?)?"
    rf"(?P<first>{_NUMBER})(?: ?/ ?(?P<second>{_NUMBER}|-))?(?:\.(?!\d))?(?![\w.-])"
    r"|(?:-{1,3}|immune|absent|none|n/a)(?![\w+-])"
)
_BRACKETED = r"\([^()]{0,120}\)"
_DICE_RANGE = r"\d\d?-\d\d?(?=\n)"  # strays in from a random table printed alongside
_NOT_A_DECOY = r"(?<!enhanced )(?<!lifting )(?<!weaken )(?!(?<=impervious )tou)"
_INSIDE_A_POWER = re.compile(r"(?:\(|\benhanced\b|\btraits?\b)[^\n.)\N{BULLET}]*\Z", re.I)
_LOOK_BACK = 60
_MOST_STARTS = 50_000
_LONGEST_INTERRUPTION = 60


class Score(NamedTuple):
    """A printed value: `6`, `6/5`, or no rank at all for a dash or `Immune`."""

    rank: int | None
    second: int | None = None
    aside: str = ""


@dataclass
class Run:
    """Scores that are printed together. `garbled` holds labels that fit no value for certain."""

    start: int
    end: int
    scores: dict[str, Score] = field(default_factory=dict)
    garbled: set[str] = field(default_factory=set)
    has_values: bool = False
    in_columns: bool = False

    @property
    def labels(self) -> set[str]:
        return self.scores.keys() | self.garbled


class Scanner:
    """Finds the runs of one family of labels."""

    def __init__(self, spellings: dict[str, str]) -> None:
        labels = "|".join(f"(?P<{name}>{words})" for name, words in spellings.items())
        label = rf"\b{_NOT_A_DECOY}(?:{labels})(?![a-z]|-[a-z])"
        self._label = phrase(label)
        self._token = phrase(
            rf"(?P<gap>[ ,;:=.]{{0,8}})(?:{label}|{_DICE_RANGE}"
            rf"|(?P<value>{_VALUE})(?: ?(?P<aside>{_BRACKETED}))?|{_BRACKETED})"
        )
        self._names = frozenset(spellings)

    def runs(self, text: str) -> list[Run]:
        """The runs in order, rejoined where a heading or a remark has come between two halves."""
        runs: list[Run] = []
        for run in self._unbroken_runs(text):
            if runs and _continues(runs[-1], run):
                _absorb(runs[-1], run)
            else:
                runs.append(run)
        return runs

    def _unbroken_runs(self, text: str) -> Iterator[Run]:
        position = 0
        for _ in range(_MOST_STARTS):
            if not (label := self._label.search(text, position)):
                return
            start = label.start()
            if _INSIDE_A_POWER.search(text, max(0, start - _LOOK_BACK), start):
                position = label.end()
                continue
            run = self._run_from(text, start)
            position = max(run.end, label.end())
            if run.has_values:
                yield run
        raise KnockbackError(
            f"This text names abilities or defenses in more than {_MOST_STARTS:,} places. "
            "Paste only the stat blocks, or import it in parts."
        )

    def _run_from(self, text: str, start: int) -> Run:
        run = Run(start, start)
        labels: list[str] = []
        values: list[Score] = []
        just_paired: list[str] = []
        while token := self._token.match(text, run.end):
            if token.lastgroup in self._names:
                if token.lastgroup in labels or token.lastgroup in run.scores:
                    break
                if run.scores and len(labels) == 1 and not values and "," in token["gap"]:
                    labels = []  # "STA , AGL 6": a copy from a PDF has lost the dash.
                labels.append(str(token.lastgroup))
                just_paired = []
            elif token["value"] and labels:
                values.append(_score(token))
                run.has_values = True
                run.in_columns |= len(labels) > 1 and len(values) > 1 and "\n" in token["gap"]
            elif token["value"] and _is_surplus(token):
                run.garbled.update(just_paired)
            if labels and len(values) == len(labels):
                run.scores.update(zip(labels, values, strict=True))
                just_paired, labels, values = labels, [], []
            run.end = token.end()
        if values:
            run.garbled.update(labels)
        return run


def _score(token: re.Match[str]) -> Score:
    first, second = token["first"], token["second"]
    return Score(
        rank=int(first) if first else None,
        second=int(second) if second and second != "-" else None,
        aside=token["aside"] or "",
    )


def _is_surplus(token: re.Match[str]) -> bool:
    """One number too many in a row spoils it. On a line of its own it is only a page number."""
    return token["first"] is not None and token["gap"] == " "


def _continues(earlier: Run, later: Run) -> bool:
    near = later.start - earlier.end <= _LONGEST_INTERRUPTION
    return near and earlier.labels.isdisjoint(later.labels)


def _absorb(earlier: Run, later: Run) -> None:
    earlier.end = later.end
    earlier.scores |= later.scores
    earlier.garbled |= later.garbled
    earlier.in_columns |= later.in_columns


ability_scanner = Scanner(_ABILITIES)
defense_scanner = Scanner(_DEFENSES)
