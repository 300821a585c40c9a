"""The page says only what is so."""

import re

from playwright.sync_api import expect
from support.boards import blank_snail, kojun, stitches
from support.corpus import ROOT

import cluesmith

[SUDOKU] = cluesmith.read(ROOT / "examples" / "sudoku.txt")
BOARD = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3.")


def test_fish_answers_for_the_position_in_its_box(visit):
    answered = SUDOKU.replace(answer=cluesmith.solve(SUDOKU).answer)
    user = visit(answered.place("r1c1", 7).place("r1c2", 7), "fish", phone=True)
    user.press("Take it from Play")
    expect(user.tab.locator(".caution")).to_contain_text("No answer fits this position.")
    expect(user.tab.locator(".caution")).to_be_in_viewport()
    assert "answer" not in user.tab.get_by_label("Position").input_value()
    user.tab.get_by_label("The fish, in notation").fill("X-Wing: 7 r15 c12")
    user.keys.press("Enter")
    expect(user.button("7")).to_have_attribute("aria-pressed", "true")
    given, entered, candidate = (user.written(cell) for cell in ("r3c9", "r1c1", "r2c5"))
    expect(given).to_have_attribute("font-weight", "bold")
    expect(entered.first).to_have_class("fill-solver")
    expect(candidate).to_contain_class("candidate")

    user.tab.get_by_label("Position").fill("no position")
    user.press("r9")
    expect(user.note).to_contain_text("This position will not do")
    expect(user.button("Find fish")).to_be_disabled()
    expect(user.tab.locator(".candidate")).to_have_count(0)


def test_filled_candidates_come_back_when_a_wrong_digit_goes(visit):
    user = visit(SUDOKU)
    answer = cluesmith.solve(SUDOKU).answer
    true_beside = str(answer[0][1])
    user.type_at({"r1c1": true_beside})
    user.press("Fill in candidates")
    expect(user.written("r1c2").get_by_text(true_beside)).to_have_count(0)
    user.press("Erase")
    expect(user.written("r1c2").get_by_text(true_beside)).to_have_count(1)
    user.press("Check")
    expect(user.note).to_contain_text("No mistakes")
    user.spot("r1c2").click()
    user.press("Pencil", true_beside, "Check")  # This one the player did strike.
    assert user.lit("mistake") == {"r1c2"}


def test_repair_runs_once_and_keeps_to_the_chosen_grade(visit):
    user = visit(BOARD, "set")
    user.paste(blank_snail(5))
    user.tab.get_by_label("No harder than").select_option("path")
    user.button("Repair").dblclick()
    expect(user.note).to_contain_text("Unique: easy")
    expect(user.note).to_contain_text("Added")
    user.press("Minimise")
    expect(user.note).to_contain_text("Unique: easy")
    expect(user.note).not_to_contain_text("harder")


def test_solved_stays_solved(visit):
    user = visit(kojun("AA", "1."))
    user.type_at({"r1c2": 2})
    for name in ("Hint", "Check"):
        user.press(name)
        expect(user.note.locator("h3")).to_have_text("Solved")


def test_a_blank_stitches_gets_no_grade(visit):
    user = visit(stitches("AB"), "set")
    expect(user.note).to_contain_text("A blank board")
    expect(user.button("Export…")).to_be_disabled()


def test_a_typed_strike_takes_the_value_that_was_typed(visit):
    user = visit(blank_snail(5), "watch")
    user.press("Last", "Strike by hand")
    user.type_at({"r3c2": ".3"})
    expect(user.note).to_contain_text(re.compile(r"You rule out that r3c2 is empty\D*3"))
    user.paste(stitches("AB/AB"))
    user.press("Last", "Strike by hand")
    user.type_at({"r1c1-r1c2": "n"})
    expect(user.note).to_contain_text("You decide that r1c1-r1c2 is not sewn.")


def test_while_the_server_is_away_the_page_waits_and_then_goes_on(visit):
    user = visit(BOARD)

    def while_away(act, check):
        user.page.context.set_offline(True)
        try:
            act()
            expect(user.page.locator("#away")).to_be_visible()
            check()
        finally:
            user.page.context.set_offline(False)
        user.settle()

    user.spot("r1c3").click()
    while_away(lambda: user.keys.press("3"), lambda: user.keys.press("2"))
    expect(user.written("r1c3")).to_have_text(["3"])
    user.go("Watch")
    while_away(user.button("Next").click, lambda: expect(user.note).to_contain_text("The start"))
    expect(user.note).to_contain_text("Step")
    while_away(user.page.get_by_role("link", name="Set").click, lambda: None)
    expect(user.note).to_contain_text("A blank board")


def test_a_board_without_one_answer_is_played_and_exported_with_a_warning(visit):
    user = visit(kojun("AA"))
    expect(user.tab.locator(".caution")).to_contain_text("more than one answer")
    user.paste(kojun("AA", "1."))
    expect(user.tab.locator(".caution")).to_be_hidden()
    user.go("Set")
    user.paste(kojun("AB"))
    user.press("Export…")
    expect(user.page.locator("#export .caution")).to_have_text("This board has no answer.")
    user.press("penpa")
    expect(user.page.locator("#export .note")).to_contain_text("its link has no answer check")
    expect(user.page.get_by_text("Open the link")).to_have_attribute("href", re.compile("penpa"))
