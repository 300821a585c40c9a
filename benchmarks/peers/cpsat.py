"""OR-Tools CP-SAT on one worker: for each record, the status and the processor seconds."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from time import process_time
from typing import Any

from ortools.sat.python import cp_model

Record = dict[str, Any]
Cell = tuple[int, int]


def by_cell(table: list[list[Any]]) -> dict[Cell, Any]:
    return {(r, c): value for r, row in enumerate(table) for c, value in enumerate(row)}


def edges(cells: dict[Cell, Any]) -> Iterator[tuple[Cell, Cell]]:
    return (((r, c), b) for r, c in cells for b in ((r, c + 1), (r + 1, c)) if b in cells)


def kojun(model: cp_model.CpModel, record: Record) -> list[cp_model.IntVar]:
    label, given = by_cell(record["regions"]), by_cell(record["givens"])
    regions = defaultdict(list)
    for cell, name in label.items():
        regions[name].append(cell)
    digit = {
        cell: model.new_int_var(given[cell] or 1, given[cell] or len(regions[name]), "")
        for cell, name in label.items()
    }
    for cells in regions.values():
        model.add_all_different(digit[cell] for cell in cells)
    for a, b in edges(label):
        if label[a] != label[b]:
            model.add(digit[a] != digit[b])
        elif a[1] == b[1]:
            model.add(digit[a] > digit[b])
    return list(digit.values())


def stitches(model: cp_model.CpModel, record: Record) -> list[cp_model.IntVar]:
    label = by_cell(record["regions"])
    sewn = {(a, b): model.new_bool_var("") for a, b in edges(label) if label[a] != label[b]}
    seams, at_cell, in_line = defaultdict(list), defaultdict(list), defaultdict(list)
    for gap, stitch in sewn.items():
        seams[frozenset(label[cell] for cell in gap)].append(stitch)
        for r, c in gap:
            at_cell[r, c].append(stitch)
            in_line["row_holes", r].append(stitch)
            in_line["col_holes", c].append(stitch)
    for seam in seams.values():
        model.add(cp_model.LinearExpr.sum(seam) == record["stitches"])
    for rivals in at_cell.values():
        model.add_at_most_one(rivals)
    for axis in ("row_holes", "col_holes"):
        for at, holes in enumerate(record[axis]):
            if holes is not None:
                model.add(cp_model.LinearExpr.sum(in_line[axis, at]) == holes)
    return list(sewn.values())


def snail(model: cp_model.CpModel, record: Record) -> list[cp_model.IntVar]:
    """A Boolean for each digit in each cell, and for the digit that is due on reaching it."""
    given, digits, side = by_cell(record["givens"]), record["digits"], len(record["givens"])
    route = sorted(given, key=by_cell(record["path"]).__getitem__)
    holds = {cell: [model.new_bool_var("") for _ in range(digits)] for cell in route}
    first = [1] + [0] * (digits - 1)
    due = [first, *([model.new_bool_var("") for _ in first] for _ in route[1:]), first]
    for cell, (before, after) in zip(route, pairwise(due), strict=True):
        for d, here in enumerate(holds[cell]):
            model.add(here <= before[d])
            model.add(after[d] == before[d] - here + holds[cell][d - 1])
            if given[cell] is not None:
                model.add(here == (given[cell] == d + 1))
    for line in range(side):
        for d in range(digits):
            model.add_exactly_one(holds[line, c][d] for c in range(side))
            model.add_exactly_one(holds[r, line][d] for r in range(side))
    return [variable for cell in route for variable in holds[cell]]


def sudoku(model: cp_model.CpModel, record: Record) -> list[cp_model.IntVar]:
    given = by_cell(record["givens"])
    digit = {cell: model.new_int_var(d or 1, d or 9, "") for cell, d in given.items()}
    houses = defaultdict(list)
    for (r, c), variable in digit.items():
        for house in ("row", r), ("column", c), ("box", r // 3, c // 3):
            houses[house].append(variable)
    for house in houses.values():
        model.add_all_different(house)
    return list(digit.values())


MODELS = {"kojun": kojun, "stitches": stitches, "snail": snail, "sudoku": sudoku}


class TwoAnswers(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def status(record: Record) -> str:
    """One search that stops at a second answer; that is faster than solving twice."""
    model, solver, answers = cp_model.CpModel(), cp_model.CpSolver(), TwoAnswers()
    MODELS[record["genre"]](model, record)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, answers)
    return ("none", "unique", "multiple")[answers.count]


def main() -> None:
    records, results = json.load(sys.stdin), []
    status(records[0])
    for record in records:
        start = process_time()
        results.append((status(record), process_time() - start))
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
