"""The native kernel. Only the engine may import this module."""

from cluesmith.engine._kernel import Model, Pairs, Position, SearchStats, Step, Transitions

__all__ = ["Model", "Pairs", "Position", "SearchStats", "Step", "Transitions"]
