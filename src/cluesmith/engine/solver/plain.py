"""The loop that every plain engine runs. It knows nothing of constraints."""

from collections.abc import Callable, Iterator

from cluesmith.budget import Budget


def depth_first(
    depth: int, choices: Callable[[int], Iterator[None]], budget: Budget
) -> Iterator[None]:
    """Yield whenever a choice stands at each of `depth` levels.

    `choices(level)` makes each choice of that level in turn, yields, and unmakes it. The stack is
    explicit because a large board is deeper than Python's.
    """
    stack: list[Iterator[None]] = [iter([None])]
    while stack:
        for _ in stack[-1]:
            budget.check()
            if len(stack) <= depth:
                stack.append(choices(len(stack) - 1))
                break
            yield
        else:
            stack.pop()
