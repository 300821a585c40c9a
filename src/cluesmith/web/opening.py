"""The verbs that find a puzzle to open: in the bank, from the generator, or in a pasted text."""

from contextlib import suppress
from dataclasses import replace

import msgspec

import cluesmith
from cluesmith import InputError, Puzzle
from cluesmith.drawing import svg
from cluesmith.engine import Genre, find_genre
from cluesmith.engine.genre import genres
from cluesmith.errors import not_one_of
from cluesmith.formats import entries_in
from cluesmith.setting.draft import Draft
from cluesmith.solving.player import is_solved, progress
from cluesmith.web.fish import has_fish
from cluesmith.web.requests import Record, Request, puzzle_of, worded

_UNSTATED_SIZE = (6, 6)


class Genres(Request):
    """All that the page knows of the genres and of their drawings."""

    def answer(self, seconds: float) -> Record:
        # The page starts with the first genre, which should have boards to offer.
        banked = {puzzle.genre for puzzle in cluesmith.bank()}
        described = [_described(g) for g in sorted(genres(), key=lambda g: g.name not in banked)]
        return {"genres": described, "cell": svg.CELL, "stylesheet": svg.STYLESHEET}


def _described(genre: Genre) -> Record:
    sampler = genre.sampler
    return {
        "name": genre.name,
        "display_name": genre.display_name,
        "has_fish": has_fish(genre),
        "rungs": [{"name": rung.name, "label": rung.label} for rung in genre.rungs()],
        "rules": {rung.name: rung.rule for rung in genre.rungs(assume_unique=True)},
        "uses_uniqueness": bool(genre.if_unique),
        "size": sampler.size if sampler else _UNSTATED_SIZE,
        "grades": [rung.name for rung in sampler.grades] if sampler else [],
        "dials": [
            {"name": dial.name, "help": dial.help, "takes": dial.takes, "default": dial.default}
            for dial in (sampler.dials if sampler else ())
        ],
    }


class Bank(Request):
    genre: str
    grade: str | None = None

    def answer(self, seconds: float) -> Record:
        return _listed(cluesmith.bank(self.genre, self.grade))


class Generate(Request):
    """A new puzzle. Its size may follow from a `pattern`, or a `draft` whose layout it keeps."""

    genre: str
    size: tuple[int, int] | None = None
    grade: str | None = None
    needs: str | None = None
    score: str | None = None
    clues: str | None = None
    pattern: str | None = None
    draft: Record | None = None
    dials: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)

    def answer(self, seconds: float) -> Record:
        sampler = find_genre(self.genre).sampler
        if sampler is None:
            raise InputError(f"{self.genre} has no generator")
        # Any other name would reach an argument of `generate` that is no dial, such as `cluster`.
        known = [dial.name for dial in sampler.dials]
        for stranger in self.dials.keys() - known:
            raise not_one_of(stranger, "dial", known)
        asked = ("size", "grade", "needs", "score", "clues", "pattern")
        order: Record = {name: getattr(self, name) for name in asked} | self.dials
        draft = None if self.draft is None else puzzle_of(self.draft)
        return _listed(list(cluesmith.generate(self.genre, from_=draft, timeout=seconds, **order)))


class Parse(Request):
    """The puzzles in a pasted `text`, or in a `file`. A setter may bring an `unfinished` one."""

    text: str = ""
    file: bytes | None = None  # In base 64, since the library knows best how it is encoded.
    genre: str | None = None
    unfinished: bool = False

    def answer(self, seconds: float) -> Record:
        source = self.text if self.file is None else self.file
        entries = list(entries_in(source, self.genre))
        if self.unfinished and not any(entry.puzzle for entry in entries):
            with suppress(msgspec.DecodeError, InputError):
                draft = Draft(msgspec.json.decode(source, type=Record))
                return {"puzzles": [draft.record], "faults": []}
        # With no good puzzle, the first fault is the answer.
        puzzles = [e.puzzle for e in entries if e.puzzle] or [entries[0].puzzle_or_raise()]
        faults = (e.error or (e.warning and InputError(e.warning).at(line=e.line)) for e in entries)
        return _listed(puzzles) | {"faults": [worded(fault) for fault in faults if fault]}


def _listed(puzzles: list[Puzzle]) -> Record:
    return {"puzzles": [puzzle.to_record() for puzzle in puzzles]}


class Cards(Request):
    """A small picture of each of a few puzzles or drafts, and how far its marks have come."""

    puzzles: list[Record]

    def answer(self, seconds: float) -> Record:
        return {"cards": list(map(_card, self.puzzles))}


def _card(record: Record) -> Record:
    try:
        draft = Draft(record)
        puzzle = draft.puzzle and puzzle_of(record)
    except InputError as error:  # Saved work outlives a genre that is no longer installed.
        return {"fault": worded(error)}
    if puzzle is None:
        return {"svg": replace(draft.drawing(), annotated=False).svg(), "size": draft.grid.size}
    return {
        "svg": puzzle.drawing().svg(),
        "size": puzzle.grid.size,
        "progress": progress(puzzle),
        "solved": is_solved(puzzle),
    }
