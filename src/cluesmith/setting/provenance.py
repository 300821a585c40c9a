"""What a board keeps of the generated one that it was made from."""

from cluesmith.engine.board.puzzle import Puzzle

MADE_WITH = ("id", "settings")  # The fields that describe one generated board and no other.


def is_generated(puzzle: Puzzle) -> bool:
    """Whether its `id` is the hash of its content."""
    return str(puzzle.id).startswith(f"{puzzle.genre}-") and puzzle.id == puzzle.fingerprint()


def successor(old: Puzzle, new: Puzzle) -> Puzzle:
    """The `new` board, with a hash of its own if it had the old one's. A setter's own id stays."""
    if not is_generated(old) or (name := new.fingerprint()) == old.id:
        return new
    return new.replace(id=name, extra={k: v for k, v in new.extra.items() if k not in MADE_WITH})
