"""puzzlekit on one board: the arguments are the genre and a file in its format."""

import sys
from pathlib import Path

import puzzlekit

genre, path = sys.argv[1:]
result = puzzlekit.solve(Path(path).read_text(), {"kojun": "cojun"}.get(genre, genre))
assert result.is_solved
print(result.sol_grid)
