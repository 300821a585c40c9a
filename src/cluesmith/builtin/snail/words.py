"""Snail in print. The rules name the digits if all the boards have the same."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cluesmith.engine import PrintedWords

if TYPE_CHECKING:
    from cluesmith.builtin.snail.board import Snail


class SnailWords(PrintedWords):
    def rules(self, boards: Sequence["Snail"]) -> str:
        counts = {board.digits for board in boards}
        if counts == {1}:
            digits, order = self.say("digits_one"), ""
        elif len(counts) == 1:
            run = ", ".join(str(digit) for digit in range(1, boards[0].digits + 1))
            digits, order = self.say("digits_same", run=run), self.say("order_same", run=run)
        else:
            digits, order = self.say("digits_vary"), self.say("order_vary")
        crossed = not boards or any(0 in row for board in boards for row in board.givens)
        crosses = self.say("crosses") if crossed else ""
        return self.say("rules", digits=digits, order=order, crosses=crosses)

    def caption(self, board: "Snail") -> str:
        return self.say("caption_one" if board.digits == 1 else "caption", last=board.digits)


WORDS = SnailWords(
    {
        "rules": (
            "Write {digits} exactly once in every row and every column, and leave the other cells "
            "blank. {order} {crosses}"
        ),
        "digits_same": "each of the digits {run}",
        "digits_vary": "each of the digits named under the board",
        "digits_one": "the digit 1",
        "order_same": "Along the path, starting at the arrow, they read {run}, {run} and so on.",
        "order_vary": (
            "Along the path, starting at the arrow, they count up from 1, again and again: with "
            "three digits, 1, 2, 3, 1, 2, 3 and so on."
        ),
        "crosses": "A cross marks a cell that stays empty.",
        "caption": "Digits 1 to {last}",
        "caption_one": "Digit 1 only",
    }
)
