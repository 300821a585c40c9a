"""What a search has found."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

Status: TypeAlias = Literal["unique", "multiple", "none", "unknown"]
Filling: TypeAlias = bytes  # An answer as a search gives it: the value of each place of the model.


class SearchResult(Struct):
    count: int = 0
    fillings: list[Filling] = field(default_factory=list)  # The first few answers.
    nodes: int = 0
    gave_up: bool = False  # Time or the work allowed ran out, so `count` is only a floor.

    @property
    def status(self) -> Status:
        """The verdict of a search that looked for at least two answers."""
        if self.count > 1:
            return "multiple"
        if self.gave_up:
            return "unknown"
        return "unique" if self.count else "none"
