"""Our light value classes serve wherever a frozen dataclass does."""

import copy
import dataclasses
import pickle
import pprint

import pytest

from cluesmith import drawing, engine
from cluesmith.engine import codecs

CELL = engine.Cell(0, 1)
VALUES = [
    drawing.Entry(CELL, "3"),
    drawing.Dots(),
    engine.Mirror(transposed=True),
    engine.Broken("once", ("r1c2",), "Twice."),
    engine.Certificate("swap", ("r1c2",), "They swap."),
    codecs.Pzprv3(names=("ripple",), blocks=("givens",)),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_a_frozen_dataclass(value):
    assert dataclasses.is_dataclass(value) and dataclasses.is_dataclass(type(value))
    assert vars(value) == dataclasses.asdict(value)
    for twin in (dataclasses.replace(value), copy.copy(value), pickle.loads(pickle.dumps(value))):
        assert twin == value and hash(twin) == hash(value)
    assert pprint.pformat(value, width=10).startswith(type(value).__name__)
    with pytest.raises(AttributeError):
        value.text = ""


def test_fields_and_changes():
    entry = dataclasses.replace(drawing.Entry(CELL, "3"), given=True)
    assert repr(entry) == "Entry(cell=Cell(row=0, col=1), text='3', given=True)"
    defaults = [field.default for field in dataclasses.fields(entry)]
    assert defaults == [dataclasses.MISSING, dataclasses.MISSING, False]
    assert all(field.kw_only for field in dataclasses.fields(codecs.Link))
    assert drawing.Hole(CELL) != drawing.Star(CELL)
