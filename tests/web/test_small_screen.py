"""Whole jobs on a small phone, where the board and its panel have little room."""

import pytest
from playwright.sync_api import expect
from support.boards import kojun, stitches
from support.corpus import puzzle_of, records
from support.hints import followed

import cluesmith
from cluesmith.engine import find_genre
from cluesmith.publish.walkthrough import walkthrough
from cluesmith.solving.notes import faces

SCREEN = {"width": 390, "height": 664}


@pytest.fixture
def on_phone(visit, pages):
    page = pages(True)
    usual = page.viewport_size
    page.set_viewport_size(SCREEN)
    yield lambda *arguments: visit(*arguments, phone=True)
    page.set_viewport_size(usual)


def wrong_entries(puzzle):
    """Each board that has just one entry, a wrong one."""
    answer = puzzle.values_in(cluesmith.solve(puzzle).answer)
    for place, values in find_genre(puzzle.genre).entries(puzzle).items():
        for face in faces(puzzle, values):
            if place not in puzzle.given() and face != puzzle.face_of(answer[place]):
                yield puzzle.replace(marks={str(place): [face]})


def test_zoom_keeps_the_chosen_cell_in_view(on_phone):
    [blank] = cluesmith.parse("." * 81)
    user = on_phone(blank)
    user.spot("r9c4").tap()
    user.press("Pencil", "7")
    expect(user.button("Zoom")).to_have_attribute("aria-pressed", "true")
    expect(user.spot("r9c4")).to_be_in_viewport(ratio=0.99)
    user.press("Zoom")
    user.spot("r5c9").tap()
    user.press("Zoom")
    expect(user.spot("r5c9")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches", "sudoku"])
def test_why_leads_from_a_wrong_entry_to_a_clash(on_phone, genre):
    hints = map(cluesmith.hint, wrong_entries(cluesmith.bank(genre, "easy")[0]))
    hint = next(hint for hint in hints if len(hint.why_wrong) > 1)
    user = on_phone(hint.puzzle)
    user.press("Check", "Why?")
    expect(user.note.locator("h3")).to_have_text(f"Why {hint.mistakes[0]} is wrong")
    words, place = user.note.locator(".words"), user.button("Next").bounding_box()
    for step in hint.why_wrong:
        for link in (*(link for _, link in step.links()), step):
            expect(words).to_contain_text(link.text)
            expect(words).to_be_in_viewport()
            assert user.button("Next").bounding_box() == place
            user.page.touchscreen.tap(place["x"] + 20, place["y"] + 10)
            user.settle()
    expect(user.note).to_contain_text("the clash")
    assert user.lit("mistake")
    expect(user.tab.locator(".sheet > svg")).to_be_in_viewport(ratio=0.99)
    user.press("Rewind to the first mistake (1 move)", "Check")
    expect(user.note).to_contain_text("No mistakes")


def test_a_hints_route_is_stepped_through_under_the_whole_board(on_phone):
    def stalled(board):
        left = cluesmith.explain(board, up_to="single").candidates
        blanks = (name for name in left if name not in board.clues())
        return board.replace(marks={name: left[name] for name in blanks if len(left[name]) == 1})

    hints = (cluesmith.hint(stalled(board)) for board in cluesmith.bank("sudoku", "hard"))
    hint = next(hint for hint in hints if hint.lead_up and hint.key_step is hint.lead_up[-1])
    user, steps = on_phone(hint.puzzle), len(hint.lead_up) + 1
    user.press("Hint", "Which rule?", "Show the move")
    expect(user.note).to_contain_text(f"Step {steps - 1} of {steps}: the key step")
    expect(user.tab.locator(".sheet > svg")).to_be_in_viewport(ratio=0.99)
    user.press("Next")
    expect(user.note).to_contain_text(f"Step {steps} of {steps}: the move")
    expect(user.note.locator(".words")).to_contain_text(hint.step.text)
    assert user.lit("effect") >= set(hint.marks)


def test_a_wide_table_scrolls_and_leaves_the_words_on_the_screen(on_phone):
    [board] = (puzzle_of(each) for each in records("snail") if each["id"] == "janko-labyrinth-005")
    hint = next(h for h in followed(board) if h.key_step.table and len(h.key_step.table[0]) > 8)
    user = on_phone(hint.puzzle)
    user.press("Hint", "Which rule?", "Show the move")
    for part in user.note.locator(".words > *").all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= SCREEN["width"]
    assert user.note.locator("table").bounding_box()["width"] > SCREEN["width"]


def test_a_strike_leaves_its_keys_in_view_and_the_end_its_words(on_phone):
    user = on_phone(kojun("AAA"), "watch")
    user.press("Strike by hand")
    user.spot("r1c1").tap()
    user.press("1")
    expect(user.button("2")).to_be_in_viewport(ratio=0.9)
    user.press("2", "Last")
    assert user.note.bounding_box()["y"] > user.button("Last").bounding_box()["y"] + 40


def test_a_drag_inside_a_block_says_why_nothing_is_sewn(on_phone):
    user = on_phone(stitches("AAB/AAB"))
    user.drag("r1c1", "r2c1")
    expect(user.note).to_contain_text("crosses no thick line, and only those can be sewn")
    expect(user.note).to_be_in_viewport(ratio=0.99)


def test_a_second_paste_starts_from_an_empty_box_and_without_the_pencil(on_phone):
    user = on_phone(kojun("A"))
    user.paste(kojun("AA"))
    user.press("Pencil", "Open…")
    expect(user.page.get_by_label("The puzzle", exact=True)).to_have_value("")
    user.paste(kojun("AAA"))
    expect(user.button("Pencil")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("genre", "grade", "part"), [("stitches", "tally", "table"), ("sudoku", "chain", "chain")]
)
def test_a_walkthroughs_board_keeps_its_size_and_is_clear_of_its_key(browser, genre, grade, part):
    solves = map(cluesmith.explain, cluesmith.bank(genre, grade))
    steps = ((told, *pair) for told in solves for pair in enumerate(told.shown, 1))
    told, number, _ = next(each for each in steps if getattr(each[2], part))
    with browser.new_page(viewport=SCREEN) as page:
        page.set_content(walkthrough(told))
        page.wait_for_selector("[aria-current]")
        sheet = page.locator("#sheet").bounding_box()
        page.click(f"main b:text-is('{number}')")
        assert page.locator("#sheet").bounding_box() == sheet
        assert sheet["height"] > 300
        for entry in page.locator("#key > *").all():
            box = entry.bounding_box()
            assert sheet["y"] + sheet["height"] <= box["y"]
            assert box["y"] + box["height"] <= page.locator("main").bounding_box()["y"]
            assert box["x"] >= 0
