"""Small subsets that are quick to find, though not always the smallest."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

T = TypeVar("T")


def irreducible(items: list[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """What is left once each item in turn has been dropped, if the rest suffice.

    Args:
        items: All of them, which together suffice.
        suffice: Whether these are enough.
    """
    kept = items
    for item in items:
        if suffice(fewer := [other for other in kept if other != item]):
            kept = fewer
    return kept


def hitting_set(
    groups: Iterable[Collection[T]], ties: Callable[[Iterable[T]], Iterable[T]] = iter
) -> list[T]:
    """Few members, with one from each group: the commonest, then the commonest of the rest.

    Args:
        groups: Any that is empty is passed over.
        ties: Puts equally common members in order. By default, the first met is taken.
    """
    waiting = list(filter(None, groups))
    chosen = []
    while waiting:
        counts = Counter(member for group in waiting for member in group)
        chosen.append(best := max(ties(counts), key=counts.__getitem__))
        waiting = [group for group in waiting if best not in group]
    return chosen
