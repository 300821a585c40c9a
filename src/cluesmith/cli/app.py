"""The table of commands, and how a fault in one of them ends the run."""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from cluesmith.cli.console import Exit, complain, exit_for, say
from cluesmith.cli.options import encoding_option, plain_app
from cluesmith.errors import Error

# Each command, with its module. There it is a function of that name, or the module's own `app`.
COMMANDS = {
    **dict.fromkeys(["solve", "count", "answers", "check"], "solving"),
    **dict.fromkeys(["grade", "explain", "hint", "moves"], "reasoning"),
    **dict.fromkeys(["diagnose", "minimize"], "setting"),
    "generate": "generate",
    "bank": "catalogue",
    "convert": "convert",
    "draw": "pictures",
    "book": "book",
    "play": "play",
    "study": "study",
    "fish": "fish",
    "genres": "catalogue",
}
_READ_NO_FILES = ("bank", "genres")


class _Commands(TyperGroup):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            self.commands = dict.fromkeys(COMMANDS, self)  # For "did you mean".
            return None
        module = import_module(f"{__package__}.commands.{COMMANDS[cmd_name]}")
        own = getattr(module, "app", None)
        if own is None:
            own = plain_app()
            own.command()(getattr(module, cmd_name))
        command = get_command(own)
        if cmd_name not in _READ_NO_FILES:
            for each in getattr(command, "commands", {cmd_name: command}).values():
                each.params.append(encoding_option())
        return command


app = plain_app(
    cls=_Commands,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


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


def run_command() -> None:
    try:
        app(prog_name="cluesmith")
    except Error as error:
        complain(str(error))
        sys.exit(exit_for(error))
    except MemoryError:
        complain("memory ran out")
        sys.exit(Exit.UNMET)
    except OSError as error:  # Such as a full disk under standard output.
        complain(str(error))
        os._exit(Exit.BAD_INPUT)
