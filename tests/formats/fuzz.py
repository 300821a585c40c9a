"""Feeds every reader damaged files. For a long run:

PYTHONPATH=tests python -m formats.fuzz --seconds 120 --seed 1
"""

import argparse
import re
import resource
import time
import warnings
from collections import Counter
from contextlib import suppress
from itertools import count, cycle
from random import Random

from formats.specimens import SPECIMENS

import cluesmith
from cluesmith.formats import WRITABLE

_ODD = [*"\0\t\n\r ,;:\"'`#|/\\[]{}<>&%?=+-._xX0179²٣…\xa0\u2028\ud800", "", "\n\n", "-1", "65"]
_ODD += ["9" * 30, "9" * 5000, "null", "true", "1e999", "1.5", "[]", "{}", "[" * 2000, "\\ud800"]
_ODD += ["genre:", "marks:", "\nanswer:", "\nsewn: r1c1", "\nid: ", '\n"', "end", "v:", "```\n"]
_ODD += [*"()│─*", "> ", "None", "|:-:|", "a = [", "<5>", "+5", ":551"]
_ODD += ["\nKiller Sudoku\n", '"cages": [1], ', '"rules": {"a": 1}, ', ",regions", " ?bd=0"]
_TEXTS = [text for text, _ in SPECIMENS.values()]


def damaged(text, random):
    for _ in range(random.choice((1, 1, 2, 3, 6))):
        parts = re.findall(random.choice((r"(?s).", r"(?s)\w+|.", r".*\n?")), text) or [""]
        at, other = random.randrange(len(parts)), random.randrange(len(parts))
        donor = random.choice(_TEXTS)
        match random.randrange(7):
            case 0:
                parts[at] = random.choice(_ODD)
            case 1:
                parts[at] += random.choice(_ODD)
            case 2:
                del parts[at]
            case 3:
                parts[at], parts[other] = parts[other], parts[at]
            case 4:
                parts[at] *= random.choice((2, 2, 3, 70, 3000))
            case 5:
                parts[at] += donor[random.randrange(len(donor)) :][: random.choice((5, 40, 999))]
            case 6:
                del parts[at:]
        text = "".join(parts)[:50_000]
    if random.random() < 0.2:
        return text.encode(random.choice(("utf-8", "utf-16", "cp1252")), "replace")
    return text


def survives(text, genre=None, lenient=False):
    """Whether the text is read. Only our own error may come out, and what is read is kept whole."""
    try:
        puzzles = cluesmith.parse(text, genre=genre, lenient=lenient)
    except cluesmith.InputError as error:
        assert len(str(error)) < 500
        return False
    for format in (name for name in WRITABLE if WRITABLE[name].is_read_back):
        with suppress(cluesmith.InputError):
            written = cluesmith.write(puzzles[0], format)
            try:
                [again] = cluesmith.parse(written.encode(), genre=puzzles[0].genre)
            except cluesmith.InputError as error:
                raise AssertionError(f"our own {format} is refused: {error}") from None
            assert again.clues() == puzzles[0].clues()
            assert lenient or bool(again.variant) == bool(puzzles[0].variant)
            assert again == puzzles[0] or format not in ("json", "text")
    return True


def attempt(name, seed):
    random = Random(f"{name} {seed}")
    text, puzzle = SPECIMENS[name]
    text = damaged(text, random)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return survives(text, random.choice((None, None, puzzle.genre)), random.random() < 0.2)
    except Exception as error:
        error.add_note(f"attempt({name!r}, {seed!r}) on {text[:600]!r}")
        raise


def main():
    parser = argparse.ArgumentParser(description="Feed every reader damaged files.")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    tally, slowest, peaks = Counter(), (0, ""), {}
    end = time.monotonic() + options.seconds
    for name, number in zip(cycle(SPECIMENS), count()):
        if (left := end - time.monotonic()) < 0:
            break
        start, seed = time.process_time(), f"{options.seed}.{number}"
        tally["read" if attempt(name, seed) else "refused"] += 1
        slowest = max(slowest, (time.process_time() - start, f"attempt({name!r}, {seed!r})"))
        peaks[int(4 * left / options.seconds)] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{tally['read']} read, {tally['refused']} refused")
    print(f"slowest: {slowest[0]:.2f} s of CPU, {slowest[1]}")
    print("peak memory after each quarter, in KiB:", *peaks.values())


if __name__ == "__main__":
    main()
