from . import highs as highs, weightings as weightings
from .combination import Combination as Combination
from .count_program import CountProgram as CountProgram
from .paired_sums import PairedSums as PairedSums
from .parity import Parity as Parity
from .parity_system import ParitySystem as ParitySystem
from .residue import domains as domains, still_open as still_open
