"""A command loads only what it needs."""

import subprocess
import sys

from support.corpus import ROOT

SOLVE = """
import sys
from cluesmith.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
SLOW_TO_LOAD = {"importlib.metadata", "numpy", "rich", "highspy", "pysat", "typst", "filelock"}
NOT_NEEDED = {"cluesmith.publish", "cluesmith.engine.arithmetic", "cluesmith.builtin.snail.ladder"}


def test_solving_one_board():
    command = [sys.executable, "-c", SOLVE, "solve", ROOT / "examples" / "kojun.txt"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "cluesmith.builtin.kojun" in loaded
    assert loaded & (SLOW_TO_LOAD | NOT_NEEDED) == set()
