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

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.phrases import counted
from cluesmith.errors import InputError, OutOfTime, Unmet, quoted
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
    attempts: int = 0  # Those that have been judged.
    last_success: int = 0
    inbox: deque[Outcome] = field(default_factory=deque)  # The next ones, in order.
    promising: int = 0  # Those in the inbox that have a board.
    rejected: Counter[str] = field(default_factory=Counter)
    failure: str | None = None

    @property
    def open(self) -> bool:
        return self.made < self.quota and self.failure is None

    @property
    def hungry(self) -> bool:
        return self.open and self.promising < min(AHEAD, self.quota - self.made)

    def receive(self, outcome: Outcome) -> None:
        if self.open:
            self.inbox.append(outcome)
            self.promising += outcome.puzzle is not None

    def judge(self, seen: set[str]) -> Puzzle | None:
        """The board of the next attempt, if it has one and that is new."""
        outcome = self.inbox.popleft()
        self.attempts += 1
        self.promising -= outcome.puzzle is not None
        if outcome.puzzle and outcome.puzzle.id not in seen:
            seen.add(str(outcome.puzzle.id))
            self.made, self.last_success = self.made + 1, self.attempts
            self.rejected.clear()
            return outcome.puzzle
        self.rejected.update(["already made"] if outcome.puzzle else outcome.rejected)
        self.failure = outcome.hopeless
        self._give_up_if_dry()
        return None

    def _give_up_if_dry(self) -> None:
        drought = self.attempts - self.last_success
        if drought >= max(DROUGHT, DROUGHT_IN_BOARDS * self.last_success / (self.made or 1)):
            self.failure = self.tried()

    def tried(self) -> str:
        """What has come of the attempts since the last board."""
        if self.attempts == self.last_success:
            return "not one attempt was finished"
        drought = counted(self.attempts - self.last_success, "attempt")
        reasons = ", ".join(f"{n} {why}" for why, n in self.rejected.most_common())
        return f"{drought} in a row gave nothing new ({reasons})"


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
        self.serving = 0  # The order whose turn it is.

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
        outcomes = in_order(task, tickets, jobs, cluster, lambda: self.budget.check())
        with closing(outcomes):
            for slot in range(self.count):
                turn, self.serving = divmod(slot, len(self.queues))
                if not any(queue.open for queue in self.queues):
                    break
                if turn >= self.queues[self.serving].recalled and (puzzle := self._next(outcomes)):
                    yield puzzle
                    self.budget = Budget(timeout)
        failed = [queue for queue in self.queues if queue.made < queue.quota]
        if failed:
            raise Unmet(
                "; ".join(f"{q.order}: made {q.made} of {q.quota}, as {q.failure}" for q in failed)
            )

    def _next(self, outcomes: Iterator[tuple[int, Outcome]]) -> Puzzle | None:
        """A board for the order whose turn it is.

        An outcome is judged only on its order's turn, so which of two orders gets a board that
        both can make does not depend on when it arrived.
        """
        queue = self.queues[self.serving]
        while queue.open:
            while not queue.inbox:
                try:
                    at, outcome = next(outcomes)
                    self.budget.check()
                except OutOfTime:
                    raise OutOfTime(f"time ran out on {queue.order}: {queue.tried()}") from None
                self.queues[at].receive(outcome)
            if puzzle := queue.judge(self.seen):
                settings = self.settings(queue.order, queue.attempts - 1)
                return puzzle.replace(extra={"settings": settings})
        return None

    def _tickets(self, here: bool) -> Iterator[tuple[int, int, float | None]]:
        """The attempts to make. Workers go ahead of the turn, and are stopped from here."""
        numbers = [counting(queue.attempts) for queue in self.queues]
        while True:
            hungry = [at for at, queue in enumerate(self.queues) if queue.hungry and not here]
            for at in hungry or [self.serving]:
                yield at, next(numbers[at]), self.budget.left if here else None


def _attempt(
    orders: Sequence[Order], seed: int, ticket: tuple[int, int, float | None]
) -> tuple[int, Outcome]:
    at, number, seconds = ticket
    return at, attempt(orders[at], seed, number, Budget(seconds))
