"""Calls that would run for years, each inside another part of the engine.

As a program, it presses Ctrl-C twice in each of those named, and prints how long each took to stop.
"""

import os
import signal
import sys
from functools import partial
from random import Random
from threading import Timer
from time import monotonic

import cluesmith
from cluesmith.builtin.stitches.ladder import tally
from cluesmith.engine import Budget, Position
from cluesmith.engine.arithmetic.highs import HighsProgram
from cluesmith.engine.solver.model import Model
from support.boards import blank_snail, huge_boards


def _count(board, engine, timeout):
    if cluesmith.count(board, limit=0, engine=engine, timeout=timeout).status == "unknown":
        raise cluesmith.OutOfTime


def _tally(timeout):
    Position(Model(huge_boards()["stitches"]), Budget(timeout)).settle([tally])


def _market_split(timeout):
    """A kind of integer program that is known to defeat branch and bound."""
    random = Random(0)
    rows = [{at: random.randrange(100) for at in range(60)} for _ in range(7)]
    halves = [(sum(row.values()) // 2, row, sum(row.values()) // 2) for row in rows]
    HighsProgram([0] * 60, [1] * 60, halves, Budget(timeout), whole=True).solve()


CALLS = {
    "kernel": partial(_count, blank_snail(11), "search"),
    "cadical": partial(_count, blank_snail(11, digits=4), "sat"),
    "plain": partial(_count, blank_snail(11), "plain"),
    "highs-linear": _tally,
    "highs-integer": _market_split,
    **{f"huge-{name}": partial(_count, board, "auto") for name, board in huge_boards().items()},
}

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    wait, *names = sys.argv[1:]
    for name in (name for name in names for _ in range(2)):
        pressed = monotonic() + float(wait)
        try:
            Timer(float(wait), os.kill, (os.getpid(), signal.SIGINT)).start()
            CALLS[name](None)
        except KeyboardInterrupt:
            print(name, f"{monotonic() - pressed:.2f}", flush=True)
    print(cluesmith.count(blank_snail(5), engine="sat").count)
