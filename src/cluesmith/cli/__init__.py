"""The command `cluesmith`. Each module parses a request, calls the library and shows the result.

Until `main` runs, Ctrl-C prints a traceback. So this module and `cluesmith` itself load no file.
"""

# ruff: noqa: PLC0415

import gc
import os

_INTERRUPTED = 130
# Start-up makes about this many objects and next to no garbage, so collecting sooner is wasted.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    try:
        from cluesmith.cli.ctrl_c import ended_by_ctrl_c

        with ended_by_ctrl_c(_INTERRUPTED):
            _run()
    except KeyboardInterrupt:  # Before that took hold, so there is nothing to clean up.
        os._exit(_INTERRUPTED)


def _run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Or loading NumPy starts a busy thread on each core, for matrix work that we never ask of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from cluesmith.cli.app import run_command
        from cluesmith.cli.console import buffer_stdout

        buffer_stdout()
        run_command()
    finally:
        gc.freeze()  # Or Python spends much of a short run collecting on its way out.
