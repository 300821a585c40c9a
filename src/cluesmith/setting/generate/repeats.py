"""What a batch remembers of its boards, so that it makes none that is too like another."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import json

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.phrases import counted
from cluesmith.setting.provenance import valid_answer


def answer_name(puzzle: Puzzle) -> str | None:
    """A hash of a unique board's layout and answer, the same in every mirror and for any clues."""
    if (answer := valid_answer(puzzle)) is None:
        return None
    clues = puzzle.clues_for(answer)
    return (puzzle if clues == puzzle.clues() else puzzle.with_clues(clues)).fingerprint()


class Repeats:
    """Boards that were made or excluded. Each comes with its `answer_name`."""

    def __init__(self) -> None:
        self.fingerprints: set[str] = set()
        # As JSON, which takes a tenth of the memory, and is seldom read again.
        self._clues: dict[str | None, list[bytes]] = defaultdict(list)

    def add(self, puzzle: Puzzle, fingerprint: str, answer: str | None) -> None:
        self.fingerprints.add(fingerprint)
        if answer:
            self._clues[answer].append(json.encode(puzzle.clues()))

    def uses(self, answer: str | None) -> int:
        """How many of the boards have this answer."""
        return len(self._clues.get(answer, ()))

    def all_uses(self) -> Counter[str]:
        return Counter({str(answer): len(boards) for answer, boards in self._clues.items()})

    def likeness(self, puzzle: Puzzle, answer: str | None) -> str | None:
        """How a new board is too like one of these, if it is."""
        if puzzle.id in self.fingerprints:
            return "already made"
        return "with more or fewer of another's clues" if self.nests(puzzle, answer) else None

    def nests(self, puzzle: Puzzle, answer: str | None) -> bool:
        """Whether its clues, in some mirror, contain those of another board or lie within them.

        Of two unique boards, that can only be so if they have the same answer.
        """
        if not self.uses(answer):
            return False
        images = [json.decode(json.encode(image.clues())).items() for image in puzzle.images()]
        others = (json.decode(clues).items() for clues in self._clues[answer])
        return any(own <= other or other <= own for other in others for own in images)


class AnswerTally:
    """The answers of the boards that a batch has given out, by genre and size."""

    def __init__(self, excluded: Counter[str]) -> None:
        self._excluded = excluded
        self._answers: dict[str, Counter[str | None]] = defaultdict(Counter)

    def add(self, puzzle: Puzzle, answer: str | None) -> None:
        self._answers[f"{puzzle.genre} {puzzle.grid}"][answer] += 1

    def repetitions(self) -> Iterator[str]:
        """A sentence for each genre and size that had to repeat answers."""
        for kind, answers in self._answers.items():
            boards, new = answers.total(), len(answers.keys() - self._excluded.keys())
            if new < boards:
                found = counted(new, "different answer")
                if new < len(answers):
                    found += " that no excluded board has"
                yield f"{kind} had to repeat answers: {found} among {counted(boards, 'board')}"
