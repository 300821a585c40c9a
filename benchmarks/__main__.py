"""Run the benchmarks that are named, and print their tables. With no name, write the whole page."""

import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import PEERS, RELEASE, ROOT, ROUNDS
from cluesmith.files import atomically

# Each is a module here, with a function `sections`.
SUITES = (
    "solving",
    "sudoku",
    "examples",
    "explaining",
    "generating",
    "ordering",
    "growth",
    "books",
    "walkthroughs",
    "startup",
    "hints",
)
PAGE = ROOT / "docs" / "benchmarks.md"

INTRODUCTION = """# Benchmarks

`make bench` measures everything on this page, and writes it. `make bench ONLY=solving`
prints one part. It needs the corpus of published boards in `../shared/corpus`, and Debian's
`sgt-puzzles`. "Release" is the first release, commit {release}, which it builds from git history;
`CLUESMITH_RELEASE` may name an environment that holds it already. Both it and the working tree are
installed as ordinary packages, each in an environment of its own.

Times are processor time, unless a table says otherwise. The sides of a row take {rounds} turns
each, one after the other. `0.50 ms +8%` is the best turn, and how much longer the worst took. A
ratio is of the best turns, and says how many times as fast today's cluesmith is. Trust it no
further than the spreads beside it allow.

Machine: {processor}, {cores} cores, {system}, Python {python}. Peers: {peers}.
"""


def introduction() -> str:
    info = Path("/proc/cpuinfo").read_text().splitlines() if sys.platform == "linux" else []
    models = [line.split(":")[1].strip() for line in info if line.startswith("model name")]
    names = "'ortools', 'puzzlekit', 'hodoku-py'"
    versions = f"(n + ' ' + m.version(n) for n in ({names}))"
    ask = f"import importlib.metadata as m; print(*{versions}, sep=', ')"
    return INTRODUCTION.format(
        release=RELEASE,
        rounds=ROUNDS,
        processor=models[0] if models else platform.processor(),
        cores=os.cpu_count(),
        system=platform.system(),
        python=platform.python_version(),
        peers=subprocess.check_output([PEERS, "-c", ask], text=True).strip(),
    )


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SUITES):
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(SUITES)}")
    tables = []
    for name in names or SUITES:
        for section in import_module(f"benchmarks.{name}").sections():
            print(section, flush=True)
            tables.append(str(section))
    if not names:
        with atomically(PAGE) as page:
            page.write("\n".join([introduction(), *tables]).encode())


if __name__ == "__main__":
    main(sys.argv[1:])
