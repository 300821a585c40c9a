"""Quick proofs that a board is faulty, which a setter can see without a search."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cluesmith.engine.board.puzzle import Answer
from cluesmith.engine.board.records import record_of
from cluesmith.grid import Cell


@dataclass(frozen=True)
class Certificate:
    """Why a board has no answer, or why it has a second one, which is then the `other`."""

    kind: str
    cells: tuple[str, ...]
    text: str
    other: Answer | None = None

    @classmethod
    def at(
        cls, kind: str, cells: Iterable[Cell], text: str, other: Answer | None = None
    ) -> "Certificate":
        return cls(kind, tuple(map(str, cells)), text, other)

    def to_record(self) -> dict[str, Any]:
        return record_of(self, "kind", "cells", "text")
