"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich import progress as bars
from rich.console import Console


@contextmanager
def shown(what: str, total: int | None) -> Iterator[Callable[[int], None]]:
    # No refresh thread, because workers are forked while the bar is up.
    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task, drawn = bar.add_task(what, total=total), 0.0

    def advance(done: int) -> None:
        nonlocal drawn
        if monotonic() - drawn > 0.1:
            bar.update(task, completed=done, refresh=True)
            drawn = monotonic()

    with bar:
        yield advance
