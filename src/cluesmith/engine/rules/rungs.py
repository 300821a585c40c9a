"""The rungs of a ladder: named rules, each with a label and a sentence that states it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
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
    # The names that players give its steps, where those are not its own.
    techniques: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, eq=False)
class Rule(Rung):
    """A rung made of constraints, which the kernel propagates."""

    constraints: Build
    reads: tuple["Rule", ...] = ()  # The rules whose counts and relations its constraints link.


@dataclass(frozen=True, eq=False)
class Probe(Rung):
    """A rung that assumes a candidate, runs some cheaper rules, and looks for a contradiction."""

    runs: tuple["Rule | Probe", ...]
    stands_in_for: Rung | None = None


@dataclass(frozen=True, eq=False)
class Technique(Rung):
    """A rung in plain Python, called only when all below it have stalled."""

    find: Find


SEARCH = Rung("search", "expert", "No rule of the ladder applies, so only trial and error is left.")


def rule(
    label: Difficulty, *, reads: Iterable[Rule] = (), techniques: Iterable[str] = ()
) -> Callable[[Build], Rule]:
    """Make a rung of a function from a board to its constraints. Its docstring states the rule.

    Args:
        label: How hard its steps are: easy, medium, hard or expert.
        reads: For `Touch` and `Chains`, the rules whose counts and relations they link.
        techniques: The names that its steps can carry, besides its own.
    """
    return lambda build: Rule(
        _name(build), label, _rule(build), build, tuple(reads), techniques=tuple(techniques)
    )


def technique(label: Difficulty, *, techniques: Iterable[str] = ()) -> Callable[[Find], Technique]:
    """Make a rung of a function from a board and a `Position` to a `Finding`, or None.

    One that has several moves may yield them all, the simplest first.

    Args:
        label: How hard its steps are: easy, medium, hard or expert.
        techniques: The names that its steps can carry, besides its own.
    """
    return lambda find: Technique(
        _name(find), label, _rule(find), find, techniques=tuple(techniques)
    )


def probe(label: Difficulty, *runs: Rule) -> Probe:
    """The rung `probe`: suppose a candidate, and strike it if that leads to a contradiction.

    Args:
        label: How hard its steps are: easy, medium, hard or expert.
        runs: The rules that are run on each assumption.
    """
    stated = "Suppose a candidate and follow the simple rules. If they clash, it is false."
    return Probe("probe", label, stated, runs)


def split(label: Difficulty, inner: Probe, *, stands_in_for: Rung | None = None) -> Probe:
    """The rung `split`: a probe within a probe.

    Args:
        label: How hard its steps are: easy, medium, hard or expert.
        inner: The probe that is run, with its rules, on each assumption.
        stands_in_for: A lower rung whose long steps an explanation may replace with this one's.
    """
    stated = "Suppose a candidate, and then try others within that. If all ways clash, it is false."
    return Probe("split", label, stated, (*inner.runs, inner), stands_in_for)


def _name(function: Callable[..., object]) -> str:
    return function.__name__.replace("_", "-")


def _rule(function: Callable[..., object]) -> str:
    """The first paragraph of the docstring."""
    return " ".join((getdoc(function) or "").split("\n\n")[0].split())
