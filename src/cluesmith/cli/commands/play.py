"""The command that starts the workbench."""

import webbrowser
from threading import Thread
from typing import Annotated

from typer import Argument, Option

from cluesmith import web
from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, located
from cluesmith.cli.console import complain
from cluesmith.errors import Error, InputError

# Always the same, because a browser keeps a page's saved work under its port.
PORT = 8642


def play(
    puzzles: Annotated[
        list[str] | None,
        Argument(metavar="[PUZZLES]...", help="Puzzles to open.", show_default=False),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port; 0 for any free one.")
    ] = PORT,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    genre: opt.GenreName = None,
    timeout: Annotated[
        float, Option(min=0, metavar="SECONDS", help="The time allowed for each request.")
    ] = 20,
) -> None:
    """Play, watch and set puzzles, and build fish, in a browser.

    \b
    Example:
      cluesmith play board.txt
    """
    opened = []
    for entry in entries(puzzles or (), genre):
        if entry.puzzle is None:
            raise InputError(located(entry, entry.error or Error()))
        opened.append(entry.puzzle)

    def announce(address: str) -> None:
        complain(f"the workbench is at {address} (Ctrl-C stops it)")
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    web.server.serve(opened, port, timeout, announce, opt.lenient())
