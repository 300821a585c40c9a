"""Tasks for worker processes, which must be able to import them."""

import os
from threading import Event


def process_id(_):
    return os.getpid()


def hang_unless_0(number):
    if number:
        Event().wait()
    return number


def die_unless_exists(path):
    if not path.exists():
        path.touch()
        os._exit(1)
    return path
