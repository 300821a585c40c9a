"""Snail's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Callable, Iterator

from cluesmith.builtin.snail.board import Snail
from cluesmith.engine import Broken, Budget, Cell, Line, Table, depth_first, listed


def check(board: Snail, answer: Table[int | None]) -> Iterator[Broken]:
    for cell, given in board.grid.each(board.givens):
        if given is not None and (answer[cell.row][cell.col] or 0) != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given or 'empty'}.")
    wanted = list(range(1, board.digits + 1))
    for line, written in zip(board.grid.lines, (*answer, *zip(*answer, strict=True)), strict=True):
        if (found := sorted(filter(None, written))) != wanted:
            text = f"{str(line).capitalize()} holds {listed(found)}, not 1 to {board.digits}."
            yield Broken.at("line", line.cells, text)
    due, last = 1, list[Cell]()
    for cell in board.route:
        if digit := answer[cell.row][cell.col]:
            if digit != due:
                yield Broken.at("path", [*last, cell], f"{cell} is {digit}, but {due} is due.")
            due, last = digit % board.digits + 1, [cell]
    if due != 1:
        yield Broken.at("path", last, f"The digits on the path do not end with {board.digits}.")


def answers(board: Snail, budget: Budget) -> Iterator[Table[int]]:
    """Walk the path, and in each cell write the digit that is due or nothing."""
    written = dict.fromkeys(board.grid.cells, 0)
    if board.digits <= board.grid.width:
        for _ in depth_first(len(board.route), choices(board, written), budget):
            yield board.grid.table(written)


def choices(board: Snail, written: dict[Cell, int]) -> Callable[[int], Iterator[None]]:
    """The plain engine's choices at each place on the path, which it makes in `written`."""
    grid, given = board.grid, board.grid.by_cell(board.givens)
    seen: dict[Line, set[int]] = {line: set() for line in grid.lines}
    blanks_left = dict.fromkeys(grid.lines, grid.width - board.digits)
    count = 0

    def write_or_skip(level: int) -> Iterator[None]:
        nonlocal count
        cell, due = board.route[level], count % board.digits + 1
        row, col = grid.rows[cell.row], grid.cols[cell.col]
        if given[cell] in (None, due) and due not in seen[row] and due not in seen[col]:
            written[cell], count = due, count + 1
            seen[row].add(due)
            seen[col].add(due)
            yield
            seen[row].remove(due)
            seen[col].remove(due)
            written[cell], count = 0, count - 1
        if not given[cell] and blanks_left[row] > 0 and blanks_left[col] > 0:
            blanks_left[row] -= 1
            blanks_left[col] -= 1
            yield
            blanks_left[row] += 1
            blanks_left[col] += 1

    return write_or_skip
