"""What benchmarks share: the corpus, the clock, other processes, and a section of the page."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, TypeVar

T = TypeVar("T")

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT.parent / "shared" / "corpus"
PEERS = Path(os.environ.get("CLUESMITH_PEERS", ROOT / ".venv-peers")) / "bin" / "python"
CLUESMITH = Path(sys.executable).with_name("cluesmith")
ROUNDS = 3


@dataclass(frozen=True)
class Section:
    """One table of the page, with how it was measured. The first row is the heading."""

    title: str
    method: str
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        head, *body = ("| " + " | ".join(row) + " |" for row in self.rows)
        rule = "|---" + "|--:" * (len(self.rows[0]) - 1) + "|"
        return "\n".join([f"## {self.title}", "", self.method.strip(), "", head, rule, *body, ""])


@dataclass(frozen=True)
class Timing:
    """The seconds that one side took in each of its turns."""

    turns: Sequence[float]

    @property
    def best(self) -> float:
        return min(self.turns)

    def __str__(self) -> str:
        """The best turn, and how much longer the worst took."""
        if len(self.turns) == 1:
            return ms(self.best)
        return f"{ms(self.best)} +{max(self.turns) / self.best - 1:.0%}"

    def beside(self, other: "Timing") -> tuple[str, str]:
        """Two cells of a table: its time, and how many times as fast as the other side it is."""
        return str(self), times(other.best, self.best)


def take_turns(*sides: Callable[[], float], rounds: int = ROUNDS) -> list[Timing]:
    """Let each side time itself in turn, for some rounds, so that all meet the same machine."""
    laps = [[side() for side in sides] for _ in range(rounds)]
    return [Timing(turns) for turns in zip(*laps, strict=True)]


def process_seconds(*command: str | Path, exits: Sequence[int] = (0,)) -> float:
    """The processor seconds of a whole process, which must end in one of these ways."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    if status not in exits:
        raise subprocess.CalledProcessError(status, command)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def corpus(name: str) -> list[dict[str, Any]]:
    """The records of a JSON Lines file of the corpus."""
    with (CORPUS / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def timed(work: Callable[[T], object], items: Iterable[T]) -> list[float]:
    """The processor seconds that each item takes."""
    seconds = []
    for item in items:
        start = process_time()
        work(item)
        seconds.append(process_time() - start)
    return seconds


def in_turns(*sides: Callable[[], Sequence[float]]) -> list[list[float]]:
    """Let the sides time their items in turn, for some rounds, and keep each item's best time.

    The speed of a shared machine drifts, and would favour whoever ran in its good minute.
    """
    rounds = [[side() for side in sides] for _ in range(ROUNDS)]
    return [list(map(min, *laps)) for laps in zip(*rounds, strict=True)]


@contextmanager
def file_of(boards: Sequence[str]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "boards")
        path.write_text("".join(boards), encoding="utf-8")
        yield path


def peer(script: str, request: object) -> Any:
    """Run a script from `peers`, in their environment. JSON goes in and comes out."""
    command = [PEERS, Path(__file__).with_name("peers") / f"{script}.py"]
    done = subprocess.run(
        command, input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


def peak_megabytes(*arguments: str | Path) -> float:
    """The most memory that the command `cluesmith` holds, with these arguments."""
    # Through a small go-between, since a child starts with its parent's peak.
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, CLUESMITH, *arguments]))
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


def ms(seconds: float) -> str:
    value = seconds * 1000
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3}f} ms"


def times(theirs: float, ours: float) -> str:
    """How many times as fast we are."""
    return f"**{theirs / ours:,.{0 if theirs / ours >= 20 else 1}f}x**"
