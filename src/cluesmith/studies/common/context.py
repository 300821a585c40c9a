"""Where a study runs: its seed, its boards, its workers and its progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, TypeAlias, TypeVar

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.rules.rungs import Rung
from cluesmith.grid import Grid
from cluesmith.studies.common.dials import grid_named
from cluesmith.workers import in_order

T = TypeVar("T")
R = TypeVar("R")

# Given a piece of work and its length, a context whose value is called with the number done.
Progress: TypeAlias = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


@contextmanager
def silently(what: str, total: int) -> Iterator[Callable[[int], None]]:
    yield lambda done: None


@dataclass(frozen=True)
class StudyContext:
    study: str
    samples: int
    seed: int
    puzzles: Sequence[Puzzle] = ()
    ladder: Sequence[Rung | str] | None = None
    jobs: int = 1
    cluster: str | None = None
    progress: Progress = silently
    settings: dict[str, Any] = field(default_factory=dict)  # Its dials; it may add to them.

    @property
    def grids(self) -> list[Grid]:
        """The grids of the setting `sizes`."""
        return [grid_named(size) for size in self.settings["sizes"]]

    def each(self, what: str, task: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The task's result for each item. Both must survive pickling."""
        done: list[R] = []
        check = Budget().check  # That of the study, which encloses this.
        with (
            self.progress(f"{self.study}: {what}", len(items)) as advance,
            closing(in_order(task, items, self.jobs, self.cluster, check)) as results,
        ):
            for result in results:
                check()
                done.append(result)
                advance(len(done))
        return done

    def sample(self, what: str, task: Callable[[Random], R]) -> list[R]:
        """The task's result for each sample. It is seeded by the seed, `what` and its number."""
        return self.each(what, partial(_seeded, task, self._key(what)), range(self.samples))

    def pick(self, what: str, boards: Sequence[T]) -> list[T]:
        """All the boards, or a random sample if there are more than the study asks for."""
        if not 0 < self.samples < len(boards):
            return list(boards)
        return self.random(what).sample(boards, self.samples)

    def random(self, what: str) -> Random:
        return Random(self._key(what))

    def _key(self, what: str) -> str:
        return f"{self.study}/{self.seed}/{what}"


def _seeded(task: Callable[[Random], R], key: str, number: int) -> R:
    # Seeding with text goes through SHA-512, so it is the same on every machine.
    return task(Random(f"{key}/{number}"))
