"""The command `cluesmith`. Each module parses a request, calls the library and shows the result."""

import gc
import os

from cluesmith.cli.ctrl_c import ended_by_ctrl_c

# Start-up makes about this many objects and next to no garbage, so collecting sooner is wasted.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Or loading NumPy starts a busy thread on each core, for matrix work that we never ask of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ended_by_ctrl_c():
        try:
            from cluesmith.cli.app import run_command  # Most of the start-up is this import.

            run_command()
        finally:
            gc.freeze()  # Or Python spends much of a short run collecting on its way out.
