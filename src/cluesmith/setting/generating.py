"""New boards, each unique and of exactly the grade that was asked for."""

import json
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from itertools import count as counting
from random import SystemRandom
from typing import Any

from cluesmith.engine.budget import Budget
from cluesmith.engine.puzzle import Puzzle
from cluesmith.errors import InputError, Unmet, quoted
from cluesmith.grid import grid_of
from cluesmith.setting.attempts import Outcome, attempt
from cluesmith.setting.orders import Order, Size, orders_for
from cluesmith.workers import in_order

# An order is given up after so many attempts in a row with nothing new: the first number, or the
# second times what a board has cost so far, whichever is more.
DROUGHT, DROUGHT_IN_BOARDS = 500, 30
# In a mixed batch, the boards of a quick order that may wait for those of a slow one.
AHEAD = 20


def generate(
    genre: str | Iterable[str],
    *,
    size: Size | Iterable[Size] | None = None,
    grade: str | Iterable[str] | None = None,
    count: int = 1,
    seed: int | None = None,
    exclude: Iterable[Puzzle] = (),
    resume: Iterable[Puzzle] = (),
    jobs: int = 1,
    cluster: str | None = None,
    timeout: float | None = None,
    **dials: object,
) -> Generator[Puzzle, None, None]:
    """Yield `count` new puzzles, no two alike even in a mirror, and none like one in `exclude`.

    Lists of genres, sizes and grades (rungs or labels) take turns. The same seed gives the same
    boards, whatever `jobs` and `cluster` are. `resume` is the start of this same batch, which is
    then finished. `timeout` is for each board. If the request cannot be met, all that can be made
    is yielded, and then `Unmet` says why.
    """
    if type(count) is not int or count < 0:
        raise InputError(f"the number of boards is a whole number from 0, not {quoted(count)}")
    if seed is not None and type(seed) is not int:
        raise InputError(f"a seed is a whole number, not {quoted(seed)}")
    batch = _Batch(orders_for(genre, size, grade, dials), count, seed, exclude)
    for puzzle in resume:
        batch.recall(puzzle)
    return batch.run(jobs, cluster, timeout)


@dataclass
class _Queue:
    """How one order stands."""

    order: Order
    quota: int
    made: int = 0
    recalled: int = 0  # Of those made, the ones that came from an earlier run.
    attempts: int = 0  # Those whose outcome is in.
    last_success: int = 0
    ready: deque[Puzzle] = field(default_factory=deque)
    rejected: Counter[str] = field(default_factory=Counter)
    failure: str | None = None

    @property
    def open(self) -> bool:
        return self.made < self.quota and self.failure is None

    def give_up_if_dry(self) -> None:
        drought = self.attempts - self.last_success
        if drought >= max(DROUGHT, DROUGHT_IN_BOARDS * self.last_success / (self.made or 1)):
            tried = ", ".join(f"{n} {why}" for why, n in self.rejected.most_common())
            self.failure = f"{drought} attempts in a row gave nothing new ({tried})"


class _Batch:
    def __init__(
        self, orders: Sequence[Order], count: int, seed: int | None, exclude: Iterable[Puzzle]
    ) -> None:
        self.count, self.seed = count, seed
        turns = len(orders)
        self.queues = [_Queue(o, (count - at - 1) // turns + 1) for at, o in enumerate(orders)]
        for queue in self.queues:
            try:
                queue.order.sampler.vet(grid_of(*queue.order.size), queue.order.dials)
                queue.order.grades()
            except Unmet as error:
                queue.failure = str(error)
        self.seen = {puzzle.fingerprint() for puzzle in exclude}
        # Everything but the count, which only says where the batch stops.
        request = [[[order.genre, order.to_record()] for order in orders], sorted(self.seen)]
        self.name = sha256(json.dumps(request).encode()).hexdigest()[:8]
        self.budget = Budget()

    def settings(self, order: Order, number: int) -> dict[str, Any]:
        return {**order.to_record(), "seed": self.seed, "attempt": number, "batch": self.name}

    def recall(self, puzzle: Puzzle) -> None:
        """Take in a board that an earlier run of this batch made."""
        settings = puzzle.extra.get("settings")
        if not isinstance(settings, dict) or {
            type(settings.get(k)) for k in ("seed", "attempt")
        } != {int}:
            raise InputError(f"cannot resume: {puzzle.id or 'a puzzle there'} was not generated")
        self.seed = settings["seed"] if self.seed is None else self.seed
        for queue in self.queues:
            mine = self.settings(queue.order, settings["attempt"])
            if queue.order.genre == puzzle.genre and mine == settings:
                break
        else:
            before = f"{puzzle.genre} {json.dumps(settings)}"
            raise InputError(f"cannot resume: the settings have changed from {before}")
        queue.made = queue.recalled = queue.made + 1
        queue.attempts = queue.last_success = settings["attempt"] + 1
        if queue.made > queue.quota:
            raise InputError(
                f"cannot resume: there are more boards already than the {self.count} asked for"
            )
        self.seen.add(str(puzzle.id))

    def run(
        self, jobs: int, cluster: str | None, timeout: float | None
    ) -> Generator[Puzzle, None, None]:
        self.seed = SystemRandom().randrange(2**31) if self.seed is None else self.seed
        self.budget = Budget(timeout)
        task = partial(_attempt, [queue.order for queue in self.queues], self.seed)
        tickets = self._tickets(here=jobs == 1 and not cluster)
        with closing(
            in_order(task, tickets, jobs, cluster, lambda: self.budget.check())
        ) as outcomes:
            for slot in range(self.count):
                turn, at = divmod(slot, len(self.queues))
                queue = self.queues[at]
                while turn >= queue.made and queue.open:
                    self._take(*next(outcomes))
                if queue.recalled <= turn < queue.made:
                    yield queue.ready.popleft()
                    self.budget = Budget(timeout)
                elif not any(each.open or each.ready for each in self.queues):
                    break
        failed = [queue for queue in self.queues if queue.made < queue.quota]
        if failed:
            raise Unmet(
                "; ".join(f"{q.order}: made {q.made} of {q.quota}, as {q.failure}" for q in failed)
            )

    def _tickets(self, here: bool) -> Iterator[tuple[int, int, float | None]]:
        """The attempts to make. Which order gets one may vary between runs; its outcome cannot."""
        numbers = [counting(queue.attempts) for queue in self.queues]
        while waiting := [at for at, queue in enumerate(self.queues) if queue.open]:
            for at in [at for at in waiting if len(self.queues[at].ready) < AHEAD] or waiting:
                # Workers need no deadline: they are stopped from here.
                yield at, next(numbers[at]), self.budget.left if here else None

    def _take(self, at: int, outcome: Outcome) -> None:
        self.budget.check()
        queue, puzzle = self.queues[at], outcome.puzzle
        if not queue.open:
            return
        number, queue.attempts = queue.attempts, queue.attempts + 1
        queue.rejected += outcome.rejected
        queue.failure = outcome.hopeless
        if puzzle and puzzle.id not in self.seen:
            self.seen.add(str(puzzle.id))
            queue.ready.append(
                puzzle.replace(extra={"settings": self.settings(queue.order, number)})
            )
            queue.made, queue.last_success = queue.made + 1, queue.attempts
            queue.rejected.clear()
        elif not queue.failure:
            queue.rejected += Counter({"already made": int(puzzle is not None)})
            queue.give_up_if_dry()


def _attempt(
    orders: Sequence[Order], seed: int, ticket: tuple[int, int, float | None]
) -> tuple[int, Outcome]:
    at, number, seconds = ticket
    return at, attempt(orders[at], seed, number, Budget(seconds))
