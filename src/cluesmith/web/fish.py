"""The verbs of the Fish tab, which is about Sudoku alone."""

from collections.abc import Iterator
from dataclasses import replace

import cluesmith
from cluesmith import Error, Fish, InputError, Puzzle
from cluesmith.builtin.sudoku.diagram import Diagram
from cluesmith.builtin.sudoku.notation import spell
from cluesmith.builtin.sudoku.verdict import FishVerdict
from cluesmith.drawing import Drawing, Entry, Pencil
from cluesmith.engine import counted, listed
from cluesmith.formats.reading.lines import lines_in
from cluesmith.formats.sudoku import one_digit
from cluesmith.web.requests import Record, Request


class AboutPosition(Request):
    position: str = ""  # A Sudoku in any format that we read, or a one-digit diagram.

    def read(self) -> Puzzle | Diagram:
        for entry in one_digit.read(lines_in(self.position), "sudoku"):
            if entry.puzzle is None:
                raise entry.error or Error()
            board = entry.puzzle
            return board.diagram if isinstance(board, one_digit.Diagrammed) else board
        raise InputError("there is no position here")


class Show(AboutPosition):
    """A fish on the position. It is given by its sectors, or else as it is `written`."""

    digit: int = 1
    bases: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()
    written: str | None = None
    simplify: bool = False

    def answer(self, seconds: float) -> Record:
        fish = Fish.parse(self.written) if self.written else self._built()
        moves = fish.simplifying_moves() if self.simplify else []
        fish = moves[-1].fish if moves else fish
        reply = {
            "fish": str(fish) if fish.bases or fish.covers else "",
            "name": _headline(fish),
            "bases": list(map(repr, fish.bases)),
            "covers": list(map(repr, fish.covers)),
            "views": fish.views(),
            "moves": list(map(str, moves)),
        }
        excess = {cell: f"{n:+}".replace("-", "−") for cell, n in fish.excess_at.items() if n}
        if not self.position.strip():
            entries = (Entry(cell, text) for cell, text in excess.items())
            drawing = Diagram(self.digit, frozenset()).drawing([*fish.highlights(), *entries])
            return reply | {"svg": drawing.svg(), "digits": [], "said": [], "completions": []}
        position = self.read()
        digits = [position.digit] if isinstance(position, Diagram) else list(range(1, 10))
        verdict = fish.on(position, self.digit if self.digit in digits else digits[0])
        return reply | {
            "svg": _drawing(verdict).svg(),
            "excess": {str(cell): text for cell, text in excess.items()},
            "digit": verdict.diagram.digit,
            "digits": digits,
            "said": list(_said(verdict)) if fish.bases else [],
            "completions": [way.to_record() for way in verdict.completions],
        }

    def _built(self) -> Fish:
        return Fish("".join(self.bases) or (), "".join(self.covers) or ())


def _headline(fish: Fish) -> str:
    if fish.fin_sectors < 0:
        return f"{fish.name}, {counted(-fish.fin_sectors, 'cover')} short"
    return f"{fish.name}, {counted(fish.fin_sectors, 'fin sector')}" if fish.bases else ""


def _drawing(verdict: FishVerdict) -> Drawing:
    """The verdict's drawing with its candidates writ large, since a cell has only the one."""
    drawing, digit = verdict.drawing(), str(verdict.diagram.digit)
    texts = dict.fromkeys(verdict.potential, f"{digit}?") | dict.fromkeys(verdict.eliminations, "×")
    shapes = (
        Entry(s.cell, texts.get(str(s.cell), digit), given=True) if isinstance(s, Pencil) else s
        for s in drawing.shapes
    )
    return replace(drawing, shapes=tuple(shapes))


def _said(verdict: FishVerdict) -> Iterator[tuple[str, str]]:
    """The verdict as headings, each with its cells."""
    yield "Obstacles", ", ".join(verdict.obstacles) or "none"
    if verdict.solved_bases:
        yield "Solved bases", f"{spell(verdict.solved_bases)}, which cannot serve"
    if verdict.contradiction:
        yield "Proves", "that the position has no answer"
    else:
        yield "Eliminates", ", ".join(verdict.eliminations) or "nothing"
    if verdict.potential:
        yield "Would eliminate", ", ".join(verdict.potential)


class Find(AboutPosition):
    """Each template elimination, under a smallest fish that makes it."""

    def answer(self, seconds: float) -> Record:
        cells: dict[tuple[int, Fish | None], list[str]] = {}
        for found in cluesmith.find_fish(self.read(), timeout=seconds):
            cells.setdefault((found.digit, found.fish), []).append(found.cell)
        return {
            "found": [
                {
                    "digit": digit,
                    "fish": fish and str(fish),
                    "name": fish.name if fish else "No fish exists",
                    "cells": listed(names),
                }
                for (digit, fish), names in cells.items()
            ]
        }
