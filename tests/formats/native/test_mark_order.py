"""A text lists marks in the order of their writing, whatever Python's hash seed is."""

import cluesmith


def test_unsewn_gaps_keep_their_order():
    board = cluesmith.bank(genre="stitches")[0]
    sewn, *unsewn = map(str, board.gaps[:12])
    marked = board.replace(marks={sewn: ["yes"], **{name: ["no"] for name in unsewn}})
    [again] = cluesmith.parse(cluesmith.write(marked, "text"))
    assert list(again.marks) == [sewn, *unsewn]
