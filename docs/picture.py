"""Draws the README's picture: `python docs/picture.py`."""

import json
from pathlib import Path

import typst

import cluesmith

SHOWN = {"stitches": "band", "kojun": "touch", "snail": "window", "sudoku": "chain"}

PAGE = """
#set page(width: 30cm, height: auto, margin: 4mm)
#set text(size: 12pt)
#grid(columns: (1fr,) * 4, gutter: 5mm, align: center,
  ..json(bytes(sys.inputs.steps)).map(step => [
    *#step.title* #image(bytes(step.svg), width: 100%) #align(left, step.text)
  ]))
"""


def main() -> None:
    shown = []
    for genre, rung in SHOWN.items():
        boards = sorted(cluesmith.bank(genre, rung), key=lambda board: len(board.grid.cells))
        steps = [s for b in boards[:2] for s in cluesmith.explain(b).steps if s.rung == rung]
        step = min(steps, key=lambda step: len(step.text))
        shown.append({"title": genre.title(), "svg": step.drawing().svg(), "text": step.text})
    picture = typst.compile(
        PAGE.encode(), format="png", ppi=130, sys_inputs={"steps": json.dumps(shown)}
    )
    Path(__file__).with_name("genres.png").write_bytes(picture)


main()
