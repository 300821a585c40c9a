"""Games and drafts in the browser's storage."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.boards import blank_snail, kojun

BOARD = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3.").replace(title="Under way")
# What release 1.0.0 left in Chromium after four games, three drafts, a strike and a fish.
VERSION_1 = json.loads(Path(__file__).with_name("storage_version_1.json").read_text())
# What release 1.1.0 left there after three games, two drafts, a strike and a fish.
VERSION_2 = json.loads(Path(__file__).with_name("storage_version_2.json").read_text())
FILL_STORAGE = """([items, room]) => {
  Object.assign(localStorage, items, { room: "x".repeat(room) });
  for (let size = 2 ** 23, n = 0; size >= 1; n += 1) {
    try { localStorage[n] = "x".repeat(size); } catch { size /= 2; }
  }
  delete localStorage.room;
}"""
LEAVES_WITHOUT_ASKING = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def shows(user, **digits):
    """None is a blank cell."""
    for cell, digit in digits.items():
        expect(user.written(cell)).to_have_text([] if digit is None else [str(digit)])


def test_what_version_1_stored_opens_whole(visit):
    user = visit(stored=VERSION_1)
    expect(user.tab.locator("h1")).to_have_text("A first Snail")
    expect(user.written("r1c3")).to_have_text(["1"])
    user.go("Watch")
    expect(user.tab.get_by_label("Rules up to")).to_have_value("window")
    expect(user.tab.locator(".list")).to_contain_text("You rule out that r5c5 is 1.")
    user.go("Fish")
    expect(user.tab.locator(".heading p")).to_have_text(r"r35\c6")
    expect(user.button("4")).to_have_attribute("aria-pressed", "true")

    user.go("Set")
    expect(user.note).to_contain_text("The path does not reach r2c1.")
    user.press("Redo")
    expect(user.note).to_contain_text("The path does not reach r3c1.")
    user.reload()  # Nothing is moved over twice.
    user.press("Drafts…")
    expect(user.card("")).to_contain_text(["Snail4×4", "FirstKojun · 3×3", "Snail7×7"])
    user.card("First").locator("svg").click()
    expect(user.written("r1c1")).to_have_text(["2"])
    user.press("Undo", "Undo", "Undo")
    expect(user.button("Undo")).to_be_disabled()

    user.go("Play")
    user.press("Open…", "Recent")
    expect(user.card("")).to_contain_text(["A first Snail", "Sudoku", "A first Stitches", "Kojun"])
    user.card("Sudoku").locator("svg").click()
    expect(user.written("r1c2")).to_have_text(["2", "4"])
    expect(user.written("r1c4")).to_have_text(["5"])
    user.press("Undo", "Undo")
    expect(user.written("r1c2")).to_have_text(["2"])


def test_what_version_2_stored_opens_whole(visit):
    user = visit(stored=VERSION_2, tab="watch")
    expect(user.tab.locator(".list")).to_contain_text("You rule out that r1c1 is 1.")
    user.go("Fish")
    expect(user.tab.locator(".heading p")).to_have_text(r"r35\c6")
    user.go("Set")
    expect(user.tab.locator("h1")).to_have_text("Second")
    user.press("Redo")
    shows(user, r1c1=1, r2c2=2)
    user.press("Drafts…")
    user.card("First").locator("svg").click()
    shows(user, r1c1=2)
    user.go("Play")
    user.press("Open…", "Recent")
    expect(user.card("Sewn")).to_contain_text("✓ Solved")
    user.card("Under way").locator("svg").click()
    expect(user.written("r2c1")).to_have_text(["1", "3"])
    user.press("Redo")
    shows(user, r1c3=3, r1c4=2, r4c2=1)


def test_a_migration_that_runs_out_of_room_keeps_the_old_records_and_makes_nothing_twice(visit):
    user = visit(BOARD)
    user.page.evaluate(FILL_STORAGE, [VERSION_1, 400])
    user.reload()
    again = visit(beside=user)
    for name in ("cluesmith.games", "cluesmith.drafts"):
        assert user.page.evaluate("name => localStorage[name]", name) == VERSION_1[name]
    again.press("Open…", "Drafts")
    expect(again.card("")).to_have_count(3)


def test_when_storage_is_full_the_user_is_told_and_work_is_saved_once_there_is_room(visit):
    user = visit(kojun("AAAA/BBBB").replace(title="Old"))
    user.paste(BOARD)
    user.page.evaluate(FILL_STORAGE, [{}, 0])
    user.type_at({"r1c3": 1})
    expect(user.written("r1c3")).to_have_text(["1"])
    expect(user.page.locator("#trouble")).to_contain_text("The browser cannot save this.")
    assert not user.page.evaluate(LEAVES_WITHOUT_ASKING)
    user.press("Open…", "Recent")
    user.card("Old").get_by_text("Delete").click()
    user.press("Delete it")
    assert user.page.evaluate(LEAVES_WITHOUT_ASKING)
    user.reload()
    expect(user.written("r1c3")).to_have_text(["1"])


def refuse_writes(user, refuses=True):
    """As a full storage does, but in this browser tab alone, so that a test sets the order."""
    user.page.evaluate(
        """(refuses) => {
          window.setItem ??= Storage.prototype.setItem;
          Storage.prototype.setItem = refuses ? () => { throw new Error("full"); } : setItem;
        }""",
        refuses,
    )


def two_tabs(visit, tab):
    one = visit(BOARD, tab)
    if tab == "set":
        one.paste(BOARD)
    return one, visit(tab=tab, beside=one)


@pytest.mark.parametrize("tab", ["play", "set"])
def test_two_tabs_that_both_wait_for_room_keep_the_work_of_both(visit, tab):
    one, other = two_tabs(visit, tab)
    one.page.evaluate(FILL_STORAGE, [{}, 0])
    other.page.wait_for_function("localStorage.length > 10")
    one.type_at({"r1c3": 3})
    other.type_at({"r1c4": 2})
    assert not one.page.evaluate(LEAVES_WITHOUT_ASKING)
    other.page.evaluate(
        "Object.keys(localStorage).forEach((k) => k >= 0 && delete localStorage[k])"
    )
    other.type_at({"r2c1": 1})
    for user in (one, other):
        shows(user, r1c3=3, r1c4=2, r2c1=1)
    one.reload()
    shows(one, r1c3=3, r1c4=2, r2c1=1)


@pytest.mark.parametrize("tab", ["play", "set"])
def test_where_two_tabs_wrote_in_one_cell_undo_reaches_both(visit, tab):
    late, other = two_tabs(visit, tab)
    refuse_writes(late)
    late.type_at({"r1c3": 3, "r2c1": 1})
    other.type_at({"r1c3": 2})
    refuse_writes(late, False)
    shows(other, r1c3=2, r2c1=1)
    other.press("Undo")
    shows(other, r1c3=3, r2c1=1)
    other.press("Undo")
    shows(other, r1c3=2, r2c1=None)


def test_a_tab_that_only_watched_or_struck_takes_nothing_from_another(visit):
    late = visit(kojun("AAAA/BBBB"), "watch")
    other = visit(beside=late)
    refuse_writes(late)
    late.press("Strike by hand")
    late.type_at({"r1c1": 1})
    other.type_at({"r2c1": 4})
    other.go("Watch")
    other.press("Strike by hand")
    other.type_at({"r1c2": 2})
    refuse_writes(late, False)
    expect(other.tab.locator(".list li", has_text="You rule out")).to_have_count(2)
    other.go("Play")
    shows(other, r2c1=4)


def test_a_look_at_an_old_fish_leaves_the_last_one_saved(visit):
    old = visit(BOARD, "fish")
    old.press("r1")
    new = visit(tab="fish", beside=old)
    new.press("r2")
    old.reload()
    expect(visit(tab="fish", beside=old).tab.locator(".heading p")).to_contain_text("r12")


def test_each_draft_has_its_own_undo_and_can_be_downloaded_and_deleted(visit):
    user = visit(BOARD, "set")
    user.paste(BOARD)
    user.start_blank("Snail", 4)
    expect(user.button("Undo")).to_be_disabled()
    user.tab.get_by_label("Title").press_sequentially("Second")
    user.reload()  # The title's box still has the focus.
    expect(user.tab.locator("h1")).to_have_text("Second")
    user.type_at({"r1c1": "12" * 31})
    user.press("Drafts…")
    user.card("Under way").locator("svg").click()
    user.type_at({"r1c3": 3})
    user.press("Drafts…")
    with user.page.expect_download() as download:
        user.card("Second").get_by_text("Download").click()
    assert json.loads(download.value.path().read_text())["givens"][0][0] == 2
    user.card("Under way").get_by_text("Delete").click()
    user.press("Delete it", "Close")
    expect(user.tab.locator("h1")).to_have_text("Second")
    user.press("Drafts…")
    expect(user.card("Second")).to_have_count(1)
    expect(user.card("Under way")).to_have_count(0)


def test_boards_that_were_opened_in_set_but_not_edited_are_all_kept(visit):
    user = visit(BOARD, "set")
    user.page.evaluate(
        """async (puzzle) => {
          const { open } = await import("/static/set.js");
          for (let id = 0; id < 5; id += 1) await open(puzzle);
        }""",
        BOARD.to_record(),
    )
    user.press("Drafts…")
    expect(user.card("Under way")).to_have_count(5)


def test_two_browser_tabs_share_a_game_and_a_draft(visit):
    old = visit(BOARD)
    new = visit(beside=old)
    for tab in ("Play", "Set"):
        for user in (old, new):
            user.go(tab)
            if (user, tab) == (old, "Set"):
                user.paste(BOARD)
        new.type_at({"r1c3": 3, "r1c4": 2})
        expect(old.written("r1c4")).to_have_text(["2"])
        old.type_at({"r2c1": 1})
        new.reload()
        for cell, digit in {"r1c3": "3", "r1c4": "2", "r2c1": "1"}.items():
            expect(new.written(cell)).to_have_text([digit])
    new.go("Play")
    new.paste(blank_snail(4))
    old.go("Play")
    old.reload()
    expect(old.tab.locator("h1")).to_have_text("Under way")


def test_looking_at_many_boards_deletes_no_game_and_recent_tells_them_apart(visit):
    user = visit(kojun("AA").replace(title="Done"))
    user.type_at({"r1c1": 1, "r1c2": 2})
    user.paste(BOARD)
    user.type_at({"r1c3": 3})
    user.page.evaluate(
        """async (puzzle) => {
          const { Game } = await import("/static/game.js");
          for (let id = 0; id < 35; id += 1) await Game.open({ ...puzzle, id });
        }""",
        kojun("A").to_record(),
    )
    user.press("Open…", "Recent")
    expect(user.card("").nth(0)).to_contain_text("1 of 9 decided")
    expect(user.card("").nth(1)).to_contain_text("✓ Solved")
    expect(user.card("Done")).to_contain_text(str(user.page.evaluate("new Date().getFullYear()")))


def test_start_again_stays_put_asks_and_is_one_undo(visit):
    user = visit(kojun("AAAA"))
    user.type_at({"r1c1": 1, "r1c2": 2, "r1c3": 3})
    place = user.button("Start again").bounding_box()
    user.press("Hint", "Which rule?", "Show the move")
    assert user.button("Start again").bounding_box() == place
    user.press("Start again", "Keep it")
    expect(user.written("r1c1")).to_have_text(["1"])
    user.press("Start again", "Rub it all out")
    expect(user.tab.locator(".sheet text[data-name]")).to_have_count(0)
    user.press("Undo")
    expect(user.tab.locator(".sheet text[data-name]")).to_have_count(3)


def test_strikes_and_the_readers_place_outlast_more_strikes_and_other_rules(visit):
    user = visit(kojun("AAAA/BBBB"), "watch")
    user.press("Strike by hand")
    user.type_at({"r1c1": 1})
    user.type_at({"r1c1": 2})
    struck = user.tab.locator(".list li", has_text="You rule out")
    expect(struck).to_contain_text(["r1c1 is 1", "r1c1 is 2"])
    user.tab.get_by_label("Rules up to").select_option("once")
    user.settle()
    expect(struck).to_have_count(2)
    expect(user.note).to_contain_text("You rule out that r1c1 is 2.")


def test_the_readers_place_outlasts_rules_that_stop_before_it(visit):
    user = visit(BOARD, "watch")
    user.press("Last", "Back")
    place = user.note.text_content()
    user.tab.get_by_label("Rules up to").select_option("once")
    expect(user.note).to_contain_text("These rules go no further")
    user.tab.get_by_label("Rules up to").select_option("all")
    expect(user.note).to_have_text(place)
