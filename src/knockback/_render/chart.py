"""Line charts as SVG. pygal lays them out; markers and dashes let them be read in grey."""

import re
from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import Any, Literal
from xml.etree.ElementTree import Element

from knockback._errors import KnockbackError
from knockback._lab.sweep import Sweep
from knockback._render.sweep import number
from knockback._text.names import printable

Scale = Literal["plain", "chance", "log"]
Lines = Mapping[str, Sequence[float | None]]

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
# Neighbours, which a comparison pairs, share a marker and differ in dash and fill.
_LOOKS = [
    (marker, {"stroke": colour, "fill": fill}, dash)
    for dashes in (_DASHES[:2], _DASHES[2:])
    for colour, marker in zip(_COLOURS, _MARKERS, strict=True)
    for fill, dash in zip((colour, "#fff"), dashes, strict=True)
]
SERIES_LIMIT = len(_LOOKS)
_MARKERS_A_LINE = 40
_CSS = """inline:
    .background { fill: #fff } .title, .axis.x text { text-anchor: middle }
    .axis.y text { text-anchor: end } .axis path { stroke: #111 } .axis .guide { stroke: #ddd }
    .axis.x .guide { stroke: none } .plot_title { font-weight: bold }
"""


def sweep_svg(sweep: Sweep) -> str:
    figure = sweep.figure
    lines = {
        series.label: [None if cell is None else number(sweep, cell) for cell in series.cells]
        for series in sweep.series
    }
    y_title = figure.label
    scale: Scale = "plain"
    if figure.is_chance:
        y_title, scale = f"{y_title} (chance)", "chance"
    elif figure.is_distance:
        y_title += f" ({sweep.units})"
        if max(_positive(lines)) > 100 * min(_positive(lines)):  # as Extreme Knockback's are
            y_title, scale = f"{y_title}, log scale", "log"
    return line_chart(
        sweep.title, sweep.axis.label, y_title, sweep.axis.values, lines, scale, sweep.gaps
    )


def line_chart(
    title: str,
    x_title: str,
    y_title: str,
    xs: Sequence[int],
    series: Lines,
    scale: Scale = "plain",
    notes: Sequence[str] = (),
) -> str:
    """An SVG that needs no other file. A series has a value, or None for a gap, at each of `xs`."""
    import pygal  # type: ignore[import-untyped]  # slow to import

    if len(series) > SERIES_LIMIT:
        raise KnockbackError(
            f"A chart can tell at most {SERIES_LIMIT} lines apart, not {len(series)}. "
            "Shorten the second range, or ask for a table."
        )
    ticks, top = None, max(_positive(series)) * 1.02
    if scale == "log":
        series, ticks = _logarithms(series)
        top = ticks[-1]["value"]
    chart = pygal.XY(
        title=_safe(title),
        x_title="\n".join(map(_safe, [x_title, *notes])),
        y_title=_safe(y_title),
        x_labels=[{"label": str(x), "value": x} for x in xs[:: ceil(len(xs) / 20)]],
        y_labels=ticks,
        range=(0, top),
        max_scale=10,
        value_formatter=lambda y: f"{y * 100:.4g}%" if scale == "chance" else f"{y:,.7g}",
        width=720 + 8 * max(map(len, series)),
        height=max(460, 100 + 21 * len(series)),
        margin_left=36,
        style=pygal.style.Style(
            font_family="sans-serif",
            title_font_size=14,
            label_font_size=12,
            legend_font_size=12,
            major_label_font_size=12,
        ),
        css=[_CSS],
        js=[],
        disable_xml_declaration=True,
        no_prefix=True,
        explicit_size=True,
        allow_interruptions=True,
        truncate_legend=-1,
        truncate_label=-1,
    )
    for label, ys in series.items():
        chart.add(_safe(label), list(zip(xs, ys, strict=True)))
    chart.add_xml_filter(_for_print)
    return f"{chart.render()}\n"


def _positive(series: Lines) -> list[float]:
    return [y for ys in series.values() for y in ys if y] or [1]


def _logarithms(series: Lines) -> tuple[Lines, list[dict[str, Any]]]:
    """pygal's own log scale drops a 0, and bends x as well. Here 0 lies on the axis."""
    low, high = floor(log10(min(_positive(series)))), ceil(log10(max(_positive(series))))
    step = ceil((high - low) / 10) or 1
    ticks = [{"label": "0", "value": 0}] + [
        {"label": f"{10.0**power:,.7g}", "value": power - low + step / 2}
        for power in range(low, high + step, step)
    ]
    heights = {label: [y and log10(y) - low + step / 2 for y in ys] for label, ys in series.items()}
    return heights, ticks


def _for_print(svg: Element) -> Element:
    """Without pygal's scripts and links, and with more than a colour to each line and its key."""
    for parent in list(svg.iter()):
        elements = (node for node in parent if isinstance(node.tag, str))  # no comments
        parent[:] = [node for node in elements if node.tag not in ("script", "desc")]
    for group in svg.iter("g"):
        if found := re.search(r"serie-(\d+)", group.get("id", "") + group.get("class", "")):
            _restyle(group, *_LOOKS[int(found[1])])
    return svg


def _restyle(group: Element, marker: str, paint: dict[str, str], dash: str) -> None:
    points = [(dot.attrib["cx"], dot.attrib["cy"]) for dot in group.iter("circle")]
    group[:] = [node for node in group if node.get("class") != "dots"]
    if (key := group.find("rect")) is not None:
        y = str(float(key.attrib["y"]) + float(key.attrib["height"]) / 2)
        group.set("transform", "translate(36)")
        group.remove(key)
        group.append(group.makeelement("path", {"d": f"M-26 {y}h38"}))
        points = [("-7", y)]
    for line in group.findall("path"):
        line.attrib.update(
            paint | {"fill": "none", "stroke-width": "1.8", "stroke-dasharray": dash}
        )
    for x, y in points[:: ceil(len(points) / _MARKERS_A_LINE) or 1]:
        place = f"translate({float(x):.1f} {float(y):.1f})"
        group.append(group.makeelement("path", {"d": marker, "transform": place, **paint}))


def _safe(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", printable(text))  # XML bars both
