"""New boards, each unique and of exactly the grade that was asked for."""

import json
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import count as counting
from random import SystemRandom
from typing import Any

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.errors import InputError, OutOfTime, Unmet, quoted
from cluesmith.setting.attempts import Outcome, attempt
from cluesmith.setting.backlog import Backlog
from cluesmith.setting.orders import Order
from cluesmith.setting.repeats import Repeats, answer_name
from cluesmith.setting.request import Size, orders_for
from cluesmith.setting.wishes import RangeLike
from cluesmith.workers import in_order

GENERATOR = 2  # Its version, in a board's settings. The first wrote none.
_FIRST_DEFAULTS = {"margins": "minimal", "vbias": 0.5}  # Those of its dials that now have none.


def generate(
    genre: str | Iterable[str] | None = None,
    *,
    size: Size | Iterable[Size] | None = None,
    grade: str | Iterable[str] | None = None,
    needs: str | Iterable[str] | None = None,
    score: RangeLike | Iterable[RangeLike] | None = None,
    clues: RangeLike | Iterable[RangeLike] | None = None,
    pattern: str | Iterable[str] | None = None,
    from_: Puzzle | None = None,
    count: int = 1,
    seed: int | None = None,
    exclude: Iterable[Puzzle] = (),
    resume: Iterable[Puzzle] = (),
    jobs: int = 1,
    cluster: str | None = None,
    timeout: float | None = None,
    **dials: object,
) -> Generator[Puzzle, None, None]:
    """Yield new puzzles, each with one answer, and no two alike even in a mirror.

    Lists of genres, sizes, grades, scores and clues take turns. If the request cannot be met, all
    that can be made is yielded, and then `Unmet` says why.

    Args:
        genre: A genre's name, or a list of them. It follows from `from_`.
        size: 8, "8x10" or (8, 10), or a list. It follows from `from_` or `pattern`.
        grade: A rung or a label, or a list. A label aims for three steps of that label.
        needs: A rung or technique that the explanation must use, as "Swordfish", or "touch:3" for
            three steps of it; or a list, all of which must hold. It stands for a missing `grade`.
        score: A range of the score that `grade` gives, as "12-14.5" or (12, 14.5), or a list.
        clues: A range of the number of clues, as "24-28" or (24, 28), or a list.
        pattern: A grid of # and dots, as text or as rows. Clues stand on the # and nowhere else.
        from_: A draft, whose layout is kept, and its `answer` if it has one.
        count: How many puzzles in all.
        seed: The same seed gives the same boards, whatever `jobs` and `cluster` are.
        exclude: Puzzles that count as made already.
        resume: The start of this same batch, which is then finished.
        jobs: The number of processes.
        cluster: The address of a Dask scheduler to run on.
        timeout: The seconds to wait for each board, before `OutOfTime` is raised.
        **dials: The genre's own settings, such as `symmetry` or `stitches`.
    """
    if type(count) is not int or count < 0:
        raise InputError(f"the number of boards is a whole number from 0, not {quoted(count)}")
    if seed is not None and type(seed) is not int:
        raise InputError(f"a seed is a whole number, not {quoted(seed)}")
    wishes = {"needs": needs, "score": score, "clues": clues, "pattern": pattern}
    batch = _Batch(orders_for(genre, size, grade, from_, wishes, dials), count, seed, exclude)
    for puzzle in resume:
        batch.recall(puzzle)
    return batch.run(jobs, cluster, timeout)


