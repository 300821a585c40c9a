"""An explanation as one HTML file that steps through the solve.

The page only shows what is worked out here. Its steps are plain HTML, and its pictures a film.
"""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from string import Template

from cluesmith.budget import Budget
from cluesmith.drawing import Drawing, markup, svg
from cluesmith.drawing.pen import escaped
from cluesmith.engine.explain.step import Step
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted
from cluesmith.errors import OutOfTime
from cluesmith.publish.film import film
from cluesmith.publish.typeset import template
from cluesmith.solving.explain import Explanation

_STOPPED = {
    "unique": "these rungs do not finish the board",
    "multiple": "the board has more than one answer",
    "none": "the board has no answer, though these rungs do not show it",
    "unknown": "time ran out",
}


def walkthrough(
    explanation: Explanation, *, unfold: bool = False, timeout: float | None = None
) -> str:
    """The whole page. It loads nothing from outside.

    Args:
        explanation: The solve.
        unfold: Show its trivial steps too.
        timeout: The seconds allowed for the pictures. Past them, `OutOfTime` is raised.
    """
    puzzle, budget, stops = explanation.puzzle, Budget(timeout), _Stops(unfold)
    board = puzzle.drawing(annotated=True)
    items = f"<li>{stops.button(board, 'Start', genre_of(puzzle).printed.rules([puzzle]))}</li>"
    items += stops.items(explanation.steps)
    if explanation.contradiction:
        items += stops.item(explanation.contradiction, "Contradiction")
        last = explanation.contradiction.drawing()
    else:
        last = puzzle.drawing(explanation.candidates, answer=explanation.answer, annotated=True)
    ending = _ending(explanation, len(stops.shown(explanation.steps)))
    items += f"<li>{stops.button(last, 'End', ending)}</li>"

    try:
        pictures = film(puzzle, stops.frames, budget)
    except OutOfTime:
        raise OutOfTime("time ran out while the walkthrough was drawn") from None

    kind = f"{genre_of(puzzle).display_name}, {puzzle.grid}"
    byline = [puzzle.title and kind, puzzle.author and f"by {puzzle.author}"]
    script = template("walkthrough.js")
    return Template(template("walkthrough.html")).substitute(
        title=escaped(puzzle.title or kind),
        byline=escaped(", ".join(filter(None, byline))),
        style=template("walkthrough.css") + svg.STYLESHEET,
        board=svg.document(board, '<g id="layers"></g>'),
        stops=items,
        film=pictures,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _ending(explanation: Explanation, shown: int) -> str:
    status, steps = explanation.status, counted(shown, "step")
    if explanation.solved:
        if status == "multiple":
            return f"Solved in {steps}. Without its marks, the board has other answers too."
        return f"Solved in {steps}."
    if explanation.contradiction:
        return "The board has no answer." if status == "none" else "No answer fits the marks."
    return f"Stopped after {steps}: {_STOPPED[status]}. These are the candidates that are left."


class _Stops:
    """Writes the list of steps, and keeps what each of its buttons is to show."""

    def __init__(self, unfold: bool) -> None:
        self._unfold = unfold
        self.frames: list[Step | Drawing] = []

    def shown(self, steps: Sequence[Step]) -> list[Step]:
        return [step for step in steps if self._unfold or not step.trivial]

    def button(self, frame: Step | Drawing, lead: str, text: str) -> str:
        self.frames.append(frame)
        name = (
            f"<i>{escaped(frame.technique or frame.rung)}</i> " if isinstance(frame, Step) else ""
        )
        return f"<button><b>{lead}</b> {name}{escaped(text)}</button>"

    def items(self, steps: Sequence[Step], prefix: str = "") -> str:
        return "".join(
            self.item(step, f"{prefix}{n}") for n, step in enumerate(self.shown(steps), 1)
        )

    def item(self, step: Step, lead: str) -> str:
        """A step with its notation and its table, and folded under those, its proof."""
        notations = (each for each in (step.fish, step.chain) if each and each not in step.text)
        more = "".join(f"<code>{escaped(each)}</code>" for each in notations)
        item = f"<div>{self.button(step, lead, step.text)}{more}{markup.table(step.table)}</div>"
        if proved := self.shown(step.proof):
            links = counted(len(proved), "step")
            proof = self.items(step.proof, f"{lead}.")
            item += f"<details><summary>The proof, in {links}</summary><ol>{proof}</ol></details>"
        return f"<li>{item}</li>\n"
