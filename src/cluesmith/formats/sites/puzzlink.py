"""The URLs of puzz.link and its forks, for Kojun, Sudoku and Snail. None is ever visited."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress
from urllib.parse import unquote

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder, cannot_hold, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, sections
from cluesmith.formats.sites import pzprv3
from cluesmith.formats.sites.borders import border_rows, gaps_by_row, regions_within
from cluesmith.formats.sites.puzzlink_codec import QUESTION, Body, packed_bits, packed_numbers
from cluesmith.grid import Gap, Grid, Table, grid_of

PLAYER = "https://puzz.link/p?"
SNAIL_PLAYER = "https://luna5akura.github.io/Atol-Solver/p.html?"

_STARTS = re.compile(r"://|\?(?:[\w=&-]++/|pzprv3)|^\s*+www\.")
_WRAPPED = re.compile(r"[a-z\d/.?=&%:+_-]++[>)\]]?")
_QUERY = re.compile(r"\?((?:[\w-]++=[^&\s]*+&)*+)([^\s\"'<>()\[\],;&#`|]*+)")
_HOLD_NO_BOARD = {
    "janko.at": "a janko.at link holds no board; save the page and give that file",
    "puzzle-stitches.com": (
        "a puzzle-stitches.com link holds no board; give the `task` string from the page's "
        "source, or type the board in the text format"
    ),
    "penpa": (
        "a Penpa+ link is a drawing, which does not say what its marks mean; "
        "give a puzz.link URL, or type the board in the text format"
    ),
}


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    for section in sections(lines, _ends_link):
        first, *wrapped = section
        if first.is_remark or not _is_link(_joined(section)):
            yield from _strays(section)
        elif wrapped and _is_whole(alone := _entry([first]), first):
            yield alone
            yield from _strays(wrapped)
        else:
            yield _entry(section)


def _is_link(text: str) -> bool:
    """Whether the text is meant as a puzzle's link, and is not a title that credits some site."""
    is_credit = " " in text and "?" not in text and not any(site in text for site in _HOLD_NO_BOARD)
    return bool(_STARTS.search(text)) and not is_credit


def _joined(lines: Iterable[TextLine]) -> str:
    return "".join(line.text.strip(" \t,;") for line in lines)


def _entry(lines: Sequence[TextLine]) -> ReadResult:
    return RecordBuilder(lines[0].number).entry(partial(_fill, _joined(lines)))


def _is_whole(entry: ReadResult, line: TextLine) -> bool:
    """Whether the line spells out every cell. A link that stops early is sound, but may go on."""
    if entry.puzzle is None or not entry.puzzle.clues():
        return False
    return write(entry.puzzle).rstrip("/").rpartition("/")[2] in line.text


def _strays(lines: Iterable[TextLine]) -> Iterator[ReadResult]:
    for line in lines:
        if not line.is_remark and not line.is_title:
            yield failed(line.fault(f"expected a puzzle's link, not {quoted(line.text.strip())}"))


def _ends_link(line: TextLine, held: list[TextLine]) -> bool:
    """Whether this line is something other than the rest of a link that mail has wrapped."""
    text = line.text.strip(" \t,;")
    if held[-1].is_remark or "://" in text:
        return True
    if not any("?" in earlier.text for earlier in held[:3]) and "://" in held[0].text:
        return " " in text or not text or len(held) > 2
    return "?" in text or not _WRAPPED.fullmatch(text)


def _fill(link: str, draft: RecordBuilder) -> Puzzle | None:
    if "?pzprv3" in link:
        text = unquote(link.partition("?")[2]).replace("/", "\n")
        return pzprv3.fill([line._replace(number=draft.line) for line in lines_in(text)], draft)
    queries = (unquote(match[2]).rstrip("!") for match in _QUERY.finditer(link))
    boards = list(dict.fromkeys(query for query in queries if re.match(r"[\w-]+/", query)))
    if not boards:
        causes = (cause for site, cause in _HOLD_NO_BOARD.items() if site in link.lower())
        raise InputError(next(causes, "this link holds no board, and links are never visited"))
    if len(boards) > 1:
        raise InputError("there are several links on this line; give each a line of its own")
    name, *parts = boards[0].split("/")
    name = re.sub("_(edit|play)$", "", name.lower())
    if name not in _DECODERS:
        known = ", ".join(_DECODERS)
        raise InputError(f"links of the genre {quoted(name)} are not read, only those of {known}")
    if parts[0].startswith("v:"):
        draft.record["variant"] = parts.pop(0)
    if parts and not parts[0].isdigit():
        del parts[0]  # Flags, of which these genres have none.
    width, height = _numbers(parts, 2)
    _DECODERS[name](grid_of(height, width), parts[2:], draft)
    return None


