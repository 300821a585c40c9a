"""A puzzle as the kernel holds it. A rung's constraints are built only when first asked for."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cache, cached_property, lru_cache
from itertools import chain, takewhile
from threading import local
from typing import NamedTuple, TypeAlias, TypeVar

from cluesmith.budget import Budget
from cluesmith.engine import kernel
from cluesmith.engine.board.fields import GapList
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates, Literal, Values, mask_of, values_of
from cluesmith.engine.flat import Digits
from cluesmith.engine.genre import Genre, genre_of
from cluesmith.engine.rules.constraint import NAKED, Constraint, Family, Routine, one_by_one
from cluesmith.engine.rules.constraints import Exactly
from cluesmith.engine.rules.rungs import Probe, Rule, Rung
from cluesmith.engine.solver.layout import BeyondLayout, layout_key, only_layout
from cluesmith.engine.solver.result import Filling
from cluesmith.engine.wording import Technique
from cluesmith.errors import GenreFault, Unmet
from cluesmith.grid import Place

Givens: TypeAlias = Mapping[str, tuple[Place, int]]  # By name: a place, and a mask of its values.

T = TypeVar("T")


class _LastModels(local):
    """For each thread and genre, the last model of each sort, with its layout's key."""

    def __init__(self) -> None:
        self.borrowed: dict[Genre, tuple[Model, object]] = {}
        self.blank: dict[Genre, tuple[Model, object]] = {}


_last = _LastModels()


