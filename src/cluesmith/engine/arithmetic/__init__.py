"""Adding counts up: the arithmetic of fish, for any genre whose rules are counts."""

from cluesmith.engine.arithmetic.combination import Combination
from cluesmith.engine.arithmetic.count_program import CountProgram
from cluesmith.engine.arithmetic.parity import Parity
from cluesmith.engine.arithmetic.parity_system import ParitySystem
from cluesmith.engine.arithmetic.residue import domains, still_open

__all__ = ["Combination", "CountProgram", "Parity", "ParitySystem", "domains", "still_open"]
