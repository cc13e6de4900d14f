"""A sweep as an SVG line chart. Markers and dashes tell the lines apart, so it reads in grey."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from math import ceil, floor, log10

from knockback._errors import KnockbackError
from knockback._lab.sweep import Series, Sweep
from knockback._render.sweep import number
from knockback._text.names import printable

_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 640, 56, 400
_LEGEND_X, _LEGEND_ROW = _RIGHT + 24, 20
_COLOURS = ("#111111", "#0061a8", "#c44100", "#00775a", "#8a3fa0", "#6b6b6b")
_MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.5 8h-9z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l4.5-8h-9z",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
)
_DASHES = ("none", "7 4", "2 3", "10 3 2 3")
SERIES_LIMIT = len(_MARKERS) * len(_DASHES)

Scale = Callable[[float], float]


def sweep_svg(sweep: Sweep) -> str:
    if len(sweep.series) > SERIES_LIMIT:
        raise KnockbackError(
            f"A chart can tell at most {SERIES_LIMIT} lines apart, not {len(sweep.series)}. "
            "Shorten the second range, or ask for a table."
        )
    xs = [float(value) for value in sweep.axis.values]
    x_scale = _linear(min(xs), max(xs), _LEFT + 12, _RIGHT - 12)
    y_scale, y_ticks, y_title = _y_axis(sweep)
    width = _LEGEND_X + 60 + 7 * max(len(series.label) for series in sweep.series)
    height = max(_BOTTOM + 60 + 20 * len(sweep.gaps), _TOP + _LEGEND_ROW * len(sweep.series) + 20)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="sans-serif" font-size="12">',
        f"<title>{_safe(sweep.title)}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(20, 30, sweep.title, 'font-size="14" font-weight="bold"'),
    ]
    for value, label in y_ticks:
        y = y_scale(value)
        parts.append(f'<path d="M{_LEFT} {y:.1f}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(_text(_LEFT - 8, y + 4, label, 'text-anchor="end"'))
    parts += [
        _text(x_scale(x), _BOTTOM + 18, f"{x:g}", 'text-anchor="middle"')
        for x in xs[:: ceil(len(xs) / 20)]
    ]
    middle = (_TOP + _BOTTOM) / 2
    parts += [
        f'<path d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}" fill="none" stroke="#111"/>',
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, sweep.axis.label, 'text-anchor="middle"'),
        _text(20, middle, y_title, f'text-anchor="middle" transform="rotate(-90 20 {middle})"'),
        *(_text(20, _BOTTOM + 66, gap) for gap in sweep.gaps),
    ]
    for index, series in enumerate(sweep.series):
        runs = list(_runs(sweep, series, x_scale, y_scale))
        y = _TOP + _LEGEND_ROW * index
        parts += [*_line(index, runs), *_line(index, [[(_LEGEND_X, y), (_LEGEND_X + 32, y)]])]
        parts.append(_text(_LEGEND_X + 44, y + 4, series.label))
    return "\n".join([*parts, "</svg>\n"])


def _y_axis(sweep: Sweep) -> tuple[Scale, list[tuple[float, str]], str]:
    """Distances that span orders of magnitude, as Extreme Knockback's do, get a log scale."""
    figure = sweep.figure
    values = [number(sweep, cell) for series in sweep.series for cell in series.cells if cell] or [
        1
    ]
    title = f"{figure.label} ({sweep.units})" if figure.is_distance else figure.label
    if figure.is_distance and max(values) > 100 * min(values):
        low, high = floor(log10(min(values))), ceil(log10(max(values)))
        scale = _linear(low - 0.5, high, _BOTTOM, _TOP)
        powers = [10.0**power for power in range(low, high + 1, ceil((high - low) / 10))]
        ticks = [(value, f"{value:,.7g}") for value in (0, *powers)]
        return (lambda y: scale(log10(y)) if y else _BOTTOM), ticks, f"{title}, log scale"
    unit = 10.0 ** floor(log10(max(values) / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 5 >= max(values))
    marks = [step * index for index in range(ceil(max(values) / step) + 1)]
    ticks = [(y, f"{y * 100:.4g}%" if figure.is_chance else f"{y:,.7g}") for y in marks]
    return _linear(0, marks[-1], _BOTTOM, _TOP), ticks, title + " (chance)" * figure.is_chance


def _linear(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: (
        start + (end - start) * ((value - low) / (high - low) if high > low else 0.5)
    )


def _runs(sweep: Sweep, series: Series, x: Scale, y: Scale) -> Iterator[list[tuple[float, float]]]:
    """The points of a series, broken wherever a cell is empty."""
    pairs = zip(sweep.axis.values, series.cells, strict=True)
    for _, run in groupby(pairs, lambda pair: pair[1] is None):
        yield [(x(value), y(number(sweep, cell))) for value, cell in run if cell is not None]


def _line(index: int, runs: list[list[tuple[float, float]]]) -> Iterator[str]:
    # Neighbours, which a comparison pairs, share a marker and differ in dash and fill.
    style, second = divmod(index, 2)
    turn, shape = divmod(style, len(_MARKERS))
    colour, dash = _COLOURS[shape], _DASHES[2 * turn + second]
    for run in filter(None, runs):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in run)
        yield (
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.8" '
            f'stroke-dasharray="{dash}"/>'
        )
        for x, y in run[:: ceil(len(run) / 40)]:
            yield (
                f'<path d="{_MARKERS[shape]}" transform="translate({x:.1f} {y:.1f})" '
                f'stroke="{colour}" fill="{"#fff" if second else colour}"/>'
            )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{_safe(text)}</text>'


def _safe(text: str) -> str:
    return escape(
        re.sub("[\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", printable(text))
    )  # XML bars both
