"""The genres that other packages declare, found without loading any."""

import os
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT = "cluesmith.genres"


@cache
def installed() -> Mapping[str, "EntryPoint"]:
    """Their entry points, by name. Ours may be among them."""
    if not _may_be_any():
        return {}
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT)}


def _may_be_any() -> bool:
    """A quick look, since importing `importlib.metadata` adds a sixth to a command's start-up."""
    finders = (finder for finder in sys.meta_path if finder is not PathFinder)
    if any(hasattr(finder, "find_distributions") for finder in finders):
        return True
    try:
        return any(ENTRY_POINT.encode() in file.read_bytes() for file in _declarations())
    except OSError:  # Such as a zip file on the path.
        return True


def _declarations() -> Iterator[Path]:
    """The file of entry points of each package that has one, but for cluesmith itself."""
    for folder in filter(Path.exists, map(Path, sys.path)):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for each name would be slow)
            package, _, _version = name.removesuffix(".dist-info").rpartition("-")
            if name.lower().endswith(("dist-info", "egg-info")) and package != "cluesmith":
                file = folder / name / "entry_points.txt"
                if file.is_file():
                    yield file
