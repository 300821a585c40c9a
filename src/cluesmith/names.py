"""Finding what a name stands for, however a user spells it."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from cluesmith.errors import not_one_of

T = TypeVar("T")


def normalised(name: object) -> str:
    """The name without its letter case, spaces and punctuation, in one spelling of "colour"."""
    return re.sub(r"[\W_]", "", str(name)).casefold().replace("color", "colour")


def find(name: object, known: Mapping[str, T]) -> T | None:
    """What `known` has under this name, if anything."""
    if isinstance(name, str) and name in known:
        return known[name]
    wanted = normalised(name)
    return next((value for key, value in known.items() if normalised(key) == wanted), None)


def look_up(name: object, kind: str, known: Mapping[str, T]) -> T:
    """The same, but a wrong name raises an error that says what `kind` of thing was wanted."""
    found = find(name, known)
    if found is None:
        raise not_one_of(name, kind, known)
    return found


def one_of(name: object, kind: str, known: Iterable[str]) -> str:
    """The name as `known` spells it."""
    return look_up(name, kind, {each: each for each in known})
