"""The size of a search tree that is too large to walk, from a random part of it.

This is Knuth's estimate with pruning and enrichment (Grassberger's PERM, in its flat form). A node
stands for a number of its level's nodes, its weight. One that is lighter than its level's average
is kept only by chance, and made heavier to match, so about one node a level is walked in each tour.
Say that a level's average is 8. A node of weight 2 is kept one time in four, with the weight 8.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from cluesmith.budget import Budget
from cluesmith.engine.solver.plain import depth_first


def estimate(
    depth: int, choices: Callable[[int], Iterator[None]], tours: int, random: Random
) -> tuple[float, float]:
    """The leaves and the nodes that `depth_first` would meet. Neither estimate is biased."""
    seen = [0.0] * (depth + 1)  # The weight that has reached each level, in all the tours so far.
    weights = [1.0] * (depth + 1)

    def thinned(tour: int, level: int) -> Iterator[None]:
        for _ in choices(level):
            weight = weights[level]
            seen[level + 1] += weight
            average = seen[level + 1] / tour
            if random.random() * average < weight:
                weights[level + 1] = max(weight, average)
                yield

    for tour in range(1, tours + 1):
        seen[0] += 1
        for _ in depth_first(depth, partial(thinned, tour), Budget()):
            pass
    return seen[depth] / tours, sum(seen) / tours
