"""What each rung is worth: run the boards under each prefix of a ladder, and without each rung."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import log2
from typing import NamedTuple

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.genre import Genre, find_genre, genre_of
from cluesmith.engine.phrases import counted
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import backtrack, search
from cluesmith.errors import Error, InputError, quoted
from cluesmith.studies.common.boards import MOST_NODES
from cluesmith.studies.common.context import StudyContext
from cluesmith.studies.common.figures import Share, Tally, mean
from cluesmith.studies.common.tables import Chart, FigureRow, StudyTable

# Rungs go by name, since they do not survive pickling.
Names = tuple[str, ...]

MOST_RUNGS = 32


class Variant(NamedTuple):
    """A row of the table: some `rungs`, and a `rival` set that differs by the one `rung`."""

    ladder: str
    rung: str
    rungs: Names
    rival: Names


def prefixes(ladder: Names, label: str = "up to") -> list[Variant]:
    return [Variant(label, rung, ladder[: at + 1], ladder[:at]) for at, rung in enumerate(ladder)]


def omissions(ladder: Names, label: str = "without") -> list[Variant]:
    return [Variant(label, out, tuple(r for r in ladder if r != out), ladder) for out in ladder]


def names_of(rungs: Iterable[Rung]) -> Names:
    return tuple(rung.name for rung in rungs)


def ablation(context: StudyContext) -> Iterator[StudyTable]:
    context.settings.update(boards=len(context.puzzles), most_nodes=MOST_NODES, ladders={})
    genres = dict.fromkeys(board.genre for board in context.puzzles)
    ladders = {name: _ladder(find_genre(name), context.ladder) for name in genres}
    for name, ladder in ladders.items():
        genre, names = find_genre(name), names_of(ladder)
        context.settings["ladders"][name] = list(names)
        boards = context.pick(name, [board for board in context.puzzles if board.genre == name])
        own = {r.name: r for r in ladder if r not in (*genre.ladder, *genre.off_ladder)}
        yield ablate(context, name, name, boards, prefixes(names) + omissions(names), own)


def _ladder(genre: Genre, asked: Sequence[Rung | str] | None) -> list[Rung]:
    rungs = genre.ladder if asked is None else asked
    ladder = [genre.rung(rung.strip()) if isinstance(rung, str) else rung for rung in rungs]
    ladder = [rung for rung in ladder if rung is not SEARCH]
    for at, rung in enumerate(ladder):
        if rung.name in names_of(ladder[:at]):
            raise InputError(f"the ladder has two rungs named {quoted(rung.name)}")
    if not 1 <= len(ladder) <= MOST_RUNGS:
        raise InputError(f"a ladder has from 1 to {MOST_RUNGS} rungs below search")
    return ladder


def ablate(
    context: StudyContext,
    name: str,
    what: str,
    boards: Sequence[Puzzle],
    variants: Sequence[Variant],
    own: Mapping[str, Rung] | None = None,
) -> StudyTable:
    """The table of these variants. A user's `own` rungs cannot travel, so they run here."""
    here = replace(context, jobs=1, cluster=None) if own else context
    results = here.each(what, partial(_measure, variants, own or {}), boards)
    measured = [outcomes for outcomes in results if outcomes is not None]
    rows = [
        _row(variant, [outcomes[at] for outcomes in measured])
        for at, variant in enumerate(variants)
    ]
    charts = [
        Chart(f"Boards finished: {what}", "rung", ["finished"], "Rung", "Boards", by="ladder"),
        Chart(f"Bits left: {what}", "rung", ["bits_left"], "Rung", "Bits, mean", by="ladder"),
    ]
    impossible = len(boards) - len(measured)
    notes = [f"Left out: {counted(impossible, 'board')} with no answer."] if impossible else []
    return StudyTable(name, f"{counted(len(measured), 'board')}: {what}", rows, charts, notes)


class _Outcome(NamedTuple):
    undecided: int
    at_first: int  # The places that were undecided before any rung ran.
    bits: float
    nodes: Tally
    adds: bool = False


def _row(variant: Variant, outcomes: Sequence[_Outcome]) -> FigureRow:
    return {
        "ladder": variant.ladder,
        "rung": variant.rung,
        "finished": Share.among(not each.undecided for each in outcomes),
        "bits_left": mean(each.bits for each in outcomes),
        "decided": Share.pooled((o.at_first - o.undecided, o.at_first) for o in outcomes),
        "rung_adds": Share.among(each.adds for each in outcomes),
        "search_nodes": Tally.mean(each.nodes for each in outcomes),
    }


def _measure(
    variants: Sequence[Variant], own: Mapping[str, Rung], board: Puzzle
) -> list[_Outcome] | None:
    """How each variant fares on a board, or None if the board has no answer."""
    model = Model(board)
    found = search(Position(model), conflicts=MOST_NODES)
    if found.status == "none":
        return None
    bench = _Bench(model, own, found.fillings)
    return [
        bench.outcome(v.rungs)._replace(adds=bench.reach(v.rungs) != bench.reach(v.rival))
        for v in variants
    ]


class _Bench:
    """One board, and where each set of rungs takes it."""

    def __init__(self, model: Model, own: Mapping[str, Rung], answers: list[bytes]) -> None:
        self.model, self.own, self.answers = model, own, answers
        start = Position(model)
        self.at_first = len(start.undecided())
        self.reached: dict[Names, Candidates] = {(): start.candidates}
        self.outcomes: dict[object, _Outcome] = {}

    def reach(self, names: Names) -> Candidates:
        """The fixed point of these rungs. It goes on from that of their longest known prefix."""
        if names not in self.reached:
            known = max((seen for seen in self.reached if seen == names[: len(seen)]), key=len)
            left = self.reached[known]
            finished = all(len(values) == 1 for values in left.values())
            self.reached[names] = left if finished else self._settle(names, left)
        return self.reached[names]

    def _settle(self, names: Names, start: Candidates) -> Candidates:
        board = self.model.puzzle
        rungs = [self.own.get(name) or genre_of(board).rung(name) for name in names]
        # A model of its own, because a rung that is left out is left out of the probe too.
        position = Position(Model(board, rungs), marks=start)
        sound = position.settle(rungs)
        left = position.candidates
        kept = (v in vs for each in self.answers for v, vs in zip(each, left.values(), strict=True))
        if self.answers and not (sound and all(kept)):
            named = "" if board.id is None else f" {quoted(board.id)}"
            raise Error(
                f"the rungs {', '.join(names)} are unsound: they rule out an answer of the "
                f"{board.genre} board{named}"
            )
        return left

    def outcome(self, names: Names) -> _Outcome:
        left = self.reach(names)
        if (key := tuple(left.values())) not in self.outcomes:
            position, face = Position(self.model, marks=left), self.model.puzzle.face_of
            undecided = position.undecided()
            bits = sum(log2(len(set(map(face, left[place])))) for place in undecided)
            # On the laws alone, since the search's usual aids are rungs that are being measured.
            # Its patience is for each of the two answers that it looks for.
            found = backtrack(position, 2, MOST_NODES // 2, rules=self.model.genre.laws)
            nodes = Tally(found.nodes, found.gave_up)
            self.outcomes[key] = _Outcome(len(undecided), self.at_first, bits, nodes)
        return self.outcomes[key]
