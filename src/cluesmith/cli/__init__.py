"""The command `cluesmith`. Each module parses a request, calls the library and shows the result."""

import os
import sys
from typing import Annotated

import typer

from cluesmith.cli import (
    book,
    catalogue,
    convert,
    fish,
    generate,
    pictures,
    play,
    setting,
    solving,
    study,
)
from cluesmith.cli.console import Exit, complain, exit_for, say
from cluesmith.errors import Error

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

for command in (
    solving.solve,
    solving.count,
    solving.check,
    solving.grade,
    solving.explain,
    solving.hint,
    setting.diagnose,
    setting.minimize,
    generate.generate,
    generate.bank,
    convert.convert,
    pictures.draw,
    book.book,
    play.play,
    study.study,
    catalogue.genres,
):
    app.command(cls=generate.WithDials if command is generate.generate else None)(command)
app.add_typer(fish.app)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"cluesmith {version('cluesmith')}")
        raise typer.Exit


@app.callback()
def cluesmith(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve, explain, grade and generate grid logic puzzles, the way a person does.

    \b
    Example:
      cluesmith explain board.txt
    """


def main() -> None:
    try:
        app(prog_name="cluesmith")
    except Error as error:
        complain(str(error))
        sys.exit(exit_for(error))
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except MemoryError:
        complain("memory ran out")
        sys.exit(Exit.UNMET)
    except OSError as error:  # Such as a full disk under standard output.
        complain(str(error))
        os._exit(Exit.BAD_INPUT)
