"""An explanation as one HTML file that steps through the solve.

The page only shows what is worked out here. Its steps are plain HTML. Its pictures are a film: each
piece of SVG is stored once, and a frame lists the pieces that come or go since the frame before.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from string import Template

from cluesmith.drawing import Drawing, markup, svg
from cluesmith.drawing.pen import escaped
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted
from cluesmith.publish.typeset import template
from cluesmith.solving.explaining import Explanation

_STOPPED = {
    "unique": "these rungs do not finish the board",
    "multiple": "the board has more than one answer",
    "none": "the board has no answer, though these rungs do not show it",
    "unknown": "time ran out",
}


def walkthrough(explanation: Explanation) -> str:
    """The whole page. It loads nothing from outside."""
    puzzle, film = explanation.puzzle, _Film()
    board = puzzle.drawing(explanation.start, annotated=True)
    last = puzzle.drawing(explanation.candidates, answer=explanation.answer, annotated=True)
    stops = [f"<li>{film.stop(board, 'Start', genre_of(puzzle).rules)}</li>"]
    stops += _stops(film, explanation.steps)
    if explanation.contradiction:
        stops.append(_stop(film, explanation.contradiction, "Contradiction"))
        last = explanation.contradiction.drawing()
    stops.append(f"<li>{film.stop(last, 'End', _ending(explanation))}</li>")

    kind = f"{puzzle.genre.title()}, {puzzle.grid}"
    byline = [puzzle.title and kind, puzzle.author and f"by {puzzle.author}"]
    script = template("walkthrough.js")
    return Template(template("walkthrough.html")).substitute(
        title=escaped(puzzle.title or kind),
        byline=escaped(", ".join(filter(None, byline))),
        style=template("walkthrough.css") + svg.STYLESHEET,
        board=svg.document(board, '<g id="layers"></g>'),
        stops="\n".join(stops),
        film=film.packed(),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _ending(explanation: Explanation) -> str:
    status, steps = explanation.status, counted(len(explanation.steps), "step")
    if explanation.solved:
        others = " Without its marks, the board has other answers too." * (status == "multiple")
        return f"Solved in {steps}.{others}"
    if explanation.contradiction:
        return "The board has no answer." if status == "none" else "No answer fits the marks."
    return f"Stopped after {steps}: {_STOPPED[status]}. These are the candidates that are left."


class _Film:
    def __init__(self) -> None:
        self._pieces: dict[tuple[int, str], int] = {}  # A number for each layer and markup.
        self._keys: dict[str, int] = {}
        self._frames: list[tuple[list[int], int]] = []
        self._showing: set[int] = set()

    def stop(self, drawing: Drawing, lead: str, text: str, rung: str = "") -> str:
        """Add a frame, and return the button that shows it."""
        showing = {
            self._pieces.setdefault((depth, piece), len(self._pieces))
            for depth, layer in enumerate(svg.layers(drawing))
            for piece in layer
        }
        key = self._keys.setdefault(markup.key(drawing), len(self._keys))
        self._frames.append((sorted(showing ^ self._showing), key))
        self._showing = showing
        badge = rung and f"<i>{escaped(rung)}</i> "
        return f"<button><b>{lead}</b> {badge}{escaped(text)}</button>"

    def packed(self) -> str:
        """The film as JSON, compressed, in base 64."""
        film = {"pieces": list(self._pieces), "frames": self._frames, "keys": list(self._keys)}
        return b64encode(zlib.compress(json.dumps(film, separators=(",", ":")).encode())).decode()


def _stops(film: _Film, steps: Sequence[Step]) -> Iterator[str]:
    """An item for each step, but one for a whole run of trivial steps, which it unfolds to."""
    for trivial, group in groupby(enumerate(steps, 1), key=lambda pair: pair[1].trivial):
        run = {str(number): step for number, step in group}
        if trivial and len(run) > 1:
            first, *_, last = run
            whole = _merged(list(run.values()))
            yield _stop(film, whole, f"{first}–{last}", ("One by one", run))
        else:
            yield from (_stop(film, step, number) for number, step in run.items())


def _merged(steps: Sequence[Step]) -> Step:
    """Several steps as one, which has all their effects."""
    return replace(
        steps[0],
        rung=", ".join(dict.fromkeys(step.rung for step in steps)),
        text=f"{counted(len(steps), 'trivial step')}.",
        removed=tuple(removal for step in steps for removal in step.removed),
        because=(),
        focus=(),
        scene=replace(steps[0].scene, shapes=()),
    )


def _stop(
    film: _Film, step: Step, lead: str, fold: tuple[str, dict[str, Step]] | None = None
) -> str:
    if step.proof:
        links = {f"{lead}.{number}": link for number, link in enumerate(step.proof, 1)}
        fold = f"The proof, in {counted(len(links), 'step')}", links
    item = film.stop(step.drawing(), lead, step.text, step.rung) + markup.table(step.table)
    if fold:
        summary, steps = fold
        inner = "".join(_stop(film, inside, number) for number, inside in steps.items())
        item += f"<details><summary>{summary}</summary><ol>{inner}</ol></details>"
    return f"<li>{item}</li>"
