"""One attempt at a board. It depends on its order, its seed and its number, and on nothing else."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from cluesmith.budget import Budget
from cluesmith.engine.attempt import Attempt
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.phrases import counted
from cluesmith.errors import Unmet
from cluesmith.setting.generate.local_search import LocalSearch
from cluesmith.setting.generate.objective import ANSWERS_COUNTED, Distance, Objective
from cluesmith.setting.generate.order import Order
from cluesmith.setting.generate.repeats import answer_name
from cluesmith.setting.generate.resampling import can_resample, resample
from cluesmith.setting.generate.trial import FullBoard, Trial

ANSWERS_TO_A_DRAFT = 4
# The effort that an attempt counts for if it finds no layout with an answer, and if it succeeds.
NOTHING_DRAWN, LEAST_FOR_A_BOARD = 20, 5
CLEAR_MISS = 5  # Its trials count so many times if its result suggests an impossible order.
FULLY_EXPLAINED = 10  # And so many times if each must be explained down to its easy steps.


@dataclass(frozen=True)
class Outcome:
    rejected: Counter[str]
    effort: int = NOTHING_DRAWN  # In trials: boards drawn, and changes tried.
    puzzle: Puzzle | None = None
    answer: str | None = None  # The `answer_name` of the puzzle.
    missing_steps: int = 0  # Of the three that its label asks for.
    nearest: tuple[Distance, str] | None = None  # The best reached, if it falls short.
    impossible: str | None = None  # Why no attempt can succeed, if that has been proved.
    score: float = 0  # That of the puzzle, if it was asked for.


def attempt(order: Order, seed: int, number: int, budget: Budget) -> Outcome:
    """What comes of this attempt, and whether any later one can do better."""
    outcome = _attempted(order, seed, number, budget)
    if outcome.impossible or not (order.keeps_answer and order.pattern):
        return outcome
    why = "the draft's answer and the pattern leave just one board"
    if outcome.nearest:
        why += f", which has {outcome.nearest[1]}"
        outcome = replace(outcome, puzzle=None)
    return replace(outcome, missing_steps=0, impossible=why)


def _attempted(order: Order, seed: int, number: int, budget: Budget) -> Outcome:
    """Draw a few boards, and improve the best by local search if that is quicker than drawing."""
    objective = Objective(order, budget)
    # Seeding with text goes through SHA-512, so it is the same on every machine.
    random = Random(json.dumps([order.genre, order.to_record(), seed, number], sort_keys=True))
    attempt = Attempt(order.grid, order.dials, order.rungs(), objective.wanted[0], random, budget)
    search = LocalSearch(order, attempt, objective)
    try:
        trial = _nearest_drawn(search)
    except Unmet as proof:
        return Outcome(attempt.rejected, impossible=str(proof))
    if trial is None:
        return Outcome(attempt.rejected)
    if _worth_searching(trial, search):
        trial = search.climb(trial)
    # Some techniques hardly ever come without harder ones, so such a board is kept in reserve.
    if not (trial.distance.has_needs if order.needs else trial.distance.is_acceptable):
        nearest = trial.distance, trial.evaluation.reached
        weight = CLEAR_MISS if _is_clear_miss(trial.distance, order) else 1
        if objective.needs_easy:
            weight *= FULLY_EXPLAINED
        return Outcome(attempt.rejected, weight * search.trials, nearest=nearest)
    puzzle = trial.puzzle()
    objective.genre.verified(puzzle, puzzle.answer or ())
    named = puzzle.replace(id=puzzle.fingerprint())
    effort = max(search.trials, LEAST_FOR_A_BOARD)
    distance = trial.distance
    flawed = (distance, trial.evaluation.reached) if distance.too_hard else None
    answer = answer_name(trial.full.board)
    return Outcome(attempt.rejected, effort, named, answer, distance.labelled_steps, flawed)


def _nearest_drawn(search: LocalSearch) -> Trial | None:
    """The first board drawn that has the grade, or else the nearest to it.

    If one is too easy and its layout can be resampled, that is done instead of drawing more.
    """
    order, attempt = search.order, search.attempt
    trials = []
    for board in _drawn(search):
        full = FullBoard(board, attempt, search.objective)
        if order.clues and order.clues.least > full.clues:
            most = len(search.clued(board, board.answer or ()).clues())
            if order.clues.least > most:
                raise Unmet(f"such a board has at most {counted(most, 'clue')}")
        for _ in range(order.sampler.carvings):
            trials.append(trial := search.first(full))
            if not trial.distance.is_acceptable:
                attempt.reject(trial.evaluation.fault)
            if trial.distance.has_grade and not trial.distance.clues:
                return trial
            if not _worth_searching(trial, search) and can_resample(trial, search):
                return resample(trial, search)
            if not trial.hidden:
                break
    return min(trials, key=lambda trial: trial.distance, default=None)


def _drawn(search: LocalSearch) -> Iterable[Puzzle]:
    draft, attempt = search.order.draft, search.attempt
    if draft is None:
        return search.sampler.draw(attempt)
    boards = [draft]
    if draft.answer is None:
        boards = list(attempt.answered(draft, ANSWERS_TO_A_DRAFT, only_layout=True))
    return (search.clued(draft, board.answer or ()) for board in boards)


def _worth_searching(trial: Trial, search: LocalSearch) -> bool:
    """Unless the sampler calls the grade rare, drawing again finds it sooner than local search."""
    order = search.order
    if not trial.distance.too_easy or order.pattern or order.clues:
        return True
    if search.objective.assumes_unique:  # Few boards turn on such a rung by chance.
        return True
    return all(grade in order.sampler.rare_at(order.grid) for grade in search.objective.wanted)


def _is_clear_miss(distance: Distance, order: Order) -> bool:
    """Local search seldom stops short of a score that can be had, or far from filling a pattern."""
    is_wide_open = order.pattern is not None and distance.rivals + 1 >= ANSWERS_COUNTED
    return is_wide_open or distance.score > 0
