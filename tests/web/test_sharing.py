"""Links, frames, a publisher's collection, and the file of all saved work."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import cluesmith

VERSION_2 = json.loads(Path(__file__).with_name("storage_version_2.json").read_text())
[KOJUN, OTHER, THIRD] = cluesmith.bank("kojun")[:3]
OPEN = [c for c, values in KOJUN.unknowns().items() if values[1:] and c not in KOJUN.given()]
FIRST, SECOND, LAST = map(str, OPEN[:3])
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
}"""
AS_ON_PLAIN_HTTP = """
  delete Crypto.prototype.subtle;
  delete Crypto.prototype.randomUUID;
  delete Navigator.prototype.clipboard;
  delete Navigator.prototype.storage;
"""
LEAVES_WITHOUT_ASKING = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def fragment(puzzle):
    return cluesmith.write(puzzle, "link", site="http://a/").strip().partition("#")[2]


def follow(user, text):
    user.page.evaluate("(text) => { location.hash = text; }", text)
    user.page.wait_for_url("**/#play")
    user.settle()


def shows(user, digits):
    for cell, digit in digits.items():
        expect(user.written(cell)).to_have_text([] if digit is None else [str(digit)])


@pytest.fixture
def visit_after(visit):
    """Opens the page in a browser tab of its own, once `prepare` has been given that tab."""

    def visit_after(prepare, tab="play", **options):
        user = visit(beside=visit(**options))
        user.page.goto(user.page.url.replace("#play", "static/icon.svg"))
        prepare(user.page)
        user.page.goto(user.page.url.replace("static/icon.svg", f"#{tab}"))
        user.settle()
        return user

    return visit_after


def test_share_gives_a_link_with_marks_only_if_asked_and_never_the_answer(visit):
    user = visit(KOJUN)
    user.type_at({FIRST: 1})
    user.press("Share…")
    link = user.page.get_by_label("The link")
    bare = KOJUN.replace(answer=None, extra={})
    assert cluesmith.parse(link.input_value()) == [bare]
    user.page.get_by_label("Include my marks").check()
    assert cluesmith.parse(link.input_value()) == [bare.place(FIRST, 1)]
    user.press("Close")
    user.page.evaluate("() => { navigator.share = async (data) => (window.shared = data); }")
    user.press("Share…", "Send…")
    assert cluesmith.parse(user.page.evaluate("shared.url")) == [bare]


def test_a_link_never_takes_the_place_of_saved_work(visit):
    user = visit(KOJUN)
    user.type_at({FIRST: 1})
    follow(user, fragment(KOJUN.place(FIRST, 2).place(SECOND, 1)))
    shows(user, {FIRST: 2, SECOND: 1})
    expect(user.page.locator("#trouble")).to_contain_text("Your own game on this board")
    user.type_at({LAST: 1})
    follow(user, fragment(KOJUN.replace(title="The same board")))
    shows(user, {FIRST: 1, SECOND: None, LAST: None})
    follow(user, fragment(KOJUN.place(FIRST, 2).place(SECOND, 1)))
    shows(user, {FIRST: 2, SECOND: 1, LAST: 1})


def test_a_link_of_plain_text_may_hold_several_boards(visit):
    text = cluesmith.write([KOJUN.replace(title="Ünë"), OTHER.replace(title="Two")], "text")
    user = visit(tab=f"open={quote(text)}")
    expect(user.tab.locator("h1")).to_have_text("Ünë")
    user.card("Two").locator("svg").click()
    expect(user.tab.locator("h1")).to_have_text("Two")
    user.reload()
    expect(user.tab.locator("h1")).to_have_text("Two")


def test_a_link_that_is_cut_short_says_so(visit):
    user = visit(OTHER.replace(title="Mine"), tab=fragment(KOJUN)[:-10], phone=True)
    expect(user.page.locator("#library .note")).to_contain_text("this link is cut short")
    expect(user.page.locator("#library .note")).to_be_in_viewport(ratio=0.9)
    expect(user.tab.locator("h1")).to_have_text("Mine")


def test_an_embedded_link_that_is_cut_short_shows_no_other_board(visit):
    user = visit(beside=visit(OTHER), tab=f"{fragment(KOJUN)[:-10]}&embed")
    expect(user.page.locator("#trouble")).to_contain_text("this link is cut short")
    expect(user.page.locator("#library")).to_be_hidden()
    expect(user.tab.locator("[data-spot]")).to_have_count(0)


def test_an_embedded_page_plays_with_no_storage_and_no_complaint(visit_after):
    user = visit_after(lambda page: page.add_init_script(DENY_STORAGE), f"{fragment(KOJUN)}&embed")
    expect(user.page.locator("nav")).to_be_hidden()
    user.type_at({FIRST: 1, SECOND: 2})
    user.press("Undo")
    shows(user, {FIRST: 1, SECOND: None})
    expect(user.page.locator("#trouble")).to_be_hidden()
    assert user.page.evaluate(LEAVES_WITHOUT_ASKING)


