"""Likely slips in a call to a public function get an error that says how to mend them.

A parameter's name means the same in every public function, so its name chooses its check.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from cluesmith.engine.board.coerce import as_python
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted

P = ParamSpec("P")
R = TypeVar("R")

_READ_IT = "read it first, with cluesmith.read(path) or cluesmith.parse(text)"


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """The function as `cluesmith` offers it: its arguments are checked, and NumPy's made plain."""
    parameters = inspect.signature(function).parameters
    positional = [name for name, each in parameters.items() if each.kind < each.VAR_POSITIONAL]
    defaults = {name: parameter.default for name, parameter in parameters.items()}

    def check(name: str, value: object) -> Any:
        if name in defaults and value is defaults[name]:
            return value
        try:
            return _CHECKS.get(name, as_python)(value)
        except InputError as error:
            error.field = name
            raise

    @wraps(function)
    def call(*args: Any, **keywords: Any) -> R:
        surplus = args[len(positional) :]  # For Python to refuse in its own words.
        keywords = {name: check(name, value) for name, value in keywords.items()}
        return function(*map(check, positional, args), *surplus, **keywords)

    call.__module__ = "cluesmith"  # Where pickle is to find it.
    return call


def _puzzle(value: object) -> Puzzle:
    if isinstance(value, Puzzle):
        return value
    if isinstance(value, str | bytes | os.PathLike):
        mend = _READ_IT
    elif isinstance(value, Mapping):
        mend = "make one of a record with cluesmith.parse(json.dumps(record))"
    elif isinstance(value, Iterable):
        mend = "loop over it, or take its only one, as in [puzzle] = cluesmith.read(path)"
    elif isinstance(getattr(value, "puzzle", None), Puzzle):
        mend = "pass its .puzzle"
    else:
        mend = "cluesmith.read(path) gives a list of them"
    raise InputError(f"expected a puzzle, not {_kind_of(value)}; {mend}")


def _puzzles(value: object) -> Iterable[Puzzle]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return [_puzzle(value)]
    if isinstance(value, list | tuple):
        return [_puzzle(each) for each in value]
    return map(_puzzle, value)  # It may be endless.


def _seconds(value: object) -> object:
    if not hasattr(value, "__float__"):
        raise InputError(f"expected a number of seconds, not {quoted(value)}")
    return as_python(value)


def _whole(value: object) -> int:
    number = as_python(value)
    if isinstance(number, float) and number.is_integer():  # Such as 1e6.
        return int(number)
    if not isinstance(number, int):
        raise InputError(f"expected a whole number, not {quoted(value)}")
    return number


def _path(value: object) -> object:
    if isinstance(value, bytes):
        raise InputError("expected a path as text; for a file's bytes, use cluesmith.parse(data)")
    if not isinstance(value, str | os.PathLike):
        mend = (
            "; for an open file, use cluesmith.parse(file.read())" if hasattr(value, "read") else ""
        )
        raise InputError(f"expected one path, not {_kind_of(value)}{mend}")
    return value


def _text(value: object) -> object:
    if not isinstance(value, str | bytes | bytearray):
        mend = "; for a file, use cluesmith.read(path)" if isinstance(value, os.PathLike) else ""
        raise InputError(f"expected text, not {_kind_of(value)}{mend}")
    return value


def _format(value: object) -> str:
    if not isinstance(value, str):
        mend = "the text is returned, for you to save"
        raise InputError(f"expected the name of a format, not {_kind_of(value)}; {mend}")
    return value


def _kind_of(value: object) -> str:
    if value is None or isinstance(value, str | int | float):
        return quoted(value)
    name = type(value).__name__
    return f"an {name}" if name[0] in "AEIOUaeiou" else f"a {name}"


_CHECKS: Mapping[str, Callable[[object], object]] = {
    "puzzle": _puzzle,
    **dict.fromkeys(["puzzles", "exclude", "resume"], _puzzles),
    "timeout": _seconds,
    **dict.fromkeys(["limit", "jobs", "per_page"], _whole),
    **dict.fromkeys(["source", "path"], _path),
    "text": _text,
    "format": _format,
}
