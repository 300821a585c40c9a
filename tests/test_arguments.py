"""A likely slip in Python gets our own error, with the mend. NumPy's integers are integers."""

import inspect
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from support.corpus import ROOT

import cluesmith
from cluesmith import InputError

FILE = ROOT / "examples" / "kojun.txt"
[KOJUN] = cluesmith.read(FILE)
FUNCTIONS = [getattr(cluesmith, name) for name in cluesmith.__all__ if name.islower()]
TAKE_A_PUZZLE = [each for each in FUNCTIONS if "puzzle" in inspect.signature(each).parameters]


@pytest.mark.parametrize("function", TAKE_A_PUZZLE, ids=lambda function: function.__name__)
@pytest.mark.parametrize(
    ("slip", "mend"),
    [
        ([KOJUN], r"not a list; .* \[puzzle\] = cluesmith.read\(path\)"),
        (iter([KOJUN]), "loop over it"),
        ("board.txt", "read it first"),
        (FILE, "read it first"),
        (KOJUN.to_record(), r"cluesmith.parse\(json.dumps\(record\)\)"),
        (cluesmith.solve(KOJUN), r"not a Solution; pass its \.puzzle"),
        (None, "not None"),
    ],
    ids=["list", "iterator", "name", "path", "record", "result", "none"],
)
def test_something_else_for_a_puzzle(function, slip, mend):
    with pytest.raises(InputError, match=f"^puzzle: expected a puzzle,.*{mend}"):
        function(slip)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cluesmith.solve(KOJUN, timeout="5"), "timeout: expected a number of seconds"),
        (lambda: cluesmith.count(KOJUN, limit=None), "limit: expected a whole number"),
        (lambda: cluesmith.write(iter(["board.txt"])), "read it first"),
        (lambda: cluesmith.write(KOJUN, Path("out.txt")), "format: .* the text is returned"),
        (lambda: cluesmith.book("book.pdf", [KOJUN]), "puzzles: expected a puzzle"),
        (lambda: cluesmith.generate("kojun", exclude="old.jsonl"), "exclude: .* read it first"),
        (lambda: cluesmith.read(b"genre: kojun"), "for a file's bytes, use cluesmith.parse"),
        (lambda: cluesmith.read([FILE]), "source: expected one path, not a list"),
        (lambda: cluesmith.parse(FILE), r"text: .* use cluesmith.read\(path\)"),
        (lambda: cluesmith.generate("kojun", grade=3), "grade: expected text or a list, not 3"),
        (lambda: cluesmith.generate("kojun", grade=["once", 3]), "grade: expected text, not 3"),
        (lambda: cluesmith.generate("kojun", size=(4, None)), "size: expected a whole number"),
        (lambda: cluesmith.solve(KOJUN, use_marks="no"), "use_marks: expected True or False"),
        (lambda: cluesmith.count(KOJUN, engine=1), "engine: expected text, not 1"),
        (lambda: cluesmith.find_fish("r1/c1"), "position: expected a puzzle"),
        (lambda: cluesmith.study("kojun-swaps", progress=True), "progress: expected a function"),
    ],
)
def test_other_slips(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_parameter_refuses_a_value_of_no_useful_type(function):
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is not parameter.VAR_KEYWORD:
            with pytest.raises(InputError, match=f"^{name}: expected .*, not an object"):
                function(**{name: object()})


def test_one_puzzle_serves_for_several():
    first, second = cluesmith.generate("kojun", size=4, count=2, seed=1)
    [other] = cluesmith.generate("kojun", size=4, seed=1, exclude=first)
    assert other.id == second.id


def test_one_name_serves_for_several_clues():
    board = cluesmith.bank("stitches")[0]
    assert board.without("row12").clues() == board.clues()


def test_numpy_integers_in_calls():
    def made(number):
        size, one = (number(4), number(5)), number(1)
        [board] = cluesmith.generate("kojun", size=size, count=one, seed=one, jobs=one)
        return json.dumps(cluesmith.minimize(board, seed=one).to_record())

    assert made(np.int64) == made(np.uint8) == made(int)
    assert cluesmith.count(KOJUN.with_clues({}), limit=np.int32(2)).count == 2
    assert cluesmith.check(KOJUN, np.array(cluesmith.solve(KOJUN).answer)).valid
    [sudoku] = cluesmith.read(ROOT / "examples" / "sudoku.txt")
    fish = cluesmith.Fish.parse("r19/c68")
    assert json.dumps(fish.on(sudoku, np.int64(5)).to_record())


@pytest.mark.parametrize(
    "rows",
    [
        np.array,
        lambda rows: list(np.array(rows)),
        lambda rows: [list(row) for row in np.array(rows)],
    ],
)
def test_numpy_integers_in_puzzles(rows):
    board = cluesmith.bank("stitches")[0].replace(id=1)
    margins = np.array(board.row_holes)
    again = board.replace(
        id=np.int64(1),
        regions=rows(board.regions),
        row_holes=margins,
        stitches=np.int64(board.stitches),
    )
    assert cluesmith.write(again) == cluesmith.write(board)
    assert KOJUN.place("r1c1", np.int64(1)) == KOJUN.place("r1c1", 1)


def test_the_functions_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(FUNCTIONS)) == FUNCTIONS
