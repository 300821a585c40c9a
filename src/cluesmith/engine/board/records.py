"""Results as JSON objects."""

from collections.abc import Mapping, Sequence
from typing import Any

from cluesmith.engine.board.coerce import as_lists


def record_of(result: object, *names: str, optional: Sequence[str] = ()) -> dict[str, Any]:
    """These attributes of a result, and then those of the `optional` ones that are not empty."""
    record = {name: _plain(getattr(result, name)) for name in names}
    for name in optional:
        if value := getattr(result, name):
            record[name] = _plain(value)
    return record


def _plain(value: Any) -> Any:
    if value is None or type(value) is str:
        return value
    if hasattr(value, "to_record"):
        return value.to_record()
    if isinstance(value, tuple):
        has_records = value and hasattr(value[0], "to_record")
        return [each.to_record() for each in value] if has_records else as_lists(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return value
