"""A weight as people write it: `350lb`, `1.200 kg`, `about 2 tons`, `180 lbs (82 kg)`."""

import re
from typing import NamedTuple

from knockback._errors import KnockbackError
from knockback._text.names import quoted


class Weight(NamedTuple):
    """In kilograms if metric, else in pounds."""

    amount: float
    is_metric: bool


_UNITS = {
    **dict.fromkeys(("lb", "pound", "livre", "libra"), Weight(1, False)),
    **dict.fromkeys(("kg", "kilo", "kilogram", "kilogramm", "kilogramme", "кг"), Weight(1, True)),
    **dict.fromkeys(("t", "tonne", "tonnen", "т"), Weight(1_000, True)),
    "ton": Weight(2_000, False),
}
WEIGHT_UNITS = _UNITS | {f"{name}s": unit for name, unit in _UNITS.items()}

_WEIGHT = re.compile(
    r"""(?:(?:~|about|approx\.?|ca?\.)\ ?)?
    (?P<whole> [1-9][0-9]{0,2} (?P<mark>[,.'\u2019\ ]) [0-9]{3} (?:(?P=mark)[0-9]{3}){0,4}
             | [0-9]{1,15} )
    (?: (?!(?P=mark)) [.,] (?P<fraction>[0-9]{1,20}) )?
    \ ? (?P<unit>[^\W\d]+) \.? (?:\ ?[(/].*)?""",
    re.VERBOSE,
)
_THREE_DIGITS_AFTER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_HAS_UNIT = re.compile(r"[^\W\d](?![+-]\d)")  # a letter, but not the E of 1.2E+01


def read_weight(text: str) -> Weight:
    match = _matched(text)
    if not match or match["unit"] not in WEIGHT_UNITS:
        raise KnockbackError(f"{quoted(text)} is not a weight. Write one like 350lb or 90kg.")
    unit = WEIGHT_UNITS[match["unit"]]
    amount = float(f"{re.sub('[^0-9]', '', match['whole'])}.{match['fraction'] or 0}")
    if _could_be_decimals(match) and match["mark"] == "." and not _is_thousands(amount, unit):
        amount /= 1_000
    return Weight(amount * unit.amount, unit.is_metric)


def has_unit(text: str) -> bool:
    """Whether this is more than a bare number."""
    return bool(_HAS_UNIT.search(text))


def is_ambiguous(text: str) -> bool:
    """Whether its point or comma might have been meant the other way. `1,200` is taken as plain."""
    match = _matched(text)
    if not match or not _could_be_decimals(match):
        return False
    return match["mark"] == "." or not match["whole"].endswith("0")


def _matched(text: str) -> re.Match[str] | None:
    return _WEIGHT.fullmatch(" ".join(text.lower().split()))


def _could_be_decimals(match: re.Match[str]) -> bool:
    return not match["fraction"] and bool(_THREE_DIGITS_AFTER.fullmatch(match["whole"]))


def _is_thousands(digits: float, unit: Weight) -> bool:
    """Nobody weighs 1.234 kg or writes 12.500 for 12.5, but a converted 81.647 kg is common."""
    return digits % 10 == 0 or (digits < 10_000 and unit.amount == 1)
