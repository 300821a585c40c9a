"""Futoshiki: a Latin square, with signs between some neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import lt
from typing import Any

from cluesmith import drawing, engine
from cluesmith.engine import Broken, Cell, Constraints, Gap, Signs, Table

LESS = engine.Pairs(lt, range(1, 10))


# The board.


@dataclass(frozen=True, kw_only=True)
class Futoshiki(engine.Puzzle):
    genre = "futoshiki"

    givens: Table[int | None] = engine.declare(engine.DigitGrid())
    signs: tuple[str, ...] = engine.declare(Signs())

    @property
    def digits(self) -> tuple[int, ...]:
        return tuple(range(1, self.grid.width + 1))

    def inequalities(self) -> Iterator[tuple[Gap, Cell, Cell]]:
        """Each sign's gap, its smaller cell and its larger."""
        for gap, small in Signs.pairs(self.signs, self.grid):
            yield gap, small, gap.second if small == gap.first else gap.first

    def peers(self, cell: Cell) -> list[Cell]:
        lines = self.grid.rows[cell.row], self.grid.cols[cell.col]
        return [other for each in lines for other in each.cells if other != cell]

    def validate(self) -> None:
        if not self.grid.height == self.grid.width <= 9:
            raise engine.InputError(f"a Futoshiki is a square of up to 9x9, not {self.grid}")

    def unknowns(self) -> engine.Candidates:
        return dict.fromkeys(self.grid.cells, self.digits)

    def clues_for(self, answer: Table[int]) -> dict[str, Any]:
        digit = self.grid.by_cell(answer)
        signs = {
            str(gap): Signs.sign(gap, min(gap, key=digit.__getitem__)) for gap in self.grid.gaps
        }
        return super().clues_for(answer) | signs

    def shapes(self, shown: drawing.Shown) -> Iterator[drawing.Shape]:
        yield from drawing.digits(self.grid.by_cell(self.givens), shown)
        yield from (drawing.Sign(gap, small) for gap, small, _ in self.inequalities())


# The ladder. A docstring is the rule, as hints will state it.


@engine.rule("easy")
def line(board: Futoshiki) -> Constraints:
    """Each row and column holds each digit once."""
    for each in board.grid.lines:
        yield engine.OnceEach(each, board.digits)


class Less(engine.Routine, frozen=True):
    small: Cell
    large: Cell

    def __str__(self) -> str:
        return f"the sign between {self.small} and {self.large}"

    def say(self, deduction: engine.Deduction) -> str:
        least, most = min(deduction.before[self.small]), max(deduction.before[self.large])
        bounds = (
            f"{self.small} is at least {least} and less than {self.large}, which is at most {most}"
        )
        return f"{bounds}." if deduction.contradiction else f"{bounds}. So {deduction.effects}."


@engine.rule("medium")
def sign(board: Futoshiki) -> Constraints:
    """A sign points at the smaller of its two digits."""
    for gap, small, large in board.inequalities():
        yield engine.Related(small, large, LESS, about=Less(small, large), rests_on=[[str(gap)]])


@engine.rule("hard")
def fill(board: Futoshiki) -> Constraints:
    """A candidate stays only if some way to fill its whole row, or column, uses it."""
    for each in board.grid.lines:
        once = engine.OnceEach(each, board.digits)
        yield engine.Support(each.cells, [once], about=engine.Note(str(each)))


chain = engine.chain("expert", line, sign)
probe = engine.probe("expert", line, sign)


# The checker and the plain engine, from the laws alone. The test kit holds the ladder to them.


def check(board: Futoshiki, answer: Table[int | None]) -> Iterator[Broken]:
    digit = {cell: n or 0 for cell, n in board.grid.each(answer)}
    for cell, given in board.grid.each(board.givens):
        if given and digit[cell] != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    for each in board.grid.lines:
        if sorted(digit[cell] for cell in each.cells) != list(board.digits):
            yield Broken.at("line", each.cells, f"A digit is missing from {each}.")
    for gap, small, large in board.inequalities():
        if digit[small] >= digit[large]:
            yield Broken.at("sign", gap, f"{small} is not less than {large}.")


def answers(board: Futoshiki, budget: engine.Budget) -> Iterator[Table[int]]:
    grid, given = board.grid, board.grid.by_cell(board.givens)
    signs = list(board.inequalities())
    written: dict[Cell, int] = {}

    def write(level: int) -> Iterator[None]:
        cell = grid.cells[level]
        peers = {*grid.rows[cell.row].cells, *grid.cols[cell.col].cells} - {cell}
        taken = {written.get(peer) or given[peer] for peer in peers}
        for digit in board.digits:
            if digit not in taken and given[cell] in (None, digit):
                written[cell] = digit
                if all(written[a] < written[b] for gap, a, b in signs if gap.second == cell):
                    yield
                del written[cell]

    for _ in engine.depth_first(len(grid.cells), write, budget):
        yield grid.table(written)


# The generator asks only for boards with all their clues. It does the rest itself.


def draw(attempt: engine.Attempt) -> Iterator[Futoshiki]:
    blank = attempt.grid.table(dict.fromkeys(attempt.grid.cells))
    return attempt.answered(Futoshiki(givens=blank))


GENRE = engine.Genre(
    puzzle=Futoshiki,
    rules=(
        "Fill the grid so that every row and column holds each digit from 1 to its length once. "
        "Each sign points at the smaller of its two digits."
    ),
    ladder=(line, sign, fill, chain, probe),
    laws=(line, sign),
    peers=Futoshiki.peers,
    check=check,
    plain=answers,
    sampler=engine.Sampler(
        draw=draw, grades=(line, sign, fill, chain, probe), size=(5, 5), example_size=(4, 4)
    ),
)
