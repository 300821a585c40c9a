import pytest
from formats.fuzz import attempt
from formats.specimens import SPECIMENS


@pytest.mark.parametrize("name", SPECIMENS)
def test_a_damaged_file_is_read_whole_or_refused_with_our_own_error(name):
    assert {attempt(name, seed) for seed in range(80)} == {True, False}
