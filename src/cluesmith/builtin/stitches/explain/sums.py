"""What `parity` and `tally` share: the open counts that they add up, and the names of those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cluesmith.builtin.stitches.board import YES, Stitches
from cluesmith.builtin.stitches.explain.counts import (
    HolesOfBlock,
    HolesOfLine,
    OneThread,
    StitchesOf,
)
from cluesmith.engine import About, Candidates, Exactly, Finding, Literal, Position, listed
from cluesmith.engine.arithmetic import still_open
from cluesmith.engine.wording import Phrase, Technique, outcome, wording

Terms = Sequence[tuple[Exactly, int]]  # Counts, each with how many times it is taken.


@dataclass(frozen=True)
class Sum(Finding):
    """A move whose reader has more to work out than its words name."""

    work: int = 0

    @property
    def things(self) -> int:
        return super().things + self.work


def open_counts(position: Position, left: Candidates) -> tuple[list[Exactly], list[Exactly]]:
    """The counts that are not yet met, and apart from them the bookkeeping of single cells."""
    if open_counts not in position.memo:
        position.memo[open_counts] = position.model.constraints(*position.model.genre.laws)
    counts = list(still_open(position.memo[open_counts], left))
    books = [count for count in counts if isinstance(count.about, OneThread)]
    return [count for count in counts if not isinstance(count.about, OneThread)], books


def is_named(count: Exactly) -> bool:
    """All counts are, but for "this cell is a hole just if one of its gaps is sewn"."""
    return all(value == YES for _, value in count.literals)


def have_a_choice(counts: Iterable[Exactly]) -> bool:
    """Whether no count decides anything by itself, as the full sentences take for granted.

    One can only if its own rung is left out.
    """
    return all(0 < count.total < len(count.literals) for count in counts)


def sum_of(
    board: Stitches,
    position: Position,
    terms: Terms,
    removed: Sequence[Literal],
    text: Phrase,
    name: Technique,
) -> Sum:
    """The finding of a sum of counts.

    To check it, a reader works out what each open gap gives the counts. So each gap that feeds
    several of them, or a multiple of one, adds the heaviest of their weights to the work.
    """
    left, abouts = position.candidates, {id(count.about) for count, _ in terms}
    whole = [count for count in position.memo[open_counts] if id(count.about) in abouts]
    places = {place: None for count in whole for place in count.places()}
    members = [(set(count.places()), abs(times)) for count, times in terms]
    gaps = [gap for gap in board.gaps if not places.keys().isdisjoint((gap, *gap))]
    fed = (
        [times for some, times in members if not some.isdisjoint((gap, *gap))]
        for gap in gaps
        if len(left[gap]) > 1
    )
    return Sum(
        removed,
        text,
        where=_names([count for count, _ in terms]),
        focus=list(dict.fromkeys(place for count, _ in terms for place in count.places())),
        needs=position.gone(dict.fromkeys([*places, *gaps])),
        length=len(terms),
        technique=name,
        work=sum(max(weights) for weights in fed if sum(weights) > 1),
    )


def bare_sum(
    board: Stitches,
    position: Position,
    used: Sequence[Exactly],
    removed: Sequence[Literal],
    name: Technique,
) -> Sum:
    """One that merely names the counts that it used."""
    text = _bare([count.about for count in used], result_of(position, removed))
    found = sum_of(board, position, [(count, 1) for count in used], removed, text, name)
    return replace(found, length=sum(map(is_named, used)) or len(used))


def result_of(position: Position, removed: Sequence[Literal]) -> Phrase | None:
    lost = {place: (value,) for place, value in removed}
    return outcome(position.model.puzzle, position.candidates, lost) if lost else None


@wording
def _bare(counts: Sequence[About], result: Phrase | None) -> str:
    end = f"shows that {result}" if result else "cannot be met"
    return f"what is still needed by {listed(counts)} {end}."


@wording
def _names(counts: Sequence[Exactly]) -> str:
    return listed(map(_name, counts))


@wording
def with_needs(counts: Sequence[Exactly]) -> str:
    """For a table: row 2 (3), hole r1c1 (1)."""
    return ", ".join(f"{_name(count)} ({count.total})" for count in counts)


@wording
def still_need(terms: Terms, *, is_first: bool = True) -> str:
    """As in: row 2 (3) and twice block A (2×4) still need 11 holes."""
    total = sum(count.total * times for count, times in terms)
    if len(terms) == 1 and terms[0][1] == 1:
        who, verb = _name(terms[0][0]), "needs"
    else:
        verb = "need" if terms[1:] else "needs"
        who = listed(
            f"{_name(count)} ({count.total})"
            if times == 1
            else f"twice {_name(count)} (2×{count.total})"
            for count, times in terms
        )
    return f"{who} {'still ' * is_first}{verb} {total} {_unit(terms, total)}"


def _name(count: Exactly) -> str:
    match count.about:
        case HolesOfLine(margin):
            return str(margin.name)
        case StitchesOf(seam):
            return f"border {seam.name}"
        case OneThread(cell) if is_named(count):
            return f"hole {cell}"
    return str(count.about)


def _unit(terms: Terms, number: int) -> str:
    """Lines and blocks need holes. Borders need stitches, and so does a hole that has none yet."""
    of_holes = {isinstance(count.about, HolesOfLine | HolesOfBlock) for count, _ in terms}
    if len(of_holes) > 1:
        return "holes and stitches"
    return (("stitches", "stitch"), ("holes", "hole"))[of_holes.pop()][number == 1]