def test_on_plain_http_work_is_saved_under_the_same_names(visit_after):
    user = visit_after(lambda page: page.add_init_script(AS_ON_PLAIN_HTTP), stored=VERSION_2)
    games = "Object.keys(localStorage).filter((key) => key.includes('game.')).sort()"
    assert user.page.evaluate(games) == sorted(key for key in VERSION_2 if "game." in key)
    user.press("Share…", "Copy the link")
    expect(user.page.locator("#share .note")).to_contain_text("The text is selected")
    user.press("Close")
    user.go("Set")
    user.start_blank("Sudoku", 9)
    user.type_at({"r1c1": 5})
    user.reload()
    shows(user, {"r1c1": 5})


def test_persistent_storage_is_asked_for_once_there_is_work(visit):
    user = visit(KOJUN)
    user.page.evaluate(
        "() => { window.asked = 0; navigator.storage.persist = async () => asked++ }"
    )
    user.type_at({FIRST: 1})
    assert user.page.evaluate("asked") == 0
    user.type_at({FIRST: 111111})
    assert user.page.evaluate("asked") == 1


@pytest.mark.parametrize(
    ("now", "titles"),
    [
        ("2027-01-31T23:59:00", ["Sun", "Any day"]),
        ("2027-02-01T00:01:00", ["Mon", "Sun", "Any day"]),
    ],
)
def test_a_collection_is_offered_by_the_readers_own_date(browser, address, now, titles):
    days = {"Any day": None, "Sun": "2027-01-31", "Mon": "2027-02-01", "Tue": "2027-02-02"}
    boards = [KOJUN.replace(title=title, extra={"date": day}) for title, day in days.items()]
    with browser.new_context(timezone_id="Pacific/Auckland") as context:
        page = context.new_page()
        page.clock.set_fixed_time(f"{now}+13:00")
        page.route("**/puzzles.jsonl", lambda route: route.fulfill(body=cluesmith.write(boards)))
        # The page's transport is chosen before this, so only the collection takes it for the site.
        page.route("**/api/genres", lambda route: (page.evaluate(AS_THE_SITE), route.continue_()))
        page.goto(address)
        expect(page.locator("#play h1")).to_have_text(titles[0])
        page.click("#open")
        expect(page.locator(".cards > div")).to_contain_text(titles)
        expect(page.locator(".cards > div")).to_have_count(len(titles))


AS_THE_SITE = """document.head.insertAdjacentHTML(
  "beforeend", '<meta name="cluesmith-engine" content="browser">')"""


def saved(user, path):
    user.press("Open…", "Backup")
    with user.page.expect_download() as download:
        user.press("Save all my work")
    download.value.save_as(path)
    user.press("Close")
    return path


def restore(user, path, said="Opened"):
    user.press("Open…", "Backup")
    user.page.locator("[name=work]").set_input_files(path)
    expect(user.page.locator("#library .note")).to_contain_text(said)
    user.press("Close")


def work_of(user):
    stored = user.page.evaluate("({ ...localStorage })")
    kinds = ("game", "draft", "fish")
    return {k: json.loads(text) for k, text in stored.items() if k.split(".")[1] in kinds}


def test_all_work_travels_in_a_file(visit, tmp_path):
    user = visit(stored=VERSION_2)
    before, file = work_of(user), saved(user, tmp_path / "work.json")
    user = visit(THIRD)
    own = work_of(user)
    restore(user, file, "3 games and 3 drafts")
    assert work_of(user) == before | own


def test_work_done_in_two_places_is_merged_once_and_none_is_lost(visit, tmp_path):
    user = visit(KOJUN)
    user.go("Set")
    user.start_blank("Sudoku", 9)
    parting = user.page.evaluate("({ ...localStorage })")
    user.type_at({"r1c1": 5})
    user.go("Play")
    user.type_at({FIRST: 1, SECOND: 1})
    file = saved(user, tmp_path / "work.json")

    user = visit(tab="set", stored=parting)
    user.type_at({"r1c1": 6})
    user.go("Play")
    user.type_at({FIRST: 2, LAST: 1})
    restore(user, file)
    shows(user, {FIRST: 2, SECOND: 1, LAST: 1})
    merged = work_of(user)
    drafts = [each["moves"] for name, each in merged.items() if "draft" in name and each["moves"]]
    assert sorted(moves[-1]["givens"][0][0] for moves in drafts) == [5, 6]
    restore(user, file)
    assert work_of(user) == merged
    user.press("Undo")
    shows(user, {FIRST: 1, SECOND: 1, LAST: None})


def test_a_wrong_file_changes_nothing(visit, tmp_path):
    user = visit(KOJUN)
    before, text = work_of(user), saved(user, file := tmp_path / "work.json").read_text()
    for wrong, cause in [
        (cluesmith.write(KOJUN), "not a file from"),
        (text[:-40], "damaged or cut short"),
        (text.replace('"moves":[]', '"moves":[7]'), "damaged"),
        (text.replace('"game.', '"in-play.'), "damaged"),
        (text.replace('"version":1', '"version":2'), "version 1, not 2"),
    ]:
        file.write_text(wrong)
        restore(user, file, cause)
    assert work_of(user) == before
