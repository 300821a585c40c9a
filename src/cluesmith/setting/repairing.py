"""The least change to a draft's clues that makes it unique, and no harder than was asked."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted, listed, sentence
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.sampler import random_answer
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import backtrack, search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.provenance import clues_unmet, successor

# Where even all its clues leave an answer a rival, this many others are tried in its place.
ANSWERS_TRIED = 500
# The shortest of several repairs is given: as many as take about this many clues to try in all.
CLUES_TRIED = 1_000
CORRECTIONS_TRIED = 30


class Remedy(NamedTuple):
    """The repaired draft, if any will do; and what was changed, or why nothing was."""

    repaired: Puzzle | None
    text: str


class Repairer:
    """Repairs a draft, with these marks held as true, so that these rungs finish it."""

    def __init__(
        self, draft: Puzzle, rungs: Sequence[Rung], budget: Budget, marks: Candidates
    ) -> None:
        self.draft, self.rungs, self.budget, self.marks = draft, rungs, budget, marks
        self.random = Random(0)
        self.within = "" if SEARCH in rungs else f" and no harder than {rungs[-1].name}"

    def toward(self, answer: Answer) -> Remedy:
        """Single out this answer. Any clue that it does not meet is dropped or changed."""
        wrong = clues_unmet(self.draft, answer)
        if repaired := self._singling_out(self.draft.without(wrong), answer, first=wrong):
            return self._remedy(repaired)
        if self.within:
            return self._none_within("even with all the clues of its answer")
        why = "Even with all its clues the stored answer has a rival, so no clue can repair it."
        return Remedy(None, why)

    def toward_any(self, dropped: Sequence[str] = ()) -> Remedy:
        """Single out any answer of the draft without the `dropped` clues, by adding others."""
        rest = self.draft.without(dropped)
        answers, exhaustive = self._answers(rest)
        tried = 0
        for answer in answers:
            tried += 1
            if repaired := self._singling_out(rest, answer, first=dropped):
                return self._remedy(repaired)
            if rest.clues_for(answer).keys() <= rest.clues().keys():
                why = "It has every clue that it can, so no clue can repair this layout."
                return Remedy(None, why)
        if not exhaustive:
            return Remedy(None, f"No clues make it unique{self.within}, in {tried} answers tried.")
        if self.within:
            return self._none_within("whichever answer its clues lead to")
        why = "Each answer shares all its clues with another: no clue can repair this layout."
        return Remedy(None, why)

    def correcting(self, corrections: Sequence[Sequence[str]]) -> Remedy:
        """Drop one of these sets of clues. Without any one set, the draft has an answer.

        Dropping alone is best, then changing what was dropped, and last adding clues elsewhere.
        """
        corrections = corrections[:CORRECTIONS_TRIED]
        shorter = (self.draft.without(clues) for clues in corrections)
        mended = list(filter(self._comes_out, shorter))
        mended = mended or list(filter(self._comes_out, chain(*map(self._retyped, corrections))))
        if mended:
            likeliest = min(mended, key=self._strangeness) if len(mended) > 1 else mended[0]
            return self._remedy(likeliest.replace(answer=self._answer(likeliest), grade=None))
        remedies = [self.toward_any(clues) for clues in corrections[:3]]
        repairs = [(len(r.repaired.clues()), at) for at, r in enumerate(remedies) if r.repaired]
        if repairs:
            return remedies[min(repairs)[1]]
        return Remedy(
            None, f"Without {listed(corrections[0])} it has an answer. {remedies[0].text}"
        )

    def _retyped(self, names: Sequence[str]) -> Iterator[Puzzle]:
        """The draft with each other value of these clues that some answer has."""
        rest = self.draft.without(names)
        model = Model(rest)
        cells = [place for place in self.draft.given() if str(place) in names]
        if len(cells) == len(names) == 1:
            starts = [{cells[0]: (value,)} for value in model.unknowns[cells[0]]]
            found = [search(Position(model, self.budget, start), 1) for start in starts]
        else:
            position = Position(model, self.budget)
            found = [backtrack(position, ANSWERS_TRIED, 200, keep=ANSWERS_TRIED)]
        self.budget.check()
        seen: list[dict[str, Any]] = []
        for filling in chain.from_iterable(each.fillings for each in found):
            offered = rest.clues_for(rest.answer_from(model.by_place(filling)))
            values = {name: offered[name] for name in names if name in offered}
            if values not in seen:
                seen.append(values)
                yield rest.with_clues(rest.clues() | values)

    def _strangeness(self, board: Puzzle) -> tuple[bool, int, int]:
        """How unlike the board that a setter meant: not the stated grade, wasteful, or hard."""
        check = self._check(board)
        grade, spare = check.grade(), 0
        for clue in board.clues():
            check.switch([clue], on=False)
            spare += check.finishes([SEARCH])
            check.switch([clue], on=True)
        return grade.name != self.draft.grade, spare, genre_of(board).rungs().index(grade)

    def _answers(self, board: Puzzle) -> tuple[Iterable[Answer], bool]:
        """Answers of the board, and whether they are all that it has."""
        model = Model(board)
        position = Position(model, self.budget, self.marks)
        found = backtrack(position, ANSWERS_TRIED, 200, keep=ANSWERS_TRIED)
        if not found.gave_up and found.count < ANSWERS_TRIED:
            return map(model.answer, found.fillings), True
        known = map(model.answer, search(position).fillings)
        self.budget.check()
        tries = 0 if self.marks else ANSWERS_TRIED  # Random answers would not heed the marks.
        drawn = (random_answer(model, self.random, self.budget) for _ in range(tries))
        return chain(known, filter(None, drawn)), False

    def _singling_out(self, board: Puzzle, answer: Answer, first: Sequence[str]) -> Puzzle | None:
        """The board with few more of this answer's clues: none, or else those named `first`."""
        own, offered = board.clues(), board.clues_for(answer)
        full = board.with_clues(offered, answer=answer, grade=None)
        check = self._check(full)
        if not check.finishes(self.rungs):
            return None
        new = [name for name in offered if name not in own]
        restored = [name for name in first if name in offered]
        check.switch(new, on=False)
        # Most drafts are one clue short.
        for added in ([], *([name] for name in restored), restored, *([name] for name in new)):
            check.switch(added, on=True)
            if check.finishes(self.rungs):
                return full.without(set(new).difference(added))
            check.switch(added, on=False)
        check.switch(new, on=True)
        remover, best = ClueRemover(check, ([name] for name in new)), set[str]()
        for _ in range(max(1, min(10, CLUES_TRIED // len(new)))):
            remover.restore()
            remover.remove_spare(self.rungs, self.random)
            best = max(best, remover.gone(), key=len)
        return full.without(best)

    def _check(self, board: Puzzle) -> SolvabilityCheck:
        return SolvabilityCheck(Model(board), self.budget, self.marks)

    def _comes_out(self, board: Puzzle) -> bool:
        return self._check(board).finishes(self.rungs)

    def _answer(self, board: Puzzle) -> Answer:
        model = Model(board)
        found = search(Position(model, self.budget), 1)
        self.budget.check()
        return model.answer(found.fillings[0])

    def _none_within(self, however: str) -> Remedy:
        return Remedy(None, f"No repair is unique{self.within}, {however}.")

    def _remedy(self, repaired: Puzzle) -> Remedy:
        old, new = self.draft.clues(), repaired.clues()
        dropped = [name for name in old if name not in new]
        changed = [f"{n} from {old[n]} to {new[n]}" for n in old if new.get(n, old[n]) != old[n]]
        added = [
            value if isinstance(value, str) else f"{name} = {value}"
            for name, value in new.items()
            if name not in old
        ]
        changes = []
        if dropped:
            changes.append(f"dropping {listed(dropped)}")
        if changed:
            changes.append(f"changing {listed(changed)}")
        if added:
            changes.append(f"adding {counted(len(added), 'clue')}")
        which = f": {listed(added)}" if added else ""
        text = sentence(f"{listed(changes)} makes it unique{self.within}{which}.")
        return Remedy(successor(self.draft, repaired), text)
