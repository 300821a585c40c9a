"""Stitches in print. The rules name the number of stitches if all the boards have the same."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cluesmith.engine import PrintedWords

if TYPE_CHECKING:
    from cluesmith.builtin.stitches.board import Stitches


class StitchesWords(PrintedWords):
    def rules(self, boards: Sequence["Stitches"]) -> str:
        counts = {board.stitches for board in boards}
        if counts == {1}:
            stitches = self.say("stitches_one")
        elif len(counts) == 1:
            stitches = self.say("stitches_same", count=boards[0].stitches)
        else:
            stitches = self.say("stitches_vary")
        hidden = not boards or any(None in board.row_holes + board.col_holes for board in boards)
        unnumbered = self.say("unnumbered") if hidden else ""
        return self.say("rules", stitches=stitches, unnumbered=unnumbered)

    def caption(self, board: "Stitches") -> str:
        return self.say("caption_one" if board.stitches == 1 else "caption", count=board.stitches)


WORDS = StitchesWords(
    {
        "rules": (
            "Sew the blocks together. A stitch joins two neighbouring cells of different blocks, "
            "and makes a hole in each. Every two blocks that share an edge are joined by "
            "{stitches}. No cell is in two stitches. A number beside a row or column counts its "
            "holes. {unnumbered}"
        ),
        "stitches_one": "exactly one stitch",
        "stitches_same": "exactly {count} stitches",
        "stitches_vary": "exactly as many stitches as it says under the board",
        "unnumbered": "Where there is no number, any count will do.",
        "caption": "{count} stitches per pair of blocks",
        "caption_one": "1 stitch per pair of blocks",
    }
)
