"""The formats that there are. Each folder's `__init__` registers its own.

A format names its module, which is imported only when a text needs it.
"""

from importlib import import_module
from types import ModuleType

from msgspec import Struct


class _Format(Struct, frozen=True):
    name: str
    home: str

    @property
    def module(self) -> ModuleType:
        return import_module(self.home)


class Readable(_Format, frozen=True):
    """A format that we read.

    Its module has `read(lines, genre)`, which yields a `ReadResult` for each puzzle, and each
    `TextLine` that it skips. It may have `opens(lines) -> bool`, to look past a `weak_opening`.
    """

    opening: str | None = None  # A pattern for a line that can only start this format.
    weak_opening: str | None = None  # One for a line that could as well be a title.
    only_genre: str | None = None  # If another is asked for, a weak opening is that genre's grid.
    is_in_pages: bool = False  # Whether it may stand in a saved web page.
    has_long_lines: bool = False  # Whether its reader takes a long line in pieces.


class Writable(_Format, frozen=True):
    """A format that we write, by the name that `--to` takes.

    Its module has `write(puzzle) -> str`, which raises `InputError` for a puzzle that the format
    cannot hold. It may have `keeps_marks(puzzle) -> bool`, if the format has room for a solver's
    marks, and `caveat(puzzle) -> str | None`, for whatever else the user should be told.
    """

    is_read_back: bool = True


READABLE: dict[str, Readable] = {}  # Where two formats can open a line, the earlier has it.
WRITABLE: dict[str, Writable] = {}


def register(*formats: Readable | Writable) -> None:
    for format in formats:
        if isinstance(format, Readable):
            READABLE[format.name] = format
        else:
            WRITABLE[format.name] = format
