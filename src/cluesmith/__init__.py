"""Solve, explain, grade and generate grid logic puzzles, the way a person does."""

import sys

__version__ = "1.2.0"


def _attach() -> object:
    """Put off until a name is needed, since the command can catch no Ctrl-C while this runs."""
    import lazy_loader  # noqa: PLC0415

    package = sys.modules[__name__]
    package.__getattr__, package.__dir__, package.__all__ = lazy_loader.attach_stub(
        __name__, __file__
    )
    return package


def __getattr__(name: str) -> object:
    return getattr(_attach(), name)


def __dir__() -> list[str]:
    return dir(_attach())
