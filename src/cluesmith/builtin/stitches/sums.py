"""The rungs of Stitches that add counts up: `parity` and `tally`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cluesmith.builtin.stitches import terms
from cluesmith.builtin.stitches.balance import Balance
from cluesmith.builtin.stitches.board import NO, Stitches
from cluesmith.builtin.stitches.counts import OneThread, block, line, pair
from cluesmith.engine import (
    Candidates,
    Exactly,
    Finding,
    Gap,
    Literal,
    Position,
    effects,
    listed,
    sentence,
)
from cluesmith.engine.arithmetic import (
    Combination,
    CountProgram,
    Parity,
    ParitySystem,
    domains,
    still_open,
)

HOLE_PRICE = 0.5  # To read a hole that needs its stitch, as against a line, a block or a border.


def _open_counts(position: Position, left: Candidates) -> tuple[list[Exactly], list[Exactly]]:
    """The counts that are not yet met, and apart from them the bookkeeping of single cells."""
    if pair not in position.memo:
        position.memo[pair] = position.model.constraints(pair, block, line)
    counts = list(still_open(position.memo[pair], left))
    books = [count for count in counts if isinstance(count.about, OneThread)]
    return [count for count in counts if not isinstance(count.about, OneThread)], books


def parity_findings(board: Stitches, position: Position) -> Iterator[Finding]:
    left = position.candidates
    if parity_findings not in position.memo:
        counts, books = _open_counts(position, left)
        position.memo[parity_findings] = ParitySystem([*books, *counts], left, position.budget)
    if not position.memo[parity_findings].decides(left):
        return
    counts, books = _open_counts(position, left)
    odds = Parity(counts, books, left, position.budget)
    if position.settling:
        yield Finding([] if odds.absurd else odds.false)
        return
    for false, used in odds.proofs():
        removed = [false] if false else []
        if _have_a_choice([*books, *used]):
            finding = _finding(position, removed, _odd_or_even(board, left, false, used), used)
        else:
            finding = _bare_finding(position, removed, used)
        yield replace(finding, on_offer=len(odds.false) or 1, technique="Parity")


def _odd_or_even(
    board: Stitches, left: Candidates, false: Literal | None, used: Sequence[Exactly]
) -> str:
    named = list(filter(terms.is_named, used))
    total = sum(count.total for count in named)
    need = f"need {terms.needs(named)} = {total}" if len(named) > 1 else f"needs {total}"
    text = (
        f"{terms.names(named)} still {need} {terms.unit(named, total)}, "
        f"an {'odd' if total % 2 else 'even'} number. Any new stitch gives an even number of those"
    )
    if false is None:
        return f"{text}, so that cannot be reached."
    place, value = false
    but = f"except {place}" if isinstance(place, Gap) else f"unless it makes a hole at {place}"
    return f"{text}, {but}. So {effects(board, left, {place: (value,)})}."


def tally_findings(board: Stitches, position: Position) -> Iterator[Finding]:
    left = position.candidates
    if position.explaining:
        yield from _told_tallies(board, position, left)
        return
    if tally_findings not in position.memo:
        counts, books = _open_counts(position, left)
        position.memo[tally_findings] = _program([*counts, *books, *domains(left)], position)
    answers = map(position.model.by_place, position.answers)
    true = {literal for answer in answers for literal in answer.items()}
    if eliminated := position.memo[tally_findings].next_eliminated(left, true):
        yield Finding(eliminated)


def _program(counts: Sequence[Exactly], position: Position) -> CountProgram:
    live = {literal for count in domains(position.candidates) for literal in count.literals}
    return CountProgram(counts, live, position.budget)


def _told_tallies(board: Stitches, position: Position, left: Candidates) -> Iterator[Finding]:
    """The tallies that the linear program comes upon, the easiest to read first."""
    counts, books = _open_counts(position, left)
    own = list(domains(left))
    prices = [1.0] * len(counts)
    prices += [HOLE_PRICE if terms.is_named(count) else 0.0 for count in books]
    prices += [0.0] * len(own)
    balances, is_own = [], set(map(id, own))
    for found in _program([*counts, *books, *own], position).cheap_combinations(prices):
        # An unknown's own two values add nothing that a reader needs.
        proof = Combination([term for term in found.terms if id(term[0]) not in is_own])
        used = [count for count, _ in proof.terms]
        if _have_a_choice([*books, *used]):
            balances.append(Balance(proof, board, left))
        else:
            live = [literal for count in own for literal in count.literals]
            yield _bare_finding(position, found.eliminations(live) if found.fins >= 0 else [], used)
    book_of = {place: book for book in books for place, value in book.literals if value == NO}
    for balance in sorted(balances, key=lambda balance: balance.effort):
        removed = [(place, value) for place, (value,) in balance.removed.items()]
        used = [count for count, _ in balance.weights]
        # Its words rest on which gaps are left at each cell that they count or name.
        cells = {*balance.scores, *balance.gains, *balance.removed}
        used += [book for cell, book in book_of.items() if cell in cells]
        yield replace(
            _finding(position, removed, balance.text, used),
            table=balance.table,
            shapes=balance.shapes(),
            because=list(balance.gains),
            technique="Innies and Outies",
        )


def _have_a_choice(counts: Iterable[Exactly]) -> bool:
    """Whether no count decides anything by itself, as the full sentences take for granted.

    One can only if its own rung is left out.
    """
    return all(0 < count.total < len(count.literals) for count in counts)


def _finding(
    position: Position, removed: Sequence[Literal], text: str, used: Sequence[Exactly]
) -> Finding:
    named = list(filter(terms.is_named, used)) or used
    abouts = {id(count.about) for count in used}
    whole = [count for count in position.memo[pair] if id(count.about) in abouts]
    return Finding(
        removed,
        sentence(text),
        where=terms.names(named),
        focus=list(dict.fromkeys(place for count in named for place in count.places())),
        needs=position.gone(dict.fromkeys(place for count in whole for place in count.places())),
        length=len(named),
    )


def _bare_finding(
    position: Position, removed: Sequence[Literal], used: Sequence[Exactly]
) -> Finding:
    """One that merely names the counts that it used."""
    where = listed(count.about for count in used)
    lost = {place: (value,) for place, value in removed}
    outcome = effects(position.model.puzzle, position.candidates, lost)
    end = f"shows that {outcome}" if removed else "cannot be met"
    finding = _finding(position, removed, f"what is still needed by {where} {end}.", used)
    return replace(finding, where=where)
