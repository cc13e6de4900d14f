"""What the fights came to, in figures and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from knockback._errors import KnockbackError
from knockback._lab.simulation.caveats import caveats_of, left_out_of
from knockback._lab.simulation.experiment import (
    NO_SIDE,
    ROUND_LIMIT,
    WITH,
    WITHOUT,
    Experiment,
    Trade,
)
from knockback._lab.simulation.intervals import Estimate, mean, quantile, share
from knockback._lab.simulation.stalemates import DrawReason
from knockback._lab.simulation.tally import Tally
from knockback._text.names import listed
from knockback._text.units import counted

Notable = Literal["median", "longest", "draw"]

_FEWEST_TO_COMPARE = 30
_COMMON_DRAWS = 0.05
ROUGH_BELOW = 100  # fights
_NEVER_DONE = ("cover", "teamwork", "retreat")
_WHY_DRAWN: dict[DrawReason, str] = {
    "cannot_hurt": "those who are left cannot hurt each other",
    "cannot_reach": "nobody can get at a foe that they could hurt",
    "too_far": f"they are too far apart to meet again within {ROUND_LIMIT} rounds",
    "too_long": f"they are still fighting after {ROUND_LIMIT} rounds",
    "all_out": "the last of every side go down together",
}

_Interval = tuple[float, float]


class Intervals(Struct, frozen=True):
    """The 95% interval of each figure of the same name."""

    wins: dict[str, _Interval]
    draws: _Interval
    mean_rounds: _Interval | None
    median_rounds: _Interval | None
    one_in_ten_rounds: _Interval | None
    mean_dice: _Interval | None
    mean_throws: _Interval | None
    mean_actions_lost: _Interval | None


class Noise(Struct, frozen=True):
    """Whether each difference from the first variant could be chance alone."""

    wins: dict[str, bool]
    mean_rounds: bool


class VariantReport(Struct, frozen=True):
    """`lengths` is the number of fights that were won in 1, 2, ... rounds.

    The rounds and the counts are of those fights alone, and are null if there is none.
    """

    name: str
    fights: int
    wins: dict[str, float]
    draws: float
    draw_reasons: dict[DrawReason, float]
    mean_rounds: float | None
    median_rounds: float | None
    one_in_ten_rounds: float | None
    mean_dice: float | None
    mean_throws: float | None
    mean_actions_lost: float | None
    intervals: Intervals
    within_noise: Noise | None
    lengths: list[int]


class Report(Struct, frozen=True):
    """`asked` is more than a variant's `fights` until all have been played.

    `left_out` is what each fighter has and never uses. The `caveats` say so, beside the headline.
    """

    headline: str
    caveats: list[str]
    left_out: dict[str, list[str]]
    variants: list[VariantReport]
    notes: list[str]
    tactics: list[str]
    asked: int
    seed: int


def report_of(experiment: Experiment, tallies: Sequence[Tally]) -> Report:
    variants = [
        _variant(name, experiment.sides, tally, is_first=tally is tallies[0])
        for name, tally in zip(experiment.starts, tallies, strict=True)
    ]
    notes = [*_about_noise(variants), *_about_draws(variants), *experiment.notes]
    if (played := variants[0].fights) < experiment.fights:
        notes.insert(0, f"This is from the first {played:,} of {experiment.fights:,} fights.")
    return Report(
        "A rough first answer. " * (played < min(ROUGH_BELOW, experiment.fights))
        + " ".join([_headline(variants), *_common_draws(variants)]),
        [*caveats_of(experiment)],
        left_out_of(experiment),
        variants,
        notes,
        _tactics(experiment),
        experiment.fights,
        experiment.seed,
    )


def number_of(tally: Tally, which: Notable) -> int:
    """The first fight of that length, or the first draw of the commonest kind."""
    if which == "draw":
        if not (draws := tally.draws()):
            raise KnockbackError("No fight was a draw. Take the median or the longest.", "which")
        return tally.first_of[next(iter(draws))]
    if not tally.rounds:
        raise KnockbackError(f"No fight was won, so none is the {which}. Take a draw.", "which")
    rounds = max(tally.rounds) if which == "longest" else quantile(tally.rounds, 0.5).value
    return tally.first_of[int(rounds)]


def _variant(name: str, sides: Sequence[str], tally: Tally, is_first: bool) -> VariantReport:
    fights, is_won = tally.outcomes.total(), bool(tally.rounds)
    wins = {side: share(tally.outcomes[place], fights) for place, side in enumerate(sides)}
    draws = share(fights - tally.rounds.total(), fights)
    figures = {
        "mean_rounds": mean(tally.rounds) if is_won else None,
        "median_rounds": quantile(tally.rounds, 0.5) if is_won else None,
        "one_in_ten_rounds": quantile(tally.rounds, 0.9) if is_won else None,
        "mean_dice": mean(tally.dice) if is_won else None,
        "mean_throws": mean(tally.throws) if is_won else None,
        "mean_actions_lost": mean(tally.actions_lost) if is_won else None,
    }
    noise = Noise(
        {side: _could_be_chance(_win_gains(tally, place)) for place, side in enumerate(sides)},
        _could_be_chance(tally.round_gains),
    )
    return VariantReport(
        name=name,
        fights=fights,
        wins={side: each.value for side, each in wins.items()},
        draws=draws.value,
        draw_reasons={why: times / fights for why, times in tally.draws().items()},
        **{name: each.value if each else None for name, each in figures.items()},
        intervals=Intervals(
            {side: _ends(each) for side, each in wins.items()},
            _ends(draws),
            *(_ends(each) if each else None for each in figures.values()),
        ),
        within_noise=None if is_first else noise,
        lengths=[tally.rounds[length] for length in range(1, max(tally.rounds, default=0) + 1)],
    )


def _ends(estimate: Estimate) -> _Interval:
    return max(0, estimate.low), estimate.high


def _win_gains(tally: Tally, side: int) -> Counter[int]:
    gains = Counter[int]()
    for (before, now), times in tally.upsets.items():
        gains[(now == side) - (before == side)] += times
    return gains


def _could_be_chance(gains: Counter[int]) -> bool:
    """The variants share their dice, so the test is on each fight's own difference."""
    return gains.total() < _FEWEST_TO_COMPARE or (gain := mean(gains)).low <= 0 <= gain.high


