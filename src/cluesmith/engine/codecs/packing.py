"""The two packings in the body of a puzz.link URL: bits five to a character, and numbers.

The regions AAB over ABB, with a 1 in r1c2, are `c8g1j`. The borders within the rows are 01 10,
padded to 01100 = c. Those between the rows are 010, padded to 01000 = 8. Then come one blank (g),
the 1, and four blanks (j).
"""

import re
from collections.abc import Iterable
from itertools import compress, groupby

from cluesmith.errors import InputError, quoted
from cluesmith.grid import Gap, Grid, Table

QUESTION = -1  # A slot that shows a question mark.

_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_RUNS = "ghijklmnopqrstuvwxyz"
# Each prefix of a number, with its count of hex digits and what is added to them.
_PREFIXES = {
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "%": (3, 8192),
    "@": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}


class LinkBody:
    """What follows the size in a link, read from left to right. An empty body is an empty board.

    A genre with a packing of its own may `take` characters, and look at the `rest`.
    """

    def __init__(self, grid: Grid, text: str) -> None:
        self.grid = grid
        self.rest = text
        self.is_cut_short = False  # Whether the text ended before the numbers did.
        self._is_empty = not text

    def take(self, length: int) -> str:
        """The next characters, or as many as are left."""
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def setting(self) -> int:
        """A decimal number between slashes, such as the 3 of `magic-snail/5/5/3/`."""
        word, _, self.rest = self.rest.partition("/")
        if not re.fullmatch("[0-9]{1,9}", word):
            raise InputError(f"the link needs a number after its size, not {quoted(word)}")
        self._is_empty = not self.rest
        return int(word)

    def regions(self) -> Table[int]:
        """The areas within the borders. A border with a loose end divides nothing."""
        borders: set[Gap] = set()
        if not self._is_empty:
            for gaps in _gaps_in_order(self.grid):
                borders.update(compress(gaps, self._bits(len(gaps))))
        return self.grid.areas(lambda gap: gap not in borders)

    def cells(self, question: int | None = None) -> Table[int | None]:
        """A number or None for each cell. `question` stands in for a question mark."""
        slots = [question if n == QUESTION else n for n in self.numbers(len(self.grid.cells))]
        return self.grid.table(dict(zip(self.grid.cells, slots, strict=True)))

    def numbers(self, count: int) -> list[int | None]:
        """The next `count` slots. Those that the text does not reach are blank."""
        slots: list[int | None] = []
        while self.rest and len(slots) < count:
            letter = self.take(1)
            if letter in _RUNS:
                slots += [None] * (_RUNS.index(letter) + 1)
            elif letter == ".":
                slots.append(QUESTION)
            else:
                length, offset = _PREFIXES.get(letter, (1, 0))
                digits = self.take(length) if letter in _PREFIXES else letter
                if not re.fullmatch(f"[0-9a-f]{{{length}}}", digits):
                    raise InputError(f"the link has {quoted(digits or letter)} among its numbers")
                slots.append(int(digits, 16) + offset)
        if len(slots) < count and not self._is_empty:
            self.is_cut_short = True
        return (slots + [None] * count)[:count]

    def _bits(self, count: int) -> list[bool]:
        length = (count + 4) // 5
        packed = self.take(length)
        if len(packed) < length:
            raise InputError("the link ends inside its borders; was it cut short?")
        if stray := next((letter for letter in packed if letter not in _BASE_32), None):
            raise InputError(f"the link has {quoted(stray)} among its borders")
        return [bit == "1" for letter in packed for bit in f"{int(letter, 32):05b}"][:count]


def pack_regions(grid: Grid, regions: Table[int]) -> str:
    """The borders of a table of labels, as `LinkBody.regions` reads them."""
    label, letters = grid.by_cell(regions), []
    for gaps in _gaps_in_order(grid):
        bits = "".join("0" if label[first] == label[second] else "1" for first, second in gaps)
        for start in range(0, len(bits), 5):
            letters.append(_BASE_32[int(bits[start : start + 5].ljust(5, "0"), 2)])
    return "".join(letters)


def pack_numbers(slots: Iterable[int | None]) -> str:
    """Slots that are None, `QUESTION` or a number below 4096, as `LinkBody.numbers` reads them."""
    tokens = []
    for number, run in groupby(slots):
        length = len(list(run))
        if number is None:
            whole, part = divmod(length, len(_RUNS))
            tokens.append(_RUNS[-1] * whole + (_RUNS[part - 1] if part else ""))
        else:
            tokens.append(_token(number) * length)
    return "".join(tokens)


def _token(number: int) -> str:
    if number == QUESTION:
        return "."
    if not 0 <= number < 4096:
        raise InputError(f"the number {quoted(number)}")
    if number < 16:
        return f"{number:x}"
    return f"-{number:x}" if number < 256 else f"+{number:x}"


def _gaps_in_order(grid: Grid) -> tuple[list[Gap], list[Gap]]:
    return [gap for gap in grid.gaps if not gap.upright], list(grid.upright_gaps)
