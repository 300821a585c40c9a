"""Frozen dataclasses that are quicker to define, for the many that every command loads."""

from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`, which compiles six methods for each class. Three are shared.

    It is only for plain fields, with no `field(...)` options, and for a class that leaves
    comparing, hashing and `repr` to it.
    """
    for name, method in (("__eq__", _equal), ("__hash__", _hash), ("__repr__", _repr)):
        setattr(cls, name, method)
    return dataclass(frozen=True, eq=False, repr=False)(cls)


def _values(self: Any) -> tuple[object, ...]:
    return tuple(map(self.__getattribute__, self.__match_args__))


def _equal(self: Any, other: Any) -> object:
    return _values(self) == _values(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(_values(self))


def _repr(self: Any) -> str:
    fields = (f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
    return f"{type(self).__qualname__}({', '.join(fields)})"
