r"""Fish as people write them: `r348c8b1\r12c567b9`, and HoDoKu's sentences."""

import re
from typing import NoReturn

from msgspec import Struct

from cluesmith.builtin.sudoku.fish.sides import NO_SECTORS, Sectors
from cluesmith.builtin.sudoku.geometry import STANDARD, Sector
from cluesmith.engine import Cell, InputError, quoted

LONGEST = 1_000
# What Python makes of \b and \r, when a fish is typed into a string that is not raw.
_ESCAPED = ("\b", "\r")
# HoDoKu's fins and the like, counted or listed: V(04) XF(00), or V(r46c18) XF(r1c2,r3c4) NF().
_STATISTICS = r"([a-z]{1,2}\((\d+|-|(r[1-9]+c[1-9]+[, ]*)*)\) *)+"
_ARROW = "==?>|->|⇒|→"
_IS_NOT = "<>|!=|≠"


class Written(Struct, frozen=True):
    """What a text says. Only HoDoKu's have a second cover or fin cells."""

    bases: Sectors
    covers: tuple[Sectors, ...]
    digit: int | None = None
    fins: frozenset[Cell] = frozenset()
    targets: frozenset[Cell] = frozenset()


def read_sectors(text: str) -> Sectors:
    """The sectors that a text such as r12b3 names."""
    reader = _Reader(text, "list of sectors")
    sectors = reader.side()
    reader.finish("r, c, b or a digit")
    return sectors


def read_fish(text: str) -> Written:
    reader = _Reader(text, "fish")
    if reader.take(r"[a-z][a-z -]*:|(?=[1-9] )"):
        return _read_hodoku(reader)
    bases = reader.side()
    if not reader.take(r"[\\/]"):
        reader.refuse(
            r"\ or / and then the covers",
            "a shell drops a \\ that is not in quotes" if reader.ended else "",
        )
    covers = reader.side()
    digit, targets = _read_targets(reader, None)
    reader.finish("the end" if targets else "r, c, b or a digit")
    return Written(bases, (covers,), digit, targets=targets)


def _read_hodoku(reader: "_Reader") -> Written:
    """What follows the name in `Finned X-Wing: 2 r34 c34 fr3c1 fr3c2 => r2c3<>2`."""
    digit = reader.need("[1-9]", "the fish's digit")
    bases, covers = reader.word(), [reader.word()]
    while reader.take("/"):
        covers.append(reader.word())
    fins: set[Cell] = set()
    while reader.take(r"e?f(?![a-z]*\()"):
        fins |= reader.cells()
    _, targets = _read_targets(reader, int(digit))
    reader.finish("the end" if targets else "a fin such as fr3c1, or =>")
    return Written(bases, tuple(covers), int(digit), frozenset(fins), targets)


def _read_targets(reader: "_Reader", digit: int | None) -> tuple[int | None, frozenset[Cell]]:
    """The digit and the cells of `=> r2c3,r5c3<>2` or `=> -2 r25c3`, if the text goes on so."""
    targets: set[Cell] = set()

    def read_digit() -> int:
        expected = f"the fish's digit, {digit}" if digit else "the fish's digit"
        return int(reader.need(str(digit or "[1-9]"), expected))

    reader.take(_STATISTICS)
    if reader.take(_ARROW):
        is_struck = False
        while not targets or reader.take(","):
            if is_leading := bool(reader.take("-")):
                digit, is_struck = read_digit(), True
            targets |= reader.cells()
            if not is_leading and reader.take(_IS_NOT):
                digit, is_struck = read_digit(), True
        if not is_struck:
            reader.refuse("<>")
        reader.take(_STATISTICS)
    return digit, frozenset(targets)


class _Reader:
    """A place in a text, from which a fault is reported."""

    def __init__(self, text: str, what: str) -> None:
        if not isinstance(text, str) or len(text) > LONGEST:
            raise InputError(
                f"a {what} is a text of up to {LONGEST} characters, not {quoted(text)}"
            )
        self._text, self._what, self._at = text.rstrip(), what, 0

    @property
    def ended(self) -> bool:
        return self._at == len(self._text)

    def take(self, pattern: str, *, spaces: bool = True) -> re.Match[str] | None:
        while spaces and self._text.startswith((" ", "\t", "\n", "\xa0"), self._at):
            self._at += 1
        match = re.compile(pattern, re.I | re.A).match(self._text, self._at)
        if match:
            self._at = match.end()
        return match

    def need(self, pattern: str, expected: str, *, spaces: bool = True) -> str:
        match = self.take(pattern, spaces=spaces)
        return match[0].lower() if match else self.refuse(expected)

    def finish(self, expected: str) -> None:
        self.need(r"\Z", expected)

    def refuse(self, expected: str, advice: str = "") -> NoReturn:
        found = self._text[self._at : self._at + 1]
        if found in _ESCAPED:
            advice = "in Python, write a raw string, or / for \\"
        fault = f"expected {expected}, but " + (f"found {found!r}" if found else "the text ends")
        shown = self._text if len(self._text) <= 100 else self._text[:97] + "..."
        where = f"the {self._what} '{shown}', at character {self._at + 1}"
        raise InputError(f"{where}: {fault}", tip=advice)

    def side(self) -> Sectors:
        """Sectors, perhaps with spaces between them."""
        if self.take(NO_SECTORS):
            return ()
        sectors = self.word()
        while self.take("(?=[rcb])"):
            sectors += self.word()
        return sectors

    def word(self) -> Sectors:
        """Sectors, up to the next space."""
        self.need("(?=[rcb])", "r, c or b")
        sectors: list[Sector] = []
        while kind := self.take("[rcb]", spaces=False):
            sectors += (STANDARD.sector(kind[0].lower(), number) for number in self._numbers())
        return tuple(sectors)

    def cells(self) -> set[Cell]:
        """Where some rows cross some columns: r23c1."""
        self.need("r", "a cell such as r3c1")
        rows = self._numbers()
        self.need("c", "c and a column", spaces=False)
        return {Cell(row - 1, col - 1) for col in self._numbers() for row in rows}

    def _numbers(self) -> list[int]:
        digits = self.need("[1-9]+", "a digit from 1 to 9", spaces=False)
        if self.take("(?=0)", spaces=False):
            self.refuse("a digit from 1 to 9")
        return list(map(int, digits))
