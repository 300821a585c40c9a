"""Solve, explain, grade and generate grid logic puzzles, the way a person does."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Answers",
    "Count",
    "Diagnosis",
    "Error",
    "Explanation",
    "Fish",
    "Grade",
    "Hint",
    "InputError",
    "Moves",
    "NotUnique",
    "OutOfTime",
    "Puzzle",
    "Solution",
    "Step",
    "Study",
    "Unmet",
    "Verdict",
    "answers",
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
    "moves",
    "parse",
    "parse_diagram",
    "read",
    "solve",
    "study",
    "words_template",
    "write",
]

if TYPE_CHECKING:
    from cluesmith.builtin.sudoku.finder import find_fish
    from cluesmith.builtin.sudoku.fish import Fish
    from cluesmith.engine.board.puzzle import Puzzle
    from cluesmith.engine.explain.steps import Step
    from cluesmith.engine.genre import genres
    from cluesmith.errors import Error, InputError, NotUnique, OutOfTime, Unmet
    from cluesmith.formats import parse, read, write
    from cluesmith.formats.sudoku.one_digit import parse_diagram
    from cluesmith.publish.booklet import book
    from cluesmith.publish.booklet.words import words_template
    from cluesmith.publish.pictures import draw
    from cluesmith.setting.diagnosing import Diagnosis, diagnose
    from cluesmith.setting.generating import generate
    from cluesmith.setting.minimizing import minimize
    from cluesmith.setting.shipped import bank
    from cluesmith.solving.answers import Solution, solve
    from cluesmith.solving.checking import Verdict, check
    from cluesmith.solving.counting import Count, count
    from cluesmith.solving.enumerating import Answers, answers
    from cluesmith.solving.explaining import Explanation, explain
    from cluesmith.solving.grading import Grade, grade
    from cluesmith.solving.hinting import Hint, hint
    from cluesmith.solving.listing import Moves, moves
    from cluesmith.studies.catalogue import study
    from cluesmith.studies.common.study import Study
else:
    # Each name is imported on first use, so that the command starts fast.
    _HOMES = {
        "engine.genre": "genres",
        "engine.board.puzzle": "Puzzle",
        "engine.explain.steps": "Step",
        "errors": "Error InputError NotUnique OutOfTime Unmet",
        "formats": "parse read write",
        "formats.sudoku.one_digit": "parse_diagram",
        "builtin.sudoku.finder": "find_fish",
        "builtin.sudoku.fish": "Fish",
        "publish.booklet": "book",
        "publish.booklet.words": "words_template",
        "publish.pictures": "draw",
        "setting.diagnosing": "Diagnosis diagnose",
        "setting.generating": "generate",
        "setting.minimizing": "minimize",
        "setting.shipped": "bank",
        "solving.answers": "Solution solve",
        "solving.checking": "Verdict check",
        "solving.counting": "Count count",
        "solving.enumerating": "Answers answers",
        "solving.explaining": "Explanation explain",
        "solving.grading": "Grade grade",
        "solving.listing": "Moves moves",
        "solving.hinting": "Hint hint",
        "studies.catalogue": "study",
        "studies.common.study": "Study",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                found = getattr(import_module(f"{__name__}.{home}"), name)
                if not isinstance(found, type):
                    from cluesmith.arguments import checked

                    found = checked(found)
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
