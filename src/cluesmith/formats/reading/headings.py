"""A heading such as "Killer Sudoku" makes a variant of each board below, up to a plain heading."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from cluesmith.engine.board.variants import is_plain_heading, variant_named
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine

_MOST_ABOVE = 1000  # The lines above a board that are looked at.


def under_headings(reading: Reading) -> Reading:
    """The same, with what its skipped lines and comments say put in each puzzle's `variant`."""
    above: deque[TextLine] = deque(maxlen=_MOST_ABOVE)
    variant, last = None, None
    for found in reading:
        if isinstance(found, TextLine):
            if found.text.strip():
                above.append(found)
        elif puzzle := found.puzzle:
            while above and above[0].number <= (found.line or 0):
                text = above.popleft().text
                if variant and is_plain_heading(text, puzzle.genre):
                    variant = None
                variant = variant_named(text, puzzle.genre) or variant
            last = found = _marked(found, variant)
        yield found
    # Its board has gone ahead, since a program at a pipe may have been waiting for it.
    for line in above:
        if last and captioned(last, [line.text]) is not last:
            yield failed(line.fault("this names a variant, so put it above its board, or drop it"))
            return


def captioned(found: ReadResult, texts: Iterable[str]) -> ReadResult:
    """The same, as a variant if a text within or below the puzzle names one, and does not ask."""
    genre = found.puzzle.genre if found.puzzle else ""
    said = (text for text in texts if genre and text.strip() and not text.rstrip().endswith("?"))
    return _marked(found, next(filter(None, (variant_named(text, genre) for text in said)), None))


def _marked(found: ReadResult, variant: str | None) -> ReadResult:
    if not variant or not (puzzle := found.puzzle) or puzzle.variant:
        return found
    return replace(found, puzzle=puzzle.replace(extra={**puzzle.extra, "variant": variant}))
