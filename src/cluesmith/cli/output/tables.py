"""A step's table as text. It is apart from `prose` because tabulate is slow to load."""

from collections.abc import Sequence
from textwrap import indent

from tabulate import tabulate


def table(rows: Sequence[Sequence[str]], margin: int) -> str:
    """Rows in columns, the first of them flush left."""
    aligns = ["left", *["right"] * (len(rows[0]) - 1)]
    text = tabulate(rows, tablefmt="plain", colalign=aligns, disable_numparse=True)
    return indent(text, " " * margin)
