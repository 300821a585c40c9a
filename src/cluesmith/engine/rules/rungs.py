"""The rungs of a ladder: named rules, each with a label and a sentence that states it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import getdoc
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from cluesmith.engine.rules.constraints import Constraints
from cluesmith.engine.rules.wording import Finding

if TYPE_CHECKING:
    from cluesmith.engine.solver.position import Position

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]
LABELS: tuple[Difficulty, ...] = get_args(Difficulty)

Build: TypeAlias = Callable[[Any], Constraints]
Find: TypeAlias = Callable[[Any, "Position"], Finding | Iterable[Finding] | None]


@dataclass(frozen=True, eq=False)
class Rung:
    name: str
    label: Difficulty
    rule: str


@dataclass(frozen=True, eq=False)
class Rule(Rung):
    """A rung made of constraints, which the kernel propagates."""

    constraints: Build


@dataclass(frozen=True, eq=False)
class Probe(Rung):
    """A rung that assumes a candidate, runs some cheaper rules, and looks for a contradiction."""

    runs: tuple[Rule, ...]


@dataclass(frozen=True, eq=False)
class Technique(Rung):
    """A rung in plain Python, called only when all below it have stalled."""

    find: Find


SEARCH = Rung("search", "expert", "No rule of the ladder applies, so only trial and error is left.")


def rule(label: Difficulty) -> Callable[[Build], Rule]:
    """Make a rung of a function from a board to its constraints. Its docstring states the rule."""
    return lambda constraints: Rule(_name(constraints), label, _rule(constraints), constraints)


def technique(label: Difficulty) -> Callable[[Find], Technique]:
    """Make a rung of a function from a board and a `Position` to a `Finding`, or None.

    One that has several moves may yield them all, the simplest first.
    """
    return lambda find: Technique(_name(find), label, _rule(find), find)


def probe(label: Difficulty, *runs: Rule) -> Probe:
    """The rung `probe`, which runs these rules on each assumption."""
    stated = "Suppose a candidate and follow the simple rules. If they clash, it is false."
    return Probe("probe", label, stated, runs)


def _name(function: Callable[..., object]) -> str:
    return function.__name__.replace("_", "-")


def _rule(function: Callable[..., object]) -> str:
    """The first paragraph of the docstring."""
    return " ".join((getdoc(function) or "").split("\n\n")[0].split())
