"""The command `cluesmith`. Each module parses a request, calls the library and shows the result."""

from cluesmith.cli.ctrl_c import ended_by_ctrl_c


def main() -> None:
    with ended_by_ctrl_c():
        from cluesmith.cli.app import run_command  # Most of the start-up is this import.

        run_command()
