"""How far a long command has come."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from cluesmith.cli import output
from cluesmith.cli.console import one_line


def progress(what: str, total: int | None = None) -> AbstractContextManager[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the number done."""
    if not sys.stderr.isatty():
        return nullcontext(lambda done: None)
    return output.progress_bar.shown(one_line(what), total)
