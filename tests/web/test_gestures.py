"""Clicks and keys that come at awkward moments, and what the tabs then say."""

import pytest
from playwright.sync_api import expect
from support.boards import kojun, stitches

import cluesmith
from cluesmith.engine import find_genre
from cluesmith.solving.player import is_full


def test_the_keys_work_after_a_tick_box_or_a_menu(visit):
    user = visit(cluesmith.bank("sudoku", "easy")[0], "watch")
    user.tab.get_by_label("Trivial steps too").click()
    user.keys.press("ArrowRight")
    expect(user.note).to_contain_text("Step 1 of")
    menu = user.tab.get_by_label("Rules up to")
    menu.click()
    user.keys.press("Escape")
    user.keys.press("ArrowRight")
    expect(user.note).to_contain_text("Step 2 of")
    expect(menu).to_have_value("")
    user.tab.get_by_label("From my marks").focus()
    user.keys.press("Shift+Tab")
    user.keys.press("ArrowDown")  # By keyboard, a menu is still a menu.
    expect(menu).not_to_have_value("")


def test_a_double_click_strikes_once_and_the_end_admits_the_choice(visit):
    user = visit(kojun("AAA"), "watch")
    user.press("Strike by hand")
    user.spot("r1c1").click()
    user.button("1").hover()
    mouse = user.page.mouse
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        user.settle()
    expect(user.tab.locator(".list button", has_text="You rule out")).to_have_count(1)
    expect(user.tab.locator(".keypad button")).to_have_text(["1", "2", "3"])
    user.press("2", "Last")
    user.spot("r1c2").click()
    user.press("1", "Last")
    expect(user.note).to_contain_text("one of the board's several answers")


def test_a_reload_keeps_the_place_inside_a_proof(visit):
    boards = cluesmith.bank("snail", "probe")
    steps = ((b, *pair) for b in boards for pair in enumerate(cluesmith.explain(b).shown))
    puzzle, number, _ = next(each for each in steps if list(each[2].links())[1:])
    user = visit(puzzle, "watch")
    user.tab.locator(".list button").nth(number).click()
    user.press("Next")
    user.reload()
    expect(user.note).to_contain_text("Link 2 of")


def test_fish_keeps_candidates_apart_from_entries_and_takes_a_slow_click(visit):
    puzzle = cluesmith.bank("sudoku", "easy")[0]
    answer = puzzle.grid.by_cell(cluesmith.solve(puzzle).answer)
    entries = {str(cell): [str(digit)] for cell, digit in answer.items() if digit != 1}
    user = visit(puzzle.replace(marks=entries), "fish")
    user.press("Take it from Play")
    givens = sum(digit == 1 for digit in puzzle.clues().values())
    expect(user.tab.locator(".tag.candidate")).to_have_count(9 - givens)

    user.tab.get_by_label("The fish, in notation").fill(r"r3\c6")
    user.button("r5").hover()
    user.page.mouse.down()
    user.settle()
    user.page.mouse.up()
    expect(user.tab.locator(".heading p")).to_have_text(r"r35\c6")
    expect(user.note).to_contain_text("Obstacles")
    expect(user.note).not_to_contain_text("Would eliminate")
    assert not user.lit("effect")


def test_undo_takes_a_whole_clue_and_only_the_latest_typing(visit):
    user = visit(kojun("A"), "set")
    user.paste(kojun("AAAA/AAAA/AAAA", "1.../..../...."))
    user.type_at({"r2c2": 11, "r1c1": 12})
    user.press("Undo")
    expect(user.written("r1c1")).to_have_text(["1"])
    expect(user.written("r2c2")).to_have_text(["11"])
    user.press("Undo")
    expect(user.written("r2c2")).to_have_count(0)
    title = user.tab.get_by_label("Title")
    title.press_sequentially("Mine")
    user.reload()
    title.press("End")
    title.press_sequentially(" too")
    user.press("Undo")
    expect(title).to_have_value("Mine")


def test_a_repair_tells_a_margins_old_and_new_value(visit):
    user = visit(kojun("A"), "set")
    user.paste(stitches("AB/AB", "1."))
    expect(user.note).to_contain_text("Impossible")
    user.press("Repair")
    expect(user.note).to_contain_text("Changed 1 clue: row1 from 1 to 0.")


def test_generate_and_export_leave_the_answer_out_unless_asked(visit):
    [puzzle] = cluesmith.generate("sudoku", clues="36-40", seed=1)
    user = visit(kojun("A"), "set")
    user.paste(puzzle)
    assert user.exported().answer is None
    user.press("Export…")
    user.page.get_by_label("Include the answer").check()
    assert cluesmith.parse(user.page.get_by_label("The puzzle as text").input_value()) == [puzzle]
    user.press("Close", "Generate…", "Make a puzzle")
    fresh = user.exported()
    assert fresh.clues().keys() == puzzle.clues().keys()
    assert cluesmith.solve(fresh).answer != puzzle.answer


@pytest.mark.parametrize("genre", ["snail", "stitches"])
def test_a_board_is_full_without_its_crosses(visit, genre):
    puzzle = cluesmith.bank(genre, "easy")[0]
    answer = puzzle.values_in(cluesmith.solve(puzzle).answer)
    free = {p: v for p, v in find_genre(genre).entries(puzzle).items() if p not in puzzle.given()}
    marks = {str(p): [puzzle.face_of(answer[p])] for p in free if answer[p] in free[p]}
    _, entry = marks.popitem()
    assert not is_full(puzzle.replace(marks=marks))
    elsewhere = next(str(place) for place in free if answer[place] not in free[place])
    user = visit(puzzle.replace(marks=marks | {elsewhere: entry}))
    expect(user.note).to_contain_text("Full, but not right")
