import pytest

from cluesmith.engine.phrases import continued


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Row 1 is full.", "row 1 is full."),
        ("A hole", "a hole"),
        ("A-B has no gap", "A-B has no gap"),
    ],
)
def test_a_name_keeps_its_capital_inside_a_sentence(text, expected):
    assert continued(text) == expected
