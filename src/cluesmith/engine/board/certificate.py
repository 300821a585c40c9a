"""Quick proofs that a board is faulty, which a setter can see without a search."""

from collections.abc import Iterable
from typing import Any

from cluesmith.engine.board.puzzle import Answer
from cluesmith.frozen import frozen
from cluesmith.grid import Cell


@frozen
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
        return {"kind": self.kind, "cells": list(self.cells), "text": self.text}
