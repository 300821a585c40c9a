"""Text is laid out for the terminal's width."""

import pytest

from cluesmith.cli.console import laid_out_for
from cluesmith.cli.output.prose import side_by_side


@pytest.mark.parametrize(
    ("columns", "text"),
    [(9, "aa  b  cc\na      c"), (8, "aa  b\na\n\ncc\nc"), (1, "aa\na\n\nb\n\ncc\nc")],
)
def test_as_many_blocks_stand_side_by_side_as_fit(columns, text):
    with laid_out_for(columns):
        assert side_by_side("aa\na", "b", "cc\nc") == text
