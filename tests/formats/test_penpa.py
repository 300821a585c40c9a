import html
import json
import zlib
from base64 import b64decode

import pytest
from support.boards import blank_snail, kojun, snail, stitches
from support.command import run
from support.corpus import puzzle_of, shared

import cluesmith
from cluesmith import drawing
from cluesmith.engine import find_genre
from cluesmith.engine.solver.result import SearchResult
from cluesmith.formats.penpa import link, shapes

EXAMPLE = stitches("AAB/ABB", "2.", "..1").replace(title="Tiny, lazy", author="Zoë")


def unpacked(url):
    """The board's 18 lines, and the answer's text if there is one."""
    site, fragment = url.strip().split("#")
    parts = dict(part.split("=", 1) for part in fragment.split("&"))
    assert (site, parts.pop("m")) == (link.SITE, "solve")
    texts = {key: zlib.decompress(b64decode(v), -15).decode() for key, v in parts.items()}
    assert texts["p"].count("z") == texts["p"].count("zZ")
    return texts["p"].replace("zZ", "z").split("\n"), texts.get("a")


def test_our_links_hold_what_those_solved_in_penpa_hold():
    records = list(map(json.loads, shared("samples/penpa.jsonl").read_text("utf-8").splitlines()))
    assert len(records) == 5
    for record in records:
        ours, answer = unpacked(cluesmith.write(puzzle_of(record).replace(answer=None), "penpa"))
        theirs, their_answer = unpacked(record["url"])
        assert answer == their_answer
        assert json.loads(ours.pop(3)) == json.loads(theirs.pop(3))
        assert ours[0].split(",")[:-1] == theirs[0].split(",")[:-1]  # All but the rules.
        assert ours[1:] == theirs[1:]


def test_a_small_board_worked_by_hand():
    lines, _ = unpacked(link.write(EXAMPLE))
    assert lines[0].startswith(
        "square,4,3,38,0,1,1,190,152,195,195,0,0,0,0,Title: Tiny%2C lazy,Author: Zoë,,Sew the"
    )
    assert "exactly one stitch" in lines[0] and len(lines) == 18
    clues = json.loads(lines[3])
    assert clues["number"] == {"26": ["2", 1, "1"], "21": ["1", 1, "1"]}
    assert clues["lineE"] == {"76,84": 2, "83,84": 2, "83,91": 2}
    assert lines[5] == "[27,1,1,6,1,1]"


@pytest.mark.parametrize(
    ("path", "padding", "arrow", "opening"),
    [
        ([[1, 2], [4, 3]], "[0,0,1,0]", {"16": 5}, "51,58"),
        ([[1, 4], [2, 3]], "[1,0,0,0]", {"14": 7}, "55,56"),
        ([[2, 1], [3, 4]], "[0,0,0,1]", {"18": 1}, "52,59"),
        ([[2, 3], [1, 4]], "[0,1,0,0]", {"26": 3}, "61,62"),
    ],
)
def test_an_entrance_on_each_side(path, padding, arrow, opening):
    lines, _ = unpacked(link.write(blank_snail(2, digits=1, path=path)))
    clues = json.loads(lines[3])
    assert lines[1] == padding and clues["deletelineE"] == {opening: 1}
    assert {cell: symbol[0] for cell, symbol in clues["symbol"].items()} == arrow


def test_numbers_past_nine_get_a_tool_that_can_write_them():
    tall = kojun("/".join("A" * 10), "/".join("." * 10))
    lines, answer = unpacked(link.write(tall))
    assert lines[2].endswith('~"number"~["1",2]') and '"12,10"' in answer


def test_a_kojun_of_boxes_is_not_checked_as_a_sudoku():
    boxes = "/".join(row for row in ("AAABBBCCC", "DDDEEEFFF", "GGGHHHIII") for _ in range(3))
    lines, _ = unpacked(link.write(kojun(boxes, "/".join(["." * 9] * 9))))
    assert lines[17] == '["noconflict"]'


@pytest.mark.parametrize("source", ["javascript:alert(1)", "a book", 'https://a.example/"><b>'])
def test_texts_stay_text_and_only_a_web_address_is_a_source(source):
    text = "<img src=x> &amp; a,b %2C zN"
    lines, _ = unpacked(link.write(EXAMPLE.replace(title=text, author=f"{text}\n2", source=source)))
    *_, title, author, linked, _ = fields = lines[0].split(",")
    assert len(fields) == 19 and len(lines) == 18 and "<" not in lines[0] and linked == ""
    assert html.unescape(title.replace("%2C", ",")) == f"Title: {text}"
    assert html.unescape(author.replace("%2C", ",")) == f"Author: {text} 2"