def whole_percent(part: float) -> str:
    """Never 0% or 100% for what is neither."""
    return "under 1%" if 0 < part < 0.005 else "over 99%" if 0.995 <= part < 1 else f"{part:.0%}"


def _told_side(variant: VariantReport) -> str:
    return next(
        (side for side in variant.wins if side.casefold() == "heroes"), next(iter(variant.wins))
    )


def _wins(side: str) -> str:
    if side == NO_SIDE:
        return "those with no side win"
    return f"the {side} win" if side.islower() and side.endswith("s") else f"{side} wins"


def _headline(variants: Sequence[VariantReport]) -> str:
    if not any(each.lengths for each in variants):
        return "Nobody wins this fight."
    if not all(each.lengths for each in variants):
        won = (_headline([each]) for each in variants if each.lengths)
        return " ".join(won)
    one, side = variants[0], _told_side(variants[0])
    takes = f"this fight takes {one.mean_rounds:.1f} rounds"
    wins = f"{_wins(side)} {whole_percent(one.wins[side])}"
    if len(variants) == 1:
        return f"{_with(one)} {takes}, and {wins}."
    if len(variants) > 2:
        quickest, *_, slowest = sorted(variants, key=lambda each: each.mean_rounds or 0)
        least, *_, most = sorted(each.wins[side] for each in variants)
        return (
            f"This fight takes from {quickest.mean_rounds:.1f} rounds with “{quickest.name}” to "
            f"{slowest.mean_rounds:.1f} with “{slowest.name}”, and {_wins(side)} from "
            f"{whole_percent(least)} to {whole_percent(most)}."
        )
    other = variants[1]
    length = _beside(f"{one.mean_rounds:.1f}", f"{other.mean_rounds:.1f}")
    share_won = _beside(*(whole_percent(each.wins[side]) for each in variants))
    is_on_and_off = (one.name, other.name) == (WITH, WITHOUT)
    opening = WITH if is_on_and_off else f"With “{one.name}” rather than “{other.name}”,"
    return f"{opening} {takes} {length}, and {wins} {share_won}."


def _with(variant: VariantReport) -> str:
    return variant.name if variant.name in (WITH, WITHOUT) else f"With “{variant.name}”"


def _beside(figure: str, other: str) -> str:
    return "either way" if figure == other else f"instead of {other}"


def _about_noise(variants: Sequence[VariantReport]) -> Iterator[str]:
    first, side = variants[0], _told_side(variants[0])
    for each in variants[1:]:
        assert each.within_noise
        verdicts = {"length": each.within_noise.mean_rounds, "wins": each.within_noise.wins[side]}
        between = f" between “{first.name}” and “{each.name}”" * (len(variants) > 2)
        if unsure := [what for what, is_noise in verdicts.items() if is_noise]:
            fights = counted(each.fights, "fight")
            yield f"The difference in {listed(unsure)}{between} is within the noise of {fights}."
        else:
            yield f"The differences in length and wins{between} are more than noise."


def _common_draws(variants: Sequence[VariantReport]) -> Iterator[str]:
    for each in variants:
        if each.draws >= _COMMON_DRAWS:
            why, *others = each.draw_reasons
            part = (
                "every fight is a draw"
                if each.draws == 1
                else f"{whole_percent(each.draws)} are draws"
            )
            yield f"{_with(each)}, {part}{', mostly' * bool(others)} because {_WHY_DRAWN[why]}."


def _about_draws(variants: Sequence[VariantReport]) -> Iterator[str]:
    for each in variants:
        if each.draws:
            reasons = (
                f"{round(part * each.fights):,} because {_WHY_DRAWN[why]}"
                for why, part in each.draw_reasons.items()
            )
            yield f"Draws {_with(each)[0].lower()}{_with(each)[1:]}: {'; '.join(reasons)}."
    if any(each.draws for each in variants):
        yield "The rounds and the counts leave the draws out."


def _tactics(experiment: Experiment) -> list[str]:
    game = experiment.fight.system
    lines = [
        "Everyone stands up, goes for the nearest foe and uses the most harmful attack.",
        *game.display.simulated,
    ]
    left_out = [*game.display.unsimulated, *_NEVER_DONE]
    if "trade" in game.choices.__struct_fields__:
        trades = dict(zip(experiment.sides, map(_trade, experiment.trades), strict=True))
        by_side = "; ".join(f"{side}, {trade}" for side, trade in trades.items())
        lines.append(
            f"Trade: {by_side if len({*trades.values()}) > 1 else _trade(experiment.trades[0])}."
        )
    for name, when in experiment.choices.items():
        if when == "always":
            lines.append(f"{name.capitalize()} is always taken.")
        else:
            left_out.insert(0, name)
    return [*lines, f"Left out: {listed(left_out)}."]


def _trade(trade: Trade) -> str:
    words: dict[Trade, str] = {"best": "the best by exact odds", "max": "the most allowed"}
    return words.get(trade, f"{trade} or the cap" if trade else "0")
