"""The command that rewrites puzzles in another format."""

import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import typer
from typer import Option

from cluesmith import formats
from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, located
from cluesmith.cli.console import Exit, complain, say
from cluesmith.errors import Error
from cluesmith.files import atomically, refuse_to_overwrite


def convert(
    puzzles: opt.Puzzles,
    to: Annotated[
        str, Option("--to", metavar="FORMAT", help=f"One of {', '.join(formats.WRITABLE)}.")
    ],
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
    ] = None,
    genre: opt.GenreName = None,
) -> None:
    """Rewrite puzzles in another format.

    \b
    Example:
      cluesmith convert 'https://puzz.link/p?cojun/3/2/c8g1j' --to text
    """
    conversion = _Conversion(formats.Writer(to))
    texts = conversion.texts(entries(puzzles, genre))
    if output in (None, "-"):
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # This is a file, whatever the locale.
        for text in texts:
            say(text.removesuffix("\n"))
    else:
        refuse_to_overwrite(output, puzzles)
        if first := next(texts, None):  # With nothing to write, a file that is there stays.
            with atomically(output) as file:
                file.writelines(text.encode() for text in chain([first], texts))
    raise typer.Exit(conversion.exit)


class _Conversion:
    def __init__(self, writer: formats.Writer) -> None:
        self.writer = writer
        self.exit = Exit.FINE

    def texts(self, found: Iterable[formats.ReadResult]) -> Iterator[str]:
        """The text of each puzzle that can be read and written. The others are reported."""
        is_told = False
        for entry in found:
            try:
                puzzle = entry.puzzle_or_raise()
                text = self.writer(puzzle)
            except Error as error:
                complain(located(entry, error))
                self.exit = Exit.BAD_INPUT
                continue
            if caveat := self.writer.caveat(puzzle):
                complain(located(entry, Error(caveat)))
            if not is_told and not self.writer.keeps_marks(puzzle):
                complain("this format has no room for some of the solver's marks; json and text do")
                is_told = True
            yield text
