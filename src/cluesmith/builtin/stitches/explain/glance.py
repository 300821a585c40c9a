"""Why a cell or a gap cannot serve, as a player sees it at a glance.

Those removals are no steps to a reader, so the step that uses them tells them.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.engine import (
    About,
    Cell,
    Deduction,
    Finding,
    Gap,
    Line,
    Literal,
    Place,
    hitting_set,
    listed,
)
from cluesmith.engine.wording import Phrase, wording

# A seam that has all its stitches, a cell that is in one, or a line that has all its holes.
Obstacle: TypeAlias = Seam | Cell | Line


class Glance:
    """The board as one deduction finds it. It notes the facts that it is asked for."""

    def __init__(self, deduction: Deduction) -> None:
        self._board: Stitches = deduction.board
        self._left = deduction.before
        self._outside = deduction.before_supposing or {}
        self._used: dict[Place, None] = {}
        self._cited: list[Literal] = []

    def completed(self, finding: Finding, text: Phrase) -> Finding:
        """The finding with these words, and with all that they rest on among its needs."""
        lost = ((place, NO if self._left[place] == (YES,) else YES) for place in self._used)
        return replace(
            finding,
            text=text,
            needs=list(dict.fromkeys([*finding.needs, *lost])),
            because=finding.because or list(dict.fromkeys(place for place, _ in finding.needs)),
            recalls=self._cited,
        )

    def rely_on(self, places: Iterable[Place]) -> None:
        """Note that the words take these places to be decided."""
        self._used.update(dict.fromkeys(places))

    def why_not(self, places: Iterable[Place]) -> Phrase | None:
        """What keeps these places out, if any is out: "r2c3 is taken; row 4 is full"."""
        gaps_at = self._board.gaps_at
        out = [place for place in places if self._left[place] == (NO,)]
        inland = [place for place in out if isinstance(place, Cell) and place not in gaps_at]
        closed = [place for place in out if place not in inland]
        unexplained = [place for place in closed if not self._obstacles(place)]
        shut_in = [p for p in unexplained if isinstance(p, Cell) and self._is_shut_in(p)]
        around = self._fewest(gap for cell in shut_in for gap in gaps_at[cell])
        ruled_out = [place for place in unexplained if place not in shut_in]
        self.rely_on(closed)
        self._cited += [(place, YES) for place in ruled_out]
        return _why_not(inland, self._fewest(closed), shut_in, around, ruled_out) if out else None

    def since_supposing(self, places: Iterable[Place]) -> Phrase:
        """The start of a link of a proof, with only what is new there: "with r2c3 taken, ".

        What an earlier link has ruled out has just been told.
        """
        closed: list[Place] = []
        cut_off = []
        for place in filter(self._is_newly_closed, places):
            if not isinstance(place, Cell) or self._obstacles(place):
                closed.append(place)
            elif all(self._left[gap] == (NO,) for gap in self._board.gaps_at[place]):
                lost = list(filter(self._is_newly_closed, self._board.gaps_at[place]))
                closed += lost
                if lost and not any(map(self._obstacles, lost)):
                    cut_off.append(place)
        return _with(self._fewest(closed), cut_off)

    def _is_newly_closed(self, place: Place) -> bool:
        return self._left[place] == (NO,) and self._outside[place] != (NO,)

    def _is_shut_in(self, cell: Cell) -> bool:
        gaps = self._board.gaps_at[cell]
        return all(self._left[gap] != (YES,) and self._obstacles(gap) for gap in gaps)

    def _fewest(self, closed: Iterable[Place]) -> list[Obstacle]:
        """Obstacles for all these places that have any, and few of them."""
        chosen = hitting_set(map(self._obstacles, closed))
        self.rely_on(place for obstacle in chosen for place in self._filling(obstacle))
        return chosen

    def _obstacles(self, place: Place) -> list[Obstacle]:
        """Each thing that is enough by itself to close a place."""
        board = self._board
        found: list[Obstacle] = []
        if isinstance(place, Gap):
            if len(self._filling(board.seam_of[place])) >= board.stitches:
                found.append(board.seam_of[place])
            found += filter(self._filling, place)
        for cell in [place] if isinstance(place, Cell) else place:
            for line, holes in (
                (board.grid.rows[cell.row], board.row_holes[cell.row]),
                (board.grid.cols[cell.col], board.col_holes[cell.col]),
            ):
                if self._left[cell] == (NO,) and holes == len(self._filling(line)):
                    found.append(line)
        return list(dict.fromkeys(found))

    def _filling(self, obstacle: Obstacle) -> list[Place]:
        """The stitches of a seam or a cell, or the holes of a line."""
        places: Sequence[Place]
        if isinstance(obstacle, Cell):
            places = self._board.gaps_at[obstacle]
        else:
            places = obstacle.gaps if isinstance(obstacle, Seam) else obstacle.cells
        return [place for place in places if self._left[place] == (YES,)]


class Glancing(About, frozen=True):
    """A constraint whose steps name what they have seen at a glance."""

    def argue(self, deduction: Deduction, glance: Glance) -> Phrase:
        raise NotImplementedError

    def tell(self, deduction: Deduction) -> Finding:
        glance = Glance(deduction)
        return glance.completed(super().tell(deduction), self.argue(deduction, glance))


@wording
def _why_not(
    inland: Sequence[Cell],
    obstacles: Sequence[Obstacle],
    shut_in: Sequence[Cell],
    around: Sequence[Obstacle],
    ruled_out: Sequence[Place],
) -> str:
    clauses = [f"{_agreeing(inland, 'touches', 'touch')} no other block"] if inland else []
    clauses += map(" ".join, _states(obstacles))
    if shut_in:
        why = _joined([" ".join(state) for state in _states(around)])
        clauses.append(f"{_agreeing(shut_in, 'has', 'have')} no free gap ({why})")
    if ruled_out:
        clauses.append(f"{_agreeing(ruled_out, 'was', 'were')} ruled out earlier")
    return _joined(clauses)


@wording
def _with(obstacles: Sequence[Obstacle], cut_off: Sequence[Cell]) -> str:
    phrases = [f"{names} {state}" for names, _, state in _states(obstacles)]
    if cut_off:
        phrases.append(f"{listed(cut_off)} cut off")
    return f"with {listed(phrases)}, " if phrases else ""


@wording
def named_lines(lines: Collection[Line]) -> str:
    """As in: rows 1 to 3, 7 and 8 and column 2."""
    names = []
    for is_row, noun in ((True, "row"), (False, "column")):
        numbers = sorted(line.index + 1 for line in lines if line.is_row == is_row)
        parts: list[object] = []
        for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
        if numbers:
            names.append(f"{noun if len(numbers) == 1 else noun + 's'} {listed(parts)}")
    return listed(names)


def _states(obstacles: Sequence[Obstacle]) -> list[tuple[str, str, str]]:
    """For each kind of obstacle: their names, "is" or "are", and their state."""
    cells = sorted(each for each in obstacles if isinstance(each, Cell))
    seams = sorted(each.name for each in obstacles if isinstance(each, Seam))
    lines = [each for each in obstacles if isinstance(each, Line)]
    kinds = (
        (len(cells), listed(cells), "taken"),
        (len(seams), listed(seams), "finished"),
        (len(lines), str(named_lines(lines)), "full"),
    )
    return [(names, "is" if n == 1 else "are", state) for n, names, state in kinds if n]


def _agreeing(cells: Sequence[Place], one: str, many: str) -> str:
    return f"{listed(cells)} {one if len(cells) == 1 else many}"


def _joined(clauses: Sequence[str]) -> str:
    if len(clauses) == 2 and " and " not in "".join(clauses):
        return listed(clauses)
    return "; ".join(clauses)
