"""A result's line of JSON is what the standard library would write."""

import json

import numpy as np
import pytest

from cluesmith.cli.console import json_line


@pytest.mark.parametrize(
    "value",
    ["plain", 'a "b", c: [d]\\', "é", "\u202e", "\x1b[2J\n", "\x7f", "\udcff", 10**30, 61.25, None],
)
def test_any_text_is_escaped(value):
    record = {"id": value, "answer": [[1, None], []], "uses": {}, "share": (True, 0.5)}
    assert json_line(record) == json.dumps(record)


def test_a_number_of_numpys():
    assert json_line({"share": np.float64(0.5)}) == '{"share": 0.5}'