class _Batch:
    def __init__(
        self, orders: Sequence[Order], count: int, seed: int | None, exclude: Iterable[Puzzle]
    ) -> None:
        self.count, self.seed = count, seed
        repeats = Repeats()
        self.backlogs = [
            Backlog(order, (count - at - 1) // len(orders) + 1, repeats)
            for at, order in enumerate(orders)
        ]
        for backlog in self.backlogs:
            try:
                backlog.order.vet()
            except Unmet as error:
                backlog.failure = str(error)
        for puzzle in exclude:
            if (fingerprint := puzzle.fingerprint()) not in repeats.fingerprints:
                repeats.add(puzzle, fingerprint, answer_name(puzzle))
        # Everything but the count, which only says where the batch stops.
        request = [[[o.genre, o.to_record()] for o in orders], sorted(repeats.fingerprints)]
        self.name = sha256(json.dumps(request).encode()).hexdigest()[:8]
        self.budget = Budget()
        self.serving = 0  # The order whose turn it is.

    def settings(self, order: Order, number: int) -> dict[str, Any]:
        made_by = {"seed": self.seed, "attempt": number, "batch": self.name, "generator": GENERATOR}
        return order.to_record() | made_by

    def recall(self, puzzle: Puzzle) -> None:
        """Take in a board that an earlier run of this batch made."""
        settings = puzzle.extra.get("settings")
        if not isinstance(settings, dict) or {
            type(settings.get(k)) for k in ("seed", "attempt")
        } != {int}:
            raise InputError(f"cannot resume: {puzzle.id or 'a puzzle there'} was not generated")
        self.seed = settings["seed"] if self.seed is None else self.seed
        for backlog in self.backlogs:
            if backlog.order.genre == puzzle.genre and self._made_for(backlog.order, settings):
                break
        else:
            before = f"{puzzle.genre} {json.dumps(settings)}"
            raise InputError(f"cannot resume: the settings have changed from {before}")
        backlog.recall(puzzle, answer_name(puzzle), settings["attempt"])
        if "generator" not in settings:
            backlog.uses_allowed = 1  # That generator repeated answers without need.
        if backlog.made > backlog.quota:
            raise InputError(
                f"cannot resume: there are more boards already than the {self.count} asked for"
            )

    def _made_for(self, order: Order, settings: Mapping[str, Any]) -> bool:
        mine = self.settings(order, settings["attempt"])
        if "generator" in settings:
            return mine == settings
        # The first generator had fewer dials, and so another name for the batch.
        defaults = {dial.name: dial.default for dial in order.sampler.dials}
        theirs = {**defaults, **settings, "batch": self.name, "generator": GENERATOR}
        for name, value in _FIRST_DEFAULTS.items():
            if theirs.get(name) == value and mine.get(name, value) is None:
                mine[name] = value
        return mine == theirs

    def run(
        self, jobs: int, cluster: str | None, timeout: float | None
    ) -> Generator[Puzzle, None, None]:
        self.seed = SystemRandom().randrange(2**31) if self.seed is None else self.seed
        self.budget = Budget(timeout)
        task = partial(_attempt, [backlog.order for backlog in self.backlogs], self.seed)
        tickets = self._tickets(here=jobs == 1 and not cluster)
        outcomes = in_order(task, tickets, jobs, cluster, lambda: self.budget.check())
        with closing(outcomes):
            for slot in range(self.count):
                turn, self.serving = divmod(slot, len(self.backlogs))
                if not any(backlog.open for backlog in self.backlogs):
                    break
                if turn >= self.backlogs[self.serving].recalled and (
                    puzzle := self._next(outcomes)
                ):
                    yield puzzle
                    self.budget = Budget(timeout)
        failed = [backlog for backlog in self.backlogs if backlog.made < backlog.quota]
        if failed:
            raise Unmet(
                "; ".join(f"{b.order}: made {b.made} of {b.quota}, as {b.failure}" for b in failed)
            )

    def _next(self, outcomes: Iterator[tuple[int, Outcome]]) -> Puzzle | None:
        """A board for the order whose turn it is.

        An outcome is judged only on its order's turn, so which of two orders gets a board that
        both can make does not depend on when it arrived.
        """
        backlog = self.backlogs[self.serving]
        while backlog.open:
            while not backlog.inbox:
                try:
                    at, outcome = next(outcomes)
                    self.budget.check()
                except OutOfTime:
                    raise OutOfTime(f"time ran out on {backlog.order}: {backlog.drought}") from None
                self.backlogs[at].receive(outcome)
            if puzzle := backlog.judge():
                settings = self.settings(backlog.order, backlog.attempts - 1)
                return puzzle.replace(extra={"settings": settings})
        return None

    def _tickets(self, here: bool) -> Iterator[tuple[int, int, float | None]]:
        """The attempts to make. Workers go ahead of the turn, and are stopped from here."""
        numbers = [counting(backlog.attempts) for backlog in self.backlogs]
        while True:
            ahead = [at for at, b in enumerate(self.backlogs) if b.wants_attempts and not here]
            for at in ahead or [self.serving]:
                yield at, next(numbers[at]), self.budget.left if here else None


def _attempt(
    orders: Sequence[Order], seed: int, ticket: tuple[int, int, float | None]
) -> tuple[int, Outcome]:
    at, number, seconds = ticket
    return at, attempt(orders[at], seed, number, Budget(seconds))
