"""The two packings in the body of a puzz.link URL: bits five to a character, and numbers."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from cluesmith.errors import InputError, quoted

QUESTION = -1  # A cell that shows a question mark.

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


class Body:
    """The body of a URL, read from left to right."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def bits(self, count: int) -> list[bool]:
        length = -(-count // 5)
        packed = self._take(length)
        if len(packed) < length:
            raise InputError("the link ends inside its borders; was it cut short?")
        if stray := next((letter for letter in packed if letter not in _BASE_32), None):
            raise InputError(f"the link has {quoted(stray)} among its borders")
        return [bit == "1" for letter in packed for bit in f"{int(letter, 32):05b}"][:count]

    def numbers(self, count: int) -> list[int | None]:
        """The next `count` slots. Those that the text does not reach are blank."""
        slots: list[int | None] = []
        while self.rest and len(slots) < count:
            letter = self._take(1)
            if letter in _RUNS:
                slots += [None] * (_RUNS.index(letter) + 1)
            elif letter == ".":
                slots.append(QUESTION)
            else:
                length, offset = _PREFIXES.get(letter, (1, 0))
                digits = self._take(length) if letter in _PREFIXES else letter
                if not re.fullmatch(f"[0-9a-f]{{{length}}}", digits):
                    raise InputError(f"the link has {quoted(digits or letter)} among its numbers")
                slots.append(int(digits, 16) + offset)
        return (slots + [None] * count)[:count]

    def _take(self, length: int) -> str:
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken


def packed_bits(rows: Iterable[Iterable[bool]]) -> str:
    bits = "".join("01"[bit] for row in rows for bit in row)
    return "".join(_BASE_32[int(bits[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(bits), 5))


def packed_numbers(slots: Sequence[int | None]) -> str:
    """Slots that are blank, a question mark, or a number below 256."""
    tokens = []
    for number, run in groupby(slots):
        length = len(list(run))
        if number is None:
            whole, part = divmod(length, len(_RUNS))
            tokens.append(_RUNS[-1] * whole + (_RUNS[part - 1] if part else ""))
        else:
            tokens.append(
                ("." if number == QUESTION else "-" * (number > 15) + f"{number:x}") * length
            )
    return "".join(tokens)
