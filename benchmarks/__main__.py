"""Measure the tables that are named, or all of them, and replace each in docs/benchmarks.md."""

import os
import platform
import re
import sys
from pathlib import Path

from benchmarks import (
    books,
    examples,
    explaining,
    generating,
    growth,
    hints,
    learning,
    memory,
    ordering,
    scanning,
    site,
    solving,
    startup,
    sudoku,
    walkthroughs,
)
from benchmarks.harness import ROOT, Section
from cluesmith.files import Outputs

PAGE = ROOT / "docs" / "benchmarks.md"
TABLES = {
    "solving": solving.solving,
    "grading": solving.grading,
    "sudoku": sudoku.section,
    "examples": examples.section,
    "startup": startup.section,
    "hints": hints.section,
    "learning": learning.section,
    "site": site.section,
    "scanning": scanning.section,
    "generating": generating.section,
    "9x9": generating.beside_solo,
    "16x16": generating.large,
    "orders": ordering.section,
    "explaining": explaining.explanations,
    "score": explaining.score,
    "growth": growth.section,
    "large": growth.large_kojuns,
    "memory": memory.section,
    "books": books.section,
    "walkthroughs": walkthroughs.section,
}


def machine() -> str:
    info = Path("/proc/cpuinfo").read_text().splitlines() if sys.platform == "linux" else []
    models = [line.split(":")[1].strip() for line in info if line.startswith("model name")]
    processor = models[0] if models else platform.processor()
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {system}"


def replaced(page: str, name: str, section: Section) -> str:
    """The page with this table in place of the one of the same name, or else at its end."""
    label = f"`ONLY={name}`"
    parts = re.split(r"\n(?=## )", page)
    at = next((at for at, part in enumerate(parts) if at and label in part), len(parts))
    parts[at : at + 1] = [f"{section}\n{label}; {machine()}.\n"]
    return "\n".join(parts)


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in TABLES]:
        sys.exit(f"no table {', '.join(unknown)}; choose from {', '.join(TABLES)}")
    for name in names or TABLES:
        section = TABLES[name]()
        print(section, flush=True)
        page = replaced(PAGE.read_text("utf-8"), name, section)
        with Outputs(force=True) as outputs:
            outputs.write(PAGE, page.encode())


if __name__ == "__main__":
    main(sys.argv[1:])
