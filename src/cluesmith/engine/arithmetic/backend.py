"""Which class solves the engine's programs."""

from cluesmith.engine import arithmetic
from cluesmith.engine.arithmetic.program import Program

_chosen: type[Program] | None = None


def use_backend(program: type[Program] | None) -> None:
    """Solve with this class from now on, as where highspy is absent. None restores the default."""
    global _chosen
    _chosen = program


def backend() -> type[Program]:
    return _chosen or arithmetic.highs.HighsProgram
