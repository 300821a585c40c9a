"""The figures in a study's tables. Each knows how sure it is, and how it is written down."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Any, TypeAlias

Z = 1.959964  # A normal variable lies this many deviations from its mean 95% of the time.


@dataclass(frozen=True)
class Share:
    """So many out of so many, with Wilson's 95% interval."""

    count: int
    of: int
    low: float
    high: float

    @classmethod
    def among(cls, trials: Iterable[object]) -> "Share | None":
        """The share of independent trials that are true, or None if there are no trials."""
        return cls.pooled((bool(trial), 1) for trial in trials)

    @classmethod
    def pooled(cls, boards: Iterable[tuple[int, int]]) -> "Share | None":
        """The share of things that come in clumps, given as (count, of) for each board.

        The cells of one board rise and fall together. So the interval is that of the number of
        independent trials that would vary as much as these boards do.
        """
        boards = [board for board in boards if board[1]]
        if not boards:
            return None
        count, of = map(sum, zip(*boards, strict=True))
        share = count / of
        variance = sum((hits - share * size) ** 2 for hits, size in boards) / of**2
        trials = min(of, share * (1 - share) / variance) if variance > 1e-18 else len(boards)
        centre = share + Z**2 / (2 * trials)
        reach = Z * sqrt(share * (1 - share) / trials + (Z / (2 * trials)) ** 2)
        low, high = ((centre + side * reach) / (1 + Z**2 / trials) for side in (-1, 1))
        return cls(count, of, low if count else 0.0, high if count < of else 1.0)

    @property
    def value(self) -> float:
        return self.count / self.of

    def __str__(self) -> str:
        return f"{_percent(self.value)}% ({_percent(self.low)}-{_percent(self.high)})"

    def fields(self, name: str) -> dict[str, Any]:
        shares = {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}
        rounded = {key: round(share, 6) for key, share in shares.items()}
        return rounded | {f"{name}_count": self.count, f"{name}_of": self.of}


def _percent(share: float) -> str:
    """Only none is written 0 and only all 100, however many decimals that takes."""
    if share in (0, 1):
        return f"{100 * share:.0f}"
    written = (f"{100 * share:.{decimals}f}" for decimals in range(1, 17))
    return next(text for text in written if 0 < float(text) < 100)


@dataclass(frozen=True, order=True)
class Tally:
    """A count of answers or of nodes. If it was `capped`, it is only a floor."""

    value: float
    capped: bool = False

    @classmethod
    def median(cls, tallies: Iterable["Tally"]) -> "Tally | None":
        """The lower median. A floor above it cannot move it."""
        ranked = sorted(tallies)
        lower = ranked[: (len(ranked) + 1) // 2]
        return cls(lower[-1].value, any(each.capped for each in lower)) if lower else None

    @classmethod
    def mean(cls, tallies: Iterable["Tally"]) -> "Tally | None":
        tallies = list(tallies)
        average = mean(each.value for each in tallies)
        return None if average is None else cls(average, any(each.capped for each in tallies))

    def __str__(self) -> str:
        return f">= {written(self.value)}" if self.capped else written(self.value)

    def fields(self, name: str) -> dict[str, Any]:
        return fields(name, self.value) | {f"{name}_capped": self.capped}


@dataclass(frozen=True)
class Estimate:
    """A number too large to count, with the standard error of the runs that sampled it."""

    value: float
    error: float | None

    def __str__(self) -> str:
        spread = f" (±{self.error / self.value:.0%})" if self.error and self.value else ""
        return f"~{self.value:.1e}{spread}"

    def fields(self, name: str) -> dict[str, Any]:
        error = None if self.error is None else round(self.error)
        return {name: round(self.value), f"{name}_estimated": True, f"{name}_error": error}


Figure: TypeAlias = Share | Tally | Estimate | float | str | None


def mean(numbers: Iterable[float]) -> float | None:
    numbers = list(numbers)
    return sum(numbers) / len(numbers) if numbers else None


def written(figure: Figure) -> str:
    """A figure as a table prints it."""
    if isinstance(figure, int):
        return f"{figure:,}"
    if isinstance(figure, float):
        return f"{figure:,.2f}"
    return "-" if figure is None else str(figure)


def fields(name: str, figure: Figure) -> dict[str, Any]:
    """A figure as the flat fields of a JSON or CSV row."""
    if isinstance(figure, Share | Tally | Estimate):
        return figure.fields(name)
    return {name: round(figure, 6) if isinstance(figure, float) else figure}
