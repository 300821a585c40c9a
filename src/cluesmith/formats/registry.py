"""The formats that there are. Each folder's `__init__` registers its own.

A format names its module, which is imported only when a text needs it.
"""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class Writable:
    """A format that we write.

    Its module has `write(puzzle) -> str`, which raises `InputError` for a puzzle that the format
    cannot hold, and `keeps_marks(puzzle) -> bool` if the format has room for a solver's marks.
    """

    name: str  # As `--to` takes it.
    home: str
    is_read_back: bool = True

    @property
    def module(self) -> ModuleType:
        return import_module(self.home)


WRITABLE: dict[str, Writable] = {}


def register(*formats: Writable) -> None:
    for format in formats:
        WRITABLE[format.name] = format
