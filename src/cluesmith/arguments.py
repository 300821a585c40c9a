"""A public function's arguments are checked against its annotations, and NumPy's made plain.

`Annotated[TYPE, "what is expected", "a tip"]` words the error, where the type says too little.
"""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial, wraps
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    ParamSpec,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from cluesmith.engine.board.coerce import as_python
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.phrases import either
from cluesmith.errors import InputError, quoted

P = ParamSpec("P")
R = TypeVar("R")

Seconds: TypeAlias = Annotated[float, "a number of seconds"]
# A plain `Puzzle` refuses a variant, since no verb may take one for a plain board.
PuzzleOrVariant: TypeAlias = Annotated[Puzzle, "a puzzle"]

_SCALARS = (NoneType, bool, int, float, str)
_NOUNS = {
    Puzzle: "a puzzle",
    os.PathLike: "one path",
    str: "text",
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    Callable: "a function",
}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Makes an argument of the wrong type raise an `InputError` that says what to pass."""

    @cache
    def parameters() -> tuple[list[str], Mapping[str, list[_Option]], set[tuple[str, type]]]:
        """The names of those that are positional, what each takes, and what it takes as it is."""
        hints = get_type_hints(function, include_extras=True)
        own = inspect.signature(function).parameters.values()
        positional = [each.name for each in own if each.kind < each.VAR_POSITIONAL]
        options = {each.name: _options(hints[each.name]) for each in own}
        plain = {(name, o.kind) for name in options for o in options[name] if o.kind in _SCALARS}
        return positional, options, plain

    def check(name: str, value: object) -> Any:
        try:
            return _conformed(parameters()[1].get(name, _ANYTHING), value)
        except InputError as error:
            error.field = name
            raise

    @wraps(function)
    def call(*args: Any, **keywords: Any) -> R:
        positional, _, plain = parameters()
        for name, value in keywords.items():
            if (name, type(value)) not in plain:
                keywords[name] = check(name, value)
        surplus = args[len(positional) :]  # For Python to refuse in its own words.
        return function(*map(check, positional, args), *surplus, **keywords)

    return call


class _Option(NamedTuple):
    """One member of a union."""

    kind: Any
    items: "list[_Option]"  # For a tuple or another iterable, what it may hold.
    words: tuple[str, ...] = ()  # From `Annotated`.


_ANYTHING = [_Option(object, [])]


def _options(annotation: Any) -> list[_Option]:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return [option for part in parts for option in _options(part)]
    if kind is Annotated:
        return [option._replace(words=parts[1:]) for option in _options(parts[0])]
    if kind is Literal:  # The function itself names the choices.
        return _options(type(parts[0]))
    if parts and issubclass(kind, Iterable) and not issubclass(kind, Mapping):
        return [_Option(tuple if kind is tuple else Iterable, _options(parts[0]))]
    return _ANYTHING if kind is Any else [_Option(kind, [])]


def _conformed(options: list[_Option], given: object) -> Any:
    """The value as the first option that fits it takes it."""
    if options[0].kind is Puzzle and isinstance(given, Puzzle):  # As most verbs are called.
        return _taken_as(options[0], given)
    value = as_python(given)
    fitting = [option for option in options if _fits(option, value)]
    if not fitting:
        if isinstance(value, Puzzle):  # One serves for several.
            for several in (each for each in options if _puzzles_in(each.items)):
                return _conformed([several], [value])
        raise _refusal(options, value)
    for option in fitting[:-1]:
        with suppress(InputError):  # A list may be one range, or several.
            return _taken_as(option, value)
    return _taken_as(fitting[-1], value)


def _taken_as(option: _Option, value: Any) -> Any:
    if option.kind is int:
        return int(value) if isinstance(value, float) else value
    if option.kind is Puzzle and not option.words:
        return value.require_plain_rules()
    if not option.items or isinstance(value, str):
        return value
    items = map(partial(_conformed, option.items), value)
    if isinstance(value, tuple):
        return tuple(items)
    return list(items) if isinstance(value, Collection) else items  # An iterator may be endless.


def _fits(option: _Option, value: object) -> bool:
    kind = option.kind
    if kind is int:
        return isinstance(value, int) or (isinstance(value, float) and value.is_integer())  # 1e6
    if kind is float:
        return hasattr(value, "__float__")
    if kind is bool:
        return isinstance(value, int) and value in (0, 1)
    if kind is Iterable and isinstance(value, str):
        return any(_fits(item, value) for item in option.items)
    if kind is Iterable and isinstance(value, bytes | Mapping):  # A mapping gives its keys.
        return isinstance(value, Mapping) and not _puzzles_in(option.items)
    return isinstance(value, {tuple: tuple | list, bytes: bytes | bytearray}.get(kind, kind))


def _puzzles_in(options: list[_Option]) -> bool:
    return any(each.kind is Puzzle or _puzzles_in(each.items) for each in options)


def _refusal(options: list[_Option], value: object) -> InputError:
    kinds = {option.kind for option in options}
    first = next(option for option in options if option.kind is not NoneType)
    expected, *tips = first.words or [_expected(options)]
    if _puzzles_in(options):
        expected, tips = _NOUNS[Puzzle], [_how_to_get_a_puzzle(value)]
    elif os.PathLike in kinds and isinstance(value, bytes):
        tips = ["for a file's bytes, use cluesmith.parse(data)"]
    elif os.PathLike in kinds and hasattr(value, "read"):
        tips = ["for an open file, use cluesmith.parse(file.read())"]
    elif bytes in kinds and isinstance(value, os.PathLike):
        tips = ["for a file, use cluesmith.read(path)"]
    return InputError("; ".join([f"expected {expected}, not {_described(value)}", *tips]))


def _expected(options: list[_Option]) -> str:
    kinds = [option.kind for option in options if option.kind not in (NoneType, bytes)]
    if os.PathLike in kinds:
        kinds.remove(str)
    nouns = (
        "a list" if kind in (tuple, Iterable) else _NOUNS.get(kind) or _a(kind) for kind in kinds
    )
    return either(list(dict.fromkeys(nouns)))


def _how_to_get_a_puzzle(value: object) -> str:
    if isinstance(value, str | bytes | os.PathLike):
        return "read it first, with cluesmith.read(path) or cluesmith.parse(text)"
    if isinstance(value, Mapping):
        return "make one of a record with cluesmith.parse(json.dumps(record))"
    if isinstance(value, Iterable):
        return "loop over it, or take its only one, as in [puzzle] = cluesmith.read(path)"
    if isinstance(getattr(value, "puzzle", None), Puzzle):
        return "pass its .puzzle"
    return "cluesmith.read(path) gives a list of them"


def _described(value: object) -> str:
    return quoted(value) if isinstance(value, str | int | float | None) else _a(type(value))


def _a(kind: type) -> str:
    return f"{'an' if kind.__name__[0] in 'AEIOUaeiou' else 'a'} {kind.__name__}"
