"""A chain as players know it: by name, in words, in Eureka notation and as arrows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, cast

from cluesmith.drawing import Arrow, Highlight, Shape
from cluesmith.drawing.shapes import Role
from cluesmith.engine.board.values import Literal
from cluesmith.engine.phrases import either, listed
from cluesmith.engine.rules.chains import Chains, Node, StrongLink
from cluesmith.engine.rules.constraints import Constraints
from cluesmith.engine.rules.houses import DigitIn
from cluesmith.engine.rules.rungs import Difficulty, Rule
from cluesmith.engine.rules.wording import About, Deduction, Finding, literals_in
from cluesmith.grid import Cell, Place

NAMES = ("X-Chain", "XY-Chain", "Remote Pair", "AIC", "Grouped AIC")
NAMES_WITH_SETS = ("ALS-XZ", "ALS-XY-Wing", "ALS Chain")


def chain(label: Difficulty, *reads: Rule, sets: bool = False, about: About | None = None) -> Rule:
    """The rung `chain`, or with sets the rung `als`.

    Args:
        label: How hard its steps are: easy, medium, hard or expert.
        reads: The rules whose counts of one and whose relations make the links.
        sets: Whether almost locked sets are links too.
        about: The words for a chain, if not those of `ChainWords`.
    """

    def build(board: object) -> Constraints:
        yield Chains(sets, about=about or ChainWords())

    if sets:
        stated = (
            "Some cells with one digit more than they need can lack only one of those digits. "
            "Use that as a link in a chain."
        )
        return Rule("als", label, stated, build, reads, techniques=NAMES_WITH_SETS)
    stated = (
        "If one candidate being false makes another true, link by link, one of the two is true. "
        "So whatever conflicts with both is false."
    )
    return Rule("chain", label, stated, build, reads, techniques=NAMES)


class ChainWords(About, frozen=True):
    """Tells a chain from one end: if that is false, the other end is true."""

    def name(self, links: Sequence[StrongLink], deduction: Deduction) -> str:
        """The most specific name that fits."""
        nodes = [node for link in links for node in (link.first, link.second)]
        digits = {value for node in nodes for _, value in node}
        if any(link.within for link in links):
            only_sets = all(link.within or link.count is None for link in links)
            short = {2: "ALS-XZ", 3: "ALS-XY-Wing"} if only_sets else {}
            return short.get(len(links), "ALS Chain")
        # A relation can link two different digits, which the names below do not allow for.
        lost = {value for _, value in literals_in(deduction.removed)}
        plain = all(a.second[0][1] == b.first[0][1] for a, b in pairwise(links))
        plain = plain and len(links) > 1 and lost <= {links[0].first[0][1], links[-1].second[0][1]}
        if plain and len(digits) == 1:
            return "X-Chain"
        if plain and all(link.count is None for link in links):
            return "Remote Pair" if len(digits) == 2 else "XY-Chain"
        return "Grouped AIC" if any(len(node) > 1 for node in nodes) else "AIC"

    def tell(self, deduction: Deduction) -> Finding:
        board, links = deduction.board, cast(Chains, deduction.constraint).links(deduction)
        name = self.name(links, deduction)
        sentences = [
            f"{name}: if {_false(board, links[0].first)}, then {_follows(board, links[0])}."
        ]
        for link in links[1:]:
            sentences.append(f"Then {_false(board, link.first)}, so {_follows(board, link)}.")
        ends = _one_of(board, links[0].first, links[-1].second)
        sentences.append(f"So {ends}, and either way {_losses(deduction)}.")
        if placed := deduction.placed:
            sentences.append(f"Now {listed(_true(board, (each,)) for each in placed.items())}.")
        places = list(dict.fromkeys(place for link in links for place in link.places))
        removed = literals_in(deduction.removed)
        return Finding(
            removed=removed,
            text=" ".join(sentences),
            where=listed(places),
            focus=places,
            because=places,
            needs=literals_in(deduction.reason),
            length=len(links),
            technique=name,
            chain=eureka(board, links, removed),
            shapes=list(_shapes(board, links)),
        )


def _losses(deduction: Deduction) -> str:
    """As in "4 leaves r1c1 and r1c2, and 5 leaves r1c1"."""
    places: dict[int, list[Place]] = {}
    for place, value in literals_in(deduction.removed):
        places.setdefault(value, []).append(place)
    name_of = deduction.board.name_of
    return ", and ".join(f"{name_of(v)} leaves {listed(some)}" for v, some in places.items())


def _true(board: Any, node: Node) -> str:
    """As in "r1c1 or r1c2 is 4"."""
    by_value: dict[str, list[Place]] = {}
    for place, value in node:
        by_value.setdefault(board.describe(place, value), []).append(place)
    return " or ".join(f"{either(places)} is {held}" for held, places in by_value.items())


def _one_of(board: Any, first: Node, last: Node) -> str:
    return _true(board, tuple(dict.fromkeys((*first, *last))))


def _false(board: Any, node: Node) -> str:
    place, value = node[0]
    if len(node) == 1:
        return f"{place} is not {board.describe(place, value)}"
    if len({value for _, value in node}) == 1:
        return f"{listed(place for place, _ in node)} are not {board.describe(place, value)}"
    return listed(_false(board, (literal,)) for literal in node)


def _follows(board: Any, link: StrongLink) -> str:
    """Why the link's second node is true once its first is false."""
    place, value = link.second[0]
    homes = either(place for place, _ in link.second)
    if link.count is None:
        return f"it is {board.describe(place, value)}"
    if link.within:
        digits = sorted({value for _, value in link.within} - {link.first[0][1]})
        cells = "they" if len(link.first) == len(link.places) else listed(link.places)
        held = listed(map(board.name_of, digits))
        return f"{cells} hold {held}, with the {board.name_of(value)} in {homes}"
    if isinstance(link.count.about, DigitIn):
        return f"{link.count.about} has its {board.name_of(value)} in {homes}"
    return f"{link.count.about} needs that {_true(board, link.second)}"


