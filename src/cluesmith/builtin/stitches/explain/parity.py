"""The steps of `parity`: some counts need an odd number, and every stitch but one gives an even."""

from collections.abc import Iterator
from dataclasses import replace

from cluesmith.builtin.stitches.board import Stitches
from cluesmith.builtin.stitches.explain import sums
from cluesmith.engine import Finding, Gap, Place, Position
from cluesmith.engine.arithmetic import Parity, ParitySystem
from cluesmith.engine.wording import Phrase, Technique, wording

PARITY = Technique("parity", "Parity")


def parity_findings(board: Stitches, position: Position) -> Iterator[Finding]:
    left = position.candidates
    if parity_findings not in position.memo:
        counts, books = sums.open_counts(position, left)
        position.memo[parity_findings] = ParitySystem([*books, *counts], left, position.budget)
    if not position.memo[parity_findings].decides(left):
        return
    counts, books = sums.open_counts(position, left)
    odds = Parity(counts, books, left, position.budget)
    if position.settling:
        yield Finding([] if odds.absurd else odds.false)
        return
    for false, used in odds.proofs():
        removed = [false] if false else []
        if sums.have_a_choice([*books, *used]):
            terms = [(count, 1) for count in used if sums.is_named(count)]
            text = _odd_or_even(
                sums.still_need(terms),
                false[0] if false else None,
                sums.result_of(position, removed),
                is_odd=sum(count.total for count, _ in terms) % 2 == 1,
            )
            finding = sums.sum_of(board, position, terms, removed, text, PARITY)
        else:
            finding = sums.bare_sum(board, position, used, removed, PARITY)
        yield replace(finding, on_offer=len(odds.false) or 1)


@wording
def _odd_or_even(need: Phrase, place: Place | None, result: Phrase | None, *, is_odd: bool) -> str:
    start = f"{need}, an {'odd' if is_odd else 'even'} number."
    if not result:
        return f"{start} But any stitch adds an even number to that, or none."
    one = place if isinstance(place, Gap) else f"A stitch at {place}"
    adds = "adds an odd number to that, and any other stitch an even number or none"
    return f"{start} {one} {adds}. So {result}."
