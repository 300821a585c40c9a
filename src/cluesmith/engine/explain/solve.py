"""A solve from a puzzle's marks: what a search says of it, and its steps."""

from collections.abc import Collection, Iterator, Sequence

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.log import Log
from cluesmith.engine.explain.planner import Option, Planner
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.steps import Named, Scene, Step, named
from cluesmith.engine.explain.telling import Told
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.rules.wording import Finding
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.errors import NotUnique, OutOfTime
from cluesmith.grid import Place


class Solve:
    """A solve that is about to start. `status` is that of the board, whatever its marks say."""

    def __init__(self, puzzle: Puzzle, ladder: Sequence[Rung] | None, budget: Budget) -> None:
        self.puzzle = puzzle
        self.model = Model(puzzle, ladder)
        self.position = Position(self.model, budget, puzzle.marked(), explaining=True)
        self.of_board = search(Position(self.model, budget))
        self.from_marks = search(self.position) if puzzle.marks else self.of_board
        self.status = "unknown" if self.from_marks.status == "unknown" else self.of_board.status
        self.position.know(self.from_marks.fillings)

    def require_unique(self) -> None:
        """Refuse to assume one answer of a board that has several."""
        if self.status == "multiple":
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

    def plan(self) -> tuple[Sequence[Rung], list[Option]]:
        """The easy rungs that the solve uses, and its steps of the rungs above them."""
        ladder = [rung for rung in self.model.ladder if rung is not SEARCH]
        needed = rungs_needed(self.position.copy(), ladder)
        free = needed[: len(self.model.easy)]
        return free, Planner(self.position.copy(explaining=True), free).to_the_end(needed)

    def told(self) -> tuple[list[Told], set[int], bool]:
        """Every move; the numbers of those that are idle; and whether time ran out first.

        If there is no answer from here, the last move is the contradiction.
        """
        if self.position.broken:
            return [Told(self.model.genre.ladder[0], self._overmarked())], set(), False
        player = Player(self.position, self.last_entry())
        told: list[Told] = []
        try:
            for _ in self._play(player):
                for at in range(len(told), len(player.log)):
                    self.position.budget.check()
                    told.append(player.log.told(at))
        except OutOfTime:
            return told, set(), True
        if not self.from_marks.count and not self.position.broken and SEARCH in self.model.ladder:
            text = "No rule finds the fault, but trying every possibility shows that none works."
            told.append(Told(SEARCH, Finding((), text)))
        return told, self._idle(player.log, player.written), False

    def _play(self, player: Player) -> Iterator[None]:
        """Yields after each stretch of moves."""
        easy = rungs_needed(self.position.copy(), self.model.easy)
        player.use(easy)
        player.fill()
        yield
        if not self.position.broken and not self.position.solved:
            for planned in self.plan()[1]:
                if not self.position.broken:
                    player.follow(planned)
                    player.fill()
                    yield

    def _idle(self, log: Log, entries: Collection[int]) -> set[int]:
        """The easy notes that lead to nothing. Where the solve stalls, all are its outcome."""
        if not (self.position.broken or self.position.solved):
            return set()

        kept = [
            at
            for at, move in enumerate(log.moves)
            if at in entries or move.rung >= len(self.model.easy) or not move.removed
        ]
        return set(range(len(log))) - log.with_their_needs(kept)

    def _overmarked(self) -> Finding:
        start = {**self.model.unknowns, **self.puzzle.given()}
        marked = self.puzzle.marked().items()
        place = next(p for p, values in marked if not {*values} & {*start[p]})
        text = f"The marks leave {place} no value that it can have."
        return Finding((), text, str(place), [place])