@pytest.mark.parametrize(
    ("board", "tool", "why"),
    [
        (blank_snail(5), "sudoku", "more than one answer"),
        (snail("11.../...../...../...../....."), "sudoku", "no answer"),
        (stitches("AAB/ABB", "00", "..."), "combi", "no answer"),
    ],
)
def test_a_board_that_is_not_unique_gets_no_check_and_a_warning(board, tool, why, tmp_path):
    (tmp_path / "a.jsonl").write_text(cluesmith.write(board))
    ran = run(["convert", str(tmp_path / "a.jsonl"), "--to", "penpa"])
    lines, answer = unpacked(ran.out)
    assert answer is None and f'~"{tool}"~' in lines[2]
    assert ran.exit == 0 and f"{why}, so its link has no answer check" in ran.err
    with pytest.warns(UserWarning, match=why):
        assert cluesmith.write(board, "penpa") == ran.out


def test_the_check_ignores_a_stored_answer_and_marks():
    board = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3.")
    assert link.write(board.replace(answer=[[9] * 4] * 4).place("r1c3", 6)) == link.write(board)


def test_a_sign_points_at_the_smaller_cell():
    latin = find_genre("futoshiki").puzzle(givens=[[1, None], [None, None]])
    signs = latin.with_clues(latin.clues_for(((1, 2), (2, 1)))).signs
    lines, answer = unpacked(link.write(latin.replace(signs=signs)))
    # The cells are 14, 15, 20 and 21, of 36.
    left, up, right, down = ([way, "inequality", 2] for way in (5, 6, 7, 8))
    assert json.loads(lines[3])["symbol"] == {"122": left, "86": up, "128": right, "87": down}
    assert answer == '[[],[],[],[],["15,2","20,2","21,1"],[]]'


def test_a_loop_on_the_frame_has_no_frame_to_hide_it():
    lines, answer = unpacked(link.write(find_genre("slitherlink").puzzle(numbers=[[4]])))
    assert lines[2] == '["3","1","2"]~"combi"~["edgex",3]' and lines[7] == '{"sol_loopedge":true}'
    assert json.loads(answer)[2] == ["31,32,1", "31,36,1", "32,37,1", "36,37,1"]


def test_stars_have_their_tool_and_their_check():
    regions = [[1, 1, 2, 2], [3, 3, 2, 2], [3, 3, 4, 2], [3, 3, 4, 4]]
    lines, answer = unpacked(link.write(find_genre("starbattle").puzzle(regions=regions)))
    assert lines[2] == '["1","2","1"]~"combi"~["star",3]' and lines[7] == '{"sol_star":true}'
    assert answer == '[[],[],[],[],[],["19,1E","29,1E","34,1E","44,1E"]]'


def test_a_board_in_a_shape_that_penpa_lacks_is_refused(monkeypatch):
    monkeypatch.delitem(shapes.CLUES, drawing.Wall)
    with pytest.raises(cluesmith.InputError, match="cannot hold a board that is drawn with a Wall"):
        link.write(EXAMPLE)


def test_a_timeout_gives_the_same_link_or_none():
    board = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3.")
    with pytest.raises(cluesmith.OutOfTime):
        cluesmith.write(board, "penpa", timeout=0)
    ran = run("convert - --to penpa --timeout 0", board)
    assert (ran.exit, ran.out) == (3, "") and "time ran out" in ran.err
    assert cluesmith.write(board, "penpa", timeout=600) == cluesmith.write(board, "penpa")


def test_a_search_that_reaches_its_count_gives_no_check(monkeypatch):
    def give_up(position, conflicts):
        assert conflicts > 0
        return SearchResult(gave_up=True)

    monkeypatch.setattr(link, "search", give_up)
    with pytest.warns(UserWarning, match="too hard to prove unique"):
        assert "&a=" not in cluesmith.write(EXAMPLE.replace(title="Hard"), "penpa")


def test_an_answer_in_a_shape_that_cannot_be_checked_is_named(monkeypatch):
    monkeypatch.delitem(shapes.ANSWERS, drawing.Thread)
    board = stitches("AB", ".", "..")
    assert unpacked(link.write(board))[1] is None and "with a Thread" in link.caveat(board)
