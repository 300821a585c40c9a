"""The genres that ship with cluesmith. Each registers through the entry point, as any other."""

import sys
from types import ModuleType

from cluesmith.engine.genre import Genre, genres


class _Callable(ModuleType):
    """Importing this package rebinds `cluesmith.genres`, which must still serve as the function."""

    def __call__(self) -> tuple[Genre, ...]:
        return genres()


sys.modules[__name__].__class__ = _Callable
