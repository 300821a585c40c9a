"""A process for Typst, which cannot be interrupted in any other way.

It is no `Worker`: a fork would lack Typst's threads, and a spawn would rerun the user's script.
"""

import subprocess
import sys

from cluesmith.budget import Budget
from cluesmith.errors import Error, OutOfTime


def output_of(module: str, arguments: list[str], data: str, budget: Budget) -> bytes:
    """What a module prints when it is run on this data."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    try:
        run = subprocess.run(command, input=data.encode(), capture_output=True, timeout=budget.left)
    except subprocess.TimeoutExpired:
        raise OutOfTime from None
    if run.returncode:
        raise Error(f"typst ended with status {run.returncode}; is memory short?")
    return run.stdout
