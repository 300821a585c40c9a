"""A board with more moves on offer than the planner compares is still explained to its end."""

import cluesmith
from cluesmith.testing import audit_steps


def test_a_large_kojun_is_explained_in_steps_that_a_reader_can_check():
    [board] = cluesmith.generate("kojun", size=24, grade="touch", seed=1)
    assert len(cluesmith.moves(board, rung="order").moves) > 100
    told = cluesmith.explain(board)
    assert told.solved
    audit_steps(board, [step for step in told.steps if not step.trivial])
