"""The rungs of Stitches that add counts up: `parity` and `tally`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.builtin.stitches.counts import OneThread, StitchesOf, block, line, pair
from cluesmith.drawing import Highlight
from cluesmith.engine import (
    Candidates,
    Exactly,
    Finding,
    Gap,
    Literal,
    Place,
    Position,
    counted,
    effects,
    listed,
    technique,
)
from cluesmith.engine.arithmetic import (
    Combination,
    CountProgram,
    Parity,
    ParitySystem,
    domains,
    still_open,
)

# A tally of more counts than this, or with weights, is set out as a table.
LONGEST_SENTENCE = 5


def _open_counts(position: Position, left: Candidates) -> tuple[list[Exactly], list[Exactly]]:
    """The counts that are not yet met, and apart from them the bookkeeping of single cells."""
    if pair not in position.memo:
        position.memo[pair] = position.model.constraints(pair, block, line)
    counts = list(still_open(position.memo[pair], left))
    books = [count for count in counts if isinstance(count.about, OneThread)]
    return [count for count in counts if not isinstance(count.about, OneThread)], books


@technique("expert")
def parity(board: Stitches, position: Position) -> Finding | None:
    """If every open gap but one adds an even number to some counts, their sum decides that one."""
    left = position.candidates
    if parity not in position.memo:
        counts, books = _open_counts(position, left)
        position.memo[parity] = ParitySystem([*books, *counts], left, position.budget)
    if not position.memo[parity].decides(left):
        return None
    odds = Parity(*_open_counts(position, left), left, position.budget)
    if position.settling:
        return Finding([] if odds.absurd else odds.false)
    false, used = odds.shortest_proof()
    named = [count for count in used if _is_named(count)]
    total = sum(count.total for count in named)
    text = f"{_needs(named)}: {total} in all, an {'odd' if total % 2 else 'even'} number. "
    text += "Sewing any open gap adds an even number to that"
    if false is None:
        text += ", so it cannot be reached."
    else:
        place, value = false
        but = f"except {place}" if isinstance(place, Gap) else f"unless it makes a hole at {place}"
        text += f", {but}. So {effects(board, left, {place: (value,)})}."
    finding = _finding(position, [false] if false else [], text * _counted_out(used), used)
    return replace(finding, on_offer=len(odds.false) or 1)


@technique("expert")
def tally(board: Stitches, position: Position) -> Finding | None:
    """Weigh some counts against others and cancel what they share. What is left must balance."""
    left = position.candidates
    if position.explaining or tally not in position.memo:
        counts, books = _open_counts(position, left)
        own = list(domains(left))
        live = {literal for count in own for literal in count.literals}
        position.memo[tally] = CountProgram([*counts, *books, *own], live, position.budget)
    program: CountProgram = position.memo[tally]
    if not position.explaining:
        eliminated = program.next_eliminated(left)
        return Finding(eliminated) if eliminated else None
    prices = [1.0] * len(counts) + [0.1 * _is_named(count) for count in books] + [0.0] * len(own)
    proof = program.cheapest(prices)
    if proof is None:
        return None
    # An unknown's own two values add nothing that a reader needs: the scales work them out again.
    terms = [(count, weight) for count, weight in proof.terms if count not in own]
    return _Scales(Combination(terms)).finding(board, position, left)


class _Scales:
    """A combination as a person reads it: the `heavy` outweighs the `light` by `surplus`."""

    def __init__(self, proof: Combination) -> None:
        self.proof = proof
        self.named = [(count, weight) for count, weight in proof.terms if _is_named(count)]
        places = sorted({p for count, _ in proof.terms for p in count.places()}, key=_reading_order)
        net = {place: proof.excess((place, YES)) - proof.excess((place, NO)) for place in places}
        self.heavy = {place: weight for place, weight in net.items() if weight > 0}
        self.light = {place: -weight for place, weight in net.items() if weight < 0}
        self.surplus = proof.fins - sum(proof.excess((place, NO)) for place in places)
        self.room = sum(self.light.values())
        self.slack = self.surplus + self.room

    def finding(self, board: Stitches, position: Position, left: Candidates) -> Finding:
        removed: dict[Place, tuple[int, ...]] = {}
        if self.slack >= 0:
            removed |= {place: (YES,) for place, n in self.heavy.items() if n > self.slack}
            removed |= {place: (NO,) for place, n in self.light.items() if n > self.slack}
        verdict = f"So {effects(board, left, removed)}." if removed else "That is impossible."
        if removed and self.light:
            verdict = f"That leaves {self.slack or 'nothing'} to spare. {verdict}"
        is_long = len(self.named) > LONGEST_SENTENCE or any(abs(w) > 1 for _, w in self.named)
        text = f"{self._sides(is_long)} {self._balance()} {verdict}"
        literals = [(place, value) for place, (value,) in removed.items()]
        used = [count for count, _ in self.proof.terms]
        if not (_counted_out(used) and self._side(1) and self._side(-1)):
            return _finding(position, literals, "", used)
        finding = _finding(position, literals, text, used)
        shapes = [Highlight(place, "cover", "first side") for place in self.heavy]
        shapes += [Highlight(place, "base", "second side") for place in self.light]
        return replace(finding, table=self._table() if is_long else (), shapes=shapes)

    def _side(self, sign: int) -> list[tuple[Exactly, int]]:
        return [(count, weight * sign) for count, weight in self.named if weight * sign > 0]

    def _total(self, sign: int) -> int:
        return sum(count.total * weight for count, weight in self._side(sign))

    def _sides(self, is_long: bool) -> str:
        if is_long:
            totals = f"{self._total(1)} and {self._total(-1)}"
            return f"Weigh the two sides of the table: they need {totals}."
        first, second = (_needs(count for count, _ in self._side(sign)) for sign in (1, -1))
        return f"On one side: {first}. On the other: {second}."

    def _balance(self) -> str:
        cancel = "Cancel what the sides share, taking a hole and its stitch as one."
        heavy, light = _weighed(self.heavy), _weighed(self.light)
        if not (self.light or self.heavy):
            return f"{cancel} Nothing is left, yet the sides differ by {abs(self.surplus)}."
        if not self.light:
            rest = f"{heavy}, which must make {self.surplus}"
            return f"{cancel} Only the first has anything left, {rest}."
        if not self.heavy:
            rest = f"{light}, which must make {-self.surplus} and can make {self.room} at most"
            return f"{cancel} Only the second has anything left, {rest}."
        more = f"{abs(self.surplus)} {'more' if self.surplus > 0 else 'less'} than"
        return (
            f"{cancel} What is left of the first ({heavy}) must make "
            f"{more if self.surplus else 'as much as'} what is left of the second ({light}), "
            f"which can make {self.room} at most."
        )

    def _table(self) -> list[list[str]]:
        rows = [["count", "still needs", "times", "first side", "second side"]]
        for sign in (1, -1):
            for count, weight in self._side(sign):
                share = [str(count.total * weight), ""][::sign]
                rows.append([_name(count), _amount(count), str(weight), *share])
        return [*rows, ["in all", "", "", str(self._total(1)), str(self._total(-1))]]


def _reading_order(place: Place) -> tuple[object, ...]:
    return tuple(place) if isinstance(place, Gap) else (place,)


def _weighed(weights: Mapping[Place, int]) -> str:
    return listed(f"{n} x {place}" if n > 1 else place for place, n in weights.items())


def _is_named(count: Exactly) -> bool:
    """All counts are, but for "this cell is a hole just if one of its gaps is sewn"."""
    return all(value == YES for _, value in count.literals)


def _name(count: Exactly) -> str:
    return f"the hole at {count.about}" if isinstance(count.about, OneThread) else str(count.about)


def _amount(count: Exactly) -> str:
    is_of_gaps = isinstance(count.about, OneThread | StitchesOf)
    return counted(count.total, "stitch" if is_of_gaps else "hole")


def _needs(counts: Iterable[Exactly]) -> str:
    """As in: row 3 still needs 2 holes and block A needs 1 hole."""
    return listed(
        f"{_name(c)} {'still ' * (not at)}needs {_amount(c)}" for at, c in enumerate(counts)
    )


def _counted_out(counts: Iterable[Exactly]) -> bool:
    """Whether no count decides anything by itself, as the full sentences take for granted.

    One can only if its own rung is left out.
    """
    return all(0 < count.total < len(count.literals) for count in counts)


def _finding(
    position: Position, removed: Sequence[Literal], text: str, used: Sequence[Exactly]
) -> Finding:
    """With no `text`, it merely names the counts that it used."""
    named = [count for count in used if _is_named(count)]
    abouts = {id(count.about) for count in used}
    whole = [count for count in position.memo[pair] if id(count.about) in abouts]
    if not text:
        named, lost = list(used), {place: (value,) for place, value in removed}
        outcome = effects(position.model.puzzle, position.candidates, lost)
        text = f"what is still needed by {listed(count.about for count in used)} "
        text += f"shows that {outcome}." if removed else "cannot be met."
    return Finding(
        removed,
        text[:1].upper() + text[1:],
        where=listed(map(_name, named)),
        focus=list(dict.fromkeys(place for count in named for place in count.places())),
        needs=position.gone(dict.fromkeys(place for count in whole for place in count.places())),
        length=len(named),
    )
