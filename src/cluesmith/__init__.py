"""Solve, explain, grade and generate grid logic puzzles, the way a person does."""

from importlib import import_module
from typing import TYPE_CHECKING

from cluesmith.engine.genre import genres
from cluesmith.engine.puzzle import Puzzle
from cluesmith.engine.steps import Step
from cluesmith.errors import Error, InputError, NotUnique, OutOfTime, Unmet
from cluesmith.formats import parse, read, write
from cluesmith.publish.booklet import book
from cluesmith.publish.pictures import draw
from cluesmith.setting.diagnosing import Diagnosis, diagnose
from cluesmith.setting.generating import generate
from cluesmith.setting.minimizing import minimize
from cluesmith.setting.shipped import bank
from cluesmith.solving.answers import Count, Solution, Verdict, check, count, solve
from cluesmith.solving.explaining import Explanation, explain
from cluesmith.solving.grading import Grade, grade
from cluesmith.solving.hinting import Hint, hint
from cluesmith.studies.catalogue import study
from cluesmith.studies.results import Study

if TYPE_CHECKING:
    from cluesmith.formats.one_digit import parse_diagram
    from cluesmith.genres.sudoku.finder import find_fish
    from cluesmith.genres.sudoku.fish import Fish

# These are imported on first use, so that other genres do not wait for Sudoku to load.
_LAZY = {
    "Fish": "genres.sudoku.fish",
    "find_fish": "genres.sudoku.finder",
    "parse_diagram": "formats.one_digit",
}

__all__ = [
    "Count",
    "Diagnosis",
    "Error",
    "Explanation",
    "Fish",
    "Grade",
    "Hint",
    "InputError",
    "NotUnique",
    "OutOfTime",
    "Puzzle",
    "Solution",
    "Step",
    "Study",
    "Unmet",
    "Verdict",
    "bank",
    "book",
    "check",
    "count",
    "diagnose",
    "draw",
    "explain",
    "find_fish",
    "generate",
    "genres",
    "grade",
    "hint",
    "minimize",
    "parse",
    "parse_diagram",
    "read",
    "solve",
    "study",
    "write",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
