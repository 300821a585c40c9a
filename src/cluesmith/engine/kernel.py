"""The native kernel. Only the engine may import this module."""

from cluesmith.engine._kernel import (
    Gain,
    Lookahead,
    Model,
    Pairs,
    Player,
    Position,
    SearchStats,
    Step,
    Transitions,
    Work,
    count_areas,
)

__all__ = [
    "Gain",
    "Lookahead",
    "Model",
    "Pairs",
    "Player",
    "Position",
    "SearchStats",
    "Step",
    "Transitions",
    "Work",
    "count_areas",
]
