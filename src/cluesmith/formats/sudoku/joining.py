"""A board that belongs to the puzzle before it is not another puzzle.

Programs and forums print a puzzle, and then its solution, the player's state, its pencil marks,
or the same givens as a line. Few of them say so, but each such board repeats all the givens:

    95..84...      the puzzle
    9571843..      a state: 7, 1 and 3 are entries
    957184362      a full grid: the answer
"""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from cluesmith.builtin.sudoku.letters import SYMBOLS
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.headings import captioned
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.pipes import Pause
from cluesmith.formats.sudoku.board import Board, cells_of, in_rows
from cluesmith.formats.sudoku.extra_rules import ExtraRule

Found: TypeAlias = Board | ReadResult | TextLine | Pause | ExtraRule

WORK_HEADINGS = ("state", "pencilmarks")  # SadMan's sections.
SIMPLE_SUDOKU = "simple sudoku"  # Its frame is a heading of sorts: it prints the state unasked.
SOLUTION = "solution"
_FEWEST_SHARED = 8  # Fewer givens than this, or than a small board's side, may be shared by chance.
_MOST_BETWEEN = 2000  # The lines that may stand between a puzzle and what belongs to it.
_PATIENCE = 1.0  # The seconds for which a pipe may pause between a puzzle and what belongs to it.
_LATE = "this board belongs to the puzzle above, but came after our reply"
_NO_ANSWER = "this full grid is nearly an answer to the puzzle above it, so one of them is damaged"
_MAY_BE_STATE = (
    "the board on line {} has these givens and more, so it may be a player's entries; "
    "put [State] above it if so, and [Puzzle] if not"
)
_OF_WORK = r"\b(after|state|progress|so far|current|stuck|got|now|position|entries|step|move|my)"


