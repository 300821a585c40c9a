"""How a book is to look. It is all checked before any board is graded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cluesmith.drawing.pen import printable
from cluesmith.engine.phrases import either
from cluesmith.errors import InputError, not_one_of, quoted
from cluesmith.files import PathLike
from cluesmith.formats import text_of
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


@dataclass(frozen=True)
class Design:
    path: Path
    title: str
    per_page: int
    page: Page
    order: str
    black: bool
    large_print: bool
    words: BookWords
    front: str | None
    files: Sequence[PathLike]  # Those that it was read from, which no output may replace.

    @classmethod
    def of(
        cls,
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
    ) -> "Design":
        """The design that the arguments of `book` ask for."""
        if Path(path).suffix.lower() not in (".pdf", ".typ"):
            raise InputError("the name of a booklet ends in .pdf or .typ").at(str(path))
        if per_page not in PER_PAGE:
            raise InputError(f"a page holds {either(PER_PAGE)} boards, not {quoted(per_page)}")
        files = [] if front is None else [front]
        if words is None or isinstance(words, Mapping):
            replaced = BookWords(words or {})
        else:
            replaced = BookWords.from_toml(_read(words, encoding), str(words))
            files.append(words)
        return cls(
            path=Path(path),
            title=one_line(replaced.say("title") if title == DEFAULT_TITLE else title),
            per_page=per_page,
            page=Page.of(paper, gutter),
            order=_chosen(order, "order", ORDERS),
            black=_chosen(ink, "ink", INKS) == "black",
            large_print=large_print,
            words=replaced,
            front=None if front is None else _lines(_read(front, encoding)),
            files=files,
        )

    @property
    def type(self) -> TypeSizes:
        return _LARGE_PRINT if self.large_print else _ORDINARY


def _chosen(name: str, kind: str, known: Sequence[str]) -> str:
    chosen = str(name).lower().replace("color", "colour")
    if chosen not in known:
        raise not_one_of(name, kind, known)
    return chosen


def _lines(text: str) -> str:
    return "\n".join(printable(line).strip() for line in text.splitlines()).strip()


def _read(path: PathLike, encoding: str | None) -> str:
    text = text_of(path, encoding)
    if len(text) > _LONGEST_FILE:
        cause = f"this file is longer than the limit of {_LONGEST_FILE:,} characters"
        raise InputError(cause).at(str(path))
    return text
