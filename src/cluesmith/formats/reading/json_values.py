"""JSON values that are safe to keep: no repeated key, endless number, or bottomless nesting."""

import json
import math
import re
from collections import Counter
from typing import Any

from cluesmith.errors import InputError, quoted

DEEPEST = 50


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} is there twice")
    return record


def _finite(text: str) -> float | None:
    if math.isinf(number := float(text)):
        raise InputError(f"the number {quoted(text)} is too large")
    return None if math.isnan(number) else number  # Data frames write a blank as NaN.


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)


def leading_value(text: str) -> tuple[Any, str]:
    """The value that a text starts with, and the rest. Bad syntax is a `JSONDecodeError`."""
    try:
        value, end = _DECODER.raw_decode(text)
        if _may_be_too_deep(text):
            _descend(value, DEEPEST)
        if "\\" in text and re.search(r"\\u[dD]", text):
            json.dumps(value, ensure_ascii=False).encode()
    except (InputError, json.JSONDecodeError):
        raise
    except RecursionError:
        raise InputError(f"this JSON is nested more than {DEEPEST} deep") from None
    except UnicodeEncodeError:
        raise InputError("a \\u escape here is half of a character") from None
    except ValueError:
        raise InputError("a number here has too many digits") from None
    return value, text[end:]


def _may_be_too_deep(text: str) -> bool:
    opened = text.count("[") + text.count("{")
    # A row that opens just as another closes goes no deeper.
    return opened > DEEPEST and opened - text.count("], [") - text.count("],[") > DEEPEST


def _descend(value: object, room: int) -> None:
    if isinstance(value, list | dict):
        if not room:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _descend(item, room - 1)


def dumped(value: object) -> str:
    """JSON on one line. Letters of any script stay as they are, unless something needs escaping."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"a field cannot be written as JSON: {error}") from None
    return text if text.isprintable() else json.dumps(value)
