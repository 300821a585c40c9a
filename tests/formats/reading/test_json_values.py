"""An object is read alike, whether or not it is the whole text and can take the quick way."""

import pytest

from cluesmith import InputError
from cluesmith.formats.reading.json_values import leading_value

VALUES = [
    *("1", "-0", "-0.0", "1.0", "1e2", "0.1", "1e-999", "1e999", "NaN", "Infinity", "01", "1."),
    *("18446744073709551616", "-9223372036854775809", "9" * 400, "9" * 5000),
    *('"a:b"', '"é"', '"\t"', '"\x7f"', r'"\ud800"', '"\ud800"', "[1,]", "nul"),
    *('1, "a": 2', '":", "a": 2', r'1, "a": "\u003a"', '[{"b": 1, "b": 1}]', '1} {"b": 2'),
    *("[" * depth + "]" * depth for depth in (49, 50, 5000)),
]


def outcome(text):
    try:
        return repr(leading_value(text)[0])
    except (InputError, ValueError) as error:
        return str(error)


@pytest.mark.parametrize("value", VALUES, ids=lambda value: ascii(value[:24]))
def test_both_ways_agree(value):
    text = f'{{"a": {value}}}'
    assert outcome(text) == outcome(text + " ")
