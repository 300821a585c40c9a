"""A study's charts, as the panels of one figure. No colour carries a meaning by itself."""

import io
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, isnan, nan
from textwrap import fill
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cluesmith.studies.common import figures
from cluesmith.studies.common.figures import Estimate, Share, Tally
from cluesmith.studies.common.tables import Chart, StudyTable, heading

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7")
MARKERS = "osD^"
HATCHES = ("", "///", "\\" * 3, "xxx")
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "hatch.linewidth": 0.6,
    "text.parse_math": False,  # A user's name for a rung stays text.
    # With these the same figure is always the same small file.
    "svg.fonttype": "none",
    "svg.hashsalt": "cluesmith",
}
PANEL = 5.0, 3.7  # Inches.


class Point(NamedTuple):
    x: Any
    y: float
    below: float = 0
    above: float = 0
    mark: str = ""  # For a figure that is a floor or an estimate.


def plot(tables: Iterable[StudyTable], title: str, stamp: str) -> Figure:
    charts = [(chart, table) for table in tables for chart in table.charts]
    across = min(2, len(charts))
    down = ceil(len(charts) / across)
    with rc_context(STYLE):
        width = max(7.0, PANEL[0] * across)
        figure = Figure(figsize=(width, PANEL[1] * down + 0.6), layout="constrained")
        figure.suptitle(fill(title, int(11 * width)), fontweight="bold")
        figure.supxlabel(stamp, x=0.99, ha="right", fontsize=7, color="#555555")
        for at, (chart, table) in enumerate(charts, 1):
            span = (at, down * across) if at == len(charts) else (at, at)
            _panel(figure.add_subplot(down, across, span), chart, table)
    return figure


def rendered(figure: Figure, kind: str) -> bytes:
    """The figure as an `svg` or a `png` file."""
    file = io.BytesIO()
    unsigned = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
    with rc_context(STYLE):
        figure.savefig(file, format=kind, dpi=130, metadata=unsigned)
    return file.getvalue()


def _panel(axes: Axes, chart: Chart, table: StudyTable) -> None:
    xs = [row[chart.x] for row in table.rows]
    bars = chart.row_by_row or isinstance(xs[0], str)
    slots = xs if chart.row_by_row else list(dict.fromkeys(xs))
    series: dict[str, list[Point]] = {}
    for at, (x, row) in enumerate(zip(xs, table.rows, strict=True)):
        place = x
        if bars:
            place = at if chart.row_by_row else slots.index(x)
        for column in chart.y:
            name = row[chart.by] if chart.by else heading(column)
            name = name if isinstance(name, str) else f"{chart.by} = {name}"
            series.setdefault(name, []).append(_point(place, row.get(column)))
    series = {name: ps for name, ps in series.items() if not all(isnan(p.y) for p in ps)} or series
    if bars:
        _bars(axes, series, list(map(str, slots)), 1 if chart.row_by_row else len(series))
    else:
        _lines(axes, series)
    shares = any(isinstance(row.get(column), Share) for row in table.rows for column in chart.y)
    if chart.log:
        axes.set_yscale("log", nonpositive="clip" if bars else "mask")
        axes.yaxis.set_major_formatter(lambda y, _: f"{y:,.0f}" if 1 <= y < 1e6 else f"{y:.0e}")
        axes.minorticks_off()
    else:
        axes.set_ylim(bottom=0)
    if shares:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(chart.title)
    y_label = f"{chart.y_label}, with 95% intervals" if shares else chart.y_label
    axes.set(xlabel=chart.x_label, ylabel=y_label)
    axes.grid(axis="y")
    if len(series) > 1:
        columns = len(series) if sum(len(name) + 7 for name in series) < 60 else 2
        axes.set_title(chart.title, pad=12 + 14 * ceil(len(series) / columns))
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, frameon=False)


def _point(x: figures.Figure, y: figures.Figure) -> Point:
    if isinstance(y, Share):
        return Point(x, y.value, y.value - y.low, y.high - y.value)
    if isinstance(y, Tally):
        return Point(x, y.value, mark="≥" if y.capped else "")
    if isinstance(y, Estimate):
        return Point(x, y.value, mark="est.")
    return Point(x, nan if y is None else float(y))


def _lines(axes: Axes, series: Mapping[str, list[Point]]) -> None:
    for at, (name, points) in enumerate(series.items()):
        xs, ys, *spread, _ = zip(*points, strict=True)
        axes.errorbar(xs, ys, spread, label=name, color=COLOURS[at], marker=MARKERS[at], capsize=2)
        _annotate(axes, xs, points)
    axes.set_xticks(sorted({point.x for points in series.values() for point in points}))


def _bars(axes: Axes, series: Mapping[str, list[Point]], ticks: list[str], abreast: int) -> None:
    width = 0.8 / abreast
    for at, (name, points) in enumerate(series.items()):
        slots, ys, *spread, _ = zip(*points, strict=True)
        xs = [slot - 0.4 + width * (at % abreast + 0.5) for slot in slots]
        axes.bar(xs, ys, width, label=name, color=COLOURS[at], hatch=HATCHES[at], edgecolor="white")
        axes.errorbar(xs, ys, spread, fmt="none", color="black", linewidth=0.8)
        # A bar of no height would look like a figure that is missing.
        _annotate(axes, xs, [p._replace(mark=p.mark or "0") if p.y == 0 else p for p in points])
    tilt: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(ticks)), ticks, **(tilt if len("".join(ticks)) > 38 else {}))


def _annotate(axes: Axes, xs: Sequence[float], points: Sequence[Point]) -> None:
    for x, point in zip(xs, points, strict=True):
        if point.mark:
            where = (x, point.y + point.above)
            axes.annotate(point.mark, where, (0, 4), "data", "offset points", ha="center", size=7)
