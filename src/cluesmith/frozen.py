"""A frozen dataclass that costs next to nothing to define.

`@dataclass` compiles six methods for each class, which would be a third of a command's start-up.
A `msgspec.Struct` has the same methods ready made, and is quicker to build too.
"""

import dataclasses
from functools import cache
from typing import Any, dataclass_transform

from msgspec import NODEFAULT, Struct, field, structs


@cache
def _as_dataclass(cls: type[Struct]) -> type:
    """A true dataclass with the same fields."""
    fields = []
    for each in structs.fields(cls):
        defaults = {"default": each.default, "default_factory": each.default_factory}
        given = {name: value for name, value in defaults.items() if value is not NODEFAULT}
        kw_only = each.name not in cls.__match_args__
        fields.append((each.name, each.type, dataclasses.field(**given, kw_only=kw_only)))
    return dataclasses.make_dataclass(cls.__name__, fields, frozen=True)


class _OfDataclass:
    """A class attribute by which Python knows a dataclass. It is made when first asked for."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type[Struct]) -> Any:
        return getattr(_as_dataclass(owner), self._name)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(Struct, frozen=True):
    """A struct that also works with `dataclasses.replace`, `fields`, `asdict` and `vars`."""

    __dataclass_fields__ = _OfDataclass()
    __dataclass_params__ = _OfDataclass()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return structs.asdict(self)
