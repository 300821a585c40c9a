"""Our light value classes serve wherever a frozen dataclass does."""

import copy
import dataclasses
import pickle
import pprint

import pytest

from cluesmith import drawing, engine

CELL = engine.Cell(0, 1)
VALUES = [
    drawing.Entry(CELL, "3"),
    drawing.Dots(),
    engine.Mirror(transposed=True),
    engine.Broken("once", ("r1c2",), "Twice."),
    engine.Certificate("swap", ("r1c2",), "They swap."),
    engine.DigitGrid(empties=True),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_a_frozen_dataclass(value):
    assert dataclasses.is_dataclass(value) and dataclasses.is_dataclass(type(value))
    assert vars(value) == dataclasses.asdict(value)
    for twin in (dataclasses.replace(value), copy.copy(value), pickle.loads(pickle.dumps(value))):
        assert twin == value and hash(twin) == hash(value)
    assert pprint.pformat(value, width=10).startswith(type(value).__name__)
    with pytest.raises(dataclasses.FrozenInstanceError):
        value.text = ""


def test_fields_and_changes():
    entry = dataclasses.replace(drawing.Entry(CELL, "3"), given=True)
    assert repr(entry) == "Entry(cell=Cell(row=0, col=1), text='3', given=True)"
    defaults = [field.default for field in dataclasses.fields(entry)]
    assert defaults == [dataclasses.MISSING, dataclasses.MISSING, False]
    assert drawing.Hole(CELL) != drawing.Star(CELL)


def test_a_program_may_extend_one_as_a_dataclass():
    @dataclasses.dataclass(frozen=True)
    class Weighed(engine.Broken):
        weight: int = 0

    light, heavy = (Weighed("once", (), "Twice.", weight) for weight in (1, 2))
    assert light != heavy and light == dataclasses.replace(heavy, weight=1)
