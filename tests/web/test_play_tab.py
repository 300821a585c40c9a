"""Playing, in a browser."""

import pytest
from playwright.sync_api import expect
from support.boards import blank_snail, kojun, stitches
from support.command import run
from support.corpus import ROOT

import cluesmith

SIZES = {"kojun": (4, 4), "snail": (5, 5), "stitches": (5, 5), "sudoku": (9, 9)}


def made(genre, grade="easy"):
    [puzzle] = cluesmith.generate(genre, size=SIZES[genre], grade=grade, seed=2)
    return puzzle


def to_write(puzzle):
    """The digit for each cell that is neither given nor empty."""
    cells = puzzle.grid.by_cell(puzzle.answer).items()
    return {str(cell): str(n) for cell, n in cells if n and cell not in puzzle.given()}


def test_finish_by_clicks_on_the_board_and_the_keypad(visit):
    user = visit(puzzle := made("snail"))
    for name, digit in to_write(puzzle).items():
        user.spot(name).click()
        user.tab.locator(".keypad").get_by_text(digit).click()
    expect(user.note).to_contain_text("Solved")


def test_finish_by_keyboard_alone(visit):
    user = visit(puzzle := made("kojun"))
    digits = to_write(puzzle)
    user.keys.press("ArrowRight")
    for row in puzzle.grid.rows:
        backward = row.index % 2
        for cell in row.cells[:: -1 if backward else 1]:
            user.keys.type(digits.get(str(cell), ""))
            user.keys.press("ArrowLeft" if backward else "ArrowRight")
        user.keys.press("ArrowDown")
    expect(user.note).to_contain_text("Solved")


def test_finish_a_stitches_by_a_drag_a_key_and_clicks(visit):
    user = visit(puzzle := made("stitches"))
    dragged, typed, *clicked = puzzle.answer
    user.drag(*dragged.split("-"))
    user.spot(typed).click(button="right")
    user.keys.press("y")
    for gap in clicked:
        user.spot(gap).click()
    expect(user.note).to_contain_text("Solved")


def test_finish_by_touch_on_a_phone(visit):
    user = visit(puzzle := made("kojun"), phone=True)
    expect(user.button("Hint")).to_be_in_viewport()
    for name, digit in to_write(puzzle).items():
        user.spot(name).tap()
        user.button(digit).tap()
    expect(user.note).to_contain_text("Solved")
    for tab in ("Watch", "Set", "Fish", "Play"):
        user.go(tab)
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360


def test_on_a_phone_the_sign_of_work_covers_no_title(visit):
    user = visit(made("kojun"), phone=True)
    busy = user.page.locator("#busy")
    busy.evaluate("sign => { sign.hidden = false; }")
    sign, title = busy.bounding_box(), user.tab.get_by_role("heading").first.bounding_box()
    assert 0 < sign["height"] <= title["y"] - sign["y"]


def test_a_mistake_is_named_and_rewound(visit):
    user = visit(puzzle := made("sudoku"))
    (first, a), (second, b), (third, c), *_ = to_write(puzzle).items()
    for name, digit in ((first, a), (second, str(int(b) % 9 + 1)), (third, c)):
        user.spot(name).click()
        user.keys.press(digit)
    user.press("Check")
    expect(user.note).to_contain_text(f"Something is wrong at {second}:")
    assert user.lit("mistake") == {second}
    user.press("Rewind to the first mistake (2 moves)", "Check")
    expect(user.note).to_contain_text("No mistakes")
    expect(user.written(first)).to_have_text([a])
    expect(user.written(third)).to_have_count(0)


def test_follow_hints_through_their_stages_to_the_end(visit):
    user = visit(made("kojun", "medium"))
    user.press("Hint")
    expect(user.note).to_contain_text("Look at")
    assert user.lit("focus")
    user.press("Which rule?")
    expect(user.note).to_contain_text("Use the rule")
    user.press("Show the move", "Write it in")
    for _ in range(200):
        if "Solved" in user.note.text_content():
            break
        user.keys.press("h")
        user.settle()
    expect(user.note).to_contain_text("Solved")


def test_pencil_marks_undo_and_redo_survive_a_reload(visit):
    user = visit(puzzle := made("sudoku"))
    name = next(iter(to_write(puzzle)))
    user.spot(name).click()
    user.keys.press("Shift+Digit7")
    user.press("Check")
    expect(user.note).to_contain_text("No mistakes")  # A lone pencil mark claims nothing.
    user.press("Pencil", "2", "4", "Undo")
    user.page.reload()
    expect(user.written(name)).to_have_text(["2", "7"])
    user.keys.press("Control+y")
    expect(user.written(name)).to_have_text(["2", "4", "7"])


def test_a_number_of_two_digits_is_one_move(visit):
    user = visit(kojun("AAAA/AAAA/AAAA"))
    user.spot("r1c1").click()
    user.keys.type("12")
    expect(user.written("r1c1")).to_have_text(["12"])
    user.press("Undo")
    expect(user.written("r1c1")).to_have_count(0)


def test_pick_from_the_bank_and_generate(visit):
    user = visit()
    user.press("Snail", "Medium")
    user.page.locator(".cards button").first.click()
    expect(user.tab.locator(".heading")).to_contain_text("medium")
    user.press("Open…", "Generate", "Stitches")
    user.size(5, 6)
    user.page.locator("#library select[name=grade]").select_option("easy")
    user.press("Make a puzzle")
    expect(user.tab.locator(".heading")).to_have_text("Stitches5×6 · easy")