def eureka(board: Any, links: Sequence[StrongLink], removed: Sequence[Literal]) -> str:
    """As in `(4)r1c2 = r1c6 - r2c5 = (4)r5c5 => r5c2<>4`. A digit is given where it changes."""

    def written(node: Node, *, with_digit: bool) -> str:
        digit = f"({board.name_of(node[0][1])})" if with_digit else ""
        return digit + _places([place for place, _ in node])

    parts, last = [], None
    for link in links:
        first, second = link.first[0][1], link.second[0][1]
        if link.within or link.count is None:
            parts.append(f"({board.name_of(first)}={board.name_of(second)}){_places(link.places)}")
            last = None
        else:
            start = written(link.first, with_digit=first != last)
            end = written(link.second, with_digit=second != first or link is links[-1])
            parts.append(f"{start} = {end}")
            last = second
    values = dict.fromkeys(value for _, value in removed)
    losses = (f"{_places([p for p, v in removed if v == n])}<>{board.name_of(n)}" for n in values)
    return f"{' - '.join(parts)} => {', '.join(losses)}"


def _places(places: Sequence[Place]) -> str:
    """Cells of one line run together, as in r1c45, where each number is a single digit."""
    cells = [place for place in places if isinstance(place, Cell) and max(place) < 9]
    rows, cols = (sorted({cell[axis] + 1 for cell in cells}) for axis in (0, 1))
    if len(cells) < len(places) or min(len(rows), len(cols)) > 1:
        return ",".join(map(str, places))
    return f"r{''.join(map(str, rows))}c{''.join(map(str, cols))}"


def _shapes(board: Any, links: Sequence[StrongLink]) -> Iterator[Shape]:
    nodes = (node for link in links for node in (link.first, link.second))
    marks = [tuple((place, board.name_of(value)) for place, value in node) for node in nodes]
    for at, (tail, head) in enumerate(pairwise(marks)):
        yield Arrow(tail, head, strong=at % 2 == 0)
    sets = [link for link in links if link.within]
    for at, link in enumerate(sets):
        role: Role = "cover" if at % 2 else "base"
        meaning = "the next such set" if at % 2 else "almost locked set"
        yield from (Highlight(place, role, meaning) for place in link.places)