def joined(found: Iterable[Found]) -> Reading:
    """Each puzzle, once the next board has shown that nothing more belongs to it.

    A program at a pipe may send no next board until we reply, so a long pause ends a puzzle too.
    """
    last: Board | ReadResult | None = None
    waiting: list[Board | TextLine] = []  # The last puzzle, and the lines skipped since.
    comes_in_parts = awaits_replies = False
    title, rules = "", dict[str, str]()  # What stands above the next board.
    leading: set[str] = set()  # The rules that this text puts above their boards.
    for each in found:
        if isinstance(each, Pause):
            if waiting and each.lasts(0 if awaits_replies and not comes_in_parts else _PATIENCE):
                awaits_replies = True
                yield from _released(waiting)
        elif isinstance(each, ExtraRule):  # Between two boards, it may be either's.
            rules[each.key] = each.value
            if last is None:
                leading.add(each.key)
            elif isinstance(last, Board) and each.key not in leading:
                last.fields[each.key] = each.value
                if not waiting:
                    yield failed(each.line.fault("this rule came after our reply to its puzzle"))
        elif isinstance(each, TextLine):
            title = each.text if any(map(str.isalnum, each.text)) else title
            waiting.append(each)
            if len(waiting) > _MOST_BETWEEN or waiting[0] is each:
                yield from _released(waiting)
        else:
            if isinstance(each, Board):
                each.title, title = title, ""
                if rules:
                    each.fields, rules = rules | each.fields, {}
            if isinstance(each, Board) and isinstance(last, Board) and _join(last, each):
                comes_in_parts, last.box = True, last.box or each.box
                if waiting:
                    continue
                each.doubt = _LATE
            yield from _released(waiting)
            last = _checked(each, last) if isinstance(each, Board) else each
            if isinstance(last, ReadResult):
                yield last
            else:
                waiting.append(last)
    if waiting and isinstance(last, Board):  # No board follows, so the lines below are its own.
        below = (line.text for line in waiting if isinstance(line, TextLine))
        yield captioned(last.result(), below)
        del waiting[0]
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
    if board.heading == SOLUTION:
        return failed(board.line.fault("this row has a solution, but no puzzle"))
    if isinstance(last, Board) and len(last.givens) != len(board.givens):
        last = None
    if (
        isinstance(last, Board)
        and _has_two_blanks(board)
        and _pencilbox_misfits(last, board) < board.side
    ):
        return failed(board.line.fault("this grid of entries does not fit the givens above it"))
    may_be_solution = board.is_full and board.form != "record"
    if isinstance(last, ReadResult) and (may_be_solution or _has_two_blanks(board)):
        return failed(board.line.fault("this board seems to belong to the damaged puzzle above it"))
    if board.form in ("grid", "pencil marks") and _is_diagram(board):
        cause = "this diagram shows one digit alone, so it is for finding fish"
        return failed(board.line.fault(cause, tip="give it to `cluesmith fish`"))
    if may_be_solution and isinstance(last, Board) and not last.is_full:
        shared = sum(map(str.__eq__, last.givens, board.givens))
        if not last.answer and shared > max(_FEWEST_SHARED, (len(last.givens) - last.blanks) // 2):
            board.doubt = board.doubt or _NO_ANSWER
    if isinstance(last, ReadResult) and board.heading == SIMPLE_SUDOKU:
        board.doubt = "this may be the damaged puzzle above it, with a player's entries as givens"
    return board


def _is_diagram(board: Board) -> bool:
    """Whether it shows where one digit may go, and is no puzzle."""
    written = "".join(board.written)
    if board.side != 9 or len(digits := set(written) & set(SYMBOLS[:9])) != 1:
        return False
    return len(written) > 81 or any(row.count(*digits) > 1 for row in in_rows(board.written, 9))


def _has_two_blanks(board: Board) -> bool:
    return "." in board.written and "0" in board.written


def _join(puzzle: Board, later: Board) -> bool:
    """Add the later board to the puzzle, if it belongs to it."""
    is_listed = later.form == puzzle.form != "grid" or puzzle.form == "record"
    if is_listed and not later.is_full and later.heading not in WORK_HEADINGS:
        return False  # In a list, each stands for itself.
    if later.form == "record" or later.heading == "puzzle" or later.side != puzzle.side:
        return False
    if later.box and later.box != puzzle.geometry.box and puzzle.box:
        return False
    if later.heading == "pencilmarks":
        for cell, given, word in zip(
            cells_of(puzzle.side), puzzle.givens, later.written, strict=True
        ):
            if given == "." and (digits := sorted(set(word) & set(SYMBOLS[: puzzle.side]))):
                puzzle.marks.setdefault(cell, digits)  # An entry hides the marks under it.
    elif _pencilbox_misfits(puzzle, later) == 0:
        puzzle.enter(later)
    elif _repeats(puzzle, later) and not (puzzle.is_full and later.form == puzzle.form):
        return _join_repeat(puzzle, later)
    elif puzzle.form == "pencil marks" and not later.marks and _repeats(later, puzzle):
        # The pencil marks came first, and only now can we tell givens from solved cells.
        later.enter(puzzle)
        puzzle.givens, puzzle.marks = later.givens, later.marks
    elif puzzle.is_full and not later.is_full and not later.marks and _repeats(later, puzzle):
        puzzle.givens, puzzle.answer = later.givens, puzzle.givens  # The solution came first.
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
    if not is_announced and not later.marks:
        if puzzle.title and later.title and not re.search(_OF_WORK, later.title, re.I):
            return False
        puzzle.doubt = puzzle.doubt or _MAY_BE_STATE.format(later.line.number)
    puzzle.enter(later)
    return True


def _repeats(puzzle: Board, later: Board) -> bool:
    """Whether the later board shows all of the puzzle's givens."""
    givens = len(puzzle.givens) - puzzle.blanks
    if givens < min(_FEWEST_SHARED, puzzle.side) and later.heading not in WORK_HEADINGS:
        return False
    return puzzle.is_repeated_in(later.givens)


def _pencilbox_misfits(puzzle: Board, later: Board) -> int:
    """PencilBox's second grid has a dot under each given, and an entry or 0 everywhere else."""
    if later.form != "grid" or not any(map(str.isdigit, puzzle.givens)) or puzzle.is_full:
        return len(puzzle.givens)
    pairs = zip(puzzle.givens, later.written, strict=True)
    return sum(not word.isdigit() if given == "." else word != "." for given, word in pairs)
