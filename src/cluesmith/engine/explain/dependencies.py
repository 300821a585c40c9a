"""Which steps of a solve rest on which."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from cluesmith.engine.board.puzzle import Marks
from cluesmith.engine.explain.steps import Named, Step


class Dependencies:
    """The steps so far, from a position with the candidates `start`."""

    def __init__(self, start: Marks, steps: Iterable[Step] = ()) -> None:
        self._start = start
        self.steps: list[Step] = []
        self._removed_by: dict[Named, int] = {}
        self._direct: list[set[int]] = []
        self.extend(steps)

    def extend(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._direct.append(self._needed_by(step))
            self._removed_by.update(dict.fromkeys(step.removed, len(self.steps)))
            self.steps.append(step)

    def _needed_by(self, step: Step) -> set[int]:
        # A place that is left with one value by a strike also needed the loss of its others.
        narrowed = (name for name, _ in step.placed if not step.outright)
        needs = (*step.needs, *((name, v) for name in narrowed for v in self._start[name]))
        return {self._removed_by[need] for need in needs if need in self._removed_by}

    def _closure(self, numbers: Iterable[int]) -> set[int]:
        found = set(numbers)
        waiting = list(found)
        while waiting:
            fresh = self._direct[waiting.pop()] - found
            found |= fresh
            waiting += fresh
        return found

    def lead_up(self, step: Step) -> list[Step]:
        """The steps that a next one rests on, but for those that are seen at a glance."""
        needed = (self.steps[at] for at in sorted(self._closure(self._needed_by(step))))
        return [each for each in needed if not each.trivial]

    def without_idle(self, is_kept: Callable[[Step], bool]) -> Sequence[Step]:
        """The steps, with each marked trivial that is not kept and that no kept step rests on."""
        used = self._closure(at for at, step in enumerate(self.steps) if is_kept(step))
        return [
            step if step.trivial or at in used else replace(step, trivial=True)
            for at, step in enumerate(self.steps)
        ]
