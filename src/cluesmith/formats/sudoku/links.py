"""The links of sudokuwiki.org, and the IDs of Solo in Simon Tatham's collection."""

import re
from string import ascii_lowercase

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku import SOLO_ID
from cluesmith.formats.sudoku.board import Board, candidates_in

VARIANT_NAME = re.compile(
    r"(?<![a-z])(x[ _-]?sudoku|sudoku[ _-]?x(?![a-z]|-wing)|diagonal|jigsaw|killer|windoku"
    r"|hyper[ _-]?sudoku|anti[ _-]?(knight|king))",
    re.I,
)
_SOLO_ID = re.compile(SOLO_ID, re.I)
_SOLO_VARIANTS = {"x": "diagonals", "j": "jigsaw regions", "k": "killer cages"}
_WIKI_LINK = re.compile(r"([^\s/?]{0,60}+)\?(?:[^\s&]*+&)*?bd=([\w.*]*+)", re.I)
_WIKI_VARIANTS = {"X": "diagonals", "W": "windows", "J": "jigsaw regions", "L": "killer cages"}


def board_in(line: TextLine) -> Board | None:
    """The board, if the line holds such a link or ID."""
    text = line.text[:2000]
    if "bd=" in text and (link := _WIKI_LINK.search(text)):
        has_full_stop = len(link[2]) in (82, 163, 166) and link[2].endswith(".")
        return _sudokuwiki(link[1], link[2][:-1] if has_full_stop else link[2], line)
    if (":" in text or "#" in text) and (solo := _SOLO_ID.search(text)):
        return _solo(solo, line)
    return None


def _variant(what: str) -> InputError:
    return InputError(f"this Sudoku is a variant that we lack ({what}); only plain ones are read")


def _sudokuwiki(page: str, text: str, line: TextLine) -> Board:
    if VARIANT_NAME.search(page):
        raise _variant(f"the page is {quoted(page)}")
    if len(text) == 81:
        board = Board.of(text, [line])
    elif len(text) == 162:
        numbers = _pairs(text, 32)
        board = Board.of(
            [_given(n >> 1) if n % 2 else candidates_in(n >> 1) for n in numbers], [line]
        )
    elif re.match(r"[A-Z]\dB", text, re.I):
        board = Board.of(list(map(_cell, _pairs(_after_plain_header(text), 36))), [line])
    else:
        raise InputError(f"a bd= link has 81, 162 or 165 characters, but this has {len(text)}")
    if not re.fullmatch(r"(sudoku(\.html?|\.aspx)?)?", page, re.I):
        board.warning = f"the page {quoted(page)} may be a variant's; it is read as a plain Sudoku"
    return board


def _after_plain_header(text: str) -> str:
    kind, size = text[0].upper(), text[1]
    if kind != "S":
        raise _variant(_WIKI_VARIANTS.get(kind, f"its code is {kind}"))
    if size != "9":
        raise InputError(f"a Sudoku is 9x9, not {size}x{size}")
    if len(text) != 165:
        raise InputError(f"an S9B link has 165 characters, but this has {len(text)}")
    return text[3:]


def _pairs(text: str, base: int) -> list[int]:
    for letter in text:
        if not (letter.isascii() and letter.isalnum() and int(letter, 36) < base):
            raise InputError(f"the link has {quoted(letter)} among its cells")
    return [int(text[at : at + 2], base) for at in range(0, len(text), 2)]


def _given(mask: int) -> str:
    if mask.bit_count() > 1:
        raise InputError("the link has a given with several digits; is it damaged?")
    return candidates_in(mask).removeprefix("+")


def _cell(number: int) -> str:
    """A cell of an S9B link: a blank or a given, an entry, or candidates."""
    if number <= 9:
        return str(number)
    return f"+{number - 9}" if number <= 18 else candidates_in(number - 18)


def _solo(match: re.Match[str], line: TextLine) -> Board:
    """In `3x3:9_5b8`, a letter is a run of blanks (b is two), and _ only parts two givens."""
    # Without symmetry and difficulty, whose "dx" or "dk" must not pass for a variant.
    for flag in re.sub(r"md?\d|r\d|d.", "", (match["flags"] or "").lower()):
        if flag in _SOLO_VARIANTS:
            raise _variant(_SOLO_VARIANTS[flag])
    if match["size"].lower() not in ("3", "3x3"):
        raise InputError(f"a Sudoku has boxes of 3x3, but this Solo ID has {match['size']}")
    if match["mark"] in ("#", "%23"):
        raise InputError("a Solo seed holds no board; give the game ID, which has a colon")
    written: list[str] = []
    for token in re.findall(r"\d+|[^_]", match["grid"][:200]):
        written += "." * (ascii_lowercase.index(token) + 1) if token in ascii_lowercase else [token]
    if len(written) != 81:
        raise InputError(f"a Solo ID has 81 cells, but this one has {len(written)}")
    if odd := next((token for token in written if len(token) > 1), None):
        raise InputError(f"this Solo ID gives {quoted(odd)}, not a digit from 1 to 9")
    return Board.of(written, [line])