def test_a_bad_paste_says_where(visit):
    user = visit(kojun("A"))
    user.paste("genre: kojun\nregions:\nAB\nA\n")
    expect(user.page.locator("#library .note")).to_contain_text("Line 4")


def test_the_command_opens_its_puzzle_and_a_reload_stays_with_another(visit, running):
    with running(ROOT / "examples" / "snail.txt") as server:
        user = visit(at=server.address)
        expect(user.tab.locator("h1")).to_have_text("A first Snail")
        user.paste(made("kojun"))
        user.page.reload()
        expect(user.tab.locator("h1")).to_have_text("Kojun")
        user.settle()


def test_a_title_stays_text_everywhere(visit):
    title = '<script>alert(1)</script><img src=x onerror="alert(2)">#panic()'
    user = visit(puzzle := made("kojun").replace(title=title))
    for tab in ("Play", "Watch", "Set"):
        user.go(tab)
        if tab == "Set":
            user.paste(puzzle)
        expect(user.tab.locator("h1")).to_have_text(title)
    user.press("Open…", "Recent")
    expect(user.page.locator(".cards button").first).to_contain_text(title)
    expect(user.page.locator("body script, main img, dialog img")).to_have_count(0)


def test_a_newcomer_is_shown_the_rules_an_example_and_this_genres_controls(visit):
    user = visit(made("stitches"))
    expect(user.tab.locator(".help")).to_contain_text("Drag from a cell to its neighbour")
    expect(user.tab.locator(".rules")).to_contain_text("exactly one stitch")
    expect(user.tab.locator(".example svg")).to_have_count(2)
    expect(user.tab.locator(".controls")).not_to_contain_text("pencil")


def test_on_a_phone_a_hint_is_in_view_with_its_board(visit):
    user = visit(made("sudoku"), phone=True)
    user.press("Hint", "Which rule?", "Show the move")
    expect(user.note).to_be_in_viewport(ratio=0.99)
    expect(user.tab.locator(".sheet")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_marks_can_be_read_and_gaps_can_be_hit(visit):
    user = visit(blank_snail(7), phone=True)
    user.press("Fill in candidates")
    pixels = "mark => parseFloat(getComputedStyle(mark).fontSize) * mark.getScreenCTM().a"
    assert user.written("r4c4").first.evaluate(pixels) >= 11
    user.paste(stitches("/".join(["AAAAAABBBBBB"] * 12)))
    expect(user.button("Zoom")).to_have_attribute("aria-pressed", "true")
    assert user.spot("r1c6-r1c7").bounding_box()["width"] >= 24


def test_a_hint_is_asked_with_the_marks_in_the_order_of_their_writing(visit):
    user = visit(kojun("AAAA"))
    user.type_at({"r1c3": 1, "r1c1": 2})
    user.type_at({"r1c3": 3})
    with user.page.expect_request("**/api/hint") as asked:
        user.press("Hint")
    assert list(asked.value.post_data_json["puzzle"]["marks"]) == ["r1c1", "r1c3"]


def test_a_hint_is_the_one_that_the_command_gives(visit):
    user = visit(puzzle := made("sudoku"))
    entries = dict(reversed(list(to_write(puzzle).items())[20::12]))
    user.type_at(entries)
    user.press("Hint", "Which rule?", "Show the move")
    marks = [f"--set={name}={digit}" for name, digit in entries.items()]
    [hint] = run(["hint", "-", "--json", *marks], puzzle).records
    expect(user.note).to_contain_text(hint["step"]["text"])


def test_all_moves_are_listed_and_a_chain_is_drawn_with_arrows(visit):
    puzzle = made("sudoku", "chain")
    stalled = puzzle.replace(
        marks=cluesmith.explain(puzzle, without=["chain"], up_to="chain").candidates
    )
    first = cluesmith.moves(stalled).moves[0]
    user = visit(stalled)
    user.press("All moves")
    expect(user.note).to_contain_text(first.technique)
    expect(user.note).to_contain_text(first.chain)
    expect(user.tab.locator(".sheet [data-link=strong]").first).to_be_attached()
    expect(user.tab.locator(".legend")).to_contain_text("strong link")


def test_a_loop_is_drawn_from_corner_to_corner(visit):
    pytest.importorskip("slitherlink", reason="install examples/slitherlink")
    [puzzle] = cluesmith.parse('{"genre": "slitherlink", "numbers": [[3, 3]]}')
    user = visit(puzzle)
    left, right = (user.spot(edge).bounding_box() for edge in ("r1c0-r1c1", "r1c2-r1c3"))
    x, y = left["x"] + left["width"] / 2, left["y"] + left["height"] / 2
    side = (right["x"] - left["x"]) / 2
    user.page.mouse.move(x, y - side / 2)
    user.page.mouse.down()
    for across, down in ((2, -0.5), (2, 0.5), (0, 0.5), (0, -0.5)):
        user.page.mouse.move(x + across * side, y + down * side, steps=4)
    user.page.mouse.up()
    expect(user.note).to_contain_text("Solved")
