"""No puzzle is lost in silence: every reader hands back the lines it skips, to be judged here."""

import re
from collections.abc import Iterator

from cluesmith.errors import quoted
from cluesmith.formats.reading.cells import plain
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.links import why_unread
from cluesmith.formats.registry import READABLE, Readable

_LOOKED_AT = 2000  # The characters of a line that tell what it is.
_REMAINS = "|".join(
    [
        r"""\w["']\s*+:\s*+["'\[{\d]|[\dl]\]\s*+[\]}]|^[\s"]*+[\w ]{3,20}+:\s*+\[\[""",  # Of JSON.
        r"(?<![\w.])(?=\.*+\d)[\d.]{30}|(?<!\d)(\d++[,_;]){12}",  # Of a board on one line.
        r"^\s*+(?=[. ]*+\d)([\d.]{14,}+\s*+$|([\d.] ){24})",
        r"(?<![\w.-])[a-z-]{3,}+/\d\d?/\d\d?/[\w.+-]{4}",  # Of a link.
        r"^\s*+(?=[a-z]*+\d)[a-z\d]{20,}+\s*+$|://\S{150}",
        r"^\s*+(?![^\s:]*+://)(?=(?:[^\s\d]*+\d){20})\S++\s*+$",  # One word, of 20 digits or more.
        r"^[\d |-]++`\s*+$",  # Of a level's drawing.
    ]
)
_ROW = r'[\s|"]*+(?=.*[\d.-])(([\d.xX_-]{1,3}+([\s,;|"]++|$)){2,}+|[\d.]{3,}+[\s|"]*+)'
_CREDIT = "the link on line {} may be a puzzle too; if it is a title, put # before it"
_ADVICE = "give each format a file of its own, and put # before a comment"


def openers(line: TextLine, *, weakly: bool = False, is_page: bool = False) -> Iterator[Readable]:
    """The formats whose puzzles start with such a line."""
    if line.is_remark or line.is_date:
        return
    text = plain(line.text if is_page else line.text[:_LOOKED_AT])
    for format in READABLE.values():
        pattern = format.weak_opening if weakly else format.opening
        if pattern and (format.is_in_pages or not is_page) and re.search(pattern, text, re.I):
            yield format


def opened_by(line: TextLine, *, weakly: bool = False, is_page: bool = False) -> Readable | None:
    return next(openers(line, weakly=weakly, is_page=is_page), None)


def looks_like_puzzle(line: TextLine) -> bool:
    """Whether the line starts a puzzle in some format, or is what damage has left of one."""
    if line.is_remark:
        return False
    return bool(opened_by(line) or re.search(_REMAINS, plain(line.text[:_LOOKED_AT])))


def accounted(reading: Reading) -> Iterator[ReadResult]:
    """A reader's results, with an error in place of whatever it skipped that looks like a board."""
    has_begun = False
    rows: list[TextLine] = []  # The first few of the skipped rows of a grid.
    credit: TextLine | None = None  # A title that holds a puzzle's link.
    for found in reading:
        if isinstance(found, ReadResult):
            if credit:
                found = found.doubting(_CREDIT.format(credit.number))
            has_begun, rows, credit = True, [], None
            yield found
        elif found.is_remark or found.is_date:
            continue
        elif (
            not has_begun and opened_by(found, weakly=True) is READABLE["url"] and _is_prose(found)
        ):
            credit = found
        elif looks_like_puzzle(found):
            yield _reported(found)
        elif re.fullmatch(_ROW, plain(found.text[:_LOOKED_AT])):
            rows = [*rows[:2], found]
            if len(rows) == 2:
                yield _reported(rows[0])
        elif has_begun and _is_code(found):
            yield _reported(found)
        elif any(map(str.isalpha, found.text)):
            rows = []


def _is_prose(line: TextLine) -> bool:
    return " " in line.text.strip() and not line.text.rstrip().endswith("}")


def _is_code(line: TextLine) -> bool:
    """Whether it has no word, yet is longer than a puzzle's number."""
    return not line.has_word and len(re.findall("[0-9A-Za-z]", line.text)) >= 5


def _reported(line: TextLine) -> ReadResult:
    if opened_by(line):
        return failed(line.fault(f"another format starts here; {_ADVICE}"))
    if cause := why_unread(line.text):
        return failed(line.fault(cause))
    shown = quoted(line.text.strip())
    return failed(line.fault(f"{shown} looks like a damaged puzzle, or another format; {_ADVICE}"))
