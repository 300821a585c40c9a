"""How a deduction becomes words. The words for a constraint sit beside it, in its genre."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from cluesmith.drawing import Shape
from cluesmith.engine.board.values import Candidates, Literal, Values
from cluesmith.engine.phrases import are, either, listed, sentence
from cluesmith.frozen import frozen
from cluesmith.grid import Place

if TYPE_CHECKING:
    from cluesmith.engine.rules.constraints import Constraint


@frozen
class Finding:
    """One move, in words. One that removes nothing is a contradiction."""

    removed: Sequence[Literal]
    text: str = ""
    where: str = "the whole board"  # Finishes the sentence "Look at ...".
    focus: Sequence[Place] = ()  # The same, for a picture.
    needs: Sequence[Literal] = ()  # The candidates that had to be gone first.
    length: int = 1  # How many things its proof holds in mind.
    on_offer: int = 1  # How many moves its rung had.
    trivial: bool = False  # Seen at a glance, so a reader is not shown it.
    fish: str | None = None
    table: Sequence[Sequence[str]] = ()  # A sum too long for a sentence; the first row heads it.
    shapes: Sequence[Shape] = ()  # Anything more that its picture should show.
    technique: str = ""  # Its name among players, if that is not the rung's.
    chain: str | None = None  # For a chain, its Eureka notation.
    because: Sequence[Place] = ()  # What a picture shows as the cause, if not the `needs`.
    recalls: Sequence[Literal] = ()  # Losses whose reason is to be told too, if no step told it.


def _no_constraint(number: int) -> "Constraint":
    raise LookupError(number)


@dataclass(frozen=True)
class Deduction:
    """What a constraint has just deduced, and from what."""

    board: Any
    constraint: "Constraint"
    before: Candidates
    removed: Candidates  # Empty for a contradiction.
    reason: Candidates  # The earlier removals that it needs.
    witness: Sequence[int]  # Each kind of constraint says what this holds.
    supposing: bool = False  # Whether it is a link in a probe's proof, which should be brief.
    unknowns: Candidates = field(default_factory=dict)  # Each place's values before any clue.
    unwritten: Collection[Place] = ()  # Places with one candidate left that are still blank.
    listing: bool = False  # Whether the move is only listed, so that its words may add removals.
    numbered: Callable[[int], "Constraint"] = _no_constraint  # For a witness that names others.
    peers: Callable[[Any], Iterable[Place]] = lambda cell: ()  # As the genre's, for this board.
    before_supposing: Candidates | None = None  # For a link: the board outside the proof.

    @property
    def contradiction(self) -> bool:
        return not self.removed

    @property
    def placed(self) -> dict[Place, int]:
        """The places that are left with one value."""
        left = {place: self.after(place) for place in self.removed}
        return {place: values[0] for place, values in left.items() if len(values) == 1}

    def after(self, place: Place) -> Values:
        gone = self.removed.get(place, ())
        return tuple(value for value in self.before[place] if value not in gone)

    def certain(self, literals: Sequence[Literal]) -> list[Place]:
        """The places at which these literals were already true."""
        return [place for place, value in literals if self.before[place] == (value,)]

    def possible(self, literals: Sequence[Literal]) -> list[Place]:
        """The places at which these literals were true or still open."""
        return [place for place, value in literals if value in self.before[place]]

    @property
    def effects(self) -> str:
        """What follows, as a clause: "r1c1 is 3 and r2c1 is not 4 or 5"."""
        return effects(self.board, self.before, self.removed)


def effects(board: Any, before: Candidates, removed: Candidates) -> str:
    """These removals as a clause, with the places that fare alike named together."""
    fates: dict[str, list[Place]] = {}
    for place, gone in removed.items():
        left = [value for value in before[place] if value not in gone]
        if len(left) == 1:
            fate = board.describe(place, left[0])
        else:
            fate = f"not {either(board.describe(place, value) for value in gone)}"
        fates.setdefault(fate, []).append(place)
    clauses = [are(places, fate) for fate, places in fates.items()]
    return listed(clauses) if len(clauses) == len(removed) else "; ".join(clauses)


def literals_in(candidates: Mapping[Place, Values]) -> list[Literal]:
    return [(place, value) for place, values in candidates.items() for value in values]


class About(Struct, frozen=True, gc=False):
    """What a constraint is about. Subclass it, and give it `__str__` and `say`."""

    def __str__(self) -> str:
        """Where to look: "row 3", "the region at r4c2"."""
        return "the board"

    def say(self, deduction: Deduction) -> str:
        """The deduction, or the contradiction, as a patient friend would put it."""
        if deduction.contradiction:
            return sentence(f"there is no way to satisfy {self}.")
        return f"To satisfy {self}, {deduction.effects}."

    def is_trivial(self, deduction: Deduction) -> bool:
        """Whether a player sees it at a glance, so that only the step that uses it tells it."""
        return False

    def technique_of(self, deduction: Deduction) -> str:
        """The deduction's name among players, if that is not the rung's."""
        return ""

    def tell(self, deduction: Deduction) -> Finding:
        """The whole finding. Override this where a sentence is not all that there is to show."""
        return Finding(
            removed=literals_in(deduction.removed),
            text=sentence(self.say(deduction)),
            where=str(self),
            focus=deduction.constraint.places(),
            needs=literals_in(deduction.reason),
            trivial=not deduction.contradiction and self.is_trivial(deduction),
            technique=self.technique_of(deduction),
        )


class Routine(About, frozen=True):
    """A constraint so plain that its steps are worth telling only when they fill a cell."""

    def is_trivial(self, deduction: Deduction) -> bool:
        board = deduction.board
        return all(board.face_of(v) != board.name_of(v) for v in deduction.placed.values())


class Note(About, frozen=True):
    """A name and no wording of its own: enough for trying an idea."""

    name: str

    def __str__(self) -> str:
        return self.name
