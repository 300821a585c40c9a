"""The plain engine, the checker and the laws must all mean the same by an answer."""

from itertools import islice

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.genre import genre_of
from cluesmith.solving.check import check
from cluesmith.solving.count import count
from cluesmith.solving.solve import solve
from cluesmith.testing.faults import expect, on_the_board

MOST_ANSWERS = 200


def plain_answers(puzzle: Puzzle) -> list[Answer]:
    return list(islice(genre_of(puzzle).plain(puzzle, Budget()), MOST_ANSWERS))


@on_the_board
def assert_engines_agree(puzzle: Puzzle) -> None:
    """Every engine counts the same answers, up to 200, and the checker accepts them.

    Args:
        puzzle: A board that is small enough for the genre's plain engine.
    """
    answers = plain_answers(puzzle)
    expect(len(set(answers)) == len(answers), "the plain engine gives one answer twice")
    solution = solve(puzzle)
    for answer in (*answers, solution.answer, solution.other_answer):
        if answer is not None:
            broken = " ".join(law.text for law in check(puzzle, answer).broken)
            expect(not broken, f"the checker refuses {answer}, which an engine found: {broken}")
            again = puzzle.answer_from(puzzle.values_in(answer))
            expect(again == answer, f"`values_in` and `answer_from` turn {answer} into {again}")
    for engine in ("search", "sat"):
        found = count(puzzle, limit=MOST_ANSWERS, engine=engine).count
        expect(
            found == len(answers),
            f"the {engine} engine counts {found} answers, and the plain engine {len(answers)}",
        )
