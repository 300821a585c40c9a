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
    expect(user.note).to_contain_text("r3c2 is empty and the last digit before it is 2 (.3)")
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


def test_a_stray_hole_is_shown_and_named_and_the_board_is_solved_once_it_goes(visit):
    user = visit(stitches("AAB/AAB", "20"))
    user.spot("r2c2").click()
    user.drag("r1c2", "r1c3")
    user.spot("r2c2-r2c3").click(button="right")
    for name in ("Hint", "Check"):
        user.press(name)
        expect(user.note).to_contain_text("The mark at r2c2 does not fit the entries")
    expect(user.tab.locator('.sheet circle[data-name="r2c2"]')).to_be_visible()
    assert user.lit("mistake") == {"r2c2"}
    user.spot("r2c2").click()
    expect(user.note).to_contain_text("Solved")
    for crossed in ("r2c2", "r2c2-r2c3"):
        expect(user.tab.locator(f'.sheet [data-name="{crossed}"]').first).to_be_attached()


def test_a_lone_pencil_mark_must_agree_too(visit):
    user = visit(blank_snail(2, digits=1))
    user.spot("r1c2").click()
    user.keys.press("Shift+Digit1")
    user.type_at({"r1c1": 1, "r2c2": 1})
    expect(user.note).to_contain_text("The mark at r1c2 does not fit the entries")
    expect(user.written("r1c2")).to_have_text(["1"])
    user.press("Open…", "Recent")
    expect(user.card("Snail")).to_contain_text("decided")


def test_a_variant_opens_in_set_without_a_verdict(visit):
    variant = kojun("AA", "1.").replace(extra={"diagonal": True})
    user = visit(kojun("AA"))
    user.go("Set")
    user.paste(variant)
    expect(user.note).to_contain_text("variant")
    user.press("Export…")
    expect(user.page.locator("#export .caution")).to_contain_text("variant")


def test_a_saved_game_of_a_variant_opens_and_gets_no_hint(visit):
    user = visit(kojun("AA", "1.").replace(extra={"diagonal": True}))
    expect(user.tab.locator(".caution")).to_contain_text("variant")
    user.press("Hint")
    expect(user.page.get_by_role("alert")).to_contain_text("variant")
