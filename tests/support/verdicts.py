"""A small board for each verdict that a command can give."""

from support.boards import kojun, snail, stitches

ONE = kojun("AB/AB/AC/CC", "../../../2.")
ANSWER = [[3, 2], [2, 1], [1, 3], [2, 1]]
MANY = kojun("AAA")
NONE = kojun("AB/AB")
HALL = stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320")
PROBE = snail("-----/--2--/-----/-----/-----")
MALFORMED = '{"genre": "kojun", "id": "split", "regions": [[1, 2, 1]]}'
