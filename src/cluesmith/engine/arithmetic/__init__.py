"""Adding counts up: the arithmetic of fish, for any genre whose rules are counts."""

from cluesmith.engine.arithmetic.combination import Combination
from cluesmith.engine.arithmetic.ledger import Ledger
from cluesmith.engine.arithmetic.parity import Parity
from cluesmith.engine.arithmetic.residue import domains, still_open

__all__ = ["Combination", "Ledger", "Parity", "domains", "still_open"]
