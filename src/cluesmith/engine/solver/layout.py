"""A board's layout: its genre's own fields, but for the digits that are given in its cells.

Building a model is most of the work on an easy board, so boards with one layout share a model. That
is right only if the genre's rules read nothing else. So a shared model is built from a copy of the
board in which nothing else can be read.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import NoReturn

from cluesmith.engine.board.puzzle import Puzzle


class BeyondLayout(BaseException):  # A rule's own `except Exception` must not swallow it.
    """Something depends on more than the layout."""


def layout_key(puzzle: Puzzle) -> tuple[object, ...]:
    """Equal for boards that have one layout."""
    return _layout_getter(type(puzzle))(puzzle)


def only_layout(puzzle: Puzzle) -> Puzzle:
    """A copy that raises `BeyondLayout` if any other field is read."""
    copy = object.__new__(_hiding(type(puzzle)))
    names = ("grid", *_layout_fields(type(puzzle)))
    vars(copy).update({name: getattr(puzzle, name) for name in names})
    return copy


@cache
def _layout_fields(kind: type[Puzzle]) -> list[str]:
    others = {*kind.givens_fields(), *(field.name for field in fields(Puzzle))}
    return [field.name for field in fields(kind) if field.name not in others]


@cache
def _layout_getter(kind: type[Puzzle]) -> Callable[[Puzzle], tuple[object, ...]]:
    return attrgetter("__class__", "grid.size", *_layout_fields(kind))


@cache
def _hiding(kind: type[Puzzle]) -> type[Puzzle]:
    def refuse(puzzle: Puzzle) -> NoReturn:
        raise BeyondLayout

    hidden = {field.name for field in fields(kind)} - {"grid", *_layout_fields(kind)}
    return type(kind.__name__, (kind,), dict.fromkeys(hidden, property(refuse)))
