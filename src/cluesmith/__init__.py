"""Solve, explain, grade and generate grid logic puzzles, the way a person does."""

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
from cluesmith.solving.answers import Count, Solution, Verdict, check, count, solve
from cluesmith.solving.explaining import Explanation, explain
from cluesmith.solving.grading import Grade, grade
from cluesmith.solving.hinting import Hint, hint

__all__ = [
    "Count",
    "Diagnosis",
    "Error",
    "Explanation",
    "Grade",
    "Hint",
    "InputError",
    "NotUnique",
    "OutOfTime",
    "Puzzle",
    "Solution",
    "Step",
    "Unmet",
    "Verdict",
    "book",
    "check",
    "count",
    "diagnose",
    "draw",
    "explain",
    "generate",
    "genres",
    "grade",
    "hint",
    "minimize",
    "parse",
    "read",
    "solve",
    "write",
]
