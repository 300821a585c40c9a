"""The verbs as the static site runs them: on Pyodide, in a Web Worker.

A worker that is busy reads no messages. So the page's first worker gives each request only a
moment, and the page hands one that needs longer to a second worker, which it can stop.
"""

import json
from math import inf
from time import monotonic
from typing import Any

from cluesmith.budget import Budget
from cluesmith.engine.arithmetic.backend import use_backend
from cluesmith.web import verbs
from cluesmith.web.browser_program import BrowserProgram
from cluesmith.web.requests import Session

# Nobody else waits for this machine, and the user can cancel.
_SESSION = Session(seconds=600, run="site")


class _TooLong(BaseException):
    """As for Ctrl-C, no verb catches this, so none keeps or gives a result that was cut short."""


class _Moment(Budget):
    """Its time runs from when it is first asked, so that importing a module is not counted."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds, self._end = seconds, inf

    @property
    def left(self) -> float:
        self._end = min(self._end, monotonic() + self._seconds)
        if monotonic() > self._end:
            raise _TooLong
        return inf


def answer(verb: str, body: str, seconds: float | None = None) -> str:
    """As JSON: the `reply`; or the module that is `missing`; or nothing, if time was too short."""
    try:
        with _Moment(seconds or inf).enclosing():
            _, reply = verbs.answer(_SESSION, verb, body.encode())
    except _TooLong:
        return "{}"
    except ModuleNotFoundError as error:
        return json.dumps({"missing": error.name})
    return f'{{"reply":{reply.decode()}}}'


def use_highs(highs: Any) -> None:
    """Solve linear programs with this HiGHS from npm, since highspy has no build for a browser."""
    BrowserProgram.highs = highs
    use_backend(BrowserProgram)
