"""The start of a solve: what a search says of a puzzle, and what its marks have written."""

from collections.abc import Sequence

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.steps import Named, Scene, Step, named
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.errors import NotUnique
from cluesmith.grid import Place


class Solve:
    """A solve that is about to start. `status` is that of the board, whatever its marks say.

    A board with several answers is refused if it is assumed to have one, as some rungs do.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        ladder: Sequence[Rung] | None,
        budget: Budget,
        assume_unique: bool = False,
    ) -> None:
        self.puzzle = puzzle
        self.model = Model(puzzle, ladder)
        self.position = Position(self.model, budget, puzzle.marked(), explaining=True)
        self.of_board = search(Position(self.model, budget))
        self.from_marks = search(self.position) if puzzle.marks else self.of_board
        self.status = "unknown" if self.from_marks.status == "unknown" else self.of_board.status
        self.position.know(self.from_marks.fillings)
        assume_unique |= any(rung in self.model.genre.if_unique for rung in self.model.ladder)
        if assume_unique and self.status == "multiple":
            raise NotUnique("this board has more than one answer, so it cannot be assumed unique")

    def is_entry(self, placed: Named) -> bool:
        """Whether a player writes this value in this place to fill the board."""
        name, word = placed
        return self.puzzle.alphabet[word][0] in self.model.entries.get(self.place(name), ())

    def place(self, name: str) -> Place:
        return self.puzzle.grid.place(name)

    def last_entry(self) -> Place | None:
        """Where the player wrote last: the last entry in the marks, or else the last note."""
        marks = self.puzzle.marks
        entries = [
            n for n, words in marks.items() if len(words) == 1 and self.is_entry((n, words[0]))
        ]
        return next(map(self.place, reversed(entries or list(marks))), None)

    def written(self) -> set[Place]:
        """The places that are given, or where the marks have just one value."""
        marked = (place for place, values in self.puzzle.marked().items() if len(values) == 1)
        return {*self.puzzle.given(), *marked}

    def decided(self, left: Candidates) -> set[Place]:
        """The places whose one candidate is an entry."""
        entries = self.model.entries.items()
        return {p for p, values in entries if len(left[p]) == 1 and left[p][0] in values}

    def forced(self) -> list[Step]:
        """The entries that are decided before any step, such as that of a region of one cell.

        The ladder takes them as read, but a player has still to write them.
        """
        puzzle, left = self.puzzle, self.position.candidates
        blank = sorted(self.decided(left) - self.written())
        scene = Scene(
            puzzle, named(puzzle, left) if blank else {}, (), 0, unwritten=list(map(str, blank))
        )
        return [self._only_value(place, left[place][0], scene) for place in blank]

    def _only_value(self, place: Place, value: int, scene: Scene) -> Step:
        name, word = str(place), self.puzzle.name_of(value)
        held = self.puzzle.describe(place, value)
        return Step(
            rung=self.model.ladder[0].name,
            technique="Naked Single",
            text=f"{name} can only be {held}: nothing else is allowed there.",
            # As for any entry, this is the loss of the other values: here, the whole board's.
            removed=tuple((name, other) for other in self.puzzle.alphabet if other != word),
            placed=((name, word),),
            because=(),
            where=name,
            focus=(name,),
            needs=(),
            scene=scene,
        )
