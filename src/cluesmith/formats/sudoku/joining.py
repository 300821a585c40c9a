"""A board that belongs to the puzzle before it is not another puzzle.

Programs and forums print a puzzle, and then its solution, the player's state, its pencil marks,
or the same givens as a line. Few of them say so, but each such board repeats all the givens:

    95..84...      the puzzle
    9571843..      a state: 7, 1 and 3 are entries
    957184362      a full grid: the answer
"""

from collections.abc import Iterable, Iterator

from cluesmith.builtin.sudoku.board import GRID
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku.board import ALL, Board, in_nines

WORK_HEADINGS = ("state", "pencilmarks")  # SadMan's sections.
SIMPLE_SUDOKU = "simple sudoku"  # Its frame is a heading of sorts: it prints the state unasked.
_FEWEST_SHARED = 8  # Fewer givens than this, two puzzles could share by chance.
_MOST_BETWEEN = 2000  # The lines that may stand between a puzzle and what belongs to it.
_TAKEN_AS_STATE = "the board on line {} has these givens and more, so it is read as entries"


def joined(found: Iterable[Board | ReadResult | TextLine]) -> Reading:
    """Each puzzle, once the next board has shown that nothing more belongs to it."""
    last: Board | ReadResult | None = None
    waiting: list[Board | TextLine] = []  # The last puzzle, and the lines skipped since.
    comes_in_parts = False
    for each in found:
        if isinstance(each, TextLine):
            waiting.append(each)
            if len(waiting) > _MOST_BETWEEN or (each.is_awaited and waiting[0] is each):
                yield from _released(waiting)
        elif isinstance(each, Board) and isinstance(last, Board) and _join(last, each):
            comes_in_parts = True
        else:
            yield from _released(waiting)
            last = _checked(each, last) if isinstance(each, Board) else each
            if isinstance(last, ReadResult):
                yield last
            elif last.line.is_awaited and last.form in ("line", "record") and not comes_in_parts:
                yield last.result()  # The program that sent it may send no more until we reply.
            else:
                waiting.append(last)
    yield from _released(waiting)


def _released(waiting: list[Board | TextLine]) -> Iterator[ReadResult | TextLine]:
    for each in waiting:
        yield each.result() if isinstance(each, Board) else each
    waiting.clear()


def _checked(board: Board, last: Board | ReadResult | None) -> Board | ReadResult:
    """A board that joins no puzzle, or an error if it looks as though it should have."""
    if board.heading in WORK_HEADINGS:
        cause = f"this [{board.heading}] section does not fit a sound [puzzle] above it"
        return failed(board.line.fault(cause))
    may_be_solution = board.is_full and board.form != "record"
    if isinstance(last, ReadResult) and (may_be_solution or _has_two_blanks(board)):
        return failed(board.line.fault("this board seems to belong to the damaged puzzle above it"))
    if board.form in ("grid", "pencil marks") and _is_diagram(board):
        cause = "this diagram shows one digit alone, so it is for finding fish"
        return failed(board.line.fault(cause, tip="give it to `cluesmith fish`"))
    if may_be_solution and isinstance(last, Board) and not last.is_full and not last.answer:
        board.warning = "this full grid is no answer to the puzzle above it, so it is read alone"
    return board


def _is_diagram(board: Board) -> bool:
    """Whether it shows where one digit may go, and is no puzzle."""
    written = "".join(board.written)
    if len(digits := set(written) & set(ALL)) != 1:
        return False
    return len(written) > 81 or any(row.count(*digits) > 1 for row in in_nines(board.written))


def _has_two_blanks(board: Board) -> bool:
    return "." in board.written and "0" in board.written


def _join(puzzle: Board, later: Board) -> bool:
    """Add the later board to the puzzle, if it belongs to it."""
    if later.form == "record" or later.heading == "puzzle":
        return False
    is_listed = later.form == puzzle.form != "grid" or puzzle.form == "record"
    if is_listed and not later.is_full and later.heading not in WORK_HEADINGS:
        return False  # In a list, each stands for itself.
    if later.heading == "pencilmarks":
        for cell, given, word in zip(GRID.cells, puzzle.givens, later.written, strict=True):
            if given == "." and (digits := sorted(set(word) & set(ALL))):
                puzzle.marks.setdefault(cell, digits)  # An entry hides the marks under it.
    elif _is_pencilbox_work(puzzle, later):
        _enter(puzzle, later)
    elif _repeats(puzzle, later) and not (puzzle.is_full and later.form == puzzle.form):
        return _join_repeat(puzzle, later)
    elif puzzle.form == "pencil marks" and not later.marks and _repeats(later, puzzle):
        # The pencil marks came first, and only now can we tell givens from solved cells.
        _enter(later, puzzle)
        puzzle.givens, puzzle.marks = later.givens, later.marks
    else:
        return False
    return True


def _join_repeat(puzzle: Board, later: Board) -> bool:
    is_announced = later.heading in (*WORK_HEADINGS, SIMPLE_SUDOKU)
    if later.givens == puzzle.givens and not later.marks:
        return is_announced or later.form != puzzle.form
    if later.is_full and later.heading != "state":
        if puzzle.answer not in (None, later.givens):
            return False
        puzzle.answer = later.givens
        return True
    _enter(puzzle, later)
    if not is_announced and not later.marks:
        puzzle.warning = puzzle.warning or _TAKEN_AS_STATE.format(later.line.number)
    return True


def _repeats(puzzle: Board, later: Board) -> bool:
    """Whether the later board shows all of the puzzle's givens."""
    if 81 - puzzle.givens.count(".") < _FEWEST_SHARED and later.heading not in WORK_HEADINGS:
        return False
    return puzzle.is_repeated_in(later.givens)


def _is_pencilbox_work(puzzle: Board, later: Board) -> bool:
    """PencilBox's second grid has a dot under each given, and an entry or 0 everywhere else."""
    if later.form != "grid" or not any(map(str.isdigit, puzzle.givens)) or puzzle.is_full:
        return False
    pairs = zip(puzzle.givens, later.written, strict=True)
    return all(word.isdigit() if given == "." else word == "." for given, word in pairs)


def _enter(puzzle: Board, later: Board) -> None:
    """Make marks of all that the later board shows beyond the givens."""
    for cell, given, digit in zip(GRID.cells, puzzle.givens, later.givens, strict=True):
        if given == "." and digit != ".":
            puzzle.marks[cell] = [digit]
    puzzle.marks |= later.marks
