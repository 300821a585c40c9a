"""An order: what one kind of board in a batch must be like."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import prod
from typing import Any

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.dials import Symmetry
from cluesmith.engine.genre import Genre, find_genre
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.engine.sampler import Sampler
from cluesmith.errors import InputError, Unmet
from cluesmith.grid import Grid, grid_of
from cluesmith.setting.generate.requirements import Need, Pattern, Range, rung_by_name
from cluesmith.setting.grades import scores_of


@dataclass(frozen=True)
class Order:
    genre: str
    size: tuple[int, int]
    grade: str | None  # A rung, a label, or None for whatever comes.
    dials: Mapping[str, Any]
    needs: tuple[Need, ...] = ()
    score: Range | None = None
    clues: Range | None = None
    pattern: Pattern | None = None
    draft: Puzzle | None = None  # A layout with no clues, and perhaps with the answer to keep.
    repeat: int = 0  # How many equal orders stand before it in the batch.

    def __str__(self) -> str:
        requirements = {
            f"needing {listed(self.needs)}": self.needs,
            f"scoring {self.score}": self.score,
            f"with {self.clues} clues": self.clues,
            "on the pattern": self.pattern,
            "from the draft": self.draft,
        }
        grade = [f"of grade {self.grade}"] if self.grade else []
        said = [words for words, value in requirements.items() if value]
        return " ".join([self.genre, str(self.grid), *grade, *said])

    def to_record(self) -> dict[str, Any]:
        draft = self.draft and json.dumps(self.draft.to_record()).encode()
        requirements = {
            "needs": list(map(str, self.needs)),
            "score": self.score and list(self.score),
            "clues": self.clues and list(self.clues),
            "pattern": self.pattern and list(self.pattern.rows),
            "from": draft and sha256(draft).hexdigest()[:12],
            "repeat": self.repeat,
        }
        given = {name: value for name, value in requirements.items() if value}
        return {"size": list(self.size), "grade": self.grade, **self.dials, **given}

    @property
    def grid(self) -> Grid:
        return grid_of(*self.size)

    @property
    def sampler(self) -> Sampler:
        return sampler_of(find_genre(self.genre))

    @property
    def label(self) -> str | None:
        """The label that it asks for, if it asks by label."""
        return self.grade if self.grade in LABELS else None

    @property
    def symmetry(self) -> str:
        chosen = (self.dials[d.name] for d in self.sampler.dials if isinstance(d, Symmetry))
        return next(chosen, "none")

    @property
    def keeps_answer(self) -> bool:
        return self.draft is not None and self.draft.answer is not None

    @property
    def scale(self) -> float:
        """Its cells, as a share of those of the genre's default size."""
        return prod(self.size) / prod(self.sampler.size)

    def clue_range(self) -> Range | None:
        """How many clues a board must have, by `clues` or by a dial."""
        exactly = self.sampler.clues_kept(self.grid, self.dials)
        return self.clues if exactly is None else Range(exactly, exactly)

    def grades(self) -> Sequence[Rung]:
        """The grades that would do, cheapest first. Raises `Unmet` if there are none."""
        genre, offered = find_genre(self.genre), self.sampler.grades
        wanted = [rung for rung in offered if self.grade in (None, rung.name, rung.label)]
        if not wanted:
            raise _not_offered("that grade", offered)
        if self.needs:
            wanted = self._meeting_needs(genre, wanted)
        if self.score:
            return self._meeting_score(genre, wanted, self.score)
        if not (self.grade or self.needs or self.draft):
            ceiling = self.sampler.ceiling(self.grid)
            wanted = wanted[: wanted.index(ceiling) + 1] if ceiling else wanted
        if self.clues or self.pattern:
            return wanted
        # What the very first rung finishes is mostly given, so it comes only when asked for.
        return [rung for rung in wanted if rung is not genre.ladder[0]] or wanted

    def _meeting_needs(self, genre: Genre, grades: list[Rung]) -> list[Rung]:
        rank, rung_of = genre.rungs().index, rung_by_name(genre)
        hardest = max(self.needs, key=lambda need: rank(rung_of[need.name]))
        rung = rung_of[hardest.name]
        enough = [grade for grade in grades if rank(grade) >= rank(rung)]
        if self.grade and not enough:
            raise Unmet(f"{hardest.name} takes a grade of {rung.name} ({rung.label}) or above")
        if self.grade or self.score:
            return enough
        if rung not in grades and rank(rung) > rank(grades[0]):
            raise _not_offered(f"the grade {rung.name}", grades)
        return enough[:1]

    def _meeting_score(self, genre: Genre, grades: list[Rung], score: Range) -> list[Rung]:
        misses = {grade: score.miss(*scores_of(genre, grade)) for grade in grades}
        nearest = min(misses, key=misses.__getitem__)
        if misses[nearest]:
            scores = Range(*scores_of(genre, nearest))
            raise Unmet(f"no such board has that score: the nearest, {nearest.name}, has {scores}")
        # A range such as 10-20 ends on the very start of the next grade, which it does not mean.
        inside = [g for g in grades if not misses[g] and scores_of(genre, g)[0] < score.most]
        return inside or [nearest]

    def vet(self) -> None:
        """Raise `InputError` if the order makes no sense, or `Unmet` if it cannot be met."""
        sampler, cells = self.sampler, self.pattern.cells if self.pattern else []
        orbits = Symmetry.orbits(self.symmetry, self.grid)
        if self.pattern and any(0 < len({*cells} & {*orbit}) < len(orbit) for orbit in orbits):
            raise InputError(f"it does not have {self.symmetry} symmetry", field="pattern")
        sampler.vet(self.grid, self.dials)
        if self.draft and (wall := find_genre(self.genre).wall(self.draft)):
            raise Unmet(f"the draft's layout has no answer. {wall.text.rstrip('.')}")
        self.grades()
        for need in self.needs:
            if need.steps > (most := len(self.grid.cells)):
                raise Unmet(
                    f"{need} is too many steps: the limit is one for each cell, {most} here"
                )
        allowed = self.clue_range()
        if self.pattern:
            allowed = Range(len(cells), len(cells))
        if allowed and self.clues and self.clues.miss(*allowed):
            raise Unmet(f"the other settings call for {counted(int(allowed.least), 'clue')}")
        if allowed and allowed.most < sampler.fewest_clues:
            raise Unmet(
                f"no board with {counted(int(allowed.most), 'clue')} has one answer: "
                f"the nearest that can has {sampler.fewest_clues}"
            )


def sampler_of(genre: Genre) -> Sampler:
    if genre.sampler is None:
        raise InputError(f"{genre.name} has no generator")
    return genre.sampler


def _not_offered(what: str, offered: Sequence[Rung]) -> Unmet:
    names = ", ".join(rung.name for rung in offered)
    return Unmet(f"the generator does not offer {what}; it offers {names}")
