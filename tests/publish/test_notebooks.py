import re
from base64 import b64decode

from support.boards import blank_snail

import cluesmith


def pictures(result):
    return [b64decode(data).decode() for data in re.findall('base64,(.*?)"', result._repr_html_())]


def test_puzzles_steps_and_results_show_their_drawings(examples):
    for board in examples:
        assert board._repr_svg_() == board.drawing().svg()
        verbs = (
            cluesmith.solve,
            cluesmith.count,
            cluesmith.grade,
            cluesmith.explain,
            cluesmith.hint,
        )
        for result in (*(verb(board) for verb in verbs), cluesmith.explain(board).steps[0]):
            assert pictures(result) == [result._repr_svg_()] == [result.drawing().svg()]


def test_a_caption_says_what_the_picture_cannot(examples):
    board = examples[0]
    step, graded = cluesmith.explain(board).shown[0], cluesmith.grade(board)
    assert step.text in step._repr_html_()
    assert step.text in cluesmith.explain(board)._repr_html_()
    assert f"grade: {graded.grade}, label: {graded.label}" in graded._repr_html_()
    assert "count: 1" in cluesmith.count(board)._repr_html_()
    assert "keeps every law" in cluesmith.check(board, cluesmith.solve(board).answer)._repr_html_()


def test_an_ambiguous_board_shows_both_answers():
    solution = cluesmith.solve(blank_snail(5))
    assert len(set(pictures(solution))) == 2
    assert "status: multiple" in solution._repr_html_()


def test_a_title_stays_text(examples):
    assert "<script" not in cluesmith.solve(examples[0].replace(title='"><script>'))._repr_html_()
