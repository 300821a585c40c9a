"""The native kernel. Only the engine may import this module."""

from cluesmith.engine._kernel import Findings, Model, Pairs, Position, Step, Transitions

__all__ = ["Findings", "Model", "Pairs", "Position", "Step", "Transitions"]
