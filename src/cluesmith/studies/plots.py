"""A study's charts, as the panels of one figure. No colour carries a meaning by itself."""

import io
from collections.abc import Iterable, Sequence
from math import ceil, nan
from textwrap import fill
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cluesmith.studies import figures
from cluesmith.studies.figures import Estimate, Share, Tally
from cluesmith.studies.results import Chart, Table, heading

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
MARKERS = "osD^vPX"
HATCHES = ("", "///", "...", "xxx", "\\\\\\", "ooo", "++")
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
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


def plot(tables: Iterable[Table], title: str, stamp: str) -> Figure:
    charts = [(chart, table) for table in tables for chart in table.charts]
    across = min(2, len(charts))
    down = ceil(len(charts) / across)
    with rc_context(STYLE):
        width = max(7.0, PANEL[0] * across)
        figure = Figure(figsize=(width, PANEL[1] * down + 0.6), layout="constrained")
        figure.suptitle(fill(title, int(11 * width)), fontweight="bold")
        figure.supxlabel(stamp, x=0.99, ha="right", fontsize=7, color="#555555")
        for at, (chart, table) in enumerate(charts, 1):
            _panel(figure.add_subplot(down, across, at), chart, table)
    return figure


def rendered(figure: Figure, kind: str) -> bytes:
    """The figure as an `svg` or a `png` file."""
    file = io.BytesIO()
    unsigned = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
    with rc_context(STYLE):
        figure.savefig(file, format=kind, dpi=130, metadata=unsigned)
    return file.getvalue()


def _panel(axes: Axes, chart: Chart, table: Table) -> None:
    series: dict[str, list[Point]] = {}
    for row in table.rows:
        for column in chart.y:
            name = row[chart.by] if chart.by else heading(column)
            name = name if isinstance(name, str) else f"{chart.by} = {name}"
            series.setdefault(name, []).append(_point(row[chart.x], row.get(column)))
    named = isinstance(table.rows[0][chart.x], str)
    (_bars if named else _lines)(axes, list(series.items()))
    shares = any(isinstance(row.get(column), Share) for row in table.rows for column in chart.y)
    if chart.log:
        axes.set_yscale("log", nonpositive="mask")
        axes.yaxis.set_major_formatter(lambda y, _: f"{y:,.0f}" if 1 <= y < 1e6 else f"{y:.0e}")
        axes.minorticks_off()
    else:
        axes.set_ylim(bottom=0)
    if shares:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(chart.title)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label + ", with 95% intervals" * shares)
    axes.grid(axis="y")
    if len(series) > 1:
        columns = len(series) if sum(len(name) + 7 for name in series) < 60 else 2
        axes.set_title(chart.title, pad=12 + 14 * ceil(len(series) / columns))
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, frameon=False)


def _point(x: figures.Figure, y: figures.Figure) -> Point:
    if isinstance(y, Share):
        return Point(x, y.value, y.value - y.low, y.high - y.value)
    if isinstance(y, Tally):
        return Point(x, y.value, mark="≥" * y.capped)
    if isinstance(y, Estimate):
        return Point(x, y.value, mark="est.")
    return Point(x, nan if y is None else float(y))


def _lines(axes: Axes, series: Sequence[tuple[str, list[Point]]]) -> None:
    for (name, points), colour, marker in zip(series, COLOURS, MARKERS, strict=False):
        xs, ys, below, above, _ = zip(*points, strict=True)
        axes.errorbar(xs, ys, (below, above), label=name, color=colour, marker=marker, capsize=2)
        _annotate(axes, xs, points)
    axes.set_xticks(sorted({point.x for _, points in series for point in points}))


def _bars(axes: Axes, series: Sequence[tuple[str, list[Point]]]) -> None:
    names = list(dict.fromkeys(point.x for _, points in series for point in points))
    width = 0.8 / len(series)
    for at, (name, points) in enumerate(series):
        _, ys, below, above, _ = zip(*points, strict=True)
        xs = [names.index(point.x) - 0.4 + width * (at + 0.5) for point in points]
        axes.bar(xs, ys, width, label=name, color=COLOURS[at], hatch=HATCHES[at], edgecolor="white")
        axes.errorbar(xs, ys, (below, above), fmt="none", color="black", linewidth=0.8)
        # A bar of no height would look like a figure that is missing.
        _annotate(axes, xs, [p._replace(mark=p.mark or "0" * (p.y == 0)) for p in points])
    tilt: dict[str, Any] = {"rotation": 35, "ha": "right"} if len("".join(names)) > 38 else {}
    axes.set_xticks(range(len(names)), names, **tilt)


def _annotate(axes: Axes, xs: Sequence[float], points: Sequence[Point]) -> None:
    for x, point in zip(xs, points, strict=True):
        if point.mark:
            where = (x, point.y + point.above)
            axes.annotate(point.mark, where, (0, 4), "data", "offset points", ha="center", size=7)
