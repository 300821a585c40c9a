"""Adding counts up: the arithmetic of fish, for any genre whose rules are counts."""

from cluesmith.engine.arithmetic.combination import Combination
from cluesmith.engine.arithmetic.ledger import Ledger
from cluesmith.engine.arithmetic.leeway import Leeway
from cluesmith.engine.arithmetic.parity import Parity
from cluesmith.engine.arithmetic.residue import domains, still_open

__all__ = ["Combination", "Ledger", "Leeway", "Parity", "domains", "still_open"]
