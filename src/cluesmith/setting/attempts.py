"""One attempt at a board. It depends on its order, its seed and its number, and on nothing else."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.phrases import counted
from cluesmith.engine.sampler import Attempt
from cluesmith.errors import Unmet
from cluesmith.setting.distance import ANSWERS_COUNTED, Distance, Gauge
from cluesmith.setting.orders import Order
from cluesmith.setting.repeats import answer_name
from cluesmith.setting.sifting import can_sift, sift
from cluesmith.setting.steering import Steering
from cluesmith.setting.trials import FullBoard, Trial

ANSWERS_TO_A_DRAFT = 4
# The effort that an attempt counts for if it finds no layout with an answer, and if it succeeds.
NOTHING_DRAWN, LEAST_FOR_A_BOARD = 20, 5
CLEAR_MISS = 5  # Its trials count so many times if it ends where little hope is left.
FULLY_EXPLAINED = 10  # And so many times if each must be explained down to its easy steps.


@dataclass(frozen=True)
class Outcome:
    rejected: Counter[str]
    effort: int = NOTHING_DRAWN  # In trials: boards drawn, and changes tried.
    puzzle: Puzzle | None = None
    answer: str | None = None  # The `answer_name` of the puzzle.
    lacks: int = 0  # How far the puzzle is from having three steps of its label.
    nearest: tuple[Distance, str] | None = None  # With no puzzle, the best that was reached.
    hopeless: str | None = None  # Why no attempt can succeed, if that has been proved.


def attempt(order: Order, seed: int, number: int, budget: Budget) -> Outcome:
    """What comes of this attempt, and whether any later one can do better."""
    outcome = _attempted(order, seed, number, budget)
    if outcome.hopeless or not (order.keeps_answer and order.pattern):
        return outcome
    why = "the draft's answer and the pattern leave just one board"
    if outcome.nearest:
        why += f", which has {outcome.nearest[1]}"
    return replace(outcome, lacks=0, hopeless=why)


def _attempted(order: Order, seed: int, number: int, budget: Budget) -> Outcome:
    """Draw a few boards, and steer the nearest of them if that is the quicker way."""
    gauge = Gauge(order, budget)
    # Seeding with text goes through SHA-512, so it is the same on every machine.
    random = Random(json.dumps([order.genre, order.to_record(), seed, number], sort_keys=True))
    this = Attempt(order.grid, order.dials, gauge.rungs, gauge.wanted[0], random, budget)
    steering = Steering(order, this, gauge)
    try:
        trial = _nearest_drawn(steering)
    except Unmet as proof:
        return Outcome(this.rejected, hopeless=str(proof))
    if trial is None:
        return Outcome(this.rejected)
    if _worth_steering(trial, steering):
        trial = steering.climb(trial)
    if not trial.distance.will_do:
        nearest = trial.distance, trial.measured.reached
        weight = CLEAR_MISS if _is_clear_miss(trial.distance, order) else 1
        if gauge.needs_easy:
            weight *= FULLY_EXPLAINED
        return Outcome(this.rejected, weight * steering.trials, nearest=nearest)
    puzzle = trial.puzzle()
    gauge.genre.verified(puzzle, puzzle.answer or ())
    named = puzzle.replace(id=puzzle.fingerprint())
    effort = max(steering.trials, LEAST_FOR_A_BOARD)
    return Outcome(this.rejected, effort, named, answer_name(puzzle), trial.distance.substance)


def _nearest_drawn(steering: Steering) -> Trial | None:
    """The first board drawn that has the grade, or else the nearest to it.

    Where one that is too easy can be sifted, that takes the place of drawing more.
    """
    order, this = steering.order, steering.this
    trials = []
    for board in _drawn(steering):
        full = FullBoard(board, this, steering.gauge)
        if order.clues and order.clues.least > full.clues:
            most = len(steering.clued(board, board.answer or ()).clues())
            if order.clues.least > most:
                raise Unmet(f"such a board has at most {counted(most, 'clue')}")
        for _ in range(order.sampler.carvings):
            trials.append(trial := steering.first(full))
            if not trial.distance.will_do:
                this.reject(trial.measured.fault)
            if trial.distance.has_grade and not trial.distance.clues:
                return trial
            if not _worth_steering(trial, steering) and can_sift(trial, steering):
                return sift(trial, steering)
            if not trial.hidden:
                break
    return min(trials, key=lambda trial: trial.distance, default=None)


def _drawn(steering: Steering) -> Iterable[Puzzle]:
    draft, this = steering.order.draft, steering.this
    if draft is None:
        return steering.sampler.draw(this)
    boards = [draft]
    if draft.answer is None:
        boards = list(this.answered(draft, ANSWERS_TO_A_DRAFT, only_layout=True))
    return (steering.clued(draft, board.answer or ()) for board in boards)


def _worth_steering(trial: Trial, steering: Steering) -> bool:
    """For a grade that merely comes seldom, drawing again is quicker than steering toward it."""
    order = steering.order
    if not trial.distance.too_easy or order.pattern or order.clues:
        return True
    return all(grade in order.sampler.rare for grade in steering.gauge.wanted)


def _is_clear_miss(distance: Distance, order: Order) -> bool:
    """Steering seldom stops short of a score that can be had, or far from filling a pattern."""
    is_wide_open = order.pattern is not None and distance.rivals + 1 >= ANSWERS_COUNTED
    return is_wide_open or distance.score > 0
