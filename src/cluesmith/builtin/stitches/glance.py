"""Why a cell or a gap cannot serve, as a player sees it at a glance.

Those removals are no steps to a reader, so the step that uses them tells them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from cluesmith.builtin.stitches.bands import named_lines
from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.engine import Cell, Deduction, Gap, Line, Place, are, listed

# A seam that has all its stitches, a cell that is in one, or a line that has all its holes.
Obstacle: TypeAlias = Seam | Cell | Line


class Glance:
    """The board as one deduction finds it."""

    def __init__(self, deduction: Deduction) -> None:
        self._board: Stitches = deduction.board
        self._left = deduction.before
        self._outside = deduction.before_supposing or self._board.unknowns()

    def why_not(self, places: Iterable[Place]) -> str:
        """What keeps these places out: "r2c3 is taken; row 4 is full". Empty if none is out."""
        closed = [place for place in places if self._left[place] == (NO,)]
        inland = [p for p in closed if isinstance(p, Cell) and p not in self._board.gaps_at]
        closed = [place for place in closed if place not in inland]
        unexplained = [place for place in closed if not self._obstacles(place)]
        shut_in = [p for p in unexplained if isinstance(p, Cell) and self._is_shut_in(p)]
        ruled_out = [place for place in unexplained if place not in shut_in]

        clauses = self._clauses(closed)
        if inland:
            clauses.insert(0, _agreeing(inland, "touches", "touch") + " no other block")
        if shut_in:
            why = _joined(self._clauses(g for cell in shut_in for g in self._board.gaps_at[cell]))
            clauses.append(f"{_agreeing(shut_in, 'has', 'have')} no free gap ({why})")
        if ruled_out:
            clauses.append(are(ruled_out, "ruled out"))
        return _joined(clauses)

    def since_supposing(self, places: Iterable[Place]) -> str:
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
        phrases = [f"{names} {state}" for names, _, state in _states(self._fewest(closed))]
        if cut_off:
            phrases.append(f"{listed(cut_off)} cut off")
        return f"with {listed(phrases)}, " if phrases else ""

    def _is_newly_closed(self, place: Place) -> bool:
        return self._left[place] == (NO,) and self._outside[place] != (NO,)

    def _is_shut_in(self, cell: Cell) -> bool:
        gaps = self._board.gaps_at[cell]
        return all(self._left[gap] == (NO,) and self._obstacles(gap) for gap in gaps)

    def _clauses(self, closed: Iterable[Place]) -> list[str]:
        return [f"{names} {verb} {state}" for names, verb, state in _states(self._fewest(closed))]

    def _fewest(self, closed: Iterable[Place]) -> list[Obstacle]:
        """Obstacles for all these places that have any, by the greedy set cover."""
        waiting = list(filter(None, map(self._obstacles, closed)))
        chosen = []
        while waiting:
            [(best, _)] = Counter(each for some in waiting for each in some).most_common(1)
            chosen.append(best)
            waiting = [some for some in waiting if best not in some]
        return chosen

    def _obstacles(self, place: Place) -> list[Obstacle]:
        """Each thing that is enough by itself to close a place."""
        board = self._board
        found: list[Obstacle] = []
        if isinstance(place, Gap):
            if self._filled(board.seam_of[place].gaps) >= board.stitches:
                found.append(board.seam_of[place])
            found += [cell for cell in place if self._filled(board.gaps_at[cell])]
        for cell in [place] if isinstance(place, Cell) else place:
            for line, holes in (
                (board.grid.rows[cell.row], board.row_holes[cell.row]),
                (board.grid.cols[cell.col], board.col_holes[cell.col]),
            ):
                if self._left[cell] == (NO,) and holes == self._filled(line.cells):
                    found.append(line)
        return list(dict.fromkeys(found))

    def _filled(self, places: Iterable[Place]) -> int:
        """How many of these gaps are sewn, or of these cells are holes."""
        return sum(self._left[place] == (YES,) for place in places)


def _states(obstacles: Sequence[Obstacle]) -> list[tuple[str, str, str]]:
    """For each kind of obstacle: their names, "is" or "are", and their state."""
    cells = sorted(each for each in obstacles if isinstance(each, Cell))
    seams = sorted(each.name for each in obstacles if isinstance(each, Seam))
    lines = [each for each in obstacles if isinstance(each, Line)]
    kinds = (
        (len(cells), listed(cells), "taken"),
        (len(seams), listed(seams), "finished"),
        (len(lines), named_lines(lines), "full"),
    )
    return [(names, "is" if n == 1 else "are", state) for n, names, state in kinds if n]


def _agreeing(cells: Sequence[Place], one: str, many: str) -> str:
    return f"{listed(cells)} {one if len(cells) == 1 else many}"


def _joined(clauses: Sequence[str]) -> str:
    if len(clauses) == 2 and " and " not in "".join(clauses):
        return listed(clauses)
    return "; ".join(clauses)
