"""An order: what one kind of board in a batch must be like."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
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
from cluesmith.setting.generate.requirements import Need, Pattern, Range
from cluesmith.setting.grades import scores_of

# Where a sampler has slow rungs, a trial costs about this power of the board's cells.
COST_GROWTH_IF_SLOW = 2.5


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
    rung: str | None = None  # Of the grades that would do, the one to aim for.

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
            "rung": self.rung,
        }
        given = {name: value for name, value in requirements.items() if value}
        unsaid = {d.name for d in self.sampler.dials if not d.is_recorded(self.dials[d.name])}
        dials = {name: value for name, value in self.dials.items() if name not in unsaid}
        return {"size": list(self.size), "grade": self.grade, **dials, **given}

    @property
    def grid(self) -> Grid:
        return grid_of(*self.size)

    def __getstate__(self) -> dict[str, Any]:
        """What is derived from the fields is left out, since a rung does not pickle."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def sampler(self) -> Sampler:
        return sampler_of(find_genre(self.genre))

    @property
    def label(self) -> str | None:
        """The label that it asks for, if it asks by label."""
        return self.grade if self.grade in LABELS else None

    @cached_property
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

    @property
    def polish(self) -> float:
        """The share of the usual trials that go to improving a board that would already do.

        A small board has few changes to try. On a large one each is expensive.
        """
        growth = COST_GROWTH_IF_SLOW if self.sampler.slow(self.grid, self.label) else 1
        return min(self.scale, 1 / self.scale**growth)

    def clue_range(self) -> Range | None:
        """How many clues a board must have, by `clues` or by a dial."""
        exactly = self.sampler.clues_kept(self.grid, self.dials)
        return self.clues if exactly is None else Range(exactly, exactly)

    def grades(self) -> Sequence[Rung]:
        """The grades that would do, cheapest first. Raises `Unmet` if there are none."""
        return self._grades

    @cached_property
    def _grades(self) -> Sequence[Rung]:
        genre, offered = find_genre(self.genre), self.sampler.grades
        if self.rung:
            return [genre.rung(self.rung)]
        wanted = [rung for rung in offered if self.grade in (None, rung.name, rung.label)]
        if not wanted:
            raise _not_offered("that grade", offered)
        if self.needs:
            wanted = self._meeting_needs(genre, wanted)
        if self.score:
            wanted = self._meeting_score(genre, wanted, self.score)
        wanted = self._at_this_size(genre, wanted)
        if self.score:
            return wanted
        if not (self.grade or self.needs or self.draft):
            ceiling = self.sampler.ceiling(self.grid)
            wanted = wanted[: wanted.index(ceiling) + 1] if ceiling else wanted
        if self.clues or self.pattern:
            return wanted
        # What the very first rung finishes is mostly given, so it comes only when asked for.
        return [rung for rung in wanted if rung is not genre.ladder[0]] or wanted

    def rungs(self) -> Sequence[Rung]:
        """The rungs that must still finish the board as its clues are taken off."""
        genre, wanted, limit = find_genre(self.genre), self.grades(), self.hardest_rung()
        if limit and limit in genre.if_unique:
            rungs = genre.rungs(up_to=limit.name, assume_unique=True)
        else:
            rungs = genre.rungs(up_to=wanted[-1].name)
        skipped = {*self._slow()} - {*wanted}
        return [rung for rung in rungs if rung not in skipped]

    def needed_rungs(self) -> list[Rung]:
        """The rung of each need, the easiest first."""
        genre = find_genre(self.genre)
        rungs = (genre.rung_of(genre.named(need.name)) for need in self.needs)
        return sorted(rungs, key=genre.rungs(assume_unique=True).index)

    def hardest_rung(self) -> Rung | None:
        """That of the hardest need, unless there is none or the order calls for a harder board."""
        if not self.needs:
            return None
        genre, rung = find_genre(self.genre), self.needed_rungs()[-1]
        rank = genre.rungs(assume_unique=True).index
        if self.score or (self.grade and not self.label):
            is_higher = rank(self.grades()[-1]) > rank(rung)
        else:
            is_higher = self.label not in (None, rung.label)
        return None if is_higher or rank(rung) < rank(self.sampler.grades[0]) else rung

    def _slow(self) -> Collection[Rung]:
        """The rungs to do without if possible. A pattern may not come out without them."""
        slow = () if self.pattern else self.sampler.slow(self.grid, self.label)
        return {*slow} - {*self.needed_rungs()}

    def _at_this_size(self, genre: Genre, grades: list[Rung]) -> list[Rung]:
        if hardest := self.sampler.hardest(self.grid):
            possible = genre.rungs(up_to=hardest.name)
            grades = [grade for grade in grades if grade in possible]
            if not grades:
                raise Unmet(
                    f"no board of this size is harder than {hardest.name} ({hardest.label})"
                )
        return [grade for grade in grades if grade not in self._slow()] or grades

    def _meeting_needs(self, genre: Genre, grades: list[Rung]) -> list[Rung]:
        rank, rung = genre.rungs(assume_unique=True).index, self.needed_rungs()[-1]
        enough = [grade for grade in grades if rank(grade) >= rank(rung)]
        if self.grade and not enough:
            name = next(n.name for n in self.needs if genre.rung_of(genre.named(n.name)) is rung)
            least = next(each for each in genre.rungs() if rank(each) >= rank(rung))
            raise Unmet(f"{name} takes a grade of {least.name} ({least.label}) or above")
        # A rung that assumes uniqueness is no grade. It is used where those below it stall.
        if enough and (self.score or rung in genre.if_unique):
            return enough
        if self.grade:
            return [rung] if self.label == rung.label and rung in enough else enough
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
        fewest = sampler.fewest_at(self.grid)
        if allowed and allowed.most < fewest:
            raise Unmet(
                f"no board with {counted(int(allowed.most), 'clue')} has one answer: "
                f"the nearest that can has {fewest} or more"
            )


def sampler_of(genre: Genre) -> Sampler:
    if (sampler := genre.sampler) is None:
        raise InputError(f"{genre.name} has no generator")
    return sampler


def _not_offered(what: str, offered: Sequence[Rung]) -> Unmet:
    names = ", ".join(rung.name for rung in offered)
    return Unmet(f"the generator does not offer {what}; it offers {names}")
