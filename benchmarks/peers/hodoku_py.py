"""hodoku-py on Sudoku lines. For each it gives a verdict, and the processor seconds taken."""

import json
import sys
from time import process_time

from hodoku import Generator, SolutionType, Solver
from hodoku.config import FishSearchConfig, FishType, StepSearchConfig
from hodoku.core.grid import Grid
from hodoku.solver.step_finder import SudokuStepFinder

SIZES = ("X_WING", "SWORDFISH", "JELLYFISH")
FISH = [kind for kind in SolutionType if kind.name.endswith(SIZES)]
EVERY_SHAPE = StepSearchConfig(fish=FishSearchConfig(fish_type=FishType.BASIC_FRANKEN_MUTANT))


def all_fish(line: str) -> int:
    grid = Grid()
    grid.set_sudoku(line)
    finder = SudokuStepFinder(grid, EVERY_SHAPE)
    return sum(len(finder.find_all(kind)) for kind in FISH)


def main() -> None:
    request, solver = json.load(sys.stdin), Solver()
    work = {
        "prove": Generator().validate,
        "grade": lambda line: solver.rate(line).score,
        "fish": all_fish,
    }[request["task"]]
    work(request["lines"][0])  # Loading its tables is not counted.
    results = []
    for line in request["lines"]:
        start = process_time()
        results.append((work(line), process_time() - start))
    json.dump(results, sys.stdout)


main()
