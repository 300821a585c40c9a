"""Results as JSON objects."""

from collections.abc import Mapping, Sequence
from typing import Any

from cluesmith.engine.board.coerce import as_lists


def record_of(result: object, *names: str, optional: Sequence[str] = ()) -> dict[str, Any]:
    """These attributes of a result, and then those of the `optional` ones that are not empty."""
    present = (name for name in optional if getattr(result, name))
    return {name: _plain(getattr(result, name)) for name in (*names, *present)}


def _plain(value: Any) -> Any:
    if hasattr(value, "to_record"):
        return value.to_record()
    if isinstance(value, tuple) and value and hasattr(value[0], "to_record"):
        return [each.to_record() for each in value]
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return as_lists(value)