def _numbers(parts: Sequence[str], count: int) -> list[int]:
    if len(parts) < count or not all(re.fullmatch("[0-9]{1,9}", part) for part in parts[:count]):
        raise InputError("the link lacks its sizes, as in ?cojun/6/6/ or ?magic-snail/5/5/3/")
    return list(map(int, parts[:count]))


def _body(parts: Sequence[str]) -> Body:
    if any(part.strip(".") for part in parts[1:]):
        raise InputError(f"the link goes on after the board, with {quoted('/'.join(parts[1:]))}")
    return Body(parts[0] if parts else "")


def _givens(body: Body, grid: Grid, question: int | None) -> Table[int | None]:
    slots = [question if n == QUESTION else n for n in body.numbers(len(grid.cells))]
    return grid.table(dict(zip(grid.cells, slots, strict=True)))


def _refuse_rest(body: Body, cause: str = "the link goes on after the board's last cell") -> None:
    if body.rest.strip("0."):
        raise InputError(f"{cause}, with {quoted(body.rest)}")


def _kojun(grid: Grid, parts: Sequence[str], draft: RecordBuilder) -> None:
    body, borders = _body(parts), set[Gap]()
    for upright in (False, True) if body.rest else ():
        gaps = list(chain.from_iterable(gaps_by_row(grid, upright=upright)))
        borders.update(compress(gaps, body.bits(len(gaps))))
    givens = _givens(body, grid, None)
    _refuse_rest(body, "blocked cells are a variant that we lack, and this link marks some")
    draft.record |= {"genre": "kojun", "regions": regions_within(grid, borders), "givens": givens}


def _sudoku(grid: Grid, parts: Sequence[str], draft: RecordBuilder) -> None:
    body = _body(parts)
    draft.record |= {"genre": "sudoku", "givens": _givens(body, grid, None)}
    _refuse_rest(body)


def _snail(grid: Grid, parts: Sequence[str], draft: RecordBuilder) -> None:
    [digits], body = _numbers(parts, 1), _body(parts[1:])
    if any(clue is not None for clue in body.numbers(2 * len(grid.lines))):
        raise InputError("clues outside a Snail board are a variant rule that we lack")
    draft.record |= {"genre": "snail", "digits": digits, "givens": _givens(body, grid, 0)}
    _refuse_rest(body)


_DECODERS = {"cojun": _kojun, "kojun": _kojun, "sudoku": _sudoku, "magic-snail": _snail}


def write(puzzle: Puzzle) -> str:
    record, grid = puzzle.to_record(), puzzle.grid
    if puzzle.genre not in ("kojun", "sudoku", "snail"):
        raise cannot_hold("url", f"a {puzzle.genre} puzzle")
    slots = [QUESTION if n == 0 else n for row in record["givens"] for n in row]
    start, body = f"{PLAYER}sudoku", packed_numbers(slots)
    if puzzle.genre == "kojun":
        borders = (border_rows(grid, record["regions"], upright=up) for up in (False, True))
        start, body = f"{PLAYER}cojun", "".join(map(packed_bits, borders)) + body
    elif puzzle.genre == "snail":
        if "path" in record:
            raise cannot_hold("url", "a path other than the clockwise spiral from the top left")
        sides = packed_numbers([None] * 2 * len(grid.lines))
        start, body = f"{SNAIL_PLAYER}magic-snail", f"{record['digits']}/{sides}{body * any(slots)}"
    variant = "".join(f"/{word}" for word in pzprv3.variant_of(puzzle))
    return f"{start}{variant}/{grid.width}/{grid.height}/{body}" + "/" * (not body[-1].isalnum())