class Model:
    """One board under one ladder. Its clues can be switched off and on without building again."""

    def __init__(
        self,
        puzzle: Puzzle,
        ladder: Sequence[Rung] | None = None,
        *,
        genre: Genre | None = None,
        to_share: bool = False,
    ) -> None:
        self.puzzle = puzzle
        self._layout = only_layout(puzzle) if to_share else None
        self.genre = genre or genre_of(puzzle)
        own_ladder = None if ladder is None else tuple(ladder)
        self.ladder, self.rungs, self.easy = _rungs_of(self.genre, own_ladder)
        self.left_out: Set[Technique] = frozenset()  # Of its rungs' techniques, when explaining.
        self.unknowns = self._read(lambda board: board.unknowns())
        self.places = tuple(self.unknowns)
        self._built: dict[Rule, list[Constraint | Family]] = {}
        self._ready: dict[tuple[Rung, ...], int] = {}
        self._off: set[str] = set()
        self._can_come_off: set[str] = set()  # The clues that `_vet_off` has passed.
        self._resting: dict[int, Constraint] = {}  # Those that rest on clues, by number.
        self._numbered: list[tuple[Constraint | Family, int]] = []
        self._routine: dict[int, bool] = {}
        self.native = kernel.Model(dict(self.unknowns))
        self._is_flat = _has_flat_digits(type(puzzle)) and self.places == puzzle.grid.cells
        self._start_from(puzzle)
        self.native.set_easy(2 ** len(self.easy) - 1)
        self._has_entries = self._has_progress = False
        self._half_built = False  # It stays so if Ctrl-C breaks into the building of a rung.

    @classmethod
    def borrowed(cls, puzzle: Puzzle) -> "Model":
        """A model that is good until this thread borrows the next. Switch none of its clues."""
        genre, key = genre_of(puzzle), layout_key(puzzle)
        model, last_key = _last.borrowed.pop(genre, (None, None))
        if model and key == last_key and model.is_shareable:
            model._start_from(puzzle)
        else:
            model = cls(puzzle, to_share=key == last_key)  # Most layouts never come twice.
        _last.borrowed[genre] = model, key
        return model

    @classmethod
    def blank(cls, puzzle: Puzzle) -> "Model":
        """A model of the board without its clues, which later calls may share. Switch nothing."""
        genre, key = genre_of(puzzle), layout_key(puzzle)
        model, last_key = _last.blank.get(genre, (None, None))
        if not (model and key == last_key and model.is_shareable):
            model = cls(puzzle.with_clues({}, answer=None), to_share=True)
            _last.blank[genre] = model, key
        return model

    def _start_from(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        if self._is_flat:
            self.native.start_from(puzzle.flat_givens)
        else:
            self.native.start_with(dict(puzzle.given()))

    @property
    def is_shareable(self) -> bool:
        """Whether all that is built so far holds for any board with the same layout."""
        return self._layout is not None and not self._half_built

    def _read(self, reader: Callable[[Puzzle], T]) -> T:
        """What some code of the genre's makes of the board; if it can, of the layout alone."""
        if self._layout is not None:
            try:
                return reader(self._layout)
            except BeyondLayout:
                self._layout = None
        return reader(self.puzzle)

    def ready(self, rungs: Iterable[Rung], budget: Budget) -> int:
        """Build those of these rungs that the kernel runs, and return them as its set of bits."""
        if (bits := self._ready.get(rungs := tuple(rungs))) is None:
            bits = self._ready[rungs] = self._make_ready(rungs, budget)
        return bits

    @cached_property
    def numbers(self) -> dict[Place, int]:
        """The kernel's number for each place."""
        return {place: number for number, place in enumerate(self.places)}

    @cached_property
    def declared(self) -> Candidates:
        """The `unknowns`, each with its values as the kernel gives them: ascending, and once."""
        in_order = {values: values_of(mask_of(values)) for values in set(self.unknowns.values())}
        return dict(
            zip(self.places, map(in_order.__getitem__, self.unknowns.values()), strict=True)
        )

    @cached_property
    def givens(self) -> Givens:
        """The clues that are givens, whether they are on or off."""
        return by_name(self.puzzle.given())

    @cached_property
    def entries(self) -> Candidates:
        """The values that a player writes to fill the board."""
        return self._read(self.genre.entries)

    @cached_property
    def deciding(self) -> list[int]:
        """The kernel's numbers for the places that must each show one face."""
        return self._read(lambda board: [self.numbers[place] for place in board.deciding()])

    @cached_property
    def ends_pinned(self) -> bool:
        """Whether a board is finished only once every unknown has one value."""
        values = set().union(*set(self.unknowns.values()))
        faces = set(map(self.puzzle.face_of, values))
        return len(faces) == len(values) and len(self.deciding) == len(self.places)

    def makes_entry(self, before: Candidates, removed: Collection[Literal]) -> bool:
        """Whether these removals leave some place with an entry."""
        after = ((p, [v for v in before[p] if (p, v) not in removed]) for p, _ in removed)
        return any(len(left) == 1 and left[0] in self.entries.get(p, ()) for p, left in after)

    def read_entries(self) -> None:
        """Tell the kernel which values are entries. A search has no use for that."""
        if not self._has_entries:
            self.native.set_entries(dict(self.entries))
            self._has_entries = True

    def read_progress(self) -> None:
        """Tell the kernel how to measure progress, if the genre says. Only planning needs that."""
        if self.genre.progress and not self._has_progress:
            counts = (c for c in self.constraints(self.genre.progress) if isinstance(c, Exactly))
            self.native.measure_by([(count.total, count.literals) for count in counts])
            self._has_progress = True

    def _make_ready(self, rungs: Iterable[Rung], budget: Budget) -> int:
        bits = 0
        for rung in rungs:
            if isinstance(rung, Rule | Probe):
                number = self.rungs.index(rung)
                bits |= 1 << number
                if isinstance(rung, Rule) and rung not in self._built:
                    self.native.uses(number, self.ready(rung.reads, budget))
                    self._build(rung, number, budget)
                elif isinstance(rung, Probe):
                    runs = [rule for rule in rung.runs if rule in self.ladder]
                    self.native.uses(number, self.ready(runs, budget))
                    reserve = (rule for rule in rung.reserve if rule in runs)
                    self.native.probe(number, self.ready(reserve, budget))
        return bits

    def _build(self, rule: Rule, number: int, budget: Budget) -> None:
        def constraints(board: Puzzle) -> list[Constraint | Family]:
            made = []
            for each in rule.constraints(board):
                budget.check()
                made.append(each)
            return made

        native, built = self.native, self._read(constraints)
        self._half_built = True
        self._built[rule] = built
        for each in built:
            try:
                each.post(native, number)
            except ValueError as limit:
                raise Unmet(f"the rung {rule.name} cannot run on this board: {limit}") from None
            if isinstance(each, Family):
                continue
            if each.rests_on_clues():
                self._resting[len(native) - 1] = each
            if each.salience != NAKED:
                native.set_salience(len(native) - 1, each.salience)
        self._half_built = False
        if self._off:
            self.switch((), on=False)

    def constraint(self, number: int) -> Constraint:
        """The constraint that the kernel knows by this number."""
        if number >= len(self._numbered):
            built = (each for rule in self._built.values() for each in rule)
            self._numbered = [
                (each, at)
                for each in built
                for at in range(len(each) if isinstance(each, Family) else 1)
            ]
        each, at = self._numbered[number]
        return each[at] if isinstance(each, Family) else each

    def is_routine(self, number: int) -> bool:
        """Whether each move of this constraint that decides no place is seen at a glance."""
        if number not in self._routine:
            about = self.constraint(number).about
            self._routine[number] = type(about).is_trivial is Routine.is_trivial
        return self._routine[number]

    def constraints(self, *rules: Rule) -> list[Constraint]:
        """The constraints in force of these rules, which need not be on the ladder."""
        built = (self._built.get(rule) or rule.constraints(self.puzzle) for rule in rules)
        found = one_by_one(chain.from_iterable(built))
        if not self._off:
            return list(found)
        return [rest for each in found if (rest := each.without(self._off)) is not None]

    def by_place(self, filling: Sequence[int]) -> dict[Place, int]:
        """An answer as a search gives it, with each value under its place."""
        return dict(zip(self.places, filling, strict=True))

    def answer(self, filling: Filling) -> Answer:
        """The answer that a search has found, held against the genre's checker."""
        board = self.puzzle.without(self._off) if self._off else self.puzzle
        return self.genre.verified(board, self.unchecked_answer(filling))

    def unchecked_answer(self, filling: Filling) -> Answer:
        if self._is_flat:
            return Digits(self.puzzle.grid, filling).rows()
        return self.puzzle.answer_from(self.by_place(filling))

    def support_nodes(self) -> int:
        """The nodes that its `Support` constraints have searched: a measure of their work."""
        return self.native.inner_nodes()

    def switch(self, clues: Collection[str], on: bool) -> None:
        """Take some of the puzzle's clues off the board, or put them back, for new positions."""
        (self._off.difference_update if on else self._off.update)(clues)
        self.native.switch_givens(filter(None, map(self.givens.get, clues)), on)
        for number, constraint in self._resting.items():
            constraint.switch(self.native, number, self._off)
        if not self._off <= self._can_come_off:
            self._vet_off()

    def resting_laws(self) -> list[Constraint]:
        """The constraints of the laws that rest on clues. The laws must be built."""
        if not self._resting:
            return []
        built = (each for law in self.genre.laws for each in self._built[law])
        return [each for each in built if isinstance(each, Constraint) and each.rests_on_clues()]

    def _vet_off(self) -> None:
        """Refuse a clue that the laws would go on using: any board would seem unique without it."""
        if not all(law in self._built for law in self.genre.laws):
            return  # `_build` comes back here.
        self._can_come_off.update(self.givens)
        resting = self.resting_laws()
        self._can_come_off.update(clue for each in resting for clue in chain(*each.rests_on))
        for clue in sorted(self._off - self._can_come_off):
            is_switched = any(each.without({clue}) != each for each in resting)
            if not is_switched and (law := self._law_changed_by(clue)):
                raise GenreFault(
                    f"the genre {self.genre.name} is at fault: its law {law.name} uses the clue "
                    f"{clue}, but none of its constraints names that in `rests_on`"
                )
            self._can_come_off.add(clue)

    def _law_changed_by(self, clue: str) -> Rule | None:
        fewer = self.puzzle.without([clue])
        for law in self.genre.laws:
            # Constraints that are unequal each time that they are made show nothing.
            is_stable = self._built[law] == list(law.constraints(self.puzzle))
            if is_stable and self._built[law] != list(law.constraints(fewer)):
                return law
        return None


class _Rungs(NamedTuple):
    ladder: tuple[Rung, ...]
    every: tuple[Rung, ...]  # With the laws and other rules off it, as the kernel numbers them.
    easy: tuple[Rung, ...]  # The rules that a player runs without planning.


@lru_cache(maxsize=64)
def _rungs_of(genre: Genre, ladder: tuple[Rung, ...] | None) -> _Rungs:
    ladder = genre.rungs() if ladder is None else ladder
    read = (rule for rung in ladder if isinstance(rung, Rule) for rule in rung.reads)
    every = dict.fromkeys((*ladder, *genre.laws, *genre.aids, *read))
    easy = takewhile(lambda rung: isinstance(rung, Rule) and rung.label == "easy", ladder)
    return _Rungs(ladder, tuple(every), tuple(easy))


@cache
def _has_flat_digits(kind: type[Puzzle]) -> bool:
    """Whether its givens and its answers are just digits in cells, as by default."""
    is_default = kind.given is Puzzle.given and kind.answer_from is Puzzle.answer_from
    has_rows = not isinstance(kind.answer_kind, GapList)
    return is_default and has_rows and len(kind.givens_fields()) <= 1


def by_name(givens: Candidates) -> Givens:
    """Each given under its name as a clue."""
    return dict(map(_named, givens, givens.values()))


@lru_cache(maxsize=4096, typed=True)
def _named(place: Place, values: Values) -> tuple[str, tuple[Place, int]]:
    return str(place), (place, mask_of(values))
