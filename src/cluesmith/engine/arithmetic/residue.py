"""What is left of some counts once the decided unknowns are taken out."""

from collections.abc import Iterable, Iterator

from cluesmith.engine.board.values import Candidates
from cluesmith.engine.rules.constraint import Constraint
from cluesmith.engine.rules.constraints import Exactly


def still_open(constraints: Iterable[Constraint], left: Candidates) -> Iterator[Exactly]:
    """Each count not yet met, over its open literals, with the total that it still needs.

    Args:
        constraints: Any constraints. Those that are not counts are passed over.
        left: The candidates.
    """
    for count in constraints:
        if isinstance(count, Exactly):
            live = [literal for literal in count.literals if literal[1] in left[literal[0]]]
            undecided = [literal for literal in live if len(left[literal[0]]) > 1]
            needed = count.total - len(live) + len(undecided)
            if undecided or needed:
                yield Exactly(needed, undecided, about=count.about)


def domains(left: Candidates) -> Iterator[Exactly]:
    """An open unknown's own values are a count too: exactly one of them is true.

    Args:
        left: The candidates.
    """
    for place, values in left.items():
        if len(values) > 1:
            yield Exactly(1, [(place, value) for value in values])
