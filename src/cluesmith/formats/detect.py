"""Which format a text is in: the first line that can open a puzzle decides."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain, islice

from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, quoted
from cluesmith.formats.native.text_blocks import GENRE_LINE, GRID_LINE
from cluesmith.formats.reading.cells import plain
from cluesmith.formats.reading.entry import ReadResult
from cluesmith.formats.reading.lines import LARGEST_RECORD, TextLine, uncut

MOST_TITLE_LINES = 1000

_CELL = r"[\d.xX*_-]"
# Each reader's module, and what marks its first line. A module is imported only when it is needed.
_OPENINGS = {
    "json_lines": r"""^[\s\x1e]*+(\[\s*+\]?\s*+$|(\[\s*+)?\{\s*+(["'“}]|\w++\s*+:|$))""",
    "text": rf'^[\s,;"]*+genre\s*+:|{GRID_LINE.pattern}',
    "janko": r"^[\s\[]*+begin[\s\],;]*+$|application/x-janko",
    "levels": r"^\s*+(<\?xml[^>]*+>\s*+)?<(puzzle|levels?|!doctype\s++puzzle)\b",
    "pzprv3": r'^[\s"]*+(v:[^/]*+/)?pzprv3',
    "puzzlink": r"\?([\w-]++=[^&\s]*+&)*+([\w-]++/(v:|\w*+/?\d)|pzprv3)",
    "stitches_task": r"""(^|task\s*+[=:])[\s'"]*+\d*+[_.,/][\d_.,/]*+;(\d++,){3}""",
    "puzzlekit": r'^[\s"]*+[0-9]{1,4}[\s,;"]++[0-9]{1,4}[\s,;"]*+$',
    "sudoku": (
        rf"(?<!{_CELL})(?=[-*_xX]*+[\d.]){_CELL}{{60}}"
        r"|^\s*+:[\w-]*+:[\w ]*+:[\d.+]{9}|\dE\+[78]\d"
        rf'|^[\s|!:"\u2500-\u257f]*+(?![-*_\s]*+$)({_CELL}[\s|!"\u2500-\u257f]*+){{9}}[,;\s]*+$'
        rf'|^(?=.*?[\d.])([\s"]*+{_CELL}*+[ "]*+[,;\t|]){{8}}|^([ "]*+{_CELL}?"?\t){{8}}'
        rf"|^\s*+({_CELL}\s++){{80}}"
        r"|^[\s|!:.]*+([^\s\d|]{0,3}+\d[^\s|]*+[\s|!:]*+){9}[\s.]*+$"
    ),
}
_HOMES = {"json_lines": "native.json_lines", "text": "native.text", "sudoku": "sudoku.grids"}
# In a web page, only the puzzle's own data counts: its links and scripts could look like anything.
_PAGE = re.compile(r"\s*+<(!doctype\s++html|html|head|body)\b", re.I)
_IN_PAGES = ("janko", "stitches_task")
# These readers pass over text that follows a puzzle, which must not hide one in another format.
_NOT_TO_PASS_OVER = {
    "janko": ("json_lines", "text", "levels", "pzprv3", "puzzlink", "stitches_task"),
    "pzprv3": ("text", "janko", "levels", "stitches_task"),
    "sudoku": ("janko", "levels", "pzprv3"),
}
_PACKED_ROW = re.compile(r"\s*+(?=\.*+\d)[\d.]{9}")
_CODE_TAG = re.compile(r"^\[code\]|\[/code\]$")
_FENCE = re.compile(r"\s*+(?:(?:`{3,}+|~{3,}+)[\w +-]*+|\[/?code\]\s*+)$", re.I)


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    """The entries of a text in any format. A fault that ends the reading is raised."""
    lines = _unfenced(lines)
    module, head = _find_opening(lines)
    if module and _may_be_title(head[-1], module):
        ahead = list(islice(lines, 4))
        module = "text" if any(GENRE_LINE.match(line.text) for line in ahead) else module
        lines = chain(ahead, lines)
    if module == "sudoku" and genre not in (None, "sudoku") and not _is_sudoku_line(head[-1]):
        module, head = "text", _under_a_key(head, genre or "")
    if module is None and any("://" in ln.text or "www." in ln.text for ln in _said(head)):
        module = "puzzlink"  # It joins a link that was wrapped, and explains one without a board.
    if module is None and genre and len(_said(head)) > 1:
        module, head = "text", _under_a_key(head, genre)
    if module is None:
        raise _unknown(head)
    lines = chain(head[-1:], lines) if module == "json_lines" else uncut(chain(head, lines))
    reader = import_module(f"cluesmith.formats.{_HOMES.get(module, f'sites.{module}')}").read
    if module not in _NOT_TO_PASS_OVER or "x-janko" in head[-1].text:
        yield from reader(lines, genre)
        return
    stranger: list[TextLine] = []
    yield from reader(_until_another_format(lines, module, stranger), genre)
    for line in stranger:
        raise line.fault("another format starts here; give each format a file of its own")


def _until_another_format(
    lines: Iterable[TextLine], module: str, met: list[TextLine]
) -> Iterator[TextLine]:
    for line in lines:
        is_sudoku = module != "sudoku" and _PACKED_ROW.match(line.text) and not line.is_date
        if is_sudoku or _opened_by(line, _NOT_TO_PASS_OVER[module]):
            met.append(line)
            return
        yield line


def _find_opening(lines: Iterator[TextLine]) -> tuple[str | None, list[TextLine]]:
    """The reader for these lines, if one is found, and the lines taken to find it."""
    head: list[TextLine] = []
    size, is_page = 0, False
    for line in lines:
        if "\0" in line.text:
            raise InputError("this is not a text file")
        is_page = is_page or bool(_PAGE.match(line.text))
        head = [line] if is_page else head
        if not is_page and (head or line.text.strip(" ")):
            head.append(line)
        size += len(line.text) + 1
        if module := _opened_by(line, _IN_PAGES if is_page else _OPENINGS):
            return module, head
        if len(head) > MOST_TITLE_LINES or size > LARGEST_RECORD:
            break
    if is_page:
        raise InputError("this web page holds no puzzle of janko.at or puzzle-stitches.com")
    return None, head


def _opened_by(line: TextLine, modules: Iterable[str] = _OPENINGS) -> str | None:
    if line.is_remark or line.is_date:
        return None
    text = plain(line.text[:2000] if modules is _OPENINGS else line.text)
    return next((name for name in modules if re.search(_OPENINGS[name], text, re.I)), None)


def _may_be_title(line: TextLine, module: str) -> bool:
    """Whether a line that could open a puzzle could as well be a date or a credit above one."""
    if module == "puzzlink":
        return " " in line.text.strip()
    return module == "puzzlekit" or (module == "sudoku" and not _is_sudoku_line(line))


def _is_sudoku_line(line: TextLine) -> bool:
    return bool(re.search(f"{_CELL}{{81}}|^:", line.text[:2000]))


def _said(lines: Iterable[TextLine]) -> list[TextLine]:
    return [line for line in lines if not line.is_remark]


def _under_a_key(head: list[TextLine], genre: str) -> list[TextLine]:
    """A bare grid, as the first grid of the genre that was asked for."""
    if any(":" in line.text for line in _said(head)):
        return head
    key = next(name for name, kind in find_genre(genre).puzzle.kinds().items() if kind.is_grid)
    return [head[0]._replace(text=f"{key}:"), *head]


def _unknown(head: list[TextLine]) -> InputError:
    for line in _said(head):
        hint = 'a typed board starts with a line such as "genre: kojun", or needs --genre'
        return line.fault(f"no format that we read starts {quoted(line.text.strip())}; {hint}")
    return InputError("there is no puzzle here")


def _unfenced(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines with Markdown and forum fences blanked, and without the chat that follows one."""
    is_inside = is_chat = False
    for line in lines:
        if _FENCE.match(line.text):
            is_inside, is_chat = not is_inside, is_inside
            yield TextLine(line.number, "", "")
        elif not is_chat or _opened_by(line):
            is_chat = False
            if "code]" in line.text and _CODE_TAG.search(line.text):
                line = TextLine(
                    line.number, _CODE_TAG.sub("", line.text), _CODE_TAG.sub("", line.raw)
                )
            yield line
