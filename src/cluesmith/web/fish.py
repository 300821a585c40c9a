"""The verbs of the Fish tab, which serves a genre that `has_fish`."""

from collections.abc import Iterator
from dataclasses import replace

import cluesmith
from cluesmith import Fish, InputError, Puzzle
from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.fish.notation import read_fish
from cluesmith.builtin.sudoku.fish.sides import spell
from cluesmith.builtin.sudoku.fish.verdict import FishVerdict
from cluesmith.drawing import Entry, Highlight, Pencil, Shape
from cluesmith.engine import Budget, counted, listed
from cluesmith.formats.reading.lines import lines_in
from cluesmith.formats.sudoku import one_digit
from cluesmith.solving.notes import pencil_marks
from cluesmith.web.requests import SESSION, AboutPuzzle, Record, Request, pictured, worded


class Take(AboutPuzzle):
    """A puzzle as the text of a position, which tells neither its answer nor its grade."""

    def answer(self, seconds: float) -> Record:
        puzzle = self.read().replace(answer=None, grade=None, id=None, extra={})
        return {"position": cluesmith.write(puzzle, "text")}


def _narrowed(position: Puzzle | Diagram, seconds: float) -> Puzzle | Diagram:
    """With the entries struck from their peers, since a fish sees only the marks."""
    if isinstance(position, Diagram) or all(len(held) > 1 for held in position.marks.values()):
        return position
    return position.replace(marks={**position.marks, **pencil_marks(position, Budget(seconds))})


class AboutPosition(Request):
    position: str = ""  # A Sudoku in any format that we read, or a one-digit diagram.

    def read(self) -> Puzzle | Diagram:
        for entry in one_digit.read(lines_in(self.position)):
            board = entry.judged(SESSION.get().lenient).plain().puzzle_or_raise()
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
        fish, digit = self._built(), self.digit
        if self.written:
            fish, digit = Fish.parse(self.written), read_fish(self.written).digit or digit
        moves = fish.simplifying_moves() if self.simplify else []
        fish = moves[-1].fish if moves else fish
        excess = {str(cell): f"{n:+}".replace("-", "−") for cell, n in fish.excess_at.items() if n}
        reply = {
            "fish": str(fish) if fish.bases or fish.covers else "",
            "name": _headline(fish),
            "bases": list(map(repr, fish.bases)),
            "covers": list(map(repr, fish.covers)),
            "views": fish.views(),
            "moves": list(map(str, moves)),
            **pictured(Diagram(digit, frozenset()).drawing(fish.highlights())),
            "tags": {"lone": excess},
            "digit": digit,
            "digits": [],
            "said": [],
            "completions": [],
        }
        if not self.position.strip():
            return reply
        try:
            return reply | self._on_position(fish, digit, excess, seconds)
        except InputError as error:
            return reply | {"fault": worded(error)}

    def _on_position(self, fish: Fish, digit: int, excess: Record, seconds: float) -> Record:
        position = self.read()
        digits = list(range(1, 10))
        if isinstance(position, Diagram):
            digits = [position.digit]
            # A digit that the fish names is held to, and so refused if the diagram has another.
            digit = (self.written and read_fish(self.written).digit) or position.digit
        verdict = fish.on(_narrowed(position, seconds), digit)
        placed = _placed(position, digit)
        drawing = verdict.drawing()
        shapes = [_keyed(shape) for shape in drawing.shapes if not isinstance(shape, Pencil)]
        open_cells = map(str, verdict.diagram.cells.difference(entry.cell for entry in placed))
        candidates = dict.fromkeys(open_cells, str(digit))
        struck = {cell: candidates.pop(cell) for cell in verdict.eliminations if cell in candidates}
        candidates |= {cell: f"{digit}?" for cell in verdict.potential if cell in candidates}
        return {
            **pictured(replace(drawing, shapes=(*shapes, *placed))),
            # The page writes the candidates large, since a cell has only the one.
            "tags": {"excess": excess, "candidate": candidates, "candidate struck": struck},
            "digit": digit,
            "digits": digits,
            "caution": _caution(position, seconds),
            "said": list(_said(verdict)) if fish.bases else [],
            "completions": [way.to_record() for way in verdict.completions],
        }

    def _built(self) -> Fish:
        return Fish("".join(self.bases) or (), "".join(self.covers) or ())


def _headline(fish: Fish) -> str:
    if fish.fin_sectors < 0:
        return f"{fish.name}, {counted(-fish.fin_sectors, 'cover')} short"
    return f"{fish.name}, {counted(fish.fin_sectors, 'fin sector')}" if fish.bases else ""


def _keyed(shape: Shape) -> Shape:
    """With the word that the verdict uses for it, if it is a highlight."""
    meanings = {"effect": "elimination", "mistake": "obstacle"}
    if isinstance(shape, Highlight):
        return replace(shape, meaning=meanings.get(shape.role, shape.meaning))
    return shape


def _placed(position: Puzzle | Diagram, digit: int) -> list[Entry]:
    """Where the digit is given or entered."""
    if isinstance(position, Diagram):
        return []
    return [entry for entry in position.drawing().all(Entry) if entry.text == str(digit)]


def _caution(position: Puzzle | Diagram, seconds: float) -> str | None:
    if isinstance(position, Diagram):
        return None
    solution = cluesmith.solve(position, use_marks=True, timeout=seconds)
    if solution.status != "none":
        return None
    return f"No answer fits this position. {solution.reason or 'A clue or a mark is wrong.'}"


def _said(verdict: FishVerdict[Fish]) -> Iterator[tuple[str, str]]:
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
        for found in cluesmith.find_fish(_narrowed(self.read(), seconds), timeout=seconds):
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
