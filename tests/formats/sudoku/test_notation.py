"""What forums and HoDoKu write after a fish."""

import pytest

from cluesmith import Fish, InputError
from cluesmith.builtin.sudoku.fish.notation import read_fish

STATISTICS = "V(04) XF(00) NF(00) EE(01) CE(00) PE(14)"
LISTED = "V(r25c37) XF(r1c2,r3c4) NF() EE(r8c3) CE(-) PE(r1346789c37)"


@pytest.mark.parametrize(
    ("text", "fish", "digit", "targets"),
    [
        (r"r19\c68b9 => r8c8<>5", r"r19\c68b9", 5, "r8c8"),
        ("r19/c68b9=>r78c8<>5, r2c6 <> 5", r"r19\c68b9", 5, "r2c6 r7c8 r8c8"),
        (r"r19\c68b9 ==> -5 r8c8,r7c8", r"r19\c68b9", 5, "r7c8 r8c8"),
        (r"r19\c68b9 → r8c8≠5", r"r19\c68b9", 5, "r8c8"),
        (f"X-Wing: 4 r25 c37 {STATISTICS}  => r8c3<>4", r"r25\c37", 4, "r8c3"),
        (f"X-Wing: 4 r25 c37 {STATISTICS}", r"r25\c37", 4, ""),
        (f"X-Wing: 4 r25 c37 {LISTED} => r8c3<>4", r"r25\c37", 4, "r8c3"),
        (f"X-Wing: 4 r25 c37 => r8c3<>4 {LISTED}", r"r25\c37", 4, "r8c3"),
        (f"Finned X-Wing: 2 r34 c34 fr3c1 {LISTED} => r2c3<>2", r"r34\c34b1", 2, "r2c3"),
        (f"Finned X-Wing: 2 r34 c34 fr3c1 {STATISTICS} => r2c3<>2", r"r34\c34b1", 2, "r2c3"),
    ],
)
def test_a_fish_may_go_on_with_what_it_removes(text, fish, digit, targets):
    written = read_fish(text)
    assert (str(Fish.parse(text)), written.digit) == (fish, digit)
    assert sorted(map(str, written.targets)) == targets.split()


@pytest.mark.parametrize("end", ["r8c8", "r8c8<>5, r7c8<>4", "r8c8<>5 and more", ""])
def test_removals_that_are_not_of_one_digit_are_refused(end):
    with pytest.raises(InputError, match="expected"):
        Fish.parse(f"r19/c68b9 => {end}")
