"""How a book is to look. It is all checked before any board is graded."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cluesmith.drawing.pen import printable
from cluesmith.engine.phrases import either
from cluesmith.errors import InputError, quoted
from cluesmith.files import PathLike
from cluesmith.formats import text_of
from cluesmith.names import one_of
from cluesmith.publish.booklet.paper import Page
from cluesmith.publish.booklet.words import DEFAULT_TITLE, BookWords
from cluesmith.publish.typeset import one_line

PER_PAGE = (1, 2, 4, 6)
ORDERS = ("label", "genre", "given")
INKS = ("colour", "black")

_LONGEST_FILE = 100_000  # In characters, of words or of front matter.


class TypeSizes(NamedTuple):
    """In points."""

    least: float  # What the digits of a small board are raised to.
    small: float
    normal: float
    large: float


_ORDINARY, _LARGE_PRINT = TypeSizes(7, 9, 11, 13), TypeSizes(16, 16, 16, 18)


class Design:
    """What the arguments of `book` ask for."""

    def __init__(
        self,
        path: PathLike,
        *,
        title: str,
        per_page: int,
        paper: str,
        gutter: str | None,
        order: str,
        ink: str,
        large_print: bool,
        words: PathLike | Mapping[str, object] | None,
        front: PathLike | None,
        encoding: str | None,
    ) -> None:
        if Path(path).suffix.lower() not in (".pdf", ".typ"):
            raise InputError("the name of a booklet ends in .pdf or .typ").at(str(path))
        if per_page not in PER_PAGE:
            raise InputError(f"a page holds {either(PER_PAGE)} boards, not {quoted(per_page)}")
        self.path, self.per_page, self.large_print = Path(path), per_page, large_print
        # Source has no kind, since it may have been edited.
        self.kind = "pdf" if self.path.suffix.lower() == ".pdf" else None
        self.files = [] if front is None else [front]  # No output may replace these.
        if words is None or isinstance(words, Mapping):
            self.words = BookWords(words or {})
        else:
            self.words = BookWords.from_toml(_read(words, encoding), str(words))
            self.files.append(words)
        self.title = one_line(self.words.say("title") if title == DEFAULT_TITLE else title)
        self.page = Page.of(paper, gutter)
        self.order = one_of(order, "order", ORDERS)
        self.black = one_of(ink, "ink", INKS) == "black"
        self.type = _LARGE_PRINT if large_print else _ORDINARY
        self.front = None if front is None else _lines(_read(front, encoding))


def _lines(text: str) -> str:
    return "\n".join(printable(line).strip() for line in text.splitlines()).strip()


def _read(path: PathLike, encoding: str | None) -> str:
    text = text_of(path, encoding)
    if len(text) > _LONGEST_FILE:
        cause = f"this file is longer than the limit of {_LONGEST_FILE:,} characters"
        raise InputError(cause).at(str(path))
    return text
